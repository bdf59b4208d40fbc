<?xml version="1.0" encoding="UTF-8"?>
<order id="1008" status="paid">
  <placed>2026-03-12</placed>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>1</quantity>
    <price>39.99</price>
  </item>
  <item sku="CO-3871">
    <name>Filter roast, 500 g</name>
    <quantity>10</quantity>
    <price>12.80</price>
  </item>
  <item sku="PO-5664">
    <name>Glass carafe</name>
    <quantity>1</quantity>
    <price>19.95</price>
  </item>
  <note>Closed on Mondays.</note>
</order>
