package validate

import (
	"cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/xmlio"
)

func (d *child) isWildcard() bool { return d.name == schema.AnyName }

// matchWildcards returns the child that the current tag matches in a type with wildcards, or nil.
// If several match, it returns the first that is allowed next. named is the child declared with the
// tag's name, or nil.
func (c *Checker) matchWildcards(parent *element, named *child) *child {
	if named != nil && parent.canAdvance(named) {
		return named
	}
	first, namespace := named, c.getName(c.scanner.Name()).Space
	for _, w := range parent.typ.wildcards {
		if !w.wildcard.Admits(namespace) {
			continue
		}
		if parent.canAdvance(w) {
			return w
		}
		first = cmp.Or(first, w)
	}
	return first
}

// canAdvance reports whether both the DFA and the matcher of e allow next.
func (e *element) canAdvance(next *child) bool {
	return e.typ.content.DFA.Next(e.state, next.class) != automata.Dead &&
		(e.matcher == nil || len(e.matcher.deriveAll(next.class, true)) > 0)
}

// resolveWildcard returns the declaration for an element that matched a wildcard. If there is none,
// it reports the element and returns nil.
func (c *Checker) resolveWildcard(matched *child, name nameIndex) *child {
	if matched.wildcard.ProcessContents == schema.Skip {
		return matched
	}
	document := &c.schema.document
	if global := document.findChild(name); global != nil {
		return global
	}
	if matched.typ != nil || len(matched.variants) > 0 && c.findAttr(xsiType) != nil {
		return matched
	}
	var candidates []*child
	for i := range document.children {
		if global := &document.children[i]; matched.wildcard.Admits(global.name.Space) {
			candidates = append(candidates, global)
		}
	}
	_, found, expected := c.suggestChild(c.getParentFrame(), candidates, c.formatCurrentTag())
	c.emitAtTag(findingcode.UnknownElement, found, cmp.Or(expected, "an element that the schema declares"))
	return nil
}

// matchAttributeWildcard reports whether t allows attr, which it does not declare, and returns the
// global declaration that applies to attr, if any.
func (c *Checker) matchAttributeWildcard(t *elementType, attr *xmlio.Attr) (global *attribute, allowed bool) {
	name, w := c.getNameIndex(attr.Name), t.attributeWildcard
	if name.isXSI() || t.anyAttributes {
		return nil, true
	}
	if w == nil || !w.Admits(c.getName(attr.Name).Space) {
		return nil, false
	}
	if w.ProcessContents != schema.Skip {
		global = c.schema.document.findAttribute(name)
	}
	return global, global != nil || w.ProcessContents != schema.Strict
}
