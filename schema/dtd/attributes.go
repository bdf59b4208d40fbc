package dtd

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// An attribute merges the declarations of one qualified attribute name in all types of an element.
// The zero attribute is optional and accepts any value.
type attribute struct {
	values        []string          // nil for any value
	requiredCount int               // the number of uses that require it
	wildcardCount int               // the number of uses that declare it and also have an attribute wildcard
	original      *schema.Attribute // its declaration, if the schema was read from a DTD
}

// listAttributes returns the attributes of the type, plus xsi:nil and xsi:type, which only a DTD must declare.
func (u typeUse) listAttributes() []schema.Attribute {
	attributes := slices.Clip(u.Attributes)
	if u.isNillable {
		attributes = append(attributes, schema.Attribute{Name: schema.XSINil})
	}
	if u.isVariant {
		attributes = append(attributes, schema.Attribute{Name: schema.XSIType, Required: true})
	}
	return attributes
}

// formatAttributes returns the attribute definitions of d.
func (w *writer) formatAttributes(d *declaration) (definitions []string) {
	merged, hasWildcard := w.mergeAttributes(d)
	for _, prefix := range slices.Sorted(maps.Keys(d.boundPrefixes)) {
		definitions = append(definitions, attribute{}.formatDefinition(strings.TrimSuffix("xmlns:"+prefix, ":"), false))
	}
	if hasWildcard && len(w.allAttributes) > 0 {
		// A name should have one definition, so the entity is usable only if no attribute needs a stricter one.
		canUseEntity := true
		for name, a := range merged {
			_, isListed := slices.BinarySearch(w.allAttributes, name)
			canUseEntity = canUseEntity && isListed && a.values == nil && a.requiredCount < len(d.uses)
		}
		if canUseEntity {
			w.usesAnyAttribute = true
			return append(definitions, "%"+anyAttributeEntity+";")
		}
		for _, name := range w.allAttributes {
			if _, isDeclared := merged[name]; !isDeclared {
				merged[name] = attribute{}
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(merged)) {
		definitions = append(definitions, merged[name].formatDefinition(name, merged[name].requiredCount == len(d.uses)))
	}
	return definitions
}

// mergeAttributes returns the attributes of d by qualified name, and whether some use has an attribute wildcard.
func (w *writer) mergeAttributes(d *declaration) (merged map[string]attribute, hasWildcard bool) {
	merged = map[string]attribute{}
	wildcardCount, keepsOriginal := 0, w.schema.NamespaceUnaware && len(d.uses) == 1
	for _, u := range d.uses {
		useHasWildcard := u.AnyAttributes || u.AttributeWildcard != nil
		if useHasWildcard {
			wildcardCount++
		}
		if u.AttributeWildcard != nil {
			w.wideningReasons["an attribute wildcard accepts only the listed attributes"] = true
		}
		if u.hasWidenedAttributes {
			w.wideningReasons["any attributes are allowed"] = true
		}
		for _, declared := range u.listAttributes() {
			values := listEnumeratedTokens(declared.Value)
			if values == nil && len(declared.Value.Enumeration) > 0 && (!keepsOriginal || !isFixed(declared)) {
				w.wideningReasons["the enumeration of an attribute is not checked"] = true
			}
			names := w.listQualifiedNames(nameKey{declared.Name, true})
			if declared.Required && len(names) > 1 {
				w.wideningReasons["a required attribute has several prefixes"] = true
			}
			for _, name := range names {
				a, exists := merged[name]
				if values == nil || exists && a.values == nil {
					a.values = nil
				} else {
					a.values = append(a.values, values...)
				}
				if declared.Required && len(names) == 1 {
					a.requiredCount++
				}
				if useHasWildcard {
					a.wildcardCount++
				}
				if keepsOriginal {
					a.original = &declared
				}
				merged[name] = a
			}
		}
	}
	for name, a := range merged {
		if a.wildcardCount < wildcardCount { // some use accepts it through its wildcard
			merged[name] = attribute{}
		}
	}
	return merged, wildcardCount > 0
}

// nameToken is limited to ASCII. In a document without an encoding declaration, libxml2 compares
// other characters as character references, and so rejects them.
var nameToken = regexp.MustCompile(`^[A-Za-z0-9._:-]+$`)

// listEnumeratedTokens returns v.Enumeration if a DTD can express it, and otherwise nil.
func listEnumeratedTokens(v schema.SimpleType) []string {
	if len(v.Enumeration) == 0 || v.OrBlank || !v.IsAtomic() || writeutil.HasLexicalVariants(v.Type) ||
		slices.ContainsFunc(v.Enumeration, func(member string) bool { return !nameToken.MatchString(member) }) {
		return nil
	}
	return v.Enumeration
}

// defaultEscaper protects a default value from attribute-value normalization.
var defaultEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", `"`, "&quot;", " ", "&#32;", "\t", "&#9;", "\n", "&#10;", "\r", "&#13;")

func (a attribute) formatDefinition(name string, isRequired bool) string {
	var original schema.Attribute
	if a.original != nil {
		original = *a.original
	}
	attributeType := "CDATA"
	switch _, isTokenized := valuesByAttributeType[original.Value.Type.String()]; {
	case name == "xml:id": // libxml2 allows no other type for it
		attributeType = "ID"
	case a.values != nil && (!isFixed(original) || original.Value.Type == xsdtype.Token):
		attributeType = "(" + strings.Join(slices.Compact(slices.Sorted(slices.Values(a.values))), " | ") + ")"
	case isTokenized && original.Value.Type != xsdtype.Notation: // NOTATION needs a list of notations
		attributeType = original.Value.Type.String()
	}
	defaultDeclaration := `"` + defaultEscaper.Replace(original.DefaultText()) + `"`
	switch {
	case isRequired:
		defaultDeclaration = "#REQUIRED"
	case original.Default == nil:
		defaultDeclaration = "#IMPLIED"
	case isFixed(original):
		defaultDeclaration = "#FIXED " + defaultDeclaration
	}
	return name + " " + attributeType + " " + defaultDeclaration
}

func isFixed(a schema.Attribute) bool {
	return a.Default != nil && slices.Equal(a.Value.Enumeration, []string{*a.Default})
}
