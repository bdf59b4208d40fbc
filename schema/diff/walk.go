package diff

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/values"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A comparison is a breadth-first traversal of the product of two grammars.
type comparison struct {
	*nameTable
	grammars [2]*grammar
	queue    []*typePair
	queued   map[typePairKey]bool
	verdicts map[[2]string]values.Verdict // by the results of getTypeKey

	changes          []Change
	indexByMessage   map[[2]string]int   // into changes, by path and message
	indexesByTypeKey map[[2]string][]int // into changes, for pairs of restricted simple types
}

// A location is the path of an element that both schemas allow.
type location struct {
	path  string // for display
	steps []instance.Step
}

// A typePair is the old and the new type of an element.
type typePair struct {
	location
	types      [2]*schema.Type
	bounds     [2][]childBound
	hasDefault [2]bool
}

// A typePairKey is equal for the pairs that have the same changes.
type typePairKey struct {
	ids        [2]schema.TypeID
	bounds     [2]string
	hasDefault [2]bool
	name       xmlio.Name // set if a type is a built-in datatype, which unrelated elements share, or if the text is a key field
}

func compareGrammars(grammars [2]*grammar) []Change {
	c := &comparison{
		nameTable: newNameTable(grammars), grammars: grammars,
		queued: map[typePairKey]bool{}, verdicts: map[[2]string]values.Verdict{},
		indexByMessage: map[[2]string]int{}, indexesByTypeKey: map[[2]string][]int{},
	}
	c.compareRoots()
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		c.compareAttributes(c.queue[0])
		c.compareContent(c.queue[0])
	}
	return c.changes
}

// addChange appends change, or merges it into an earlier one with the same path and message.
func (c *comparison) addChange(change Change) {
	key := [2]string{change.Path, change.Message}
	index, known := c.indexByMessage[key]
	if !known {
		c.indexByMessage[key], c.changes = len(c.changes), append(c.changes, change)
		return
	}
	for _, side := range sides {
		if earlier := &c.changes[index]; change.isValidOnlyIn(side) && !earlier.isValidOnlyIn(side) {
			earlier.markValidOnlyIn(side, change.edits[side])
			earlier.Undecided = earlier.Undecided || change.Undecided
		}
	}
}

func (l location) newChange(code Code, message string) Change {
	return Change{Code: code, Path: l.path, Message: message, steps: l.steps}
}

// newOneSidedChange returns a change for something that only side allows. args fill the template.
func (l location) newOneSidedChange(side Side, witnessEdit edit, t template, args ...any) Change {
	change := l.newChange(t[side].code, fmt.Sprintf(t[side].format, args...))
	change.markValidOnlyIn(side, witnessEdit)
	return change
}

func keepDraft(d *instance.Draft) *instance.Draft { return d }

func (c *comparison) appendStep(parent location, step instance.Step) location {
	path := c.formatStep(step.Name, step.Type)
	if parent.path != "" {
		path = parent.path + "/" + path
	}
	return location{path, append(slices.Clip(parent.steps), step)}
}

func (c *comparison) compareRoots() {
	a := c.buildAlphabet([2]*schema.Type{{Children: c.grammars[Old].Roots}, {Children: c.grammars[New].Roots}})
	for symbol := range automata.Symbol(len(a.names)) {
		root := c.appendStep(location{}, instance.Step{Name: a.names[symbol]})
		for _, side := range sides {
			if len(a.declarations[side][symbol]) > 0 && len(a.declarations[side.other()][symbol]) == 0 {
				c.addChange(root.newOneSidedChange(side, keepDraft, rootTemplate, c.describeSymbol(a, symbol)))
			}
		}
		c.compareChild(location{}, a, symbol)
	}
}

// describeSymbol returns the subject of a message about a child.
func (c *comparison) describeSymbol(a *alphabet, symbol automata.Symbol) string {
	if a.isDeclared[symbol] {
		return c.formatName(a.names[symbol])
	}
	return describeUndeclared("element", a.names[symbol], a.wildcards)
}

// compareChild compares the old and new declarations of a child. If its name matches several, they
// are paired in order.
func (c *comparison) compareChild(parent location, a *alphabet, symbol automata.Symbol) {
	before, after := a.declarations[Old][symbol], a.declarations[New][symbol]
	for i := 0; min(len(before), len(after)) > 0 && i < max(len(before), len(after)); i++ {
		c.compareDeclarations(parent, a.names[symbol], [2]*schema.Element{before[min(i, len(before)-1)], after[min(i, len(after)-1)]})
	}
}

func (c *comparison) compareDeclarations(parent location, name xmlio.Name, elements [2]*schema.Element) {
	isGlobal := func(side Side) bool {
		root := c.grammars[side].rootsByName[name]
		return root != nil && isSameDeclaration(root, elements[side])
	}
	if parent.steps != nil && isGlobal(Old) && isGlobal(New) {
		return // a global declaration is compared once, as a root
	}
	xsiTypes := []xmlio.Name{{}}
	for _, side := range sides {
		for _, variant := range c.grammars[side].listExplicitVariants(elements[side]) {
			xsiTypes = append(xsiTypes, variant.Name)
		}
	}
	untyped := c.appendStep(parent, instance.Step{Name: name})
	for _, xsiType := range sortUniqueNames(xsiTypes) {
		typed := c.appendStep(parent, instance.Step{Name: name, Type: xsiType})
		declaration := location{untyped.path, typed.steps} // the path omits xsi:type, but a witness needs it
		ids := [2]schema.TypeID{c.grammars[Old].resolveType(elements[Old], xsiType), c.grammars[New].resolveType(elements[New], xsiType)}
		if !slices.Contains(ids[:], schema.NoType) {
			c.compareNil(declaration, name, elements, ids)
			c.compareElementDefaults(declaration, elements, ids)
			c.enqueueTypes(typed, name, elements, ids)
			continue
		}
		message, args := variantTemplate, []any{c.formatName(name), c.formatName(xsiType)}
		if isUntyped := xsiType == (xmlio.Name{}); isUntyped && lookup.UsesGlobalDeclaration(*elements[Old]) && lookup.UsesGlobalDeclaration(*elements[New]) {
			message, args = strictnessTemplate, nil
		} else if isUntyped {
			message, args = untypedTemplate, args[:1]
		}
		for _, side := range sides {
			if ids[side] != schema.NoType {
				c.addChange(declaration.newOneSidedChange(side, keepDraft, message, args...))
			}
		}
	}
	c.compareKeys(untyped, elements)
}

func (c *comparison) compareNil(element location, name xmlio.Name, elements [2]*schema.Element, ids [2]schema.TypeID) {
	// On an undeclared element, or if isOrdinary is set, xsi:nil has no effect on the content.
	acceptsNil := func(side Side, isOrdinary bool) bool {
		return elements[side].Nillable || (isOrdinary || lookup.UsesGlobalDeclaration(*elements[side])) && mayBeEmpty(&c.grammars[side].Types[ids[side]])
	}
	for _, side := range sides {
		other := side.other()
		if acceptsNil(side, false) && !acceptsNil(other, c.grammars[other].isOrdinaryAttribute(ids[other], schema.XSINil)) {
			c.addChange(element.newOneSidedChange(side, (*instance.Draft).SetNil, nilTemplate, c.formatName(name)))
		}
	}
}

func mayBeEmpty(t *schema.Type) bool {
	return t.Content.IsNullable() && values.Compare(values.EmptyString, getTextType(t, false)).Included
}

func (c *comparison) enqueueTypes(element location, name xmlio.Name, elements [2]*schema.Element, ids [2]schema.TypeID) {
	p, key := &typePair{location: element}, typePairKey{ids: ids}
	for side, g := range c.grammars {
		t := &g.Types[ids[side]]
		p.types[side], p.hasDefault[side] = t, t.Kind == schema.Simple && elements[side].Default != ""
		if p.bounds[side], _ = g.splitConstraints(elements[side], t); len(p.bounds[side]) > 0 {
			key.bounds[side] = fmt.Sprint(p.bounds[side])
		}
		if isSimpleType(t) && (t.Value.IsAtomic() && !t.Value.IsRestricted() || g.isKeyField(valueLocation{location: element})) {
			key.name = name
		}
	}
	if key.hasDefault = p.hasDefault; !c.queued[key] {
		c.queued[key], c.queue = true, append(c.queue, p)
	}
}
