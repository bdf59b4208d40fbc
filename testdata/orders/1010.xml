<?xml version="1.0" encoding="UTF-8"?>
<order id="1010" status="open">
  <placed>2026-03-15</placed>
  <item sku="PO-5664">
    <name>Glass carafe</name>
    <quantity>3</quantity>
    <price>19.95</price>
  </item>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>2</quantity>
    <price>11.25</price>
  </item>
  <item sku="SC-6027">
    <name>Kitchen scale</name>
    <quantity>2</quantity>
    <price>27.40</price>
  </item>
  <item sku="CO-3518">
    <name>Decaf beans, 250 g</name>
    <quantity>2</quantity>
    <price>6.75</price>
  </item>
  <item sku="ST-2946">
    <name>Tea strainer</name>
    <quantity>1</quantity>
    <price>4.15</price>
  </item>
</order>
