package validate

import (
	"bytes"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// checkAttributes checks the current start tag, and returns the type of the element and the type
// of its content. Each is nil if an invalid xsi:type or xsi:nil leaves it unknown.
func (c *Checker) checkAttributes(declaration *child) (t, contentType *elementType) {
	attrs := c.attrs
	var typeAttr, nilAttr *xmlio.Attr
	for i := 0; c.scanner.HasPrefixedAttr() && i < len(attrs); i++ {
		switch c.getNameIndex(attrs[i].Name) {
		case xsiType:
			typeAttr = &attrs[i]
		case xsiNil:
			nilAttr = &attrs[i]
		}
	}
	t = declaration.typ
	if typeAttr != nil || t == nil {
		if t = c.selectVariant(declaration, typeAttr); t == nil {
			return nil, nil
		}
	}

	requiredCount := 0
	var suggestions []nameIndex // for the misspelled attributes
	for i := range attrs {
		attr := &attrs[i]
		declared, allowed := t.findAttribute(c.getNameIndex(attr.Name)), true
		if declared == nil {
			declared, allowed = c.matchAttributeWildcard(t, attr)
		}
		if !allowed {
			suggestions = append(suggestions, c.rejectAttribute(t, attr))
		}
		if declared == nil {
			continue
		}
		if declared.required {
			requiredCount++
		}
		if !declared.value.acceptsAll || attr.Unresolved && c.schema.isDTD {
			c.checkValue(c.bindPrefixes(&declared.value), attr.Value, attr.Unresolved, attr)
		}
	}
	if requiredCount < t.requiredCount {
		c.reportMissingAttributes(t, suggestions)
	}
	if t.hasDefaultIDRef {
		c.checkDefaultIDRefs(t)
	}
	if nilAttr != nil && t.findAttribute(xsiNil) == nil {
		return t, c.applyNil(declaration, t, nilAttr)
	}
	return t, t
}

// checkDefaultIDRefs checks the references in the defaults of the attributes that the current tag omits.
func (c *Checker) checkDefaultIDRefs(t *elementType) {
	for _, a := range t.defaulted {
		if a.value.usesID && c.findAttr(a.index) == nil {
			c.checkValue(&a.value, a.defaultValue, false, nil)
		}
	}
}

// The types of an undeclared attribute and of xsi:nil. Compiling a type without facets cannot fail.
var (
	anySimpleType, _ = new(compiler).compileValueType(schema.SimpleType{})
	booleanType, _   = new(compiler).compileValueType(schema.SimpleType{Type: xsdtype.Boolean})
)

// visitAttributes calls visit for each attribute of the current tag, whose type is t, and then with
// a nil attr for each default that applies.
func (c *Checker) visitAttributes(t *elementType, visit func(name xmlio.Name, v *valueType, text []byte, attr *xmlio.Attr)) {
	for i := range c.attrs {
		attr, v := &c.attrs[i], &anySimpleType
		if declared := t.findAttribute(c.getNameIndex(attr.Name)); declared != nil {
			v = &declared.value
		} else if global, _ := c.matchAttributeWildcard(t, attr); global != nil {
			v = &global.value
		}
		visit(c.getName(attr.Name), c.bindPrefixes(v), attr.Value, attr)
	}
	for _, a := range t.defaulted {
		if c.findAttr(a.index) == nil {
			visit(a.name, &a.value, a.defaultValue, nil)
		}
	}
}

// findAttr returns the attribute of the current tag with the given name, or nil.
func (c *Checker) findAttr(name nameIndex) *xmlio.Attr {
	attrs := c.attrs
	for i := range attrs {
		if c.getNameIndex(attrs[i].Name) == name {
			return &attrs[i]
		}
	}
	return nil
}

// listAbsentAttributes returns the attributes of t that the current tag does not have.
func (c *Checker) listAbsentAttributes(t *elementType) []*attribute {
	absent := make([]*attribute, len(t.attributes))
	for i := range absent {
		absent[i] = &t.attributes[i]
	}
	for _, attr := range c.attrs {
		if index := t.attributeIndex.find(c.getNameIndex(attr.Name)); index != notFound {
			absent[index] = nil
		}
	}
	return slices.DeleteFunc(absent, func(a *attribute) bool { return a == nil })
}

// maxAttributesForSuggestions disables suggestions in larger tags. Each suggestion scans the whole
// tag, so the time is quadratic.
const maxAttributesForSuggestions = 256

// rejectAttribute reports an attribute that t does not allow, and returns the suggested name or noName.
func (c *Checker) rejectAttribute(t *elementType, attr *xmlio.Attr) (suggestion nameIndex) {
	c.addPossibleID(attr.Value)
	name := c.getName(attr.Name)
	found, expected := "the attribute "+formatName(c.getQName(attr.Name).String()), "no such attribute"
	if len(c.attrs) <= maxAttributesForSuggestions {
		absent := c.listAbsentAttributes(t)
		if index := findNearest(name.Local, absent, func(a *attribute) string { return a.name.Local }); index != notFound {
			found, expected = formatSuggestion(found, name, absent[index].name, formatAttribute(absent[index]))
			suggestion = absent[index].index
		} else if len(absent) > 0 {
			expected = formatList(absent, "or", formatAttribute)
		}
	}
	c.emitAtValue(attr, findingcode.UnknownAttribute, found, expected)
	return suggestion
}

// reportMissingAttributes reports the required attributes that are neither present nor in suggestions.
func (c *Checker) reportMissingAttributes(t *elementType, suggestions []nameIndex) {
	for _, absent := range c.listAbsentAttributes(t) {
		if absent.required && !slices.Contains(suggestions, absent.index) {
			c.markIDsIncomplete(&absent.value)
			c.reportMissingAttribute(formatAttribute(absent), "that attribute")
		}
	}
}

func (c *Checker) reportMissingAttribute(label, expected string) {
	c.emitMissing(c.scanner.Position(), findingcode.MissingAttribute, "@"+label, c.formatCurrentTag()+" without "+label, expected)
}

// selectVariant returns the type that the xsi:type attribute attr selects. If attr is nil or
// invalid, it reports that and returns nil.
func (c *Checker) selectVariant(declaration *child, attr *xmlio.Attr) *elementType {
	if attr == nil {
		c.reportMissingAttribute("xsi:type", describeVariants(declaration))
		return nil
	}
	if attr.Unresolved {
		c.reportUnresolvedEntity(attr)
		return nil
	}
	if t := c.findVariant(declaration, attr.Value); t != nil {
		return t
	}
	if t := declaration.typ; t != nil && (t.anyAttributes || t.findAttribute(xsiType) != nil) {
		return t
	}
	found, expected, suggestion := "the type "+quoteValue(attr.Value), describeVariants(declaration), ""
	if name, ok := c.scanner.Resolve(attr.Value); !ok {
		expected = "a name whose prefix is declared"
	} else if index := findNearest(name.Local, declaration.variants, func(v variant) string { return v.name.Local }); index != notFound {
		suggestion = formatVariant(declaration.variants[index])
		found, expected = formatSuggestion(found, name, declaration.variants[index].name, suggestion)
	}
	c.emitSuggestion(attr, findingcode.UnknownType, suggestion, found, expected)
	return nil
}

func (c *Checker) findVariant(declaration *child, qname []byte) *elementType {
	qname = xsdtype.QName.Normalize(qname, nil)
	localStart := bytes.IndexByte(qname, ':') + 1
	// Resolve copies the local name, which allocates unless it is one byte long. Only the namespace
	// is needed, so the local name is replaced by a one-byte placeholder.
	c.scratch = append(append(c.scratch[:0], qname[:localStart]...), '_')
	if placeholder, ok := c.scanner.Resolve(c.scratch); ok {
		for _, v := range declaration.variants {
			if v.name.Local == string(qname[localStart:]) && v.name.Space == placeholder.Space {
				return v.typ
			}
		}
	}
	return nil
}

// applyNil checks the xsi:nil attribute attr of an element of type t, and returns the type of the
// element's content, or nil if that is unknown.
func (c *Checker) applyNil(declaration *child, t *elementType, attr *xmlio.Attr) *elementType {
	if declaration.isWildcard() && declaration.wildcard.ProcessContents != schema.Skip {
		return t // xsi:nil has no effect on an undeclared element
	}
	canonical := xsdtype.Boolean.Canonical(attr.Value, &c.scratch)
	isTrue, isFalse := string(canonical) == "true", string(canonical) == "false"
	switch {
	case declaration.nillable && attr.Unresolved:
		c.reportUnresolvedEntity(attr)
		return nil
	case declaration.nillable && isTrue:
		return nilledType
	case declaration.nillable && isFalse || t.anyAttributes:
		return t
	case declaration.nillable:
		c.rejectValue(attr, booleanType.Validator, attr.Value)
	default:
		c.emitAtValue(attr, findingcode.NotNillable, "the attribute xsi:nil", "none, as "+c.formatCurrentTag()+" cannot be nil")
	}
	if isFalse {
		return t
	}
	return nil
}
