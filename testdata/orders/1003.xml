<?xml version="1.0" encoding="UTF-8"?>
<order id="1003" status="shipped">
  <placed>2026-03-05</placed>
  <item sku="TE-1040">
    <name>Green tea, 250 g</name>
    <quantity>1</quantity>
    <price>7.90</price>
  </item>
  <item sku="SC-6027">
    <name>Kitchen scale</name>
    <quantity>2</quantity>
    <price>27.40</price>
  </item>
</order>
