<?xml version="1.0" encoding="UTF-8"?>
<order id="1016" status="paid">
  <placed>2026-03-24</placed>
  <item sku="TE-2215">
    <name>Smoked black tea, 100 g</name>
    <quantity>1</quantity>
    <price>5.45</price>
  </item>
  <item sku="PO-5120">
    <name>Cast iron teapot</name>
    <quantity>3</quantity>
    <price>48.00</price>
  </item>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>12</quantity>
    <price>11.25</price>
  </item>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>6</quantity>
    <price>39.99</price>
  </item>
  <item sku="ST-2946">
    <name>Tea strainer</name>
    <quantity>3</quantity>
    <price>4.15</price>
  </item>
</order>
