package types

import (
	"context"
	"encoding/binary"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A stepwiseAutomaton is a schema as a deterministic automaton over the ranked encoding of documents.
// A leaf is a label with a signature. Bottom-up, the type of an element is unknown, so a state is the
// set of items that are still possible.
type stepwiseAutomaton struct {
	*schema.Schema
	automaton   tree.Automaton
	symbolNames []string
	states      []itemSet
	stateIDs    map[stateKey]automata.State
	contents    []*automata.DFA // by type

	// stepCount is the work so far: the pairs of children and the transitions of the content automata,
	// and then the children that are tried on each item.
	stepCount int
}

// An item is a type with a state of its content automaton.
type item struct {
	typeID schema.TypeID
	state  automata.State
}

type itemSet struct {
	label corpus.Label
	items []item // in order of type
}

// A stateKey is a comparable itemSet.
type stateKey struct {
	label corpus.Label
	items string // as varints
}

// newStepwiseAutomaton returns nil if the automaton is over the tree learner's budget, or ctx is canceled.
func newStepwiseAutomaton(ctx context.Context, s *schema.Schema) *stepwiseAutomaton {
	a := &stepwiseAutomaton{Schema: s, symbolNames: []string{xmlio.Apply: "@"}, stateIDs: map[stateKey]automata.State{}}
	for i := range s.Types {
		if a.stepCount += len(s.Types[i].Children) * len(s.Types[i].Children); a.isOverBudget() || ctx.Err() != nil {
			return nil
		}
		content, _ := s.Types[i].Automaton()
		if content == nil {
			return nil
		}
		a.contents, a.stepCount = append(a.contents, content), a.stepCount+int(content.StateCount())*int(content.SymbolCount())
	}
	a.addLeaves()

	// Each state is combined with the earlier ones and with itself, both as the parent and as the child.
	parents, children := map[xmlio.Name][]automata.State{}, map[xmlio.Name][]automata.State{}
	for state := automata.State(0); int(state) < len(a.states); state++ {
		for name := range a.listNextNames(state) {
			if earlier := parents[name]; len(earlier) > 0 && earlier[len(earlier)-1] == state {
				continue
			}
			parents[name] = append(parents[name], state)
			for _, child := range children[name] {
				a.addApplyRule(state, child)
			}
		}
		if name := a.states[state].label.Name; slices.ContainsFunc(a.states[state].items, a.isComplete) {
			children[name] = append(children[name], state)
			for _, parent := range parents[name] {
				a.addApplyRule(parent, state)
			}
		}
		if a.isOverBudget() || ctx.Err() != nil {
			return nil
		}
	}
	return a
}

func (a *stepwiseAutomaton) isOverBudget() bool {
	ruleCount := len(a.automaton.Rules())
	return a.stepCount > maxStepCount || ruleCount > maxRuleCount || ruleCount*len(a.states) > maxQueryCount
}

func (a *stepwiseAutomaton) addLeaves() {
	var leaves []itemSet
	symbols := map[string]int{}
	type use struct {
		label  corpus.Label
		typeID schema.TypeID
	}
	seen := map[use]bool{}
	for element := range a.Elements() {
		for label, id := range ListLabels(element) {
			if seen[use{label, id}] {
				continue
			}
			seen[use{label, id}] = true
			text := formatLabel(label) + formatSignature(&a.Types[id])
			if _, known := symbols[text]; !known {
				symbols[text], leaves, a.symbolNames = len(leaves), append(leaves, itemSet{label: label}), append(a.symbolNames, text)
			}
			leaf := &leaves[symbols[text]]
			leaf.items = append(leaf.items, item{id, automata.Start})
		}
	}
	for i, leaf := range leaves {
		slices.SortFunc(leaf.items, func(a, b item) int { return int(a.typeID - b.typeID) })
		a.automaton.AddRule(tree.Rule{Symbol: automata.Symbol(i + 1), To: a.internState(leaf)})
	}
}

func (a *stepwiseAutomaton) internState(set itemSet) automata.State {
	var encoded []byte
	for _, it := range set.items {
		encoded = binary.AppendUvarint(binary.AppendUvarint(encoded, uint64(it.typeID)), uint64(it.state))
	}
	key := stateKey{set.label, string(encoded)}
	state, found := a.stateIDs[key]
	if !found {
		_, isRoot := a.matchElement(set, a.Roots)
		state = a.automaton.AddState(isRoot)
		a.stateIDs[key], a.states = state, append(a.states, set)
	}
	return state
}

func (a *stepwiseAutomaton) isComplete(it item) bool {
	return a.contents[it.typeID].IsAccepting(it.state)
}

// matchElement finds the element in state set among elements, and reports whether it is valid there.
func (a *stepwiseAutomaton) matchElement(set itemSet, elements []schema.Element) (index int, valid bool) {
	index, id := FindType(elements, set.label)
	return index, slices.ContainsFunc(set.items, func(it item) bool { return it.typeID == id && a.isComplete(it) })
}

// FindType returns the index in elements, which are in order of name, of the declaration of label,
// and the type that it gives to label or [schema.NoType].
func FindType(elements []schema.Element, label corpus.Label) (int, schema.TypeID) {
	index, found := slices.BinarySearchFunc(elements, label.Name, func(e schema.Element, name xmlio.Name) int { return e.Name.Compare(name) })
	if found {
		for other, id := range ListLabels(elements[index]) {
			if other == label {
				return index, id
			}
		}
	}
	return index, schema.NoType
}

// listNextNames yields the names of the children that may come next, for each item of state.
func (a *stepwiseAutomaton) listNextNames(state automata.State) iter.Seq[xmlio.Name] {
	return func(yield func(xmlio.Name) bool) {
		for _, it := range a.states[state].items {
			children := a.Types[it.typeID].Children
			a.stepCount += len(children)
			for symbol := range children {
				if a.contents[it.typeID].Next(it.state, automata.Symbol(symbol)) != automata.Dead && !yield(children[symbol].Name) {
					return
				}
			}
		}
	}
}

// addApplyRule adds the rule that appends child to parent, if some item of parent allows it.
func (a *stepwiseAutomaton) addApplyRule(parent, child automata.State) {
	next := itemSet{label: a.states[parent].label}
	a.stepCount += len(a.states[parent].items)
	for _, it := range a.states[parent].items {
		if symbol, valid := a.matchElement(a.states[child], a.Types[it.typeID].Children); valid {
			if it.state = a.contents[it.typeID].Next(it.state, automata.Symbol(symbol)); it.state != automata.Dead {
				next.items = append(next.items, it)
			}
		}
	}
	if len(next.items) > 0 {
		a.automaton.AddRule(tree.Rule{Symbol: xmlio.Apply, Args: []automata.State{parent, child}, To: a.internState(next)})
	}
}

// ListLabels yields the labels that a declaration allows, each with its type.
func ListLabels(element schema.Element) iter.Seq2[corpus.Label, schema.TypeID] {
	return func(yield func(corpus.Label, schema.TypeID) bool) {
		if element.Type != schema.NoType && !yield(corpus.Label{Name: element.Name}, element.Type) {
			return
		}
		for _, variant := range element.Variants {
			if !yield(corpus.Label{Name: element.Name, XSIType: variant.Name}, variant.Type) {
				return
			}
		}
	}
}

func formatLabel(label corpus.Label) string {
	if label.XSIType == (xmlio.Name{}) {
		return label.Name.String()
	}
	return label.Name.String() + " as " + label.XSIType.String()
}

// formatSignature serializes all of t except its child sequences and the types of its children.
func formatSignature(t *schema.Type) string {
	var text strings.Builder
	writeValue := func(v schema.SimpleType) {
		fmt.Fprintf(&text, "=%s", v.Type)
		if len(v.Enumeration) > 0 || v.Pattern != "" {
			fmt.Fprintf(&text, "%q", append(slices.Clip(v.Enumeration), v.Pattern))
		}
		if v.OrBlank {
			text.WriteString("|blank")
		}
	}
	if t.Name != "" { // by a hint, which distinguishes it from equivalent types
		text.WriteString(" named " + t.Name)
	}
	for _, a := range t.Attributes {
		if text.WriteString(" @" + a.Name.String()); !a.Required {
			text.WriteString("?")
		}
		writeValue(a.Value)
	}
	if t.AnyAttributes {
		text.WriteString(" @*")
	}
	text.WriteString([...]string{schema.Empty: " empty", schema.Simple: " text", schema.Elements: "", schema.Mixed: " mixed"}[t.Kind])
	if t.Kind == schema.Simple {
		writeValue(t.Value)
	}
	for part := range t.Content.All() {
		if part.Op == automata.OpAnyOrder {
			fmt.Fprintf(&text, " (%s)", part.Format(func(symbol automata.Symbol) string { return t.Children[symbol].Name.String() }))
		}
	}
	for _, child := range t.Children {
		if child.Nillable {
			fmt.Fprintf(&text, " nillable(%s)", child.Name)
		}
	}
	return text.String()
}
