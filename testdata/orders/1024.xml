<?xml version="1.0" encoding="UTF-8"?>
<order id="1024" status="paid">
  <placed>2026-04-05</placed>
  <item sku="CO-3871">
    <name>Filter roast, 500 g</name>
    <quantity>2</quantity>
    <price>12.80</price>
  </item>
</order>
