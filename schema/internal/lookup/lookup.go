// Package lookup resolves names to the declarations and wildcards of a schema.
package lookup

import (
	"iter"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// UsesGlobalDeclaration reports whether e is a wildcard that checks the names it admits against the roots.
func UsesGlobalDeclaration(e schema.Element) bool {
	return e.IsWildcard() && e.Wildcard.ProcessContents != schema.Skip
}

// AdmitsAll reports whether w matches every name.
func AdmitsAll(w schema.Wildcard) bool { return !w.Only && len(w.Namespaces) == 0 }

// MatchChildren yields the indexes of the children that a name matches: the child of that name, then
// the wildcards that admit it.
func MatchChildren(t *schema.Type, name xmlio.Name) iter.Seq[int] {
	return func(yield func(int) bool) {
		if i := findElementIndex(t.Children, name); i >= 0 && !yield(i) {
			return
		}
		for i := range t.Children {
			if child := &t.Children[i]; child.Name == schema.AnyName && child.Wildcard.Admits(name.Space) && !yield(i) {
				return
			}
		}
	}
}

func findElementIndex(elements []schema.Element, name xmlio.Name) int {
	for i := range elements {
		if elements[i].Name == name && name != schema.AnyName {
			return i
		}
	}
	return -1
}

// FindDeclaration returns the declaration of an element whose name has matched child: the global one of
// that name if child is a lax or strict wildcard, and otherwise the child. It reports false if
// no such element is valid.
func FindDeclaration(s *schema.Schema, child schema.Element, name xmlio.Name) (schema.Element, bool) {
	if UsesGlobalDeclaration(child) {
		if i := findElementIndex(s.Roots, name); i >= 0 {
			return s.Roots[i], true
		}
	}
	return child, child.Type != schema.NoType || len(child.Variants) > 0
}

// FindAttributeType returns the simple type of the attribute name in t, from its declaration or a
// wildcard, and reports whether t allows the attribute. xsi:* attributes get no special treatment.
func FindAttributeType(s *schema.Schema, t *schema.Type, name xmlio.Name) (schema.SimpleType, bool) {
	if local := FindAttribute(t.Attributes, name); local != nil {
		return local.Value, true
	}
	if t.AnyAttributes {
		return schema.SimpleType{}, true
	}
	w := t.AttributeWildcard
	if w == nil || !w.Admits(name.Space) {
		return schema.SimpleType{}, false
	}
	if w.ProcessContents == schema.Skip {
		return schema.SimpleType{}, true
	}
	if global := FindAttribute(s.Attributes, name); global != nil {
		return global.Value, true
	}
	return schema.SimpleType{}, w.ProcessContents == schema.Lax
}

// MatchStep reports whether name matches one step of a [schema.Path].
func MatchStep(step, name xmlio.Name) bool {
	return step == name || step == schema.AnyName || step.Local == schema.AnyName.Local && step.Space == name.Space
}

// ListNamedPrefixUsages returns s.PrefixUsages with MapKeys in place of its wildcard entries, in order of name.
func ListNamedPrefixUsages(s *schema.Schema) []schema.PrefixUsage {
	named := slices.DeleteFunc(slices.Concat(s.PrefixUsages, s.MapKeys), schema.PrefixUsage.IsWildcard)
	slices.SortStableFunc(named, func(a, b schema.PrefixUsage) int { return a.Name.Compare(b.Name) })
	return named
}

// GetElementSteps returns the steps of path without a final attribute step.
func GetElementSteps(path schema.Path) []xmlio.Name {
	if path.Attribute {
		return path.Steps[:len(path.Steps)-1]
	}
	return path.Steps
}

// FindAttribute returns the declaration called name in attributes, which are in order of name, or nil.
func FindAttribute(attributes []schema.Attribute, name xmlio.Name) *schema.Attribute {
	index, found := slices.BinarySearchFunc(attributes, name, func(a schema.Attribute, name xmlio.Name) int { return a.Name.Compare(name) })
	if !found {
		return nil
	}
	return &attributes[index]
}
