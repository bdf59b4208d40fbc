package generate

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// duplicateID adds one document with a duplicate ID. It uses only attributes, because libxml2 does
// not check IDs in element content.
func (m *mutator) duplicateID() {
	const first, second = "first", "second"
	isFixedText := func(v *instance.Value) bool { return v == v.Owner.Text && v.Fixed }
	for _, root := range m.FeasibleRoots {
		d := m.NewDraft(root)
		if d.Err != nil || !d.DefineID(first) || !d.DefineID(second) || slices.ContainsFunc(d.ListValues(), isFixedText) {
			continue
		}
		if m.tryMutation(d, func(*instance.Element) string {
			for _, v := range d.ListValues() {
				if v.Literal == second {
					v.Literal = first
				}
			}
			return fmt.Sprintf("contains the duplicate ID %q", first)
		}) {
			return
		}
	}
}

// addDanglingIDRef adds one document with a reference to an undefined ID. It does so only for a DTD,
// because libxml2 does not check references under an XSD.
func (m *mutator) addDanglingIDRef(paths [][]instance.Tag) {
	const undefinedID = "nowhere"
	for id, path := range paths {
		if m.Schema.NamespaceUnaware && path != nil && slices.ContainsFunc(m.Schema.Types[id].Attributes, func(a schema.Attribute) bool {
			return a.Value.Uses(xsdtype.IDRef, xsdtype.IDRefs) && m.tryMutation(m.NewDraft(path...).AddAttribute(a.Name), func(e *instance.Element) string {
				e.GetAttribute(a.Name).Literal = undefinedID
				return fmt.Sprintf("has %s=%q, which matches no ID", a.Name.Local, undefinedID)
			})
		}) {
			return
		}
	}
}

// mutateConstraints violates each identity constraint once, in the first scope where that succeeds.
func (m *mutator) mutateConstraints() {
	violated := make([]bool, len(m.Constraints))
	m.WalkPaths(m.FeasibleRoots, func(path []instance.Tag) bool {
		for _, i := range m.ListScopedConstraints(path[len(path)-1], len(path) == 1) {
			violated[i] = violated[i] || m.mutateConstraint(m.NewDraft(path...), &m.Constraints[i])
		}
		return slices.Contains(violated, false)
	})
}

func (m *mutator) mutateConstraint(d *instance.Draft, c *schema.Constraint) bool {
	if c.Kind != schema.KeyRef {
		return d.EnsureTuples(c, 2) && m.tryMutation(d, func(scope *instance.Element) string {
			tuples := instance.FilterComplete(instance.ListTuples(scope, c))
			for i, v := range tuples[1].Fields {
				v.Literal = tuples[0].Fields[i].Literal
			}
			return fmt.Sprintf("contains the duplicate key %.40q in %s", tuples[1].Fields[0].Literal, tuples[1].Target.Name.Local)
		})
	}
	return d.EnsureTuples(c, 1) && m.tryMutation(d, func(scope *instance.Element) string {
		reference, keys := instance.FilterComplete(instance.ListTuples(scope, c))[0], map[string]bool{}
		for _, key := range instance.FilterComplete(d.ListKeyTuples(scope, c)) {
			keys[key.ComputeIdentity()] = true
		}
		d.ResampleTuple(reference, keys)
		return fmt.Sprintf("contains the dangling reference %.40q in %s", reference.Fields[0].Literal, reference.Target.Name.Local)
	})
}
