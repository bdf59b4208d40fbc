<?xml version="1.0" encoding="UTF-8"?>
<order id="1013" status="shipped">
  <placed>2026-03-20</placed>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>5</quantity>
    <price>11.25</price>
  </item>
</order>
