<?xml version="1.0" encoding="UTF-8"?>
<order id="1023" status="shipped">
  <placed>2026-04-04</placed>
  <item sku="FI-7008">
    <name>Paper filters, box of 100</name>
    <quantity>5</quantity>
    <price>3.20</price>
  </item>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>2</quantity>
    <price>64.90</price>
  </item>
  <item sku="PO-5120">
    <name>Cast iron teapot</name>
    <quantity>2</quantity>
    <price>48.00</price>
  </item>
  <item sku="ST-2946">
    <name>Tea strainer</name>
    <quantity>1</quantity>
    <price>4.15</price>
  </item>
  <item sku="PO-5664">
    <name>Glass carafe</name>
    <quantity>2</quantity>
    <price>19.95</price>
  </item>
  <note>Use paper padding only.</note>
</order>
