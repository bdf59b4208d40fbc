<?xml version="1.0" encoding="UTF-8"?>
<order id="1022" status="open">
  <placed>2026-04-02</placed>
  <item sku="FI-7008">
    <name>Paper filters, box of 100</name>
    <quantity>3</quantity>
    <price>3.20</price>
  </item>
  <item sku="GR-9156">
    <name>Hand grinder</name>
    <quantity>2</quantity>
    <price>64.90</price>
  </item>
</order>
