package validate_test

import (
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

// assertFindings checks the code and message of each finding in each document.
func assertFindings(t *testing.T, read readertest.Reader, source string, documents map[string][]string) {
	t.Helper()
	c := newChecker(t, readSchema(t, read, source))
	for document, expected := range documents {
		var actual []string
		for _, f := range collectFindings(t, c, document) {
			actual = append(actual, f.Path+" "+string(f.Code)+": "+f.Message)
		}
		if !slices.Equal(actual, expected) {
			t.Errorf("%s\nactual   %q\nexpected %q", document, actual, expected)
		}
	}
}

func TestOneFindingPerViolationUnderDTD(t *testing.T) {
	assertFindings(t, dtd.Read, `<!ELEMENT r (item*)> <!ELEMENT item EMPTY> <!ATTLIST item name ID #REQUIRED see IDREFS #IMPLIED>`, map[string][]string{
		`<r><item name="a:1" see="b a:1"/><item name="b"/></r>`: nil,
		`<r><item name="a" see="a b"/></r>`:                     {`/r/item[1]/@see dangling-reference: found "b", expected the ID of some element in this document`},
		`<r><item name="a"/><item name=" a"/></r>`:              {`/r/item[2]/@name duplicate-key: found "a" here and on line 1, expected a unique value`},
		`<r><item name="a" see="b"/><itme name="b"/></r>`:       {`/r/itme[1] unknown-element: found <itme>, expected perhaps <item>`},
		`<r><item name="a" see="b"/><item nane="b"/></r>`:       {`/r/item[2]/@nane unknown-attribute: found the attribute nane, expected perhaps name`},
		`<r><item name="a" see="b"/><item/></r>`:                {`/r/item[2] missing-attribute: found <item> without name, expected that attribute`},
		`<r xmlns:p="urn:p"/>`:                                  {`/r/@xmlns:p unknown-attribute: found the attribute xmlns:p, expected no such attribute`},
		`<item name="a"><!----></item>`:                         {`/item unexpected-text: found a comment, instruction or entity, expected nothing in <item>`},
	})
}

func TestOneFindingPerViolationUnderXSD(t *testing.T) {
	const source = `<schema xmlns="http://www.w3.org/2001/XMLSchema" xmlns:p="urn:p" targetNamespace="urn:p">
	<element name="r">
		<complexType><sequence>
			<element name="item" minOccurs="0" maxOccurs="unbounded"><complexType>
				<attribute name="n"><simpleType><restriction base="int"><maxExclusive value="10"/></restriction></simpleType></attribute>
				<attribute name="see" type="decimal"/>
				<attribute name="tag"><simpleType><restriction base="token"><maxLength value="1"/></restriction></simpleType></attribute>
			</complexType></element>
			<any namespace="##targetNamespace" minOccurs="0"/>
		</sequence></complexType>
		<key name="number"><selector xpath="item"/><field xpath="@n"/></key>
		<keyref name="see" refer="p:number"><selector xpath=".//item"/><field xpath="@see"/></keyref>
	</element>
	<element name="note" type="string"/>
</schema>`
	const open, end = `<p:r xmlns:p="urn:p">`, `</p:r>`
	assertFindings(t, xsd.Read, source, map[string][]string{
		open + `<item n="1" see="2.0"/><item n="2"/><p:note/>` + end: nil,
		open + `<item n="1" see="2"/>` + end:                         {`/p:r/item[1] dangling-reference: found "2", expected a value of the key number in <p:r>`},
		open + `<item n="1"/><item n="01"/>` + end:                   {`/p:r/item[2] duplicate-key: found "01" here and on line 1, expected a unique value`},
		open + `<item/>` + end:                                       {`/p:r/item[1] missing-attribute: found <item> without @n, expected a value for it`},
		open + `<item n="1" see="10"/><item n="10"/>` + end:          {`/p:r/item[2]/@n out-of-range: found "10", expected less than 10`},
		open + `<item n="1" tag="ab"/>` + end:                        {`/p:r/item[1]/@tag wrong-length: found "ab", expected at most 1 character`},
		open + `<p:ntoe/>` + end:                                     {`/p:r/p:ntoe[1] unknown-element: found <p:ntoe>, expected perhaps <note>`},
	})
}
