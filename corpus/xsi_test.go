package corpus

import (
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/xmlio"
)

func wrapWithXSIRoot(content string) string {
	return "<r xmlns:i='" + xmlio.XSINamespace + "' xmlns:xs='" + xmlio.XSDNamespace + "'>\n" + content + "</r>"
}

func TestContradictedXSIAttributesAreRecorded(t *testing.T) {
	for content, expected := range map[string][]string{
		`<e i:nil="true"/>`:                        nil,
		`<e i:nil="yes"/>`:                         {"nil"},
		`<e i:nil="1"> </e>`:                       {"nil"},
		`<e i:nil="true"><![CDATA[]]></e>`:         {"nil"},
		`<e i:nil=" true "><c/><c/></e>`:           {"nil"},
		`<e i:type="u:T"/>`:                        {"type"},
		`<e i:type="xs:number"/>`:                  {"type"},
		`<e i:type="xs:int">x</e>`:                 {"type"},
		`<e i:type="xs:QName" xmlns:p="u">p:a</e>`: nil,
		`<e i:type="xs:QName">p:a</e>`:             {"type"},
		`<e i:type="xs:int"/>`:                     nil,
		`<e i:nil="1" i:type="xs:int">1</e>`:       {"nil"},
		`<e i:nil="1" i:type="xs:int">x</e>`:       {"nil", "type"},
	} {
		var actual []string
		for _, context := range readTexts(t, wrapWithXSIRoot(content)).Contexts {
			for name, attribute := range context.Attributes {
				actual = append(actual, name.Local)
				expectEqual(t, content+", conflict count", 1, attribute.Seen.Occurrences)
				expectEqual(t, content+", nilled count", 0, context.Nil.Occurrences)
			}
		}
		slices.Sort(actual)
		expectEqual(t, content, expected, actual)
	}
}

func TestABuiltInXSITypeLabelsItsElement(t *testing.T) {
	for content, xsiType := range map[string]string{
		`<e i:type=" xs:int "> 1 </e>`:                    "int",
		`<e i:type="xs:int" i:nil="true"><!-- --></e>`:    "int",
		`<e i:type="xs:int" i:schemaLocation="a b">1</e>`: "int",
		`<e i:type="xs:anyType" a="1">text<c/></e>`:       "anyType",
	} {
		label := Label{Name: xmlio.Name{Local: "e"}, XSIType: xmlio.Name{Space: xmlio.XSDNamespace, Local: xsiType}}
		if readTexts(t, wrapWithXSIRoot(content)).Contexts[buildPath("r").Child(label)] == nil {
			t.Errorf("%s has no context with the xsi:type %s", content, xsiType)
		}
	}
}
