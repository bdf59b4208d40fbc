<?xml version="1.0" encoding="UTF-8"?>
<order id="1019" status="shipped">
  <placed>2026-03-29</placed>
  <item sku="CO-3518">
    <name>Decaf beans, 250 g</name>
    <quantity>3</quantity>
    <price>6.75</price>
  </item>
</order>
