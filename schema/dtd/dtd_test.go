package dtd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
)

func TestConformance(t *testing.T) { fixture.CheckConformance(t, ".dtd", fixture.OneFile(dtd.Write)) }

func TestText(t *testing.T) {
	const expected = `<?xml version="1.0" encoding="UTF-8"?>
<!-- A DTD cannot state the root element, namespaces, datatypes, patterns or keys. -->

<!ELEMENT pages (#PCDATA)>

<!ELEMENT read (#PCDATA)>

<!ELEMENT note (#PCDATA)>

<!ELEMENT book (note*, ((pages, note*, (read, note*)?) | (read, note*, pages, note*)))>
<!ATTLIST book
  cover (hard) #REQUIRED
  lent (no | yes) #IMPLIED>

<!ELEMENT shelf (book, book, (book, (book, book?)?)?)>
`
	if difference := cmp.Diff(expected, string(dtd.Write(fixture.NewShelfSchema()))); difference != "" {
		t.Errorf("text differs (-expected +actual):\n%s", difference)
	}
}

func TestWidenedDeclarationsHaveComments(t *testing.T) {
	var b fixture.Builder
	x, y := b.AddEmpty("x"), b.AddEmpty("y")
	b.AddRoots(
		b.AddParent("row", automata.Repeat(fixture.First, 1, 100), x),
		b.AddParent("bag", automata.AnyOrder(fixture.First, fixture.Second, fixture.Third, fixture.Fourth), x, y, b.AddEmpty("v"), b.AddEmpty("w")),
		b.AddMixed("prose", automata.Sequence(fixture.First, fixture.Second), x, y),
		b.AddParent("box", fixture.First, b.AddLeaf("box", fixture.Text)),
		b.AddEmpty("p:flag", fixture.NewOptionalAttribute("size", fixture.NewEnumeration("extra large"))),
	)
	actual := string(dtd.Write(&b.Schema))
	for _, expected := range []string{
		"a large occurrence bound is not checked. -->\n<!ELEMENT row (x+)>",
		"children in any order are not counted. -->\n<!ELEMENT bag (x | y | v | w)+>",
		"of children in mixed content are not checked. -->\n<!ELEMENT prose (#PCDATA | x | y)*>",
		"it has several types; the order and number of children in mixed content\n    are not checked. -->\n<!ELEMENT box (#PCDATA | box)*>",
		"the enumeration of an attribute is not checked. -->\n<!ELEMENT pp:flag EMPTY>\n<!ATTLIST pp:flag\n  xmlns:pp CDATA #IMPLIED\n  size CDATA #IMPLIED>",
	} {
		if !strings.Contains(actual, expected) {
			t.Errorf("output does not contain %q:\n%s", expected, actual)
		}
	}
}

func TestMapTypesKeepOutputSizeLinear(t *testing.T) {
	const nameCount = 200
	var b fixture.Builder
	entry := schema.Type{Kind: schema.Elements}
	var fields []*automata.Expr
	for i := range nameCount {
		entry.Children = append(entry.Children, b.AddEmpty(fmt.Sprint("field", i)))
		entry.Attributes = append(entry.Attributes, fixture.NewOptionalAttribute(fmt.Sprint("attribute", i), fixture.Text))
		fields = append(fields, automata.Atom(automata.Symbol(i)))
	}
	entry.Content = automata.Sequence(fields...)
	b.AddRoots(b.AddParent("map", fixture.ZeroOrMore(fixture.First), fixture.Rename("*", b.AddElement("entry", entry))))
	b.PrefixUsages = []schema.PrefixUsage{{Name: fixture.ParseName("map")}}
	actual := string(dtd.Write(&b.Schema))
	if len(actual) > 300*nameCount || !strings.Contains(actual, "<!ELEMENT field7 ANY>") || strings.Count(actual, "attribute7 ") != 1 {
		t.Errorf("expected linear size, ANY content and one shared attribute list; output has %d bytes:\n%.1000s", len(actual), actual)
	}
}
