package reader

import (
	"reflect"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

var constraintKinds = map[string]schema.ConstraintKind{"unique": schema.Unique, "key": schema.RequiredKey, "keyref": schema.KeyRef}

func (n *node) isConstraint() bool {
	_, found := constraintKinds[n.tag]
	return found
}

// listConstraints returns the identity constraints among the children of n.
func (n *node) listConstraints() []*node {
	return slices.DeleteFunc(slices.Clone(n.children), func(child *node) bool { return !child.isConstraint() })
}

func (r *reader) findReferencedKey(keyref *node) *node {
	return r.findComponent(keyref, "key", keyref.requireAttribute("refer"))
}

func (r *reader) findSharedKeys() {
	for _, n := range r.globals["key"] {
		if n.tag == "keyref" && r.findReferencedKey(n).parent != n.parent {
			r.sharedKeys[r.findReferencedKey(n)] = true
		}
	}
}

// areEquivalentConstraints reports whether two constraints differ only in name, and no keyref of another
// element refers to either. An element that a content model declares twice has such copies.
func (r *reader) areEquivalentConstraints(first, second *node) bool {
	a, b := r.result.Constraints[r.resolveConstraint(first)], r.result.Constraints[r.resolveConstraint(second)]
	if a.Kind != b.Kind || r.sharedKeys[first] || r.sharedKeys[second] ||
		!reflect.DeepEqual(a.Selector, b.Selector) || !reflect.DeepEqual(a.Fields, b.Fields) {
		return false
	}
	return a.Refers == b.Refers || r.areEquivalentConstraints(r.findReferencedKey(first), r.findReferencedKey(second))
}

// resolveConstraint returns the index of the identity constraint n in [schema.Schema.Constraints].
func (r *reader) resolveConstraint(n *node) int {
	if index, isCached := r.constraintIndexes[n]; isCached {
		return index
	}
	c := schema.Constraint{Name: r.constraintNames.Allocate(n.parseName().Local), Kind: constraintKinds[n.tag]}
	c.Selector = n.requireChild("selector").parsePaths()
	for _, child := range n.children {
		if child.tag == "field" {
			c.Fields = append(c.Fields, child.parsePaths())
		}
	}
	if len(c.Fields) == 0 {
		n.raiseError("%s is missing the child xs:field", n)
	}
	if c.Kind == schema.KeyRef {
		key := r.findReferencedKey(n)
		if key.tag == "keyref" {
			n.raiseError("%s refers to %s, expected an xs:key or xs:unique", n, key)
		}
		c.Refers = r.resolveConstraint(key)
		if expected := len(r.result.Constraints[c.Refers].Fields); len(c.Fields) != expected {
			n.raiseError("the field count of %s is %d, expected %d as in %s", n, len(c.Fields), expected, key)
		}
	}
	r.constraintIndexes[n] = len(r.result.Constraints)
	r.result.Constraints = append(r.result.Constraints, c)
	return r.constraintIndexes[n]
}

// parsePaths returns the alternatives in the xpath attribute of n, an xs:selector or xs:field.
func (n *node) parsePaths() (paths []schema.Path) {
	for alternative := range strings.SplitSeq(n.requireAttribute("xpath"), "|") {
		steps := strings.Split(alternative, "/")
		var path schema.Path
		if len(steps) > 2 && strings.TrimSpace(steps[0]) == "." && steps[1] == "" {
			path.Descendants, steps = true, steps[2:]
		}
		for _, step := range steps {
			nameTest, isAttribute := cutAxis(step)
			if path.Attribute || isAttribute && n.tag == "selector" {
				n.raiseError("in the path %q, only the last step of a field can be an attribute", alternative)
			}
			if path.Attribute = isAttribute; strings.TrimSpace(step) != "." {
				path.Steps = append(path.Steps, n.parseNameTest(nameTest))
			}
		}
		paths = append(paths, path)
	}
	return paths
}

// cutAxis returns the name test of step, and reports whether it is on the attribute axis.
func cutAxis(step string) (nameTest string, isAttribute bool) {
	step = strings.TrimSpace(step)
	if nameTest, found := strings.CutPrefix(step, "@"); found {
		return strings.TrimSpace(nameTest), true
	}
	axis, nameTest, found := strings.Cut(step, "::")
	if axis = strings.TrimSpace(axis); found && (axis == "child" || axis == "attribute") {
		return strings.TrimSpace(nameTest), axis == "attribute"
	}
	return step, false
}

// parseNameTest returns a step of a [schema.Path]. The default namespace does not apply in XPath.
func (n *node) parseNameTest(nameTest string) xmlio.Name {
	prefix, local, hasPrefix := strings.Cut(nameTest, ":")
	switch {
	case nameTest == "*":
		return schema.AnyName
	case !hasPrefix && xmlio.IsNCName(nameTest):
		return xmlio.Name{Local: nameTest}
	case !xmlio.IsNCName(prefix) || local != "*" && !xmlio.IsNCName(local):
		n.raiseError("found the step %q in the path %q, expected a name, prefix:*, * or a dot", nameTest, n.getAttribute("xpath"))
	}
	return xmlio.Name{Space: n.requirePrefix(prefix), Local: local}
}
