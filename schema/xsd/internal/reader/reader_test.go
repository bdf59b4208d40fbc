package reader

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
)

const (
	casePattern = "testdata/*.txtar"
	schemaTag   = `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">`
)

var read readertest.Reader = func(path string) (*schema.Schema, error) { return Read(path, readutil.ReadFile) }

// readFromMemory reads a schema whose main file contains first, and whose files in parts/ contain other.
func readFromMemory(first, other []byte) (*schema.Schema, error) {
	return Read("main.xsd", func(path string) ([]byte, error) {
		switch {
		case path == "main.xsd":
			return first, nil
		case filepath.Dir(path) == "parts":
			return other, nil
		}
		return nil, fs.ErrNotExist
	})
}

func findDocBook(t testing.TB) string {
	return readertest.RequireInstalled(t, "/usr/share/xml/docbook/schema/xsd/5.0/docbook.xsd", "docbook5-xml")
}

func TestAgreesWithLibxml2(t *testing.T) {
	for _, c := range readertest.LoadCases(t, casePattern) {
		t.Run(c.Name, func(t *testing.T) { c.Check(t, read) })
	}
}

func TestDocBook(t *testing.T) {
	s, err := read(findDocBook(t))
	if err != nil {
		t.Fatal(err)
	}
	const article = `<article xmlns="http://docbook.org/ns/docbook" xml:id="a"><title>T</title>%s</article>`
	for body, expected := range map[string]int{`<para><xref linkend="a"/></para>`: 0, `<para><chapter/></para>`: 1} {
		if found := readertest.ListFindings(t, s, fmt.Sprintf(article, body)); len(found) != expected {
			t.Errorf("%s: findings = %q, expected %d", body, found, expected)
		}
	}
}

func TestXMLNamespaceIsBuiltIn(t *testing.T) {
	s, err := readFromMemory([]byte(schemaTag+`
		<xs:import namespace="http://www.w3.org/XML/1998/namespace" schemaLocation="http://example.invalid/xml.xsd"/>
		<xs:element name="a"><xs:complexType><xs:attribute ref="xml:lang"/></xs:complexType></xs:element></xs:schema>`), nil)
	if err != nil {
		t.Fatal(err)
	}
	for language, expected := range map[string]int{"en-GB": 0, "": 0, "en_GB": 1} {
		if found := readertest.ListFindings(t, s, `<a xml:lang="`+language+`"/>`); len(found) != expected {
			t.Errorf("%q: findings = %q, expected %d", language, found, expected)
		}
	}
}

// generateDoublingDefinitions returns 40 definitions, each of which refers to the previous one twice.
func generateDoublingDefinitions(format string) string {
	var out strings.Builder
	for i := range 40 {
		fmt.Fprintf(&out, format, i+1, i)
	}
	return out.String()
}

func TestRejectsInvalidSchemas(t *testing.T) {
	wrapInType := func(body string) string {
		return `<xs:element name="r"><xs:complexType>` + body + `</xs:complexType></xs:element>`
	}
	buildRestriction := func(base, facets string) string {
		return `<xs:simpleType name="t"><xs:restriction base="` + base + `">` + facets + `</xs:restriction></xs:simpleType>`
	}
	wrapInElement := func(body string) string { return `<xs:element name="r">` + body + `</xs:element>` }
	for _, c := range []struct{ body, expected string }{
		{`<xs:redefine schemaLocation="main.xsd"><xs:group name="g"/></xs:redefine>`, `there is no xs:group "g" to redefine`},
		{wrapInType(`<xs:assert test="@a"/>`), "xs:assert is not supported: it belongs to XML Schema 1.1"},
		{wrapInType(`<xs:anyAttribute notQName="a"/>`), "the attribute notQName of xs:anyAttribute is not supported"},
		{wrapInType(`<xs:element name="a"/>`), "xs:element is not allowed in xs:complexType"},
		{wrapInType(`<xs:all/><xs:choice/>`), "xs:complexType cannot have both xs:all and xs:choice"},
		{wrapInType(`<xs:sequence minOccurs="2"/>`), "minOccurs 2 exceeds maxOccurs 1"},
		{wrapInType(`<xs:sequence maxOccurs="many"/>`), `found maxOccurs="many", expected a non-negative integer`},
		{wrapInType(`<xs:choice><xs:element name="a"/><xs:element name="a" type="xs:int"/></xs:choice>`), "the element a has two types"},
		{wrapInType(`<xs:choice><xs:element name="a"/><xs:element name="a" nillable="1"/></xs:choice>`), "two declarations of a in one content model"},
		{wrapInType(`<xs:all><xs:element ref="r"/><xs:element name="b"/></xs:all>`) + `<xs:element name="s" substitutionGroup="r"/>`, "the head of a substitution group in xs:all is not supported"},
		{wrapInType(`<xs:attribute name="a" type="xs:int" default="x"/>`), `"x" cannot be the value of xs:attribute "a"`},
		{`<xs:element name="a" color="red"/>`, "xs:element has no attribute color"},
		{`<element name="a"/>`, "found element in xs:schema, expected an element of XML Schema"},
		{`<xs:element name="a">text</xs:element>`, `found text or an external entity in xs:element "a"`},
		{`<xs:element name="a"></xs:group>`, "found"},
		{`<xs:element name="a" type="b"/>`, "the type b is not defined"},
		{`<xs:element name="a" type="p:b"/>`, "the prefix p is not declared"},
		{`<xs:element name="a"/><xs:element name="a"/>`, `xs:element "a" is defined twice, first at main.xsd:2`},
		{`<xs:element name="a" substitutionGroup="a"/>`, `xs:element "a" has a circular definition`},
		{buildRestriction("t", ""), `xs:simpleType "t" has a circular definition`},
		{buildRestriction("xs:string", `<xs:minInclusive value="1"/>`), "xs:minInclusive does not apply"},
		{buildRestriction("xs:int", `<xs:minInclusive value="x"/>`), `the bound "x" is not a valid int`},
		{buildRestriction("xs:int", `<xs:enumeration value="x"/>`), "none of the enumerated values is valid"},
		{buildRestriction("xs:string", `<xs:pattern value="("/>`), `invalid xs:pattern: pattern "("`},
		{wrapInElement(`<xs:key name="k"><xs:selector xpath="a[1]"/><xs:field xpath="."/></xs:key>`), `found the step "a[1]"`},
		{wrapInElement(`<xs:keyref name="k" refer="k"><xs:selector xpath="a"/><xs:field xpath="."/></xs:keyref>`), `xs:keyref "k" refers to xs:keyref "k"`},
		{`<xs:include schemaLocation="absent.xsd"/>`, "cannot include absent.xsd: "},
		{`<xs:include schemaLocation="http://example.invalid/b.xsd"/>`, "cannot include http://example.invalid/b.xsd: not a local file"},
		{`<xs:import namespace="urn:b" schemaLocation="http://example.invalid/b.xsd"/>`, "cannot import http://example.invalid/b.xsd: not a local file"},
		{`<xs:import namespace="urn:b" schemaLocation="main.xsd"/>`, `main.xsd has the target namespace "", expected "urn:b"`},
		{wrapInType(`<xs:group ref="g"/>`) + `<xs:group name="g"><xs:choice><xs:group ref="g"/></xs:choice></xs:group>`, `xs:group "g" has a circular definition`},
		{
			wrapInType(`<xs:group ref="g40"/>`) + `<xs:group name="g0"><xs:sequence/></xs:group>` +
				generateDoublingDefinitions(`<xs:group name="g%d"><xs:sequence><xs:group ref="g%d"/><xs:group ref="g%[2]d"/></xs:sequence></xs:group>`),
			"with its groups and derivations expanded, the schema exceeds the limit",
		},
		{
			`<xs:simpleType name="u0"><xs:list itemType="xs:int"/></xs:simpleType>` +
				generateDoublingDefinitions(`<xs:simpleType name="u%d"><xs:union memberTypes="u%d u%[2]d"/></xs:simpleType>`),
			`xs:simpleType "u9" exceeds the limit of 1000 member types`,
		},
	} {
		if testing.Short() && strings.Contains(c.body, `ref="g40"`) {
			continue // expands two million particles
		}
		read.CheckRejects(t, "-- main.xsd --\n"+schemaTag+"\n"+c.body+"</xs:schema>", "main.xsd:2: "+c.expected)
	}
	read.CheckRejects(t, "-- main.xsd --\n<a/>", "main.xsd:1: this is not an XML Schema")
	read.CheckRejects(t, "-- main.xsd --\n"+schemaTag+"</xs:schema>", "main.xsd:1: the schema declares no global element")
}

func FuzzRead(f *testing.F) {
	for _, c := range readertest.LoadCases(f, casePattern) {
		f.Add(c.Files[0].Data, c.Files[len(c.Files)-1].Data)
	}
	f.Fuzz(func(t *testing.T, first, other []byte) {
		s, err := readFromMemory(first, other)
		readertest.CheckInvariants(t, s, err)
	})
}

func BenchmarkRead(b *testing.B) {
	b.Run("small", func(b *testing.B) {
		read.Benchmark(b, readertest.WriteFiles(b, readertest.LoadCases(b, "testdata/derivation.txtar")[0].Files...))
	})
	b.Run("DocBook", func(b *testing.B) { read.Benchmark(b, findDocBook(b)) })
}
