package infer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/schema/xsd"
	"github.com/xmlearn/xmlearn/xmlio"
)

const xsiDeclarations = ` xmlns:xsi="` + xmlio.XSINamespace + `" xmlns:xs="` + xmlio.XSDNamespace + `"`

// Each string is the siblings of one test case. At least one contradicts an xsi attribute.
var xsiConflicts = []string{
	"<e xsi:nil='true'>\n</e>",
	`<e xsi:nil="true"> </e><e xsi:nil="true"/><e>12</e>`,
	`<e xsi:nil="true">text</e><e xsi:nil="false">1</e>`,
	`<e xsi:nil="true"><![CDATA[]]></e>`,
	`<e xsi:nil="true"><c/><d/></e><e xsi:nil="true"/><e><d/><c/></e>`,
	`<e xsi:nil="true"> </e><e><c/></e><f/>`,
	`<f/><e xsi:nil="yes"/><f/>`,
	`<e xsi:type="undeclared:T"/><e xsi:type="">1</e>`,
	`<e xsi:type="xs:number">1</e><e xsi:type="xs:long">1</e>`,
	`<e xsi:type="xs:dateTime"/><e xsi:type="xs:dateTime">2026-01-02T03:04:05</e><e xsi:type="xs:dateTime"> </e>`,
	`<e xsi:type="xs:int">x</e><e xsi:type="xs:int" xsi:nil="true"/>`,
	`<e xsi:type="xs:string"><c/></e><e xsi:type="xs:string">x</e>`,
	`<e unit="m" xsi:type="xs:decimal">1</e>`,
	`<e xsi:type="xs:short" xsi:nil="true">1</e><e xsi:type="xs:byte" xsi:nil="true"/><e xsi:nil="true"/><e>1</e>`,
	`<e xsi:type="T" xsi:nil="true"><c/></e><e xsi:type="T" xsi:nil="true"/><e xsi:type="U" xsi:nil="true"/><e xsi:type="U"><c/></e>`,
	`<e xsi:type="xs:boolean">true</e><e><c xsi:nil="true"> </c></e>`,
	`<e xsi:null="true"/>`,
	`<e xsi:type="xs:QName">undeclared:name</e>`,
	`<e xsi:type="xs:QName" xmlns:p="urn:p">p:name</e>`,
	`<e xsi:type="xs:ID">a</e><e xsi:type="xs:ID">a</e>`,
	`<e xsi:type="xs:IDREF">missing</e>`,
	`<e xsi:type="xs:ENTITY">missing</e>`,
}

func TestSchemaAcceptsContradictedXSIAttributes(t *testing.T) {
	var allDocuments []string
	for i, content := range xsiConflicts {
		// Distinct names keep the cases apart in the one schema that the external validators load.
		content = strings.NewReplacer("<e", fmt.Sprint("<e", i), "</e", fmt.Sprint("</e", i), "<c", fmt.Sprint("<c", i), "</c", fmt.Sprint("</c", i)).Replace(content)
		document := fmt.Sprintf("<r%d%s>%s</r%[1]d>", i, xsiDeclarations, content)
		documents := slices.Repeat([]string{document}, 20)
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			assertSound(t, learnDefault(t, documents[:1]).Schema, documents[:1])
			assertSound(t, learnDefault(t, documents).Schema, documents[:1])
		})
		allDocuments = append(allDocuments, document)
	}
	assertAcceptedExternally(t, learnDefault(t, slices.Repeat(allDocuments, 20)).Schema, allDocuments)
}

func TestBlankTextKeepsTheBuiltinDatatype(t *testing.T) {
	const template = `<r` + xsiDeclarations + `><first/><e xsi:type="xs:dateTime">%s</e></r>`
	learned := learnDefault(t, slices.Repeat([]string{fmt.Sprintf(template, "")}, 50)).Schema
	validator, err := validate.Compile(learned)
	if err != nil {
		t.Fatal(err)
	}
	for text, expectedCount := range map[string]int{"": 0, "2026-01-02T03:04:05": 0, "tomorrow": 1} {
		findingCount := 0
		err := validator.NewChecker().Check(strings.NewReader(fmt.Sprintf(template, text)), func(validate.Finding) { findingCount++ })
		if err != nil || findingCount != expectedCount {
			t.Errorf("%q: actual %d findings and %v, expected %d findings", text, findingCount, err, expectedCount)
		}
	}
	if written := string(xsd.Write(learned, "schema.xsd")[0].Data); !strings.Contains(written, `name="first"`) {
		t.Errorf("expected the sibling to stay declared in\n%s", written)
	}
}

func TestContradictionInRootGivesWarning(t *testing.T) {
	documents := []string{`<r` + xsiDeclarations + ` xsi:nil="true"> </r>`}
	result := learnDefault(t, documents)
	assertSound(t, result.Schema, documents)
	if !strings.Contains(fmt.Sprint(result.Warnings), "no XSD can accept") {
		t.Errorf("actual warnings %q, expected one about XSD", result.Warnings)
	}
}
