package instance

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A serializer converts a draft to an etree, and collects the declarations that the document needs.
type serializer struct {
	*Builder
	namespaces map[string]string // by prefix
	entities   []string
}

// Serialize returns the draft as XML without repairing it. A non-empty comment precedes the root.
func (d *Draft) Serialize(comment string) []byte {
	s := serializer{Builder: d.g, namespaces: map[string]string{}}
	root := s.convertElement(d.Root, "\n")
	for _, prefix := range slices.Sorted(maps.Keys(s.namespaces)) {
		root.CreateAttr("xmlns:"+prefix, s.namespaces[prefix])
	}
	document := etree.NewDocument()
	// Only the canonical forms escape the white space that a parser would normalize.
	document.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	addLine := func(token etree.Token) {
		document.AddChild(token)
		document.CreateText("\n")
	}
	addLine(etree.NewProcInst("xml", `version="1.0" encoding="UTF-8"`))
	if comment != "" {
		addLine(etree.NewComment(" " + comment + " "))
	}
	if len(s.entities) > 0 {
		addLine(buildDoctype(root.FullTag(), s.entities))
	}
	addLine(root)
	data, _ := document.WriteToBytes() // writing to memory cannot fail
	return data
}

// buildDoctype declares the unparsed entities that ENTITY values refer to.
func buildDoctype(root string, entities []string) *etree.Directive {
	subset := []byte(`<!NOTATION example SYSTEM "example">`)
	for _, name := range slices.Compact(slices.Sorted(slices.Values(entities))) {
		subset = fmt.Appendf(subset, `<!ENTITY %s SYSTEM "example" NDATA example>`, name)
	}
	return etree.NewDirective(fmt.Sprintf("DOCTYPE %s [%s]", root, subset))
}

// convertElement converts the subtree of e. newline is a line break followed by the indentation of e.
func (s *serializer) convertElement(e *Element, newline string) *etree.Element {
	out := etree.NewElement(s.formatName(e.Name))
	if e.Type != (xmlio.Name{}) {
		out.CreateAttr(s.formatName(schema.XSIType), s.formatName(e.Type))
	}
	if e.IsNil {
		out.CreateAttr(s.formatName(schema.XSINil), "true")
	}
	for _, a := range e.Attributes {
		out.CreateAttr(s.formatName(a.Name), s.formatValue(a))
	}
	if e.Text != nil && e.Text.Literal != "" {
		out.CreateText(s.formatValue(e.Text))
	}
	// Indentation is insignificant only in element-only content.
	isIndented := s.Schema.Types[e.TypeID].Kind == schema.Elements && len(e.Children) > 0
	for _, child := range e.Children {
		if isIndented {
			out.CreateText(newline + "  ")
		}
		out.AddChild(s.convertElement(child, newline+"  "))
	}
	if isIndented {
		out.CreateText(newline)
	}
	return out
}

func (s *serializer) formatValue(v *Value) string {
	if !v.Domain.Type.Uses(xsdtype.Entity, xsdtype.Entities, xsdtype.QName, xsdtype.Notation) {
		return v.Literal
	}
	s.entities = append(s.entities, v.Domain.ListAtoms(v.Literal, xsdtype.Entity)...)
	for _, name := range slices.Concat(v.Domain.ListAtoms(v.Literal, xsdtype.QName), v.Domain.ListAtoms(v.Literal, xsdtype.Notation)) {
		if prefix, _, ok := strings.Cut(name, ":"); ok && name[0] != '{' && prefix != "xml" && prefix != "xmlns" {
			s.namespaces[prefix] = s.resolvePrefix(prefix)
		}
	}
	return v.Domain.Type.FormatNames(v.Literal, s.formatName)
}

// resolvePrefix returns the namespace of prefix, and assigns one if it has none.
func (builder *Builder) resolvePrefix(prefix string) string {
	for namespace, assigned := range builder.prefixes {
		if assigned == prefix {
			return namespace
		}
	}
	builder.prefixes["urn:example:"+prefix] = prefix
	return "urn:example:" + prefix
}

// formatName returns name with a prefix, and assigns one if its namespace has none. It never uses
// a default namespace, so an unprefixed name or QName is always in no namespace.
func (s *serializer) formatName(name xmlio.Name) string {
	if name.Space == "" {
		return name.Local
	}
	for n := 1; s.prefixes[name.Space] == ""; n++ {
		if prefix := "n" + strconv.Itoa(n); !slices.Contains(slices.Collect(maps.Values(s.prefixes)), prefix) {
			s.prefixes[name.Space] = prefix
		}
	}
	prefix := s.prefixes[name.Space]
	if name.Space != xmlio.XMLNamespace {
		s.namespaces[prefix] = name.Space
	}
	return prefix + ":" + name.Local
}
