package schema_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dot"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/schema/relaxng"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/schema/xsd"
	"github.com/xmlearn/xmlearn/xmlio"
)

// version1Path is never written again: it represents the files that users have committed.
const version1Path = "testdata/model-version-1.json"

func localName(name string) xmlio.Name { return xmlio.Name{Local: name} }
func shopName(name string) xmlio.Name  { return xmlio.Name{Space: "urn:example:shop", Local: name} }

// The types of everyFeature.
const (
	ordersType schema.TypeID = iota
	orderType
	noteType
	cardType
	extrasType
	priceType
)

// buildFullSchema returns the schema of the file version1, which uses each field of the format.
func buildFullSchema() *schema.Schema {
	a, b, c := automata.Atom(0), automata.Atom(1), automata.Atom(2)
	trees := &tree.Automaton{}
	list, item := trees.AddState(true), trees.AddState(false)
	trees.AddRule(tree.Rule{Symbol: 1, To: list})
	trees.AddRule(tree.Rule{Symbol: 2, To: item})
	trees.AddRule(tree.Rule{Symbol: xmlio.Apply, Args: []automata.State{list, item}, To: list})
	return &schema.Schema{
		Roots: []schema.Element{{Name: shopName("orders"), Type: ordersType}},
		Types: []schema.Type{
			ordersType: {
				Name: "orders", Kind: schema.Elements,
				Children: []schema.Element{{Name: shopName("order"), Type: orderType}, {Name: localName("note"), Type: noteType}, {Name: localName("extras"), Type: extrasType}},
				Content:  automata.Sequence(automata.Repeat(a, 2, automata.Unbounded), automata.Choice(b, c)),
			},
			orderType: {
				Name: "order", Kind: schema.Elements,
				Attributes: []schema.Attribute{
					{Name: localName("id"), Required: true, Value: schema.SimpleType{Type: xsdtype.Token, Pattern: `[A-Z]\d{4}`}},
					{Name: localName("replaces"), Value: schema.SimpleType{Type: xsdtype.Token}},
					{Name: localName("state"), Value: schema.SimpleType{Enumeration: []string{`"open": [{,`, "<paid> \\", "état"}}},
				},
				Children: []schema.Element{
					{Name: localName("price"), Type: priceType, Nillable: true},
					{Name: localName("payment"), Type: schema.NoType, Variants: []schema.Variant{{Name: shopName("Card"), Type: cardType}}},
				},
				Content: automata.AnyOrder(automata.Repeat(a, 1, 3), automata.Repeat(b, 0, 1)),
			},
			noteType: {
				Name: "note", Kind: schema.Mixed, Content: automata.Epsilon(),
				Attributes: []schema.Attribute{{Name: xmlio.Name{Space: xmlio.XMLNamespace, Local: "lang"}}},
			},
			cardType: {Name: "Card", Kind: schema.Empty, AnyAttributes: true, Content: automata.Epsilon()},
			extrasType: {
				Name: "extras", Kind: schema.Elements,
				Children: []schema.Element{{Name: schema.AnyName, Type: priceType}},
				Content:  automata.Repeat(a, 0, automata.Unbounded),
			},
			priceType: {Name: "price", Kind: schema.Simple, Value: schema.SimpleType{Type: xsdtype.Decimal, OrBlank: true}, Content: automata.Epsilon()},
		},
		Keys: []schema.Key{{
			Element: shopName("order"), Attribute: localName("id"),
			References: []schema.Field{{Element: shopName("order"), Attribute: localName("replaces")}},
		}},
		PrefixUsages: []schema.PrefixUsage{
			{Name: localName("id"), Attribute: true, Prefixes: []string{""}},
			{Name: shopName("orders"), Prefixes: []string{"", "s"}, Declares: []string{"", "s"}, OnlyComments: true,
				StandaloneWhitespace: true, Types: []xmlio.Name{shopName("rush")}},
		},
		Trees: &schema.TreeAutomaton{Labels: []string{"@", "orders", "order"}, Automaton: trees},
	}
}

func marshal(t testing.TB, s *schema.Schema) []byte {
	t.Helper()
	data, err := s.MarshalModel()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readVersion1(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile(version1Path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func assertModelEquals(t *testing.T, data []byte, expected *schema.Schema) {
	t.Helper()
	actual, err := schema.ReadModel(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(expected, actual, cmp.AllowUnexported(tree.Automaton{}), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("the model reads as another schema (-expected +actual):\n%s", diff)
	}
}

func TestModelRoundTrip(t *testing.T) {
	for name, s := range map[string]*schema.Schema{"empty": {}, "every feature": buildFullSchema(), "large": buildLargeSchema()} {
		t.Run(name, func(t *testing.T) { assertModelEquals(t, marshal(t, s), s) })
	}
}

func TestVersion1Opens(t *testing.T) {
	data := readVersion1(t)
	assertModelEquals(t, data, buildFullSchema())
	// As an editor on Windows may leave it.
	assertModelEquals(t, append([]byte("\uFEFF"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...), buildFullSchema())
}

// People commit models, so a change of layout shows in all their diffs.
func TestModelLayoutIsStable(t *testing.T) {
	if diff := cmp.Diff(string(readVersion1(t)), string(marshal(t, buildFullSchema()))); diff != "" {
		t.Errorf("(-expected +actual):\n%s", diff)
	}
}

// buildLargeSchema has the size of a large real vocabulary: 400 types and 5,000 tree rules.
func buildLargeSchema() *schema.Schema {
	const types, children, states, rules = 400, 6, 1000, 5000
	name := func(id int) xmlio.Name { return shopName(fmt.Sprint("element", id%types)) }
	s := &schema.Schema{Roots: []schema.Element{{Name: name(0)}}, Trees: &schema.TreeAutomaton{Labels: []string{"@"}, Automaton: &tree.Automaton{}}}
	for id := range types {
		t := schema.Type{Name: name(id).Local, Attributes: []schema.Attribute{{Name: localName("id"), Required: true}, {Name: localName("role")}}}
		var parts []*automata.Expr
		if id%2 == 0 {
			t.Kind = schema.Elements
			for i := range children {
				t.Children = append(t.Children, schema.Element{Name: name(id + i + 1), Type: schema.TypeID((id + i + 1) % types)})
				parts = append(parts, automata.Repeat(automata.Atom(automata.Symbol(i)), i%2, automata.Unbounded))
			}
		}
		t.Content = automata.Sequence(parts...)
		s.Types, s.Trees.Labels = append(s.Types, t), append(s.Trees.Labels, t.Name)
	}
	for state := range states {
		s.Trees.Automaton.AddState(state == 0)
	}
	for i := range automata.State(rules) {
		rule := tree.Rule{Symbol: automata.Symbol(i + 1), To: i % states}
		if i >= types {
			rule.Symbol, rule.Args = xmlio.Apply, []automata.State{i % states, i / states}
		}
		s.Trees.Automaton.AddRule(rule)
	}
	return s
}

func BenchmarkMarshalModel(b *testing.B) {
	s := buildLargeSchema()
	for b.Loop() {
		marshal(b, s)
	}
}

func BenchmarkReadModel(b *testing.B) {
	data := marshal(b, buildLargeSchema())
	b.SetBytes(int64(len(data)))
	for b.Loop() {
		if _, err := schema.ReadModel(bytes.NewReader(data)); err != nil {
			b.Fatal(err)
		}
	}
}

// FuzzReadModel checks that a model that opens can be saved again, and that no consumer of
// a schema panics on it.
func FuzzReadModel(f *testing.F) {
	f.Add(readVersion1(f))
	f.Add([]byte(`{"format":"xmlearn-model","version":1,"roots":[{"name":"a","type":"t"}],"types":[{"name":"t","kind":"mixed",` +
		`"children":[{"name":"a","type":"t"}],"content":{"repeat":{"child":"a"},"min":0,"max":2}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := schema.ReadModel(bytes.NewReader(data))
		if err != nil {
			return
		}
		assertModelEquals(t, marshal(t, s), s)
		xsd.Write(s, "schema.xsd")
		dtd.Write(s)
		relaxng.Write(s)
		relaxng.WriteCompact(s)
		dot.Write(s)
		if validator, err := validate.Compile(s); err == nil {
			if _, err := validator.Check(t.Context(), strings.NewReader("<a><a/>text</a>")); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestReadModelReturnsReaderError(t *testing.T) {
	readErr := errors.New("broken")
	for _, before := range []string{"", "{" + strings.Repeat(" ", 10000)} {
		_, err := schema.ReadModel(io.MultiReader(strings.NewReader(before), iotest.ErrReader(readErr)))
		if !errors.Is(err, readErr) {
			t.Errorf("after %d bytes: got %v, expected the reader's error", len(before), err)
		}
	}
}
