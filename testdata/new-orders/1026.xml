<?xml version="1.0" encoding="UTF-8"?>
<order id="1026" status="open">
  <placed>2026-04-08</placed>
  <item sku="PO-5120">
    <name>Cast iron teapot</name>
    <quantity>3</quantity>
    <price>48.00</price>
  </item>
  <note>Deliver after noon.</note>
</order>
