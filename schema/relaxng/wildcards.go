package relaxng

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// buildWildcardPatterns returns element or attribute patterns, according to k, for the names that
// w admits, except excludedNames.
func (t *translator) buildWildcardPatterns(k kind, w schema.Wildcard, excludedNames []xmlio.Name, body *pattern) []*pattern {
	buildPattern := func(nameClass string, admits func(namespace string) bool) *pattern {
		p := newNamed(k, nameClass, body)
		for _, name := range excludedNames {
			if admits(name.Space) && writeutil.IsPortableName(name.Local) {
				p.except = append(p.except, t.formatPrefixedName(name))
			}
		}
		return p
	}
	if !w.Only {
		p := buildPattern(anyName, w.Admits)
		p.except = append(p.except, writeutil.MapSlice(w.Namespaces, t.formatNamespaceClass)...)
		return []*pattern{p}
	}
	return writeutil.MapSlice(w.Namespaces, func(namespace string) *pattern {
		return buildPattern(t.formatNamespaceClass(namespace), func(other string) bool { return other == namespace })
	})
}

// translateNonPortableElement returns the pattern of an element whose name validators reject. It
// matches any name in that namespace that no sibling declares.
func (t *translator) translateNonPortableElement(e schema.Element, siblings []schema.Element) *pattern {
	t.addComment(writeutil.DescribeNonPortableName("element", e.Name))
	siblingNames := writeutil.MapSlice(siblings, func(sibling schema.Element) xmlio.Name { return sibling.Name })
	wildcard := schema.Wildcard{Only: true, Namespaces: []string{e.Name.Space}}
	return join(choice, t.buildWildcardPatterns(element, wildcard, siblingNames, t.translateTypeChoice(e))...)
}

// hasNonPortableMember reports whether a member of the any-order group gets a name class. That may
// overlap other members, which interleave forbids, or later patterns, which libxml2 matches incorrectly.
func hasNonPortableMember(typ *schema.Type, group *automata.Expr) bool {
	return slices.ContainsFunc(group.Subs, func(member *automata.Expr) bool {
		atom, _, _ := member.Repetition()
		return !writeutil.IsPortableName(typ.Children[atom.Symbol].Name.Local)
	})
}

func (t *translator) translateElementWildcard(e schema.Element) *pattern {
	if e.Wildcard.ProcessContents == schema.Skip {
		return join(choice, t.buildWildcardPatterns(element, e.Wildcard, nil, t.translateTypeChoice(e))...)
	}
	return t.defineOnce(fmt.Sprint(e), "any-element", "", func() *pattern {
		var alternatives []*pattern
		var globalNames []xmlio.Name
		for _, root := range t.schema.Roots {
			if !root.IsWildcard() && e.Wildcard.Admits(root.Name.Space) {
				alternatives, globalNames = append(alternatives, t.translateElement(root, t.schema.Roots)), append(globalNames, root.Name)
			}
		}
		if e.Type != schema.NoType || len(e.Variants) > 0 {
			body := t.translateTypeChoice(e)
			if !e.Nillable && (e.Type == schema.NoType || !t.schema.Types[e.Type].AnyAttributes) { // otherwise body accepts xsi:nil
				body = join(group, t.buildUntypedAttribute(schema.XSINil), body)
			}
			alternatives = append(alternatives, t.buildWildcardPatterns(element, e.Wildcard, globalNames, body)...)
		}
		return join(choice, alternatives...)
	})
}

// translateAttributeWildcard returns the attribute wildcard of type id. RELAX NG forbids it to overlap
// a sibling attribute. So if some element of the type uses xsi:nil or xsi:type, the wildcard excludes
// that name, and the other elements declare it explicitly.
func (t *translator) translateAttributeWildcard(id schema.TypeID) *pattern {
	typ := &t.schema.Types[id]
	w := *cmp.Or(typ.AttributeWildcard, &schema.Wildcard{})
	excludedNames := writeutil.MapSlice(typ.Attributes, func(a schema.Attribute) xmlio.Name { return a.Name })
	if t.typeUsages[id].isNillable || !typ.AnyAttributes {
		excludedNames = append(excludedNames, schema.XSINil)
	}
	if t.typeUsages[id].hasVariants || !typ.AnyAttributes {
		excludedNames = append(excludedNames, schema.XSIType)
	}
	var parts []*pattern
	for _, global := range t.schema.Attributes {
		if w.ProcessContents != schema.Skip && w.Admits(global.Name.Space) && !slices.Contains(excludedNames, global.Name) {
			parts, excludedNames = append(parts, t.translateAttribute(global)), append(excludedNames, global.Name)
		}
	}
	if others := t.buildWildcardPatterns(attribute, w, excludedNames, &pattern{kind: text}); w.ProcessContents != schema.Strict && len(others) > 0 {
		parts = append(parts, wrap(zeroOrMore, join(choice, others...)))
	}
	return join(group, parts...)
}
