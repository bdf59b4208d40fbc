package schema_test

import (
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// assertCheckError expects an error that contains expected, or none if that is empty.
func assertCheckError(t *testing.T, s *schema.Schema, expected string) {
	t.Helper()
	err := s.Check()
	if (err == nil) != (expected == "") || err != nil && !strings.Contains(err.Error(), expected) {
		t.Errorf("got %v, expected %q", err, expected)
	}
}

func TestCheckFindsEachViolation(t *testing.T) {
	type S = *schema.Schema
	addRule := func(symbol automata.Symbol, to automata.State, args ...automata.State) func(S) {
		return func(s S) { s.Trees.Automaton.AddRule(tree.Rule{Symbol: symbol, Args: args, To: to}) }
	}
	for expected, corrupt := range map[string]func(S){
		`roots: "1st" is not a legal name`:                 func(s S) { s.Roots[0].Name = localName("1st") },
		`"note" is declared twice`:                         func(s S) { s.Types[ordersType].Children[0].Name = localName("note") },
		`the type of "note" does not exist`:                func(s S) { s.Types[ordersType].Children[1].Type = 99 },
		"has neither a type nor variants":                  func(s S) { s.Roots[0].Type = schema.NoType },
		"a root wildcard must be the only root":            func(s S) { s.Roots = append(s.Roots, schema.Element{Name: schema.AnyName}) },
		"constraint 0 does not exist":                      func(s S) { s.Roots[0].Constraints = []int{0} },
		`constraint "k": it has no field`:                  func(s S) { s.Constraints = []schema.Constraint{{Name: "k", Selector: []schema.Path{{}}}} },
		`"x" cannot bound`:                                 func(s S) { s.Types[priceType].Value.Min.Value = "x" },
		"a ( is never closed":                              func(s S) { s.Types[priceType].Value.Patterns = []string{"(a"} },
		"a namespace-unaware schema has keys":              func(s S) { s.NamespaceUnaware, s.Roots[0].Name = true, localName("p:orders") },
		"selects another type elsewhere":                   func(s S) { s.Roots[0].Variants = []schema.Variant{{Name: shopName("Card"), Type: noteType}} },
		`type "a:b": its name is not`:                      func(s S) { s.Types[noteType].Name = "a:b" },
		`type "order": it is defined twice`:                func(s S) { s.Types[noteType].Name = "order" },
		"its kind allows no children":                      func(s S) { s.Types[orderType].Kind = schema.Simple },
		"its content is nil":                               func(s S) { s.Types[noteType].Content = nil },
		`attribute "id" is repeated`:                       func(s S) { s.Types[orderType].Attributes[1].Name = localName("id") },
		"xmlns is not an attribute":                        func(s S) { s.Types[noteType].Attributes[0].Name = localName("xmlns") },
		"xsi:nil is required":                              func(s S) { s.Types[noteType].Attributes = []schema.Attribute{{Name: schema.XSINil, Required: true}} },
		`value "a" is repeated or out of order`:            func(s S) { s.Types[priceType].Value.Enumeration = []string{"b", "a"} },
		"a character that XML forbids":                     func(s S) { s.Types[priceType].Value.Enumeration = []string{"\x01"} },
		"both an enumeration and a pattern":                func(s S) { s.Types[orderType].Attributes[2].Value.Pattern = "a" },
		"is not declared below the root":                   func(s S) { s.Keys[0].Attribute = localName("number") },
		"must have one datatype, which is that of its key": func(s S) { s.Types[orderType].Attributes[1].Value.Type = xsdtype.Integer },
		`prefix "p" cannot be bound to`:                    func(s S) { s.PrefixUsages[0].Prefixes = []string{"p"} },
		`prefix "" cannot be bound to`:                     func(s S) { s.PrefixUsages[1].Attribute = true },
		`"xmlns" is not a legal prefix`:                    func(s S) { s.PrefixUsages[1].Declares = []string{"xmlns"} },
		"it is repeated or out of order":                   func(s S) { s.PrefixUsages[1] = s.PrefixUsages[0] },
		"symbol 3 is out of range":                         addRule(3, 0),
		"symbol 0 has rank 1":                              addRule(xmlio.Apply, 0, 1),
		"state 5 is out of range":                          addRule(xmlio.Apply, 0, 1, 5),
		"has the same symbol and arguments":                addRule(1, 1),
	} {
		t.Run(expected, func(t *testing.T) {
			s := buildFullSchema()
			corrupt(s)
			assertCheckError(t, s, expected)
			if _, err := s.MarshalModel(); err == nil {
				t.Error("MarshalModel returned no error")
			}
		})
	}
}

func TestCheckContent(t *testing.T) {
	a, b, c := automata.Atom(0), automata.Atom(1), automata.Atom(2)
	sequence, choice, repeat, anyOrder := automata.Sequence, automata.Choice, automata.Repeat, automata.AnyOrder
	for _, test := range []struct {
		content  *automata.Expr
		expected string
	}{
		{sequence(a, b, repeat(a, 0, 1)), ""},
		{sequence(repeat(a, 1000000, 2000000), b, a), ""},
		{repeat(sequence(a, b), 2, 5), ""},
		{sequence(c, anyOrder(a, repeat(b, 0, 4))), ""},
		{choice(sequence(a, b), sequence(a, c)), "not deterministic"},
		{sequence(repeat(sequence(a, b), 7, 9), a), "not deterministic"},
		{automata.Atom(3), "symbol 3 is not among its children"},
		{repeat(a, 3, 2), "the occurrence range {3,2} is invalid"},
		{repeat(anyOrder(a, b), 0, 2), "an any-order group is repeated"},
		{sequence(anyOrder(b, c), b), `"note" is in an any-order group and occurs again`},
		{anyOrder(a, sequence(b, c)), "not a child or a repeated child"},
	} {
		t.Run(test.content.String(), func(t *testing.T) {
			s := buildFullSchema()
			s.Types[ordersType].Content = test.content
			assertCheckError(t, s, test.expected)
		})
	}
}

func TestCheckPatterns(t *testing.T) {
	for expected, patterns := range map[string][]string{
		"":                      {`[A-Z]{2}-\d+`, `(ab|c)?\.\p{Lu}*`, `[^\-\]]{1,}`},
		"that XSD and Go share": {`^a$`, `(?i)a`, `a+?`, `\bword`, `\i\c*`, `[a-z-[aeiou]]`, `[[:alpha:]]`, `(a`},
	} {
		for _, pattern := range patterns {
			t.Run(pattern, func(t *testing.T) {
				s := buildFullSchema()
				s.Types[priceType].Value.Pattern = pattern
				assertCheckError(t, s, expected)
			})
		}
	}
}
