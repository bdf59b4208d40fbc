package instance_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
)

var name = fixture.ParseName

func parseSteps(names string) (path []instance.Step) {
	for field := range strings.FieldsSeq(names) {
		path = append(path, instance.Step{Name: name(field)})
	}
	return path
}

// stripFormatting drops the XML declaration and the indentation.
func stripFormatting(document []byte) string {
	lines := strings.Split(string(document), "\n")[1:]
	for i := range lines {
		lines[i] = strings.TrimLeft(lines[i], " ")
	}
	return strings.Join(lines, "")
}

func TestDraftsAreSmallestAndValid(t *testing.T) {
	s, err := dtd.Read(readertest.WriteFiles(t, txtar.File{Name: "a.dtd", Data: []byte(`
		<!ELEMENT order ((big | note), item*, link*, loop?)>
		<!ELEMENT big (note, note)>
		<!ELEMENT note (#PCDATA)>
		<!ELEMENT item (note?, big?)>
		<!ATTLIST item id ID #IMPLIED size (s | m) #IMPLIED picture ENTITY #IMPLIED>
		<!ELEMENT link EMPTY>
		<!ATTLIST link to IDREF #REQUIRED>
		<!ELEMENT loop (loop)>`)}))
	if err != nil {
		t.Fatal(err)
	}
	builder := instance.New(s)
	reach := func(names string) *instance.Draft { return builder.DraftPath(parseSteps(names)...) }
	for expected, draft := range map[string]*instance.Draft{
		`<order><note>text</note></order>`: reach("order"),
		`<order><note>text</note><item><big><note>text</note><note>text</note></big></item></order>`: reach("order item big"),
		`<order><note>text</note><item/><item/></order>`:                                             reach("order").SetChildren(parseSteps("note item item")...),
		`<item size="m"/>`:                reach("item").AddAttribute(name("size")),
		`<item size="s"/>`:                reach("item").SetAttribute(name("size"), "s"),
		`<item/>`:                         reach("item").AddAttribute(name("size")).RemoveAttribute(name("size")),
		`<note>&lt;b&gt;&amp;amp;</note>`: reach("note").SetText("<b>&amp;"),
		`<order><note>text</note><item id="id"/><link to="id"/></order>`: reach("order link"),
		`<order><note>text</note><item id="x"/><link to="x"/></order>`:   reach("order link").SetAttribute(name("to"), "x"),

		`<!DOCTYPE item [<!NOTATION example SYSTEM "example"><!ENTITY text SYSTEM "example" NDATA example>]><item picture="text"/>`: reach("item").AddAttribute(name("picture")),
	} {
		document, err := draft.Bytes()
		if err != nil {
			t.Errorf("expected %s, actual %v", expected, err)
		} else if found := readertest.ListFindings(t, s, string(document)); stripFormatting(document) != expected || len(found) > 0 {
			t.Errorf("expected %s, actual %s with the findings %v", expected, stripFormatting(document), found)
		}
	}
	for reason, draft := range map[string]*instance.Draft{
		"no path":                      reach(""),
		"no such child":                reach("order order"),
		"endless recursion":            reach("order loop").SetText("x"),
		"no such attribute":            reach("note").AddAttribute(name("size")),
		"no element can have an ID":    reach("link"),
		"fixed children without an ID": reach("order").SetChildren(parseSteps("note link")...),
	} {
		if document, err := draft.Bytes(); !errors.Is(err, instance.ErrNoValidDocument) {
			t.Errorf("%s: actual %s and the error %v", reason, document, err)
		}
	}
}

func TestTextRoundTrips(t *testing.T) {
	var b fixture.Builder
	b.AddRoots(b.AddLeaf("h:a", fixture.Text, fixture.NewOptionalAttribute("b", fixture.Text)))
	const text = " <x y='\"'>&amp;]]>\t\r\n%s é "
	data, err := instance.New(&b.Schema).DraftPath(parseSteps("h:a")...).SetText(text).SetAttribute(name("b"), text).Bytes()
	document := etree.NewDocument()
	if err := errors.Join(err, document.ReadFromBytes(data)); err != nil {
		t.Fatal(err)
	}
	if root := document.Root(); root.Text() != text || root.SelectAttrValue("b", "") != text || root.NamespaceURI() != name("h:a").Space {
		t.Errorf("actual %s", data)
	}
}
