package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// compareKeys matches keys syntactically, and skips a key that the side without it has too few
// elements to violate. It does not decide whether other keys imply a key.
func (c *comparison) compareKeys(element location, elements [2]*schema.Element) {
	var rules [2][]keyRule
	for side, g := range c.grammars {
		rules[side] = g.listKeyRules(elements[side], len(element.steps) == 1, c.nameTable)
	}
	for _, side := range sides {
		for _, r := range rules[side.other()] {
			if !slices.ContainsFunc(rules[side], r.equals) && c.grammars[side].mayViolate(elements[side], r) {
				change := element.newOneSidedChange(side, nil, keyTemplate, r.description)
				change.Undecided, change.violations[side] = true, r.violation
				c.addChange(change)
			}
		}
	}
}

// A keyRule is one requirement of an identity constraint: uniqueness, presence or reference.
type keyRule struct {
	description string // canonical, so it identifies the rule
	violation   keyViolation
	constraint  schema.Constraint // its Kind is Unique, RequiredKey or KeyRef, respectively
}

func (r keyRule) equals(other keyRule) bool { return r.description == other.description }

// listKeyRules returns the rules whose scope is e, sorted by description.
func (g *grammar) listKeyRules(e *schema.Element, isRoot bool, names *nameTable) (rules []keyRule) {
	addRule := func(k schema.Constraint, kind schema.ConstraintKind, predicate string, code validate.Code) {
		k.Kind = kind
		rules = append(rules, keyRule{names.describeFields(k) + predicate, keyViolation{code, getSelectedName(k)}, k})
	}
	addUnique := func(k schema.Constraint) { addRule(k, schema.Unique, " is unique", findingcode.DuplicateKey) }
	addReference := func(k, key schema.Constraint) {
		addRule(k, schema.KeyRef, " refers to "+names.describeFields(key), findingcode.DanglingReference)
	}
	for id := range e.Types() {
		_, others := g.splitConstraints(e, &g.Types[id])
		for _, k := range others {
			switch k.Kind {
			case schema.Unique:
				addUnique(k)
			case schema.RequiredKey:
				addUnique(k)
				addRule(k, schema.RequiredKey, " is present", "")
			case schema.KeyRef:
				addReference(k, g.Constraints[k.Refers])
			}
		}
	}
	if isRoot && len(g.Keys) > 0 {
		isDescendant := g.collectDescendantNames(e)
		for _, key := range g.Keys {
			if isDescendant[key.Element] {
				addUnique(convertField(key.Field))
			}
			for _, reference := range key.References {
				if isDescendant[reference.Element] {
					addReference(convertField(reference), convertField(key.Field))
				}
			}
		}
	}
	slices.SortFunc(rules, func(a, b keyRule) int { return cmp.Compare(a.description, b.description) })
	return slices.CompactFunc(rules, keyRule.equals)
}

// isKeyField reports whether target may be a field of some key, judging only by its name.
func (g *grammar) isKeyField(target valueLocation) bool {
	element := target.getElementName()
	matchesPath := func(p schema.Path) bool {
		return p.Attribute != target.isText() && (len(p.Steps) == 0 || lookup.MatchStep(p.Steps[len(p.Steps)-1], cmp.Or(target.attribute, element)))
	}
	return slices.ContainsFunc(g.Keys, func(k schema.Key) bool {
		field := schema.Field{Element: element, Attribute: target.attribute}
		return k.Field == field || slices.Contains(k.References, field)
	}) || slices.ContainsFunc(g.Constraints, func(k schema.Constraint) bool {
		// A constraint that selects its own scope has one target, so it compares no values.
		return !selectsOwnScope(k) && slices.ContainsFunc(slices.Concat(k.Fields...), matchesPath)
	})
}

// getSelectedName returns the local name of the elements that k selects, or "" if it may vary.
func getSelectedName(k schema.Constraint) string {
	if steps := k.Selector[0].Steps; len(k.Selector) == 1 && len(steps) > 0 && steps[len(steps)-1].Local != schema.AnyName.Local {
		return steps[len(steps)-1].Local
	}
	return ""
}

func (g *grammar) collectDescendantNames(root *schema.Element) map[xmlio.Name]bool {
	names, visited := map[xmlio.Name]bool{}, make([]bool, len(g.Types))
	for queue := slices.Collect(root.Types()); len(queue) > 0; queue = queue[1:] {
		if visited[queue[0]] {
			continue
		}
		visited[queue[0]] = true
		for _, child := range g.Types[queue[0]].Children {
			names[child.Name], queue = true, slices.AppendSeq(queue, child.Types())
		}
	}
	return names
}

// convertField returns a constraint with the selector .//element and the field @attribute.
func convertField(f schema.Field) schema.Constraint {
	return schema.Constraint{
		Selector: []schema.Path{{Descendants: true, Steps: []xmlio.Name{f.Element}}},
		Fields:   [][]schema.Path{{{Steps: []xmlio.Name{f.Attribute}, Attribute: true}}},
	}
}

// describeFields returns a phrase such as "@id with name of .//item".
func (n *nameTable) describeFields(k schema.Constraint) string {
	var fields []string
	for _, field := range k.Fields {
		fields = append(fields, n.formatPaths(field))
	}
	return strings.Join(fields, " with ") + " of " + n.formatPaths(k.Selector)
}

func (n *nameTable) formatPaths(paths []schema.Path) string {
	var alternatives []string
	for _, path := range paths {
		var steps []string
		if path.Descendants {
			steps = []string{"./"}
		} else if len(path.Steps) == 0 {
			steps = []string{"."}
		}
		for i, step := range path.Steps {
			switch namespace, known := n.namespaces[step.Local]; {
			case path.Attribute && i == len(path.Steps)-1:
				steps = append(steps, "@"+formatAttributeName(step))
			case step == schema.AnyName || known && namespace == step.Space:
				steps = append(steps, n.formatName(step))
			default:
				steps = append(steps, "{"+step.Space+"}"+step.Local)
			}
		}
		alternatives = append(alternatives, strings.Join(steps, "/"))
	}
	slices.Sort(alternatives)
	return strings.Join(alternatives, " | ")
}
