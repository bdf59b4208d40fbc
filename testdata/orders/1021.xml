<?xml version="1.0" encoding="UTF-8"?>
<order id="1021" status="shipped">
  <placed>2026-04-01</placed>
  <item sku="FI-7008">
    <name>Paper filters, box of 100</name>
    <quantity>1</quantity>
    <price>3.20</price>
  </item>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>2</quantity>
    <price>11.25</price>
  </item>
</order>
