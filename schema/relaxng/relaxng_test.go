package relaxng_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/relaxng"
)

func TestXMLConformance(t *testing.T) {
	t.Parallel()
	fixture.CheckConformance(t, ".rng", fixture.OneFile(relaxng.Write))
}

func TestCompactConformance(t *testing.T) {
	t.Parallel()
	fixture.CheckConformance(t, ".rnc", fixture.OneFile(relaxng.WriteCompact))
}

func checkText(t *testing.T, actual []byte, expected string) {
	t.Helper()
	if difference := cmp.Diff(strings.TrimPrefix(expected, "\n"), string(actual)); difference != "" {
		t.Errorf("text differs (-expected +actual):\n%s", difference)
	}
}

// markAsLearned adds a prefix usage to s, so that its roots get no schema location attributes.
func markAsLearned(s *schema.Schema) *schema.Schema {
	s.PrefixUsages = []schema.PrefixUsage{{Name: s.Roots[0].Name}}
	return s
}

func TestCompactText(t *testing.T) {
	checkText(t, relaxng.WriteCompact(markAsLearned(fixture.NewShelfSchema())), `
start = shelf

book = element book {
  attribute cover { "hard" },
  attribute lent { "no" | "yes" }?,
  (element pages { xsd:integer } & element read { "no" | "yes" }? & element note { text }*)
}

shelf = element shelf { book, book, book?, book?, book? }
`)
}

// buildFeedSchema returns a schema with a default namespace, a keyword for a name, mixed content and a key.
func buildFeedSchema() *schema.Schema {
	var b fixture.Builder
	list := b.AddLeaf("p:list", fixture.Text, fixture.NewRequiredAttribute("q:id", fixture.Integer))
	b.AddRoots(b.AddMixed("p:feed", fixture.ZeroOrMore(fixture.First), list))
	b.Keys = []schema.Key{{Element: list.Name, Attribute: fixture.ParseName("q:id")}}
	return markAsLearned(&b.Schema)
}

func TestTextWithNamespaces(t *testing.T) {
	checkText(t, relaxng.WriteCompact(buildFeedSchema()), `
default namespace = "urn:pp"
namespace qq = "urn:qq"

start = feed

\list = element list { attribute qq:id { xsd:integer }, text }

feed = element feed { (text | \list)* }

# RELAX NG does not check these keys:
#   list/@qq:id is unique in each document
`)
	checkText(t, relaxng.Write(buildFeedSchema()), `
<?xml version="1.0" encoding="UTF-8"?>
<grammar xmlns="http://relaxng.org/ns/structure/1.0" xmlns:qq="urn:qq" ns="urn:pp" datatypeLibrary="http://www.w3.org/2001/XMLSchema-datatypes">
  <start>
    <ref name="feed"/>
  </start>
  <define name="list">
    <element name="list">
      <attribute name="qq:id">
        <data type="integer"/>
      </attribute>
      <text/>
    </element>
  </define>
  <define name="feed">
    <element name="feed">
      <zeroOrMore>
        <choice>
          <text/>
          <ref name="list"/>
        </choice>
      </zeroOrMore>
    </element>
  </define>
  <!-- RELAX NG does not check these keys: -->
  <!--   list/@qq:id is unique in each document -->
</grammar>
`)
}

func TestEmptyTypesAreWrittenCompactly(t *testing.T) {
	var b fixture.Builder
	b.AddRoots(b.AddParent("page", fixture.ZeroOrMore(automata.Choice(fixture.First, fixture.Second)), b.AddEmpty("br"), b.AddEmpty("img", fixture.NewRequiredAttribute("src", fixture.Text))))
	checkText(t, relaxng.WriteCompact(markAsLearned(&b.Schema)), `
start = page

img = element img { attribute src { text } }

page = element page { (element br { empty } | img)* }
`)
}
