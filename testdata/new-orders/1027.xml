<?xml version="1.0" encoding="UTF-8"?>
<order id="1027" status="shiped">
  <placed>10/04/2026</placed>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <price>11.25</price>
  </item>
</order>
