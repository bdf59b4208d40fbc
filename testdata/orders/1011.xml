<?xml version="1.0" encoding="UTF-8"?>
<order id="1011" status="shipped">
  <placed>2026-03-17</placed>
  <item sku="PO-5120">
    <name>Cast iron teapot</name>
    <quantity>4</quantity>
    <price>48.00</price>
  </item>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>6</quantity>
    <price>64.90</price>
  </item>
  <item sku="MU-8433">
    <name>Stoneware mug</name>
    <quantity>3</quantity>
    <price>11.25</price>
  </item>
  <note>Leave at the side door.</note>
</order>
