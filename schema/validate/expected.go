package validate

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
)

func formatAttribute(a *attribute) string { return formatName(a.name.String()) }
func formatVariant(v variant) string      { return formatName(v.name.String()) }

// formatChild formats a child declaration. It omits a namespace that equals that of parent, unless
// another child has the same local name.
func (c *Checker) formatChild(parent *element, declaration *child) string {
	if declaration.isWildcard() {
		return describeWildcard(declaration.wildcard)
	}
	name := declaration.name
	sharesLocalName := func(other child) bool { return other.name.Local == name.Local && other.name != name }
	isRoot := parent.typ == &c.schema.document
	if !isRoot && name.Space == c.getName(parent.name).Space && !slices.ContainsFunc(parent.typ.children, sharesLocalName) {
		name.Space = ""
	}
	return "<" + formatName(name.String()) + ">"
}

func describeWildcard(w schema.Wildcard) string {
	switch {
	case lookup.AdmitsAll(w):
		return "an element"
	case w.Only:
		return "an element " + formatList(w.Namespaces, "or", formatNamespace)
	}
	return "an element not " + formatList(w.Namespaces, "or", formatNamespace)
}

// describeContent describes the kind of content that e allows.
func (c *Checker) describeContent(e *element) string {
	tag := c.formatStartTag(e)
	switch {
	case e.typ == nilledType:
		return "nothing in " + tag + ", which is nil"
	case e.typ.kind == schema.Simple:
		return "only text in " + tag
	case len(e.typ.children) == 0:
		return "nothing in " + tag
	}
	return "only elements in " + tag
}

// listChildren returns the children of parent's type that are allowed next, or with allowed set to
// false, the others.
func (c *Checker) listChildren(parent *element, allowed bool) (children []*child) {
	for i := range parent.typ.children {
		next := &parent.typ.children[i]
		hasTransition := parent.typ.content.DFA.Next(parent.state, next.class) != automata.Dead
		if allowed == (hasTransition && c.countChildren(parent, next) < next.maxOccurs) {
			children = append(children, next)
		}
	}
	return children
}

// describeNextTags lists the tags that are allowed next in parent.
func (c *Checker) describeNextTags(parent *element) string {
	allowed := c.listChildren(parent, true)
	if parent.typ.content.DFA.IsAccepting(parent.state) && (allowed == nil || c.listUnmetMinimums(parent) == nil) {
		allowed = append(allowed, nil) // represents the end tag
	}
	if len(allowed) == 0 {
		return "nothing that the schema can accept"
	}
	return formatList(allowed, "or", func(next *child) string {
		if next == nil {
			return c.formatEndTag(parent)
		}
		return c.formatChild(parent, next)
	})
}

// describeInsertion lists the children whose insertion leads to a state that satisfies isGoal. If
// one child is enough, it lists every alternative.
func (c *Checker) describeInsertion(parent *element, insertion []counter.Class, isGoal func(automata.State) bool) string {
	formatMember := func(member *child) string { return c.formatChild(parent, member) }
	if len(insertion) > 1 {
		return formatList(insertion, "and", func(class counter.Class) string {
			members, conjunction := parent.typ.listExpectedMembers(class)
			if len(members) == 1 {
				return formatMember(members[0])
			}
			return "(" + formatList(members, conjunction, formatMember) + ")"
		})
	}
	members, conjunction := parent.typ.listExpectedMembers(insertion[0])
	dfa := parent.typ.content.DFA
	for class := range dfa.SymbolCount() {
		if class != insertion[0] && isGoal(dfa.Next(parent.state, class)) {
			alternatives, _ := parent.typ.listExpectedMembers(class)
			members, conjunction = append(members, alternatives...), "or"
		}
	}
	return formatList(members, conjunction, formatMember)
}

// listExpectedMembers returns the required members of class with "and", or if there are none, all
// its members with "or".
func (t *elementType) listExpectedMembers(class counter.Class) (members []*child, conjunction string) {
	for _, minimum := range t.content.minOccurrences {
		if minimum.child.class == class {
			members = append(members, minimum.child)
		}
	}
	if members != nil {
		return members, "and"
	}
	for _, symbol := range t.content.Members[class] {
		members = append(members, &t.children[symbol])
	}
	return members, "or"
}

func describeVariants(declaration *child) string {
	if len(declaration.variants) == 0 {
		return "no xsi:type"
	}
	return "the type " + formatList(declaration.variants, "or", formatVariant)
}
