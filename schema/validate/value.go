package validate

import (
	"github.com/dustin/go-humanize/english"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A valueType is a compiled [schema.SimpleType].
type valueType struct {
	*simpletype.Validator
	acceptsAll   bool
	usesID       bool // ID, IDREF or IDREFS
	needsContext bool // usesID, or it uses ENTITY or ENTITIES
	usesQName    bool
}

func (c *compiler) compileValueType(source schema.SimpleType) (v valueType, err error) {
	v = valueType{acceptsAll: source.AcceptsAll(), usesID: source.Uses(xsdtype.ID, xsdtype.IDRef, xsdtype.IDRefs), usesQName: source.UsesQName()}
	v.needsContext = v.usesID || source.Uses(xsdtype.Entity, xsdtype.Entities)
	if v.usesID {
		c.hasIDs = true
	}
	v.Validator, err = c.simpleTypes.Compile(source)
	return v, err
}

// bindPrefixes returns a copy of v that resolves QNames in the scope of the current element, or v if
// it has none. Defaults hold expanded names, and are checked with v itself.
func (c *Checker) bindPrefixes(v *valueType) *valueType {
	if !v.usesQName {
		return v
	}
	return c.getBoundType(v)
}

func (c *Checker) getBoundType(v *valueType) *valueType {
	bound := c.boundTypes[v]
	if bound == nil {
		bound = new(*v)
		bound.Validator = v.WithResolver(c.resolvePrefix)
		c.boundTypes[v] = bound
	}
	return bound
}

// resolvePrefix searches c.textBindings first, because at an end tag the scanner has already
// removed the element's own namespace declarations.
func (c *Checker) resolvePrefix(prefix string) (namespace string, declared bool) {
	for _, binding := range c.textBindings {
		if binding.Prefix == prefix {
			return binding.Space, true
		}
	}
	return c.scanner.LookupPrefix(prefix)
}

// checkValue checks text, which is that of attr or, if attr is nil, of the current element.
// unresolved is set if it refers to an entity whose replacement text is unknown.
func (c *Checker) checkValue(v *valueType, text []byte, unresolved bool, attr *xmlio.Attr) {
	switch {
	case unresolved:
		c.markIDsIncomplete(v)
		c.reportUnresolvedEntity(attr)
	case !v.Accepts(text, &c.scratch):
		c.markIDsIncomplete(v)
		c.rejectValue(attr, v.Validator, text)
	case v.needsContext:
		c.checkInContext(v, text, attr)
	}
}

// checkInContext checks a valid text against the rest of the document: its IDs must be unique, its
// IDREFs must resolve, and its entities must be declared.
func (c *Checker) checkInContext(v *valueType, text []byte, attr *xmlio.Attr) {
	key := c.schema.idKey()
	v.VisitAtoms(text, &c.scratch, func(datatype xsdtype.Builtin, atom []byte) {
		switch atom = datatype.Normalize(atom, nil); datatype {
		case xsdtype.ID:
			c.defineKey(key, atom, atom, attr, true)
		case xsdtype.IDRef:
			if !c.keys.sets[key].contains(atom) {
				c.addForwardReference(key, attr, atom)
			}
		case xsdtype.Entity:
			c.checkUnparsedEntity(atom, attr)
		}
	})
}

// rejectValue reports the facet that text violates, or for a list, its first invalid item.
func (c *Checker) rejectValue(attr *xmlio.Attr, validator *simpletype.Validator, text []byte) {
	violated := validator.Check(text, nil)
	if violated == simpletype.FacetItem {
		item, itemValidator := validator.FindInvalidItem(text, nil)
		c.rejectValue(attr, itemValidator, item)
		return
	}
	text = validator.Normalize(text, &c.scratch)
	code, expected := describeFacet(validator, violated, text)
	var suggestion string
	if v := &validator.Value; violated == simpletype.FacetDatatype && v.UsesQName() && xsdtype.QName.Accepts(text) && v.IsAtomic() {
		expected = "a name whose prefix is declared"
	} else if violated == simpletype.FacetEnumeration {
		if index := findNearest(string(text), v.Enumeration, func(member string) string { return member }); index != notFound {
			suggestion = quoteValue(v.Enumeration[index])
			expected = "perhaps " + suggestion
		}
	}
	c.emitSuggestion(attr, code, suggestion, quoteValue(text), expected)
}

// describeFacet returns the code and the expected value for a normalized text that violates a facet.
func describeFacet(validator *simpletype.Validator, violated simpletype.Facet, text []byte) (Code, string) {
	switch v := &validator.Value; violated {
	case simpletype.FacetEnumeration:
		return findingcode.NotEnumerated, describeSimpleType(*v)
	case simpletype.FacetPattern:
		return findingcode.PatternMismatch, "a value that matches " + formatName(v.AllPatterns()[validator.FindViolatedPattern(text)])
	case simpletype.FacetMin:
		return findingcode.OutOfRange, describeBound(v.Min, "at least ", "more than ")
	case simpletype.FacetMax:
		return findingcode.OutOfRange, describeBound(v.Max, "at most ", "less than ")
	case simpletype.FacetMinLength:
		return findingcode.WrongLength, "at least " + english.Plural(v.MinLength, getLengthUnit(v), "")
	case simpletype.FacetMaxLength:
		return findingcode.WrongLength, "at most " + english.Plural(*v.MaxLength, getLengthUnit(v), "")
	case simpletype.FacetTotalDigits:
		return findingcode.WrongLength, "at most " + english.Plural(*v.TotalDigits, "digit", "")
	case simpletype.FacetFractionDigits:
		return findingcode.WrongLength, "at most " + english.Plural(*v.FractionDigits, "digit", "") + " after the point"
	}
	return findingcode.InvalidValue, describeSimpleType(validator.Value)
}

func describeSimpleType(v schema.SimpleType) string {
	switch {
	case len(v.Enumeration) > 0:
		return formatList(v.Enumeration, "or", quoteValue)
	case v.Item != nil:
		return "a list"
	case len(v.Members) > 0:
		return formatList(v.Members, "or", describeSimpleType)
	case v.IsRestricted() && v.Type.AcceptsAll():
		return "a restricted " + v.Type.String()
	}
	return "a value of type " + v.Type.String()
}

func describeBound(bound schema.Bound, inclusivePrefix, exclusivePrefix string) string {
	if bound.Exclusive {
		return exclusivePrefix + formatName(bound.Value)
	}
	return inclusivePrefix + formatName(bound.Value)
}

func getLengthUnit(v *schema.SimpleType) string {
	switch _, isList := v.Type.Item(); {
	case isList || v.Item != nil:
		return "item"
	case v.Type == xsdtype.HexBinary || v.Type == xsdtype.Base64Binary:
		return "byte"
	}
	return "character"
}
