package generate

import (
	"encoding/json"
	"fmt"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Violation is the single error in a near miss.
type Violation struct {
	Code        validate.Code // of the only finding that package validate reports
	Path        string        // of that finding
	Description string        // such as "item lacks the attribute sku"
}

// A mutator generates near misses by mutating valid drafts.
type mutator struct {
	*session
	mutatedAttributes map[string]bool // by the JSON of the declaration, which many types may share
}

// NearMisses returns small documents that are each one edit from valid, with one for each kind of
// violation that each type can have. A comment at the top of each describes its violation. seed
// determines which children are removed, repeated or swapped.
func (g *Generator) NearMisses(seed uint64) ([]Document, error) {
	s, err := newSession(g.builder, seed)
	if err != nil {
		return nil, err
	}
	m := mutator{s, map[string]bool{}}
	paths := m.findShortestPaths(m.FeasibleRoots)
	m.renameRoot()
	for id, path := range paths {
		if t := &m.Schema.Types[id]; path != nil {
			m.mutateTag(path, t)
			m.mutateAttributes(path, t)
			m.mutateText(path, t)
			m.mutateChildren(path, t)
		}
	}
	m.duplicateID()
	m.addDanglingIDRef(paths)
	m.mutateConstraints()
	return m.documents, nil
}

// tryMutation applies mutate to d if d is valid, and adds the result to the documents if it has exactly
// one finding. mutate returns a description of its edit, which follows the name of the focus.
func (m *mutator) tryMutation(d *instance.Draft, mutate func(focus *instance.Element) string) bool {
	if valid, err := d.Bytes(); err != nil || len(m.listFindings(valid)) > 0 {
		return false
	}
	name := d.Focus.Name.Local
	description := name + " " + mutate(d.Focus)
	findings := m.listFindings(d.Serialize(""))
	if len(findings) != 1 || findings[0].Code == findingcode.IllFormed {
		return false
	}
	violation := &Violation{findings[0].Code, findings[0].Path, description}
	comment := fmt.Sprintf("Invalid: %s [%s]", description, violation.Code)
	m.documents = append(m.documents, Document{name + "-" + string(violation.Code), d.Serialize(comment), violation})
	return true
}

func (m *mutator) renameRoot() {
	for _, root := range m.FeasibleRoots {
		if m.tryMutation(m.NewDraft(root), func(e *instance.Element) string {
			e.Name = m.MakeUndeclaredElementName(nil, "", "unknown")
			return "is renamed " + e.Name.Local
		}) {
			return
		}
	}
}

// mutateTag adds an invalid xsi:type or xsi:nil to the element at the end of path, whose type is t.
func (m *mutator) mutateTag(path []instance.Tag, t *schema.Type) {
	declaration := path[len(path)-1].Declaration
	if len(declaration.Variants) > 1 || declaration.Type == schema.NoType {
		m.tryMutation(m.NewDraft(path...), func(e *instance.Element) string {
			e.Type = xmlio.Name{Space: instance.ExampleNamespace, Local: "Unknown"}
			return "has an xsi:type that does not exist"
		})
	}
	// Validators ignore xsi:nil on an undeclared element that a wildcard admits.
	if !m.Schema.NamespaceUnaware && !declaration.Nillable && declaration.Name != schema.AnyName && t.Kind == schema.Simple {
		m.tryMutation(m.NewDraft(path...), func(e *instance.Element) string {
			e.IsNil = true
			return "has xsi:nil"
		})
	}
}

func (m *mutator) mutateAttributes(path []instance.Tag, t *schema.Type) {
	m.tryMutation(m.NewDraft(path...), func(e *instance.Element) string {
		name := instance.MakeUndeclaredAttributeName(t, "")
		e.Attributes = append(e.Attributes, m.NewFixedValue(e, name, "text", nil))
		return "has the undeclared attribute " + name.Local
	})
	for i := range t.Attributes {
		a := &t.Attributes[i]
		if a.Required {
			m.tryMutation(m.NewDraft(path...), func(e *instance.Element) string {
				e.RemoveAttribute(a.Name)
				return "lacks the attribute " + a.Name.Local
			})
		}
		if m.isExcludedAttribute(a) || a.Value.AcceptsAll() || !m.markMutated(a) {
			continue
		}
		for _, text := range m.GetDomain(&a.Value).ListInvalidValues() {
			m.tryMutation(m.NewDraft(path...).AddAttribute(a.Name), func(e *instance.Element) string {
				e.GetAttribute(a.Name).Literal = text
				return fmt.Sprintf("has %s=%.40q", a.Name.Local, text)
			})
		}
	}
}

// markMutated records a, and reports whether no equal declaration was recorded before.
func (m *mutator) markMutated(a *schema.Attribute) bool {
	key, _ := json.Marshal(a) // cannot fail on plain data, and follows pointers, unlike ==
	isFirst := !m.mutatedAttributes[string(key)]
	m.mutatedAttributes[string(key)] = true
	return isFirst
}

func (m *mutator) mutateText(path []instance.Tag, t *schema.Type) {
	texts := []string{"text"}
	if t.Kind == schema.Simple || t.Kind == schema.Mixed {
		texts = m.GetDomain(&t.Value).ListInvalidValues()
	}
	for _, text := range texts {
		m.tryMutation(m.NewDraft(path...), func(e *instance.Element) string {
			e.Text = m.NewFixedValue(e, xmlio.Name{}, text, nil)
			return fmt.Sprintf("has the text %.40q", text)
		})
	}
}
