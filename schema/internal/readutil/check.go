package readutil

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// maxRewriteSize limits states times symbols for an ambiguous content model that is rewritten,
// as the time to find an expression is a high-degree polynomial in that product.
const maxRewriteSize = 4096

// Finalize makes s satisfy [schema.Schema.Check], or returns an error at typeLocations[id] or at
// schemaLocation. An ambiguous content model is replaced by an equivalent deterministic one if
// possible, as published schemas contain such models and libxml2 accepts many of them.
func Finalize(s *schema.Schema, typeLocations []xmlio.Location, schemaLocation xmlio.Location) error {
	if s.Check() == nil {
		return nil
	}
	for id := range s.Types {
		t := &s.Types[id]
		if err := checkContent(t); err != nil && (!determinizeContent(t) || checkContent(t) != nil) {
			return ErrorAt(typeLocations[id], "cannot use the content model of %s: %v", t.Name, err)
		}
	}
	if err := s.Check(); err != nil {
		return ErrorAt(schemaLocation, "%v", err)
	}
	return nil
}

// checkContent checks only the content model of t.
func checkContent(t *schema.Type) error {
	isolated := schema.Type{Name: "t", Kind: schema.Elements, Content: t.Content, Children: make([]schema.Element, len(t.Children))}
	names := NameAllocator{}
	for i := range isolated.Children {
		isolated.Children[i].Name.Local = names.Allocate(strings.ReplaceAll(t.Children[i].Name.Local, "*", "any"))
	}
	if err := (&schema.Schema{Types: []schema.Type{isolated}}).Check(); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), `type "t": `))
	}
	return nil
}

// determinizeContent replaces t.Content with an equivalent deterministic expression, and reports
// whether it found one.
func determinizeContent(t *schema.Type) bool {
	dfa, hasAnyOrder := t.Automaton()
	if dfa == nil || hasAnyOrder || int(dfa.StateCount())*int(dfa.SymbolCount()) > maxRewriteSize {
		return false
	}
	content, isExact := dfa.DeterministicExpr()
	if isExact {
		t.Content = content
	}
	return isExact
}

// A NameAllocator allocates unique names without colons. It counts the requests for each name.
type NameAllocator map[string]int

// Allocate returns name if it is unused, and otherwise name-2, name-3 and so on.
func (counts NameAllocator) Allocate(name string) string {
	name = strings.ReplaceAll(name, ":", ".")
	if counts[name]++; counts[name] == 1 {
		return name
	}
	return counts.Allocate(name + "-" + strconv.Itoa(counts[name]))
}

// IsQName reports whether s is an NCName, or two NCNames separated by a colon.
func IsQName(s string) bool {
	prefix, local, hasColon := strings.Cut(s, ":")
	return xmlio.IsNCName(prefix) && (!hasColon || xmlio.IsNCName(local))
}

// ErrorAt returns a [*xmlio.PlacedError] at location.
func ErrorAt(location xmlio.Location, format string, args ...any) error {
	return &xmlio.PlacedError{Location: location, Message: fmt.Sprintf(format, args...)}
}
