<?xml version="1.0" encoding="UTF-8"?>
<order id="1004" status="paid">
  <placed>2026-03-06</placed>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>12</quantity>
    <price>39.99</price>
  </item>
  <item sku="SC-6027">
    <name>Kitchen scale</name>
    <quantity>5</quantity>
    <price>27.40</price>
  </item>
  <item sku="TE-1040">
    <name>Green tea, 250 g</name>
    <quantity>1</quantity>
    <price>7.90</price>
  </item>
  <item sku="CO-3518">
    <name>Decaf beans, 250 g</name>
    <quantity>2</quantity>
    <price>6.75</price>
  </item>
</order>
