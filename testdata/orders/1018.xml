<?xml version="1.0" encoding="UTF-8"?>
<order id="1018" status="open">
  <placed>2026-03-27</placed>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>1</quantity>
    <price>11.25</price>
  </item>
</order>
