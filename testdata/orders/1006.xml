<?xml version="1.0" encoding="UTF-8"?>
<order id="1006" status="open">
  <placed>2026-03-09</placed>
  <item sku="FI-7008">
    <name>Paper filters, box of 100</name>
    <quantity>10</quantity>
    <price>3.20</price>
  </item>
  <item sku="CO-3302">
    <name>Espresso beans, 1 kg</name>
    <quantity>1</quantity>
    <price>21.50</price>
  </item>
</order>
