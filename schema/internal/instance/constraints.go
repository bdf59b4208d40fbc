package instance

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// listConstraints returns the identity constraints of s, followed by its Keys as constraints on the root.
func listConstraints(s *schema.Schema) []schema.Constraint {
	constraints := slices.Clone(s.Constraints)
	add := func(kind schema.ConstraintKind, field schema.Field, refers int) {
		constraints = append(constraints, schema.Constraint{
			Kind: kind, Refers: refers,
			Selector: []schema.Path{{Descendants: true, Steps: []xmlio.Name{field.Element}}},
			Fields:   [][]schema.Path{{{Steps: []xmlio.Name{field.Attribute}, Attribute: true}}},
		})
	}
	for _, key := range s.Keys {
		keyIndex := len(constraints)
		add(schema.Unique, key.Field, 0)
		for _, reference := range key.References {
			add(schema.KeyRef, reference, keyIndex)
		}
	}
	return constraints
}

// ListScopedConstraints returns the indexes in g.Constraints of those whose scope is an element with tag.
func (builder *Builder) ListScopedConstraints(tag Tag, isRoot bool) []int {
	indexes := slices.Clip(tag.Declaration.Constraints)
	for i := len(builder.Schema.Constraints); isRoot && i < len(builder.Constraints); i++ {
		indexes = append(indexes, i)
	}
	return indexes
}

// selectElements evaluates the element steps of path from the element start.
func selectElements(start *Element, path schema.Path) []*Element {
	elements := []*Element{start}
	if path.Descendants {
		elements = start.ListSubtree()
	}
	for _, step := range lookup.GetElementSteps(path) {
		var next []*Element
		for _, e := range elements {
			for _, child := range e.Children {
				if lookup.MatchStep(step, child.Name) {
					next = append(next, child)
				}
			}
		}
		elements = next
	}
	return elements
}

// matchLastStep returns a predicate for the tags that match the last element step of one of paths.
func matchLastStep(paths []schema.Path) func(Tag) bool {
	return func(tag Tag) bool {
		return slices.ContainsFunc(paths, func(path schema.Path) bool {
			steps := lookup.GetElementSteps(path)
			return len(steps) > 0 && lookup.MatchStep(steps[len(steps)-1], tag.Name)
		})
	}
}

// selectField returns the first value that field selects from target, or nil.
func selectField(target *Element, field []schema.Path) *Value {
	for _, path := range field {
		for _, owner := range selectElements(target, path) {
			if !path.Attribute && owner.Text != nil {
				return owner.Text
			}
			for _, a := range owner.Attributes {
				if path.Attribute && lookup.MatchStep(path.Steps[len(path.Steps)-1], a.Name) {
					return a
				}
			}
		}
	}
	return nil
}

// A Tuple is the key-sequence of one element that an identity constraint selects.
type Tuple struct {
	Target *Element
	Fields []*Value // nil for an absent field
}

func newTuple(target *Element, c *schema.Constraint) Tuple {
	t := Tuple{Target: target}
	for _, field := range c.Fields {
		t.Fields = append(t.Fields, selectField(target, field))
	}
	return t
}

// ListTuples returns the tuples that c selects in scope, including incomplete ones.
func ListTuples(scope *Element, c *schema.Constraint) (tuples []Tuple) {
	seen := map[*Element]bool{}
	for _, path := range c.Selector {
		for _, e := range selectElements(scope, path) {
			if !seen[e] {
				tuples, seen[e] = append(tuples, newTuple(e, c)), true
			}
		}
	}
	return tuples
}

// ListKeyTuples returns the tuples that keyRef can refer to in scope, including incomplete ones.
func (d *Draft) ListKeyTuples(scope *Element, keyRef *schema.Constraint) (tuples []Tuple) {
	for _, e := range scope.ListSubtree() {
		if slices.Contains(d.g.ListScopedConstraints(e.Tag, e == d.Root), keyRef.Refers) {
			tuples = append(tuples, ListTuples(e, &d.g.Constraints[keyRef.Refers])...)
		}
	}
	return tuples
}

// FilterComplete removes the tuples that have an absent field, in place.
func FilterComplete(tuples []Tuple) []Tuple {
	return slices.DeleteFunc(tuples, func(t Tuple) bool { return !t.isComplete() })
}

func (t Tuple) isComplete() bool { return !slices.Contains(t.Fields, nil) }

// ComputeIdentity returns a key that is the same for equal complete tuples.
func (t Tuple) ComputeIdentity() string {
	var parts []string
	for _, v := range t.Fields {
		parts = append(parts, v.Domain.ComputeIdentity(v.Literal))
	}
	return strings.Join(parts, "\x00")
}

// removeField exempts t from its constraint by removing one of its fields.
func (t Tuple) removeField() repairResult {
	if slices.ContainsFunc(t.Fields, func(v *Value) bool { return v.remove() == repaired }) {
		return repaired
	}
	return failed
}

// copyFrom assigns t the values of source, or changes nothing and reports false.
func (t Tuple) copyFrom(source Tuple) bool {
	for i, v := range t.Fields {
		if !v.canSet(source.Fields[i].Literal) {
			return false
		}
	}
	for i, v := range t.Fields {
		v.Literal = source.Fields[i].Literal
	}
	return true
}

// maxRepairSteps terminates the repair of a key for which every new tuple requires another.
const maxRepairSteps = 200

// repairConstraints enforces the identity constraints. It restarts after each repair, which may
// have rebuilt the elements that it has yet to visit.
func (d *Draft) repairConstraints() repairResult {
	for step := 0; len(d.g.Constraints) > 0; step++ {
		switch result := d.repairFirstViolation(); {
		case result == satisfied && step > 0:
			return repaired
		case result != repaired:
			return result
		case step > maxRepairSteps:
			return failed
		}
	}
	return satisfied
}

func (d *Draft) repairFirstViolation() repairResult {
	for _, scope := range d.Root.ListSubtree() {
		for _, i := range d.g.ListScopedConstraints(scope.Tag, scope == d.Root) {
			c, repair := &d.g.Constraints[i], d.repairKey
			if c.Kind == schema.KeyRef {
				repair = d.repairKeyRef
			}
			if result := repair(scope, c); result != satisfied {
				return result
			}
		}
	}
	return satisfied
}

func (d *Draft) repairKey(scope *Element, c *schema.Constraint) (result repairResult) {
	tuples, seen := ListTuples(scope, c), map[string]bool{}
	for _, fixedPass := range []bool{true, false} { // tuples of fixed values go first, as they win any conflict
		for _, t := range tuples {
			if !t.isComplete() && c.Kind == schema.RequiredKey {
				if !d.addMissingFields(t.Target, c) {
					return failed
				}
				return repaired
			}
			if !t.isComplete() || fixedPass == slices.ContainsFunc(t.Fields, func(v *Value) bool { return !v.Fixed }) {
				continue
			}
			if seen[t.ComputeIdentity()] {
				if result = repaired; !d.ResampleTuple(t, seen) {
					return t.removeField()
				}
			}
			seen[t.ComputeIdentity()] = true
		}
	}
	return result
}

// ResampleTuple changes one field of t so that its identity is not in used, and reports whether it could.
func (d *Draft) ResampleTuple(t Tuple, used map[string]bool) bool {
	for _, v := range t.Fields {
		original := v.Literal
		isUnused := func(literal string) bool {
			v.Literal = literal
			return !used[t.ComputeIdentity()]
		}
		if d.ResampleValue(v, isUnused) {
			return true
		}
		v.Literal = original
	}
	return false
}

// addMissingFields adds and pins the fields of c below target, and reports whether all are present.
func (d *Draft) addMissingFields(target *Element, c *schema.Constraint) bool {
	for _, field := range c.Fields {
		ensureField := func(*Element) bool {
			for _, path := range field {
				for _, owner := range selectElements(target, path) {
					if path.Attribute && selectField(target, field) == nil {
						d.g.EnsureAttribute(owner, path.Steps[len(path.Steps)-1])
					}
				}
			}
			v := selectField(target, field)
			if v != nil {
				v.Pinned = true
			}
			return v != nil
		}
		if !ensureField(target) && !d.g.insertDescendant(target, matchLastStep(field), ensureField) {
			return false
		}
	}
	return newTuple(target, c).isComplete()
}

func (d *Draft) repairKeyRef(scope *Element, c *schema.Constraint) (result repairResult) {
	keys := FilterComplete(d.ListKeyTuples(scope, c))
	for _, reference := range FilterComplete(ListTuples(scope, c)) {
		if slices.ContainsFunc(keys, func(key Tuple) bool { return key.ComputeIdentity() == reference.ComputeIdentity() }) {
			continue
		}
		// A random start varies the references, which may have to be unique themselves.
		start := d.Random.IntN(max(len(keys), 1))
		if slices.ContainsFunc(slices.Concat(keys[start:], keys[:start]), reference.copyFrom) {
			result = repaired
		} else if d.defineKey(scope, c, reference) {
			return repaired
		} else {
			return reference.removeField()
		}
	}
	return result
}

// defineKey makes reference resolve to an element of the draft, or else to a new element.
func (d *Draft) defineKey(scope *Element, keyRef *schema.Constraint, reference Tuple) bool {
	c := &d.g.Constraints[keyRef.Refers]
	define := func(*Element) bool {
		return slices.ContainsFunc(d.ListKeyTuples(scope, keyRef), func(key Tuple) bool {
			if !d.addMissingFields(key.Target, c) {
				return false
			}
			if key = newTuple(key.Target, c); reference.copyFrom(key) {
				key.Target.Pinned = true
			} else if key.copyFrom(reference) {
				for _, v := range key.Fields {
					v.Fixed, v.Owner.Pinned = true, true
				}
			}
			return key.ComputeIdentity() == reference.ComputeIdentity()
		})
	}
	return define(nil) || d.g.insertDescendant(scope, matchLastStep(c.Selector), define)
}

// EnsureTuples makes c, whose scope is the focus, select at least minCount complete tuples, and pins them.
func (d *Draft) EnsureTuples(c *schema.Constraint, minCount int) bool {
	completeTuples := func() (count int) {
		for _, t := range ListTuples(d.Focus, c) {
			if d.addMissingFields(t.Target, c) {
				t.Target.Pinned = true
				count++
			}
		}
		return count
	}
	for d.Err == nil {
		count := completeTuples()
		if count >= minCount || !d.g.insertDescendant(d.Focus, matchLastStep(c.Selector), func(*Element) bool { return completeTuples() > count }) {
			return count >= minCount
		}
	}
	return false
}
