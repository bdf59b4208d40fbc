<?xml version="1.0" encoding="UTF-8"?>
<order id="1007" status="shipped">
  <placed>2026-03-11</placed>
  <item sku="PO-5120">
    <name>Cast iron teapot</name>
    <quantity>2</quantity>
    <price>48.00</price>
  </item>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>1</quantity>
    <price>64.90</price>
  </item>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>12</quantity>
    <price>39.99</price>
  </item>
</order>
