package reader

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
)

// resolveElement returns the declaration n, and reports whether any element can be valid for it.
func (r *reader) resolveElement(n *node) (element schema.Element, isSatisfiable bool) {
	element, isCached := r.declarations[n]
	if !isCached {
		element = r.readElementDeclaration(n)
		r.declarations[n] = element
	}
	return element, element.Type != schema.NoType || len(element.Variants) > 0
}

func (r *reader) readElementDeclaration(n *node) schema.Element {
	element := schema.Element{Name: n.parseName(), Type: schema.NoType, Nillable: n.parseBool("nillable")}
	d := r.resolveElementType(n)
	if n.parseBool("abstract") {
		return element
	}
	if (n.hasAttribute("default") || n.hasAttribute("fixed")) && d.kind != schema.Simple && d.kind != schema.Mixed {
		n.raiseError("%s has a default or fixed value, but its type allows no text", n)
	}
	defaultValue, constrained := n.parseValueConstraint(d.value)
	if n.hasAttribute("fixed") {
		if d.isAbstract {
			n.raiseError("a fixed value for an element of an abstract type is not supported")
		}
		// The fixed value becomes part of an anonymous type, which xsi:type cannot replace.
		d = &typeDefinition{node: n, preferredName: element.Name.Local, kind: schema.Simple, value: constrained, attributes: d.attributes}
		element.Nillable = false
	}
	if d.kind == schema.Simple && defaultValue != nil {
		element.Default = *defaultValue
	}
	if !d.isAbstract {
		element.Type = r.assignTypeID(d)
	}
	element.Variants = r.listVariants(d, n.parseMethods("block")|d.block)
	for _, constraint := range n.listConstraints() {
		element.Constraints = append(element.Constraints, r.resolveConstraint(constraint))
	}
	return element
}

// areEquivalentDeclarations reports whether two declarations of the same name and type are interchangeable.
func (r *reader) areEquivalentDeclarations(first, second *node) bool {
	a, b := r.declarations[first], r.declarations[second]
	return first == second || a.Nillable == b.Nillable && a.Default == b.Default && slices.Equal(a.Variants, b.Variants) &&
		slices.EqualFunc(first.listConstraints(), second.listConstraints(), r.areEquivalentConstraints)
}

// resolveElementType returns the type of n, which defaults to that of its substitution group head.
func (r *reader) resolveElementType(n *node) *typeDefinition {
	d := r.findType(n, "type")
	if head := r.findHead(n); d == nil && head != nil {
		return r.resolveElementType(head)
	}
	return cmp.Or(d, r.builtins["anyType"])
}

// findHead returns the head of the substitution group of n, or nil.
func (r *reader) findHead(n *node) *node {
	if !n.hasAttribute("substitutionGroup") {
		return nil
	}
	if !n.isGlobal() {
		n.raiseError("only a global element can be in a substitution group")
	}
	return r.findComponent(n, "element", n.getAttribute("substitutionGroup"))
}

func (r *reader) linkSubstitutes() {
	for _, n := range r.globals["element"] {
		r.checkHeadsAcyclic(n)
	}
	for _, n := range r.globals["element"] {
		if head := r.findHead(n); head != nil {
			if !r.resolveElementType(n).derivesFrom(r.resolveElementType(head), head.parseMethods("final")) {
				n.raiseError("%s cannot substitute for %s: its type is not validly derived from the type of the head", n, head)
			}
			r.substitutes[head] = append(r.substitutes[head], n)
		}
	}
}

func (r *reader) checkHeadsAcyclic(n *node) {
	if head := r.findHead(n); head != nil {
		defer r.enter(n)()
		r.checkHeadsAcyclic(head)
	}
}

// listSubstitutionGroup returns head and the declarations that may substitute for it.
func (r *reader) listSubstitutionGroup(head *node) []*node {
	group := []*node{head}
	if len(r.substitutes[head]) == 0 || head.parseMethods("block")&bySubstitution != 0 {
		return group
	}
	headType := r.resolveElementType(head)
	var visit func(n *node)
	visit = func(n *node) {
		r.addSize(n, len(r.substitutes[n]))
		for _, member := range r.substitutes[n] {
			d, blocked := r.resolveElementType(member), head.parseMethods("block")
			for ancestor := d; ancestor != headType && ancestor.base != nil; ancestor = ancestor.base {
				blocked |= ancestor.base.block
			}
			if d.derivesFrom(headType, blocked) {
				group = append(group, member)
			}
			visit(member)
		}
	}
	visit(head)
	return group
}
