<?xml version="1.0" encoding="UTF-8"?>
<order id="1025" status="shipped">
  <placed>2026-04-07</placed>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>12</quantity>
    <price>11.25</price>
  </item>
</order>
