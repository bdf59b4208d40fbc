package relaxng

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A typeUsage summarizes the elements that have one type. It determines how the type is defined.
type typeUsage struct {
	elementCount int
	first        schema.Element
	definesBody  bool // its elements differ, so its definition has only the attributes and content
	isNillable   bool // some element of this type is nillable
	hasVariants  bool // some element has both this type and variants

	attributes *pattern // built on first use
}

func collectTypeUsages(s *schema.Schema) []typeUsage {
	usages := make([]typeUsage, len(s.Types))
	for e := range s.Elements() {
		for id := range e.Types() {
			u := &usages[id]
			if u.elementCount++; u.elementCount == 1 {
				u.first = e
			}
			u.hasVariants = u.hasVariants || len(e.Variants) > 0
			u.isNillable = u.isNillable || e.Nillable && !s.Types[id].ListsAttribute(schema.XSINil)
			u.definesBody = u.definesBody || u.hasVariants || e.Name != u.first.Name || e.Nillable != u.first.Nillable ||
				e.Default != "" || !lookup.AdmitsAll(e.Wildcard) || e.Wildcard.ProcessContents != schema.Skip || !writeutil.IsPortableName(e.Name.Local)
		}
	}
	return usages
}

// isInlined reports whether type id is simple enough to be written at each use, without a definition.
func (t *translator) isInlined(id schema.TypeID) bool {
	typ := &t.schema.Types[id]
	return len(typ.Attributes) == 0 && !typ.AnyAttributes && typ.AttributeWildcard == nil && len(typ.Children) == 0 &&
		(!typ.Value.IsRestricted() && typ.Value.IsAtomic() || t.typeUsages[id].elementCount == 1)
}

// defineType defines type id as an element pattern if all its elements are equal, and otherwise as their body.
func (t *translator) defineType(id schema.TypeID) {
	u := &t.typeUsages[id]
	if u.elementCount == 0 || t.isInlined(id) {
		return
	}
	index := len(t.definitions) // before the definitions that its parts add
	var body *pattern
	if u.definesBody {
		body = join(group, t.translateAttributes(id), t.translateContent(id))
	} else {
		body = t.buildElementPattern(u.first)
	}
	t.definitions = slices.Insert(t.definitions, index, definition{name: t.schema.Types[id].Name, body: body})
}

// translateElement returns the pattern of e, which is one of siblings, or a reference to that pattern.
func (t *translator) translateElement(e schema.Element, siblings []schema.Element) *pattern {
	if !writeutil.IsPortableName(e.Name.Local) {
		return t.translateNonPortableElement(e, siblings)
	}
	if len(e.Variants) == 0 && e.Type != schema.NoType && !t.isInlined(e.Type) && !t.typeUsages[e.Type].definesBody {
		return &pattern{kind: ref, name: t.schema.Types[e.Type].Name}
	}
	return t.buildElementPattern(e)
}

func (t *translator) buildElementPattern(e schema.Element) *pattern {
	if e.IsWildcard() {
		return t.translateElementWildcard(e)
	}
	name := t.formatElementName(e.Name)
	if !slices.ContainsFunc(e.Variants, func(v schema.Variant) bool { return v.Type == e.Type }) {
		return newNamed(element, name, t.translateTypeChoice(e))
	}
	// In a schema that was read from XSD, the elements of a named type have the same variants.
	key := fmt.Sprint(e.Type, e.Variants, e.Nillable, e.Default != "")
	return newNamed(element, name, t.defineOnce(key, t.schema.Types[e.Type].Name+".typed", "", func() *pattern { return t.translateTypeChoice(e) }))
}

// translateTypeChoice returns the choice of the bodies of e: one without xsi:type, and one per variant.
func (t *translator) translateTypeChoice(e schema.Element) *pattern {
	var alternatives []*pattern
	if e.Type != schema.NoType {
		body := t.translateBodyOrDefault(e.Type, e)
		if typ := &t.schema.Types[e.Type]; typ.AnyAttributes && t.typeUsages[e.Type].hasVariants && !typ.ListsAttribute(schema.XSIType) {
			body = join(group, t.buildUntypedAttribute(schema.XSIType), body)
		}
		alternatives = append(alternatives, body)
	}
	for _, variant := range e.Variants {
		selector := newNamed(attribute, t.formatPrefixedName(schema.XSIType), t.translateQName("xsi:type", variant.Name))
		alternatives = append(alternatives, join(group, selector, t.translateBodyOrDefault(variant.Type, e)))
	}
	return join(choice, alternatives...)
}

// translateBodyOrDefault is like translateBody, but also accepts empty content if e has a default.
func (t *translator) translateBodyOrDefault(id schema.TypeID, e schema.Element) *pattern {
	body := t.translateBody(id, e.Nillable)
	if e.Default == "" || t.schema.Types[id].Kind != schema.Simple {
		return body
	}
	defaulted := join(group, t.translateAttributes(id), newValue("string", ""))
	if e.Nillable {
		defaulted = join(group, t.referToNotNil(), defaulted)
	}
	return join(choice, body, defaulted)
}

// translateBody returns the attributes and content of an element of type id.
func (t *translator) translateBody(id schema.TypeID, isNillable bool) *pattern {
	typ := &t.schema.Types[id]
	isNillable = isNillable && !typ.ListsAttribute(schema.XSINil)
	if t.isInlined(id) || !t.typeUsages[id].definesBody {
		if isNillable {
			return join(group, t.translateAttributes(id), join(choice, join(group, t.referToNotNil(), t.translateContent(id)), t.referToNil()))
		}
		return join(group, t.translateAttributes(id), t.translateContent(id))
	}
	body := &pattern{kind: ref, name: typ.Name}
	switch {
	case isNillable:
		return join(choice, join(group, t.referToNotNil(), body), join(group, t.translateAttributes(id), t.referToNil()))
	case typ.AnyAttributes && t.typeUsages[id].isNillable:
		return join(group, t.buildUntypedAttribute(schema.XSINil), body)
	}
	return body
}

func (t *translator) translateAttributes(id schema.TypeID) *pattern {
	typ, u := &t.schema.Types[id], &t.typeUsages[id]
	if u.attributes != nil {
		return u.attributes
	}
	parts := writeutil.MapSlice(typ.Attributes, t.translateAttribute)
	if typ.AnyAttributes || typ.AttributeWildcard != nil {
		parts = append(parts, t.translateAttributeWildcard(id))
	}
	u.attributes = join(group, parts...)
	if len(parts) > 0 && u.definesBody && u.isNillable { // each nillable element refers to them again
		u.attributes = t.definePattern(typ.Name+".attributes", u.attributes)
	}
	return u.attributes
}

func (t *translator) translateAttribute(a schema.Attribute) *pattern {
	p := newNamed(attribute, t.formatPrefixedName(a.Name), t.translateSimpleType(a.Value))
	if a.Required {
		return p
	}
	return wrap(optional, p)
}

// buildUntypedAttribute returns an optional attribute that accepts any value.
func (t *translator) buildUntypedAttribute(name xmlio.Name) *pattern {
	return t.translateAttribute(schema.Attribute{Name: name})
}

func (t *translator) referToNil() *pattern {
	return t.defineOnce("nil", "nil", `Unlike "empty", the empty string rejects white space.`, func() *pattern {
		return join(group, t.buildNilAttribute("true"), newValue("string", ""))
	})
}

func (t *translator) referToNotNil() *pattern {
	return t.defineOnce("not-nil", "not-nil", "", func() *pattern { return wrap(optional, t.buildNilAttribute("false")) })
}

func (t *translator) buildNilAttribute(literal string) *pattern {
	return newNamed(attribute, t.formatPrefixedName(schema.XSINil), newValue("boolean", literal))
}
