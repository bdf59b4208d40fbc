<?xml version="1.0" encoding="UTF-8"?>
<order id="1017" status="shipped">
  <placed>2026-03-26</placed>
  <item sku="FI-7008">
    <name>Paper filters, box of 100</name>
    <quantity>6</quantity>
    <price>3.20</price>
  </item>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>4</quantity>
    <price>39.99</price>
  </item>
  <item sku="PO-5664">
    <name>Glass carafe</name>
    <quantity>2</quantity>
    <price>19.95</price>
  </item>
  <item sku="TE-1040">
    <name>Green tea, 250 g</name>
    <quantity>12</quantity>
    <price>7.90</price>
  </item>
  <note>Pack the teapot separately.</note>
</order>
