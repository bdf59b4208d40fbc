<?xml version="1.0" encoding="UTF-8"?>
<order id="1001" status="shipped">
  <placed>2026-03-02</placed>
  <item sku="CO-3871">
    <name>Filter roast, 500 g</name>
    <quantity>5</quantity>
    <price>12.80</price>
  </item>
  <item sku="TE-1040">
    <name>Green tea, 250 g</name>
    <quantity>5</quantity>
    <price>7.90</price>
  </item>
  <item sku="TE-2215">
    <name>Smoked black tea, 100 g</name>
    <quantity>1</quantity>
    <price>5.45</price>
  </item>
</order>
