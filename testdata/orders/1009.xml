<?xml version="1.0" encoding="UTF-8"?>
<order id="1009" status="shipped">
  <placed>2026-03-14</placed>
  <item sku="TE-1040">
    <name>Green tea, 250 g</name>
    <quantity>6</quantity>
    <price>7.90</price>
  </item>
  <item sku="SC-6027">
    <name>Kitchen scale</name>
    <quantity>10</quantity>
    <price>27.40</price>
  </item>
  <item sku="CO-3871">
    <name>Filter roast, 500 g</name>
    <quantity>5</quantity>
    <price>12.80</price>
  </item>
</order>
