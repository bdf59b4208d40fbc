<?xml version="1.0" encoding="UTF-8"?>
<order id="1028" status="paid">
  <placed>2026-04-11</placed>
  <item sku="PO-5664">
    <name>Glass carafe</name>
    <quantity>4</quantity>
    <price>19.95</price>
  </item>
  <item sku="SC-6027">
    <name>Kitchen scale</name>
    <quantity>2</quantity>
    <price>27.40</price>
  </item>
  <item sku="CO-3518">
    <name>Decaf beans, 250 g</name>
    <quantity>10</quantity>
    <price>6.75</price>
  </item>
</order>
