<?xml version="1.0" encoding="UTF-8"?>
<order id="1005" status="shipped">
  <placed>2026-03-08</placed>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>2</quantity>
    <price>64.90</price>
  </item>
  <note>Ring twice.</note>
</order>
