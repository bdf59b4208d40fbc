package instance

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Value is an attribute or the text of an element.
type Value struct {
	Owner   *Element
	Name    xmlio.Name // zero for a text
	Literal string
	Domain  *sample.Domain
	Pinned  bool // it must not be removed
	Fixed   bool // its Literal must not change
}

// NewValue returns a value that has the simplest member of domain.
func NewValue(owner *Element, name xmlio.Name, domain *sample.Domain) *Value {
	return &Value{Owner: owner, Name: name, Literal: domain.Simplest, Domain: domain}
}

// NewFixedValue returns a value that repairs neither change nor remove. A nil domain is xs:string.
func (builder *Builder) NewFixedValue(owner *Element, name xmlio.Name, literal string, domain *sample.Domain) *Value {
	if domain == nil {
		domain = sample.NewDomain(&builder.compiler, schema.SimpleType{})
	}
	return &Value{Owner: owner, Name: name, Literal: literal, Domain: domain, Pinned: true, Fixed: true}
}

// Set assigns literal to v if that is allowed, and reports whether it is.
func (v *Value) Set(literal string) bool {
	ok := v.canSet(literal)
	if ok {
		v.Literal = literal
	}
	return ok
}

func (v *Value) canSet(literal string) bool {
	return v.Literal == literal || !v.Fixed && v.Domain.Contains(literal)
}

// remove removes v from its element, unless it is pinned or a text.
func (v *Value) remove() repairResult {
	if v.Pinned || v == v.Owner.Text {
		return failed
	}
	v.Owner.RemoveAttribute(v.Name)
	return repaired
}

// ListValues returns the attributes of e, followed by its text.
func (e *Element) ListValues() []*Value {
	if e.Text == nil {
		return e.Attributes
	}
	return append(slices.Clip(e.Attributes), e.Text)
}

// GetAttribute returns the attribute of e with the given name, or nil.
func (e *Element) GetAttribute(name xmlio.Name) *Value {
	if index := slices.IndexFunc(e.Attributes, func(v *Value) bool { return v.Name == name }); index >= 0 {
		return e.Attributes[index]
	}
	return nil
}

// RemoveAttribute removes the attribute of e with the given name, if there is one.
func (e *Element) RemoveAttribute(name xmlio.Name) {
	e.Attributes = slices.DeleteFunc(e.Attributes, func(v *Value) bool { return v.Name == name })
}

// EnsureAttribute returns the attribute of e with the given name, and adds it with its simplest
// value if it is absent. It returns nil if e cannot have the attribute.
func (builder *Builder) EnsureAttribute(e *Element, name xmlio.Name) *Value {
	if v := e.GetAttribute(name); v != nil {
		return v
	}
	domain := builder.FindAttributeDomain(e.TypeID, name)
	if domain == nil || domain.IsEmpty || slices.Contains(e.omittedAttributes, name) {
		return nil
	}
	v := NewValue(e, name, domain)
	for _, literal := range builder.listReservedValues(e.TypeID, name) {
		if literal != "" && domain.Contains(literal) {
			v.Literal, v.Fixed = literal, true
			break
		}
	}
	e.Attributes = append(e.Attributes, v)
	return v
}

// FindAttributeDomain returns the domain of an attribute of a type, or nil if the type does not allow it.
func (builder *Builder) FindAttributeDomain(id schema.TypeID, name xmlio.Name) *sample.Domain {
	t := &builder.Schema.Types[id]
	if a := lookup.FindAttribute(t.Attributes, name); a != nil {
		return builder.GetDomain(&a.Value)
	}
	if simpleType, allowed := lookup.FindAttributeType(builder.Schema, t, name); allowed {
		return sample.NewDomain(&builder.compiler, simpleType)
	}
	return nil
}

// listReservedValues returns the preferred values of an attribute that parsers interpret regardless
// of its declared type.
func (builder *Builder) listReservedValues(id schema.TypeID, name xmlio.Name) []string {
	switch lexicalName := builder.getLexicalName(name); {
	case lexicalName == "xml:space":
		return []string{"default", "preserve"}
	case lexicalName == "xml:lang":
		return []string{"en"}
	case lexicalName == "xmlns" || strings.HasPrefix(lexicalName, "xmlns:"):
		if a := lookup.FindAttribute(builder.Schema.Types[id].Attributes, name); a != nil {
			return []string{a.DefaultText(), "urn:example:" + strings.TrimPrefix(lexicalName, "xmlns:")}
		}
	}
	return nil
}

// IsXMLID reports whether name is xml:id, which parsers treat as an ID regardless of its declared type.
func (builder *Builder) IsXMLID(name xmlio.Name) bool {
	return builder.getLexicalName(name) == "xml:id"
}

// getLexicalName returns name with its prefix, or "" if the prefix depends on the document.
func (builder *Builder) getLexicalName(name xmlio.Name) string {
	switch {
	case builder.Schema.NamespaceUnaware:
		return name.Local
	case name.Space == xmlio.XMLNamespace:
		return "xml:" + name.Local
	}
	return ""
}
