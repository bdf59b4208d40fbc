package readutil

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A content model may name an element that is never valid: an undeclared one in a DTD, an abstract
// one in XSD. These constructors represent the empty language as nil, and propagate it.

// Sequence is [automata.Sequence], or nil if any of parts is nil.
func Sequence(parts []*automata.Expr) *automata.Expr {
	if slices.Contains(parts, nil) {
		return nil
	}
	return automata.Sequence(parts...)
}

// Choice is [automata.Choice] of the parts that are not nil, or nil if there are none.
func Choice(parts []*automata.Expr) *automata.Expr {
	if parts = slices.DeleteFunc(parts, func(part *automata.Expr) bool { return part == nil }); len(parts) == 0 {
		return nil
	}
	return automata.Choice(parts...)
}

// Repeat is [automata.Repeat] of a body that may be nil.
func Repeat(body *automata.Expr, minOccurs, maxOccurs int) *automata.Expr {
	switch {
	case body != nil:
		return automata.Repeat(body, minOccurs, maxOccurs)
	case minOccurs == 0:
		return automata.Epsilon()
	}
	return nil
}

// A ContentBuilder assigns symbols to the children of one type. The zero value is empty.
type ContentBuilder struct {
	Children []schema.Element // by symbol
	symbols  map[xmlio.Name]automata.Symbol
}

// AddChild returns the symbol for key. If key is new, it first appends child to Children.
func (b *ContentBuilder) AddChild(key xmlio.Name, child schema.Element) (symbol automata.Symbol, isNew bool) {
	if symbol, ok := b.symbols[key]; ok {
		return symbol, false
	}
	if b.symbols == nil {
		b.symbols = map[xmlio.Name]automata.Symbol{}
	}
	b.symbols[key], b.Children = automata.Symbol(len(b.Children)), append(b.Children, child)
	return b.symbols[key], true
}

// BuildType returns a type with the added children. A nil content becomes the empty choice.
func (b *ContentBuilder) BuildType(kind schema.Kind, content *automata.Expr) schema.Type {
	if content == nil {
		content = automata.Choice()
	}
	return schema.Type{Kind: kind, Content: content, Children: b.Children}
}
