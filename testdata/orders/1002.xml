<?xml version="1.0" encoding="UTF-8"?>
<order id="1002" status="open">
  <placed>2026-03-03</placed>
  <item sku="TE-2215">
    <name>Smoked black tea, 100 g</name>
    <quantity>10</quantity>
    <price>5.45</price>
  </item>
  <note>Second floor, no lift.</note>
</order>
