package xsd

import (
	"reflect"
	"slices"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A countConstraint limits a child to one occurrence, through an identity constraint on its parent.
// With the selector ".", xs:unique fails if a field matches twice, and xs:key also fails if it
// matches nothing. The values are irrelevant, as there is only one key sequence.
type countConstraint struct {
	field      *schema.Path // starts with the child, and ends at a node with a simple value
	isRequired bool
}

// maxFieldSteps keeps the fields short in deeply nested schemas.
const maxFieldSteps = 4

// findCountField returns a field that matches once per occurrence of child, or nil if there is none.
func (w *writer) findCountField(child schema.Element) *schema.Path {
	if len(child.Variants) > 0 || child.IsWildcard() {
		return nil
	}
	steps, t := []xmlio.Name{child.Name}, &w.schema.Types[child.Type]
	// A nilled element has no value and no children, but keeps its attributes.
	isNillable := w.isNillable(child)
	if _, ok := w.getSimpleContent(child.Type); ok && !isNillable {
		return &schema.Path{Steps: steps}
	}
	for _, a := range t.Attributes {
		if a.Required && a.Name.Space != xmlio.XSINamespace {
			return &schema.Path{Steps: append(steps, a.Name), Attribute: true}
		}
	}
	if isNillable {
		return nil
	}
	if t.Kind == schema.Empty && w.defaultTypes[child.Type].hierarchy == nil {
		w.needsEmptyValue[child.Type] = true
		return &schema.Path{Steps: steps}
	}
	if inner := w.findDescendantPath(child.Type); inner != nil && len(inner.Steps) < maxFieldSteps {
		return &schema.Path{Steps: append(steps, inner.Steps...), Attribute: inner.Attribute}
	}
	return nil
}

// findDescendantPath returns the count field of a child that occurs exactly once in type id, or nil.
func (w *writer) findDescendantPath(id schema.TypeID) *schema.Path {
	t := &w.schema.Types[id]
	if cached, ok := w.descendantPaths[id]; ok || len(t.Children) == 0 {
		return cached
	}
	w.descendantPaths[id] = nil // terminates the search in a recursive type
	exactlyOnce := findExactlyOnceSymbols(t.Content)
	for symbol, child := range t.Children {
		// A wildcard that admits the name may match further elements, which the path would also select.
		if exactlyOnce[automata.Symbol(symbol)] && len(slices.Collect(lookup.MatchChildren(t, child.Name))) == 1 {
			if w.descendantPaths[id] = w.findCountField(child); w.descendantPaths[id] != nil {
				break
			}
		}
	}
	return w.descendantPaths[id]
}

// writeCountConstraints adds to declaration the constraints that count the children of element.
func (w *writer) writeCountConstraints(f *file, declaration *etree.Element, element schema.Element) {
	counts, isWidened := w.mergeCountConstraints(element)
	if isWidened {
		addComment(declaration, "Wider: xsi:nil or xsi:type prevents checking the occurrence bounds of some children.")
	}
	var required, optional []string
	for _, count := range counts {
		f.hasCountConstraints = true
		if field := schema.FormatPaths([]schema.Path{*count.field}, f.formatName); count.isRequired {
			required = append(required, field)
		} else {
			optional = append(optional, field)
		}
	}
	if len(required) > 0 {
		w.addConstraint(f, declaration, "key", element.Name.Local+"-has-one", ".", required...)
	}
	if len(optional) > 0 {
		w.addConstraint(f, declaration, "unique", element.Name.Local+"-has-at-most-one", ".", optional...)
	}
}

// mergeCountConstraints returns the count constraints that hold for every type of element, and
// reports whether some type has stricter ones.
func (w *writer) mergeCountConstraints(element schema.Element) (counts []countConstraint, isWidened bool) {
	if w.isUnchecked(element) {
		return nil, false
	}
	// A childUsage has the number of types that declare a child, count it with field, and require it.
	type childUsage struct {
		field                       *schema.Path
		declared, counted, required int
	}
	ids := slices.Collect(element.Types())
	usagesByName := map[xmlio.Name]*childUsage{}
	var usages []*childUsage
	for _, id := range ids {
		for _, count := range w.contentModels[id].counts {
			usage := usagesByName[count.field.Steps[0]]
			if usage == nil {
				usage = &childUsage{field: count.field}
				usagesByName[count.field.Steps[0]], usages = usage, append(usages, usage)
			}
			if reflect.DeepEqual(usage.field, count.field) {
				usage.counted++
			}
			if count.isRequired {
				usage.required++
			}
		}
	}
	if len(usages) == 0 {
		return nil, false
	}
	for _, id := range ids {
		for _, child := range w.schema.Types[id].Children {
			if child.IsWildcard() {
				return nil, true
			}
			if usage := usagesByName[child.Name]; usage != nil {
				usage.declared++
			}
		}
	}
	for _, usage := range usages {
		isRequired := usage.required == len(ids) && !w.isNillable(element)
		if usage.counted == usage.declared {
			counts = append(counts, countConstraint{usage.field, isRequired})
		}
		isWidened = isWidened || usage.counted < usage.declared || usage.required > 0 && !isRequired
	}
	return counts, isWidened
}
