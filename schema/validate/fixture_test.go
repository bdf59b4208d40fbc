package validate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

func newName(local string) xmlio.Name { return xmlio.Name{Local: local} }

func newElement(local string, typ schema.TypeID) schema.Element {
	return schema.Element{Name: newName(local), Type: typ}
}

func makeOptional(e *automata.Expr) *automata.Expr { return automata.Repeat(e, 0, 1) }
func makeStar(e *automata.Expr) *automata.Expr     { return automata.Repeat(e, 0, automata.Unbounded) }
func makePlus(e *automata.Expr) *automata.Expr     { return automata.Repeat(e, 1, automata.Unbounded) }

func newAtoms(n int) (all []*automata.Expr) {
	for symbol := range automata.Symbol(n) {
		all = append(all, automata.Atom(symbol))
	}
	return all
}

// newShopSchema returns a schema that uses most kinds of declaration.
func newShopSchema() *schema.Schema {
	const (
		orders schema.TypeID = iota
		order
		item
		text
		date
		price
		note
		flag
		settings
		card
	)
	atoms := newAtoms(7)
	integer := schema.SimpleType{Type: xsdtype.Integer}
	return &schema.Schema{
		Roots: []schema.Element{newElement("orders", orders), newElement("order", order)},
		Types: []schema.Type{
			orders: {Kind: schema.Elements, Content: makeStar(atoms[0]), Children: []schema.Element{newElement("order", order)}},
			order: {
				Attributes: []schema.Attribute{
					{Name: newName("follows"), Value: integer},
					{Name: newName("id"), Value: integer},
					{Name: newName("status"), Value: schema.SimpleType{Type: xsdtype.Token, Enumeration: []string{"on hold", "shipped"}}},
				},
				Kind:    schema.Elements,
				Content: automata.Sequence(makeOptional(atoms[0]), makeStar(atoms[1]), makeOptional(atoms[2]), makeOptional(atoms[3]), makeOptional(atoms[4]), makeOptional(atoms[5]), makeOptional(atoms[6])),
				Children: []schema.Element{
					{Name: newName("placed"), Type: date, Nillable: true},
					newElement("item", item),
					newElement("note", note),
					newElement("gift", flag),
					newElement("settings", settings),
					{Name: newName("payment"), Type: schema.NoType, Variants: []schema.Variant{
						{Name: xmlio.Name{Space: "urn:pay", Local: "Card"}, Type: card},
						{Name: xmlio.Name{Space: xmlio.XSDNamespace, Local: "date"}, Type: date},
					}},
					{Name: xmlio.Name{Space: "urn:media", Local: "image"}, Type: flag},
				},
			},
			item: {
				Attributes: []schema.Attribute{{Name: newName("sku"), Required: true, Value: schema.SimpleType{Pattern: `[A-ZÉ]{2}-[0-9]+`}}},
				Kind:       schema.Elements,
				Content:    automata.Sequence(atoms[0], atoms[1]),
				Children:   []schema.Element{newElement("title", text), newElement("price", price)},
			},
			text:  {Kind: schema.Simple},
			date:  {Kind: schema.Simple, Value: schema.SimpleType{Type: xsdtype.Date}},
			price: {Kind: schema.Simple, Value: schema.SimpleType{Type: xsdtype.Decimal, OrBlank: true}},
			note:  {Kind: schema.Mixed, Content: makeStar(atoms[0]), Children: []schema.Element{newElement("note", note)}},
			flag:  {Kind: schema.Empty},
			settings: {
				AnyAttributes: true,
				Kind:          schema.Elements,
				Content:       makeStar(atoms[0]),
				Children:      []schema.Element{{Name: schema.AnyName, Type: price}},
			},
			card: {Attributes: []schema.Attribute{{Name: newName("number"), Required: true}}},
		},
		Keys: []schema.Key{{
			Element: newName("order"), Attribute: newName("id"),
			References: []schema.Field{{Element: newName("order"), Attribute: newName("follows")}},
		}},
	}
}

// newParentSchema returns a schema whose root p has empty children, named as [automata.Expr.String]
// names their symbols.
func newParentSchema(content *automata.Expr, children int) *schema.Schema {
	parent := schema.Type{Name: "p", Kind: schema.Elements, Content: content}
	for _, letter := range newAtoms(children) {
		parent.Children = append(parent.Children, newElement(letter.String(), 1))
	}
	return &schema.Schema{Roots: []schema.Element{newElement("p", 0)}, Types: []schema.Type{parent, {}}}
}

// buildParentDocument returns a document for newParentSchema, with a child for each letter of a word.
func buildParentDocument(word string) string {
	document := "<p>"
	for _, letter := range word {
		document += fmt.Sprintf("<%c/>", letter)
	}
	return document + "</p>"
}

func newChecker(t testing.TB, s *schema.Schema) *validate.Checker {
	t.Helper()
	v, err := validate.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	return v.NewChecker()
}

func collectFindings(t testing.TB, c *validate.Checker, document string) (findings []validate.Finding) {
	t.Helper()
	if err := c.Check(strings.NewReader(document), func(f validate.Finding) { findings = append(findings, f) }); err != nil {
		t.Fatal(err)
	}
	return findings
}
