<?xml version="1.0" encoding="UTF-8"?>
<order id="1020" status="paid">
  <placed>2026-03-30</placed>
  <item sku="TE-1592">
    <name>Jasmine pearls, 100 g</name>
    <quantity>2</quantity>
    <price>9.60</price>
  </item>
  <note>Call before delivery.</note>
</order>
