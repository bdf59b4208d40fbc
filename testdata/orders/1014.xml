<?xml version="1.0" encoding="UTF-8"?>
<order id="1014" status="open">
  <placed>2026-03-21</placed>
  <item sku="KE-4789">
    <name>Gooseneck kettle</name>
    <quantity>1</quantity>
    <price>39.99</price>
  </item>
  <note>Replaces a broken parcel.</note>
</order>
