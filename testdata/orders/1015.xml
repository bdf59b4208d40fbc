<?xml version="1.0" encoding="UTF-8"?>
<order id="1015" status="shipped">
  <placed>2026-03-23</placed>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>12</quantity>
    <price>64.90</price>
  </item>
  <item sku="SC-6027">
    <name>Kitchen scale</name>
    <quantity>6</quantity>
    <price>27.40</price>
  </item>
  <item sku="PO-5664">
    <name>Glass carafe</name>
    <quantity>12</quantity>
    <price>19.95</price>
  </item>
  <item sku="TE-1592">
    <name>Jasmine pearls, 100 g</name>
    <quantity>6</quantity>
    <price>9.60</price>
  </item>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>1</quantity>
    <price>39.99</price>
  </item>
</order>
