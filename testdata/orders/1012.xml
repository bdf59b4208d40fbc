<?xml version="1.0" encoding="UTF-8"?>
<order id="1012" status="paid">
  <placed>2026-03-18</placed>
  <item sku="TE-2215">
    <name>Smoked black tea, 100 g</name>
    <quantity>5</quantity>
    <price>5.45</price>
  </item>
  <item sku="ST-2946">
    <name>Tea strainer</name>
    <quantity>2</quantity>
    <price>4.15</price>
  </item>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>4</quantity>
    <price>64.90</price>
  </item>
</order>
