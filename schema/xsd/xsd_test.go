package xsd_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

func TestConformance(t *testing.T) { fixture.CheckConformance(t, ".xsd", xsd.Write) }

const xmlDeclaration = `<?xml version="1.0" encoding="UTF-8"?>`

func checkFiles(t *testing.T, files []schema.File, namesAndTexts ...string) {
	t.Helper()
	var actual []string
	for _, file := range files {
		actual = append(actual, file.Name, strings.TrimPrefix(string(file.Data), xmlDeclaration))
	}
	if difference := cmp.Diff(namesAndTexts, actual); difference != "" {
		t.Errorf("files differ (-expected +actual):\n%s", difference)
	}
}

func TestTextOfOneNamespace(t *testing.T) {
	checkFiles(t, xsd.Write(fixture.NewShelfSchema(), "shelf.xsd"), "shelf.xsd", `
<!-- An xs:key that selects "." allows each of its fields exactly once, and an xs:unique at most once. -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="shelf" type="shelf"/>
  <xs:complexType name="book">
    <xs:choice maxOccurs="unbounded">
      <xs:element name="pages" type="xs:integer"/>
      <xs:element name="read" type="read-value"/>
      <xs:element name="note" type="xs:string"/>
    </xs:choice>
    <xs:attribute name="cover" use="required">
      <xs:simpleType>
        <xs:restriction base="xs:token">
          <xs:enumeration value="hard"/>
        </xs:restriction>
      </xs:simpleType>
    </xs:attribute>
    <xs:attribute name="lent" type="read-value"/>
  </xs:complexType>
  <xs:complexType name="shelf">
    <xs:sequence>
      <xs:element name="book" type="book" minOccurs="2" maxOccurs="5">
        <xs:key name="book-has-one">
          <xs:selector xpath="."/>
          <xs:field xpath="pages"/>
        </xs:key>
        <xs:unique name="book-has-at-most-one">
          <xs:selector xpath="."/>
          <xs:field xpath="read"/>
        </xs:unique>
      </xs:element>
    </xs:sequence>
  </xs:complexType>
  <xs:simpleType name="read-value">
    <xs:restriction base="xs:token">
      <xs:enumeration value="no"/>
      <xs:enumeration value="yes"/>
    </xs:restriction>
  </xs:simpleType>
</xs:schema>
`)
}

func TestTextOfTwoNamespaces(t *testing.T) {
	var b fixture.Builder
	b.PrefixUsages = []schema.PrefixUsage{{Name: fixture.ParseName("p:id"), Prefixes: []string{"Pé"}}}
	b.AddRoots(b.AddParent("list", fixture.ZeroOrMore(fixture.First), b.AddLeaf("p:id", fixture.Integer)))
	checkFiles(t, xsd.Write(&b.Schema, "à b.xsd"), "à b.xsd", `
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:Pé="urn:pp">
  <xs:import namespace="urn:pp" schemaLocation="%C3%A0%20b-p_.xsd"/>
  <xs:element name="list" type="list"/>
  <xs:complexType name="list">
    <xs:sequence>
      <xs:group ref="Pé:id" minOccurs="0" maxOccurs="unbounded"/>
    </xs:sequence>
  </xs:complexType>
</xs:schema>
`, "à b-p_.xsd", `
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:pp" elementFormDefault="qualified">
  <xs:group name="id">
    <xs:sequence>
      <xs:element name="id" type="xs:integer"/>
    </xs:sequence>
  </xs:group>
</xs:schema>
`)
}

func TestCommentNamesUncountedChildren(t *testing.T) {
	var b fixture.Builder
	list := b.AddParent("list", fixture.ZeroOrMore(fixture.First), b.AddEmpty("item"))
	var children []schema.Element
	for _, name := range []string{"a", "b", "c", "d---e"} {
		children = append(children, fixture.Rename(name, list))
	}
	b.AddRoots(b.AddParent("root", automata.AnyOrder(fixture.ZeroOrMore(fixture.First), fixture.Second, fixture.Third, automata.Repeat(fixture.Fourth, 0, 9)), children...))
	const expected = "<!-- Wider: does not fully check the number of d- - -e. -->"
	if actual := string(xsd.Write(&b.Schema, "schema.xsd")[0].Data); !strings.Contains(actual, expected) {
		t.Errorf("output does not contain %s:\n%s", expected, actual)
	}
}

func TestCheckRejectsInvalidNamespaceURIs(t *testing.T) {
	for namespace, isValid := range map[string]bool{
		"": true, "urn:a": true, "http://u@[::1]:80/a?b#c": true, "a b": true, "é": true, `C:\x`: true, "{A-B}": true, "../a": true,
		"a#b#c": false, " urn:a ": false, "a%zz": false, "1:b": false, "a[1]": false, "http://a:b/": false, "DAV:": false, "a:#b": false,
	} {
		var b fixture.Builder
		child := b.AddEmpty("child")
		child.Name.Space = namespace
		b.AddRoots(b.AddParent("root", fixture.First, child))
		if err := xsd.Check(&b.Schema); isValid != (err == nil) || err != nil && !strings.Contains(err.Error(), strconv.Quote(namespace)) {
			t.Errorf("namespace %q: error = %v, expected valid = %t", namespace, err, isValid)
		}
	}
}

func TestCheckRejectsNonPortableRootNames(t *testing.T) {
	var b fixture.Builder
	b.AddRoots(b.AddParent("invoice", fixture.First, b.AddEmpty("preț")))
	if err := xsd.Check(&b.Schema); err != nil {
		t.Errorf("child element: unexpected error: %v", err)
	}
	b.AddRoots(b.AddEmpty("preț"))
	if err := xsd.Check(&b.Schema); err == nil || !strings.Contains(err.Error(), `root element "preț"`) {
		t.Errorf("root element: error = %v, expected one that names it", err)
	}
}
