package xsd

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// In a schema that was read from XSD, the variants of an element are its declared type and all types
// that derive from it. The original type hierarchy can be recovered from those lists, at any depth.

// A baseType is the base of a named type. It is the zero value for a type without a base.
type baseType struct {
	name   xmlio.Name
	method derivationMethod
}

// findDeclaredTypeName returns the name of the type that element has without xsi:type, if that type
// is among its variants.
func findDeclaredTypeName(element schema.Element) (name xmlio.Name, isListed bool) {
	for _, variant := range element.Variants {
		if variant.Type == element.Type {
			return variant.Name, true
		}
	}
	return xmlio.Name{}, false
}

// recoverBaseTypes returns the base of each named type whose whole hierarchy XSD can express.
// It returns nil if no element of s lists its declared type.
func recoverBaseTypes(s *schema.Schema) map[xmlio.Name]baseType {
	types, bases := map[xmlio.Name]*schema.Type{}, map[xmlio.Name]baseType{}
	descendants := map[xmlio.Name]map[xmlio.Name]bool{} // each type counts as its own descendant
	var elements []schema.Element
	isRecoverable := false
	for element := range s.Elements() {
		declaredName, isListed := findDeclaredTypeName(element)
		isRecoverable = isRecoverable || isListed
		for _, variant := range element.Variants {
			types[variant.Name], bases[variant.Name] = &s.Types[variant.Type], baseType{}
		}
		if len(element.Variants) == 0 || element.IsWildcard() || hasBuiltinVariant(element) {
			continue
		}
		if elements = append(elements, element); !isListed {
			continue
		}
		if descendants[declaredName] == nil {
			descendants[declaredName] = map[xmlio.Name]bool{}
		}
		for _, variant := range element.Variants {
			descendants[declaredName][variant.Name] = true
		}
	}
	if !isRecoverable {
		return nil
	}
	// The nearest ancestor has the fewest descendants, so it comes last.
	for _, ancestor := range slices.SortedFunc(maps.Keys(descendants), func(a, b xmlio.Name) int {
		return cmp.Or(len(descendants[b])-len(descendants[a]), a.Compare(b))
	}) {
		for name := range descendants[ancestor] {
			if len(descendants[name]) < len(descendants[ancestor]) {
				bases[name] = baseType{ancestor, findDerivationMethod(types[name], types[ancestor])}
			}
		}
	}
	removeInconsistentBases(bases, elements)
	return bases
}

// removeInconsistentBases deletes from bases all variants of each element that has a variant which
// does not derive from its declared type. It repeats until it reaches a fixed point.
func removeInconsistentBases(bases map[xmlio.Name]baseType, elements []schema.Element) {
	for previousCount := -1; previousCount != len(bases); {
		previousCount = len(bases)
		for _, element := range elements {
			declaredName, isListed := findDeclaredTypeName(element)
			if !isListed || slices.ContainsFunc(element.Variants, func(v schema.Variant) bool { return !derivesFrom(bases, v.Name, declaredName) }) {
				for _, variant := range element.Variants {
					delete(bases, variant.Name)
				}
			}
		}
	}
}

func derivesFrom(bases map[xmlio.Name]baseType, name, ancestor xmlio.Name) bool {
	base, ok := bases[name]
	return ok && (name == ancestor || base.method != underived && derivesFrom(bases, base.name, ancestor))
}

func findDerivationMethod(t, base *schema.Type) derivationMethod {
	if isExtension(t, base) {
		return extendsDefault
	}
	widened := *t
	widened.Value = base.Value
	// Two types that extend each other have the same attributes.
	if t.Kind == schema.Simple && base.Kind == schema.Simple && isRestriction(t.Value, base.Value) &&
		isExtension(&widened, base) && isExtension(base, &widened) {
		return restrictsValue
	}
	return underived
}

// isExtension reports whether t is base with additional attributes, and additional children at the end.
func isExtension(t, base *schema.Type) bool {
	for _, inherited := range base.Attributes {
		index, found := slices.BinarySearchFunc(t.Attributes, inherited, func(a, b schema.Attribute) int { return a.Name.Compare(b.Name) })
		isKept := found && t.Attributes[index].Required == inherited.Required && isSameValue(t.Attributes[index].Value, inherited.Value)
		if needsDeclaration(inherited) && !isKept {
			return false
		}
	}
	switch {
	case base.AnyAttributes && !t.AnyAttributes, base.AttributeWildcard != nil && !reflect.DeepEqual(base.AttributeWildcard, t.AttributeWildcard):
		return false
	case base.Kind == schema.Empty:
		return t.Kind == schema.Empty || len(t.Children) > 0
	case base.Kind != t.Kind:
		return false
	case len(base.Children) == 0 || len(t.Children) == 0:
		return len(base.Children) == len(t.Children) && isSameValue(t.Value, base.Value)
	}
	// Symbols are local to a type, so particles are compared by their declarations.
	formatParticle := func(owner *schema.Type, e *automata.Expr) string {
		return e.Format(func(symbol automata.Symbol) string { return formatElementKey(owner.Children[symbol]) })
	}
	own, inherited := splitSequence(t.Content), splitSequence(base.Content)
	return len(own) >= len(inherited) && !containsExpr(t.Content, func(e *automata.Expr) bool { return e.Op == automata.OpAnyOrder }) &&
		slices.EqualFunc(own[:len(inherited)], inherited, func(a, b *automata.Expr) bool { return formatParticle(t, a) == formatParticle(base, b) })
}

// isRestriction reports whether a single xs:restriction of base gives value. The test is syntactic.
func isRestriction(value, base schema.SimpleType) bool {
	value, base = normalizeValue(value), normalizeValue(base)
	return value.Type == base.Type && value.IsAtomic() && base.IsAtomic() && !value.OrBlank && !base.OrBlank &&
		len(listAddedPatterns(value, base)) <= 1 && len(listAddedPatterns(base, value)) == 0 && isWithinLimits(value, base)
}

// isWithinLimits reports whether value has each bound, length, digit limit and enumeration of base,
// or a stricter one.
func isWithinLimits(value, base schema.SimpleType) bool {
	isAtMost := func(own, inherited *int) bool { return inherited == nil || own != nil && *own <= *inherited }
	isInside := func(own, inherited schema.Bound, expectedOrder int) bool {
		order, _ := value.Type.Compare([]byte(own.Value), []byte(inherited.Value))
		return inherited.Value == "" || own == inherited || order == expectedOrder
	}
	isUnlisted := func(member string) bool { return !slices.Contains(base.Enumeration, member) }
	return isInside(value.Min, base.Min, +1) && isInside(value.Max, base.Max, -1) && value.MinLength >= base.MinLength &&
		isAtMost(value.MaxLength, base.MaxLength) && isAtMost(value.TotalDigits, base.TotalDigits) && isAtMost(value.FractionDigits, base.FractionDigits) &&
		(len(base.Enumeration) == 0 || len(value.Enumeration) > 0 && !slices.ContainsFunc(value.Enumeration, isUnlisted))
}

// hasRecoveredHierarchy reports whether all variants of element derive from its declared type,
// according to w.baseTypes and the hierarchy of the built-in types.
func (w *writer) hasRecoveredHierarchy(element schema.Element) bool {
	declaredName, isListed := findDeclaredTypeName(element)
	if !isListed || w.baseTypes == nil {
		return false
	}
	if !isBuiltinName(declaredName) {
		_, isRecovered := w.baseTypes[declaredName]
		return isRecovered && !hasBuiltinVariant(element)
	}
	if declaredName == anyTypeName { // a type that was learned under this name has no lax wildcard
		children := w.schema.Types[element.Type].Children
		return len(children) == 1 && children[0].Wildcard.ProcessContents == schema.Lax && children[0].Type == element.Type
	}
	base, _ := xsdtype.Lookup(declaredName.Local)
	if value, isSimple := w.asSimpleType(element.Type); !isSimple || !isSameValue(value, schema.SimpleType{Type: base}) {
		return false
	}
	return !slices.ContainsFunc(element.Variants, func(v schema.Variant) bool {
		if builtin, isSimple := xsdtype.Lookup(v.Name.Local); isBuiltinName(v.Name) {
			return !isSimple || !builtin.DerivesFrom(base)
		}
		_, isRecovered := w.baseTypes[v.Name]
		t := &w.schema.Types[v.Type]
		value := normalizeValue(t.Value)
		return !isRecovered || t.Kind != schema.Simple || base != xsdtype.AnySimpleType && (!value.IsAtomic() || value.OrBlank || !value.Type.DerivesFrom(base))
	})
}

// blocksDerivedTypes reports whether the variants of element omit a type that derives from its declared type.
func (w *writer) blocksDerivedTypes(element schema.Element) bool {
	if w.baseTypes == nil {
		return false
	}
	declaredName, _ := findDeclaredTypeName(element)
	h, derivedCount := w.getHierarchy(element), 0
	for name, c := range w.variantTypes {
		if derivesFrom(w.baseTypes, name, declaredName) || h != nil && c.hierarchy == h {
			derivedCount++
		}
	}
	if base, isSimple := xsdtype.Lookup(declaredName.Local); isSimple && isBuiltinName(declaredName) {
		for builtin := range xsdtype.BuiltinCount {
			if builtin != base && builtin.DerivesFrom(base) {
				derivedCount++
			}
		}
	}
	return derivedCount > len(element.Variants)
}
