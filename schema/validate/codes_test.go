package validate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

// assertCodes checks the codes, separated by spaces, of the findings in each document.
func assertCodes(t *testing.T, s *schema.Schema, codesByDocument map[string]string) {
	t.Helper()
	checker := newChecker(t, s)
	for document, expected := range codesByDocument {
		var actual []string
		for _, finding := range collectFindings(t, checker, document) {
			actual = append(actual, string(finding.Code))
		}
		if !slices.Equal(actual, strings.Fields(expected)) {
			t.Errorf("%.200s: actual %q, expected %q", document, actual, expected)
		}
	}
}

func readSchema(t *testing.T, read readertest.Reader, source string) *schema.Schema {
	t.Helper()
	s, err := read(readertest.WriteFiles(t, txtar.File{Name: "schema", Data: []byte(source)}))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func readXSD(t *testing.T, declarations string) *schema.Schema {
	t.Helper()
	return readSchema(t, xsd.Read, `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:t="urn:t">`+declarations+`</schema>`)
}

func TestContentInNilElement(t *testing.T) {
	const nilTag = `<r xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:nil="true">`
	for _, content := range []string{
		`<complexType><sequence><element name="a"/></sequence></complexType>`,
		`<complexType mixed="true"><sequence><any processContents="lax"/></sequence></complexType>`,
		`<simpleType><restriction base="QName"/></simpleType>`,
	} {
		assertCodes(t, readXSD(t, `<element name="r" nillable="true">`+content+`</element>`), map[string]string{
			nilTag + `</r>`:                                "",
			nilTag + `<a/></r>`:                            "unknown-element",
			nilTag + `x<a b="1"><r/></a><a/></r>`:          "unknown-element",
			nilTag + `x</r>`:                               "unexpected-text",
			`<!DOCTYPE r SYSTEM "r">` + nilTag + `&e;</r>`: "unresolved-entity",
		})
	}
}

func TestEntitiesUnderDTD(t *testing.T) {
	const doctype = `<!DOCTYPE r SYSTEM "r.dtd">`
	assertCodes(t, readSchema(t, dtd.Read, `<!ELEMENT r (#PCDATA | a)*> <!ELEMENT a EMPTY> <!ATTLIST r text CDATA #IMPLIED image ENTITY #IMPLIED>
		<!ENTITY a "<a/>"> <!ENTITY b "<b/>"> <!ENTITY loop "&loop;"> <!ENTITY logo SYSTEM "logo.png" NDATA png>`), map[string]string{
		doctype + `<r image="logo">&a;&a;</r>`: "",
		doctype + `<r>&b;</r>`:                 "unknown-element",
		doctype + `<r>&c;<a/></r>`:             "unresolved-entity",
		doctype + `<r text="&c;"/>`:            "unresolved-entity",
		doctype + `<r>&loop;</r>`:              "ill-formed",
		doctype + `<r image="a"/>`:             "invalid-value",
		`<r>&a;</r>`:                           "ill-formed",
		`<?xml version="1.0" standalone="yes"?>` + doctype + `<r>&a;</r>`:              "ill-formed",
		`<!DOCTYPE r [<!ENTITY % p SYSTEM "p.ent"> %p; <!ENTITY a "<b/>">]><r>&a;</r>`: "unresolved-entity",
	})
}

func TestEntitiesUnderXSD(t *testing.T) {
	const doctype = `<!DOCTYPE r SYSTEM "r.dtd">`
	assertCodes(t, readXSD(t, `<element name="text" type="string"/><element name="number" type="int"/><element name="image" type="ENTITY"/>
		<element name="key" type="string"><unique name="u"><selector xpath="."/><field xpath="."/></unique></element>`), map[string]string{
		doctype + `<text>&e;</text>`:      "",
		doctype + `<number>1&e;</number>`: "unresolved-entity",
		doctype + `<key>&e;</key>`:        "unresolved-entity",
		doctype + `<image>logo</image>`:   "unresolved-entity",
		`<image>logo</image>`:             "invalid-value",
		`<!DOCTYPE image [<!ENTITY logo SYSTEM "logo.png" NDATA png>]><image>logo</image>`: "",
	})
}

func TestQNameDefaultResolvesInSchemaScope(t *testing.T) {
	assertCodes(t, readXSD(t, `<element name="r" type="QName" fixed="t:a"/>
		<notation name="png" public="png"/>
		<element name="n"><simpleType><restriction base="NOTATION"><enumeration value="t:png"/></restriction></simpleType></element>`), map[string]string{
		`<r/>`:                           "",
		`<r xmlns:t="urn:other"/>`:       "",
		`<r xmlns:u="urn:t"> u:a </r>`:   "",
		`<r xmlns:t="urn:other">t:a</r>`: "not-enumerated",
		`<r>t:a</r>`:                     "invalid-value",
		`<n xmlns:u="urn:t">u:png</n>`:   "",
		`<n xmlns:t="urn:u">t:png</n>`:   "not-enumerated",
	})
}

func TestVersion1QNameEnumerationMatchesBySpelling(t *testing.T) {
	s, err := schema.ReadModel(strings.NewReader(`{"format": "xmlearn-model", "version": 1, "roots": [{"name": "r", "type": "r"}],
		"types": [{"name": "r", "kind": "simple", "value": {"datatype": "QName", "enumeration": ["t:a"]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	assertCodes(t, s, map[string]string{`<r xmlns:t="urn:t">t:a</r>`: "", `<r xmlns:t="urn:t">t:b</r>`: "not-enumerated"})
}

func TestNestedCounts(t *testing.T) {
	atoms := newAtoms(2)
	repeatA := func(count int) string { return buildParentDocument(strings.Repeat("a", count)) }
	assertCodes(t, newParentSchema(automata.Repeat(automata.Repeat(atoms[0], 1, 2), 5000, 5000), 2), map[string]string{
		repeatA(4999): "missing-element", repeatA(5000): "", repeatA(10000): "", repeatA(10001): "repeated-element",
	})
	ambiguous := automata.Repeat(automata.Sequence(automata.Repeat(atoms[0], 1, 2), automata.Repeat(atoms[1], 0, 1)), 5000, 5000)
	assertCodes(t, newParentSchema(ambiguous, 2), map[string]string{
		repeatA(4999): string(findingcode.CountLimit), buildParentDocument(strings.Repeat("ab", 5000)): "",
	})
}
