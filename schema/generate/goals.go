package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A goal is a coverage requirement on one element of a type. Any element meets the zero goal.
type goal struct {
	attributes []xmlio.Name
	child      *instance.Tag
	word       automata.Word // the child sequence, unless nil

	// split returns subgoals with the same total coverage, for when the goal cannot be met. It may be nil.
	split func() []goal
}

func (c *coverer) listGoals(id schema.TypeID) []goal {
	goals := []goal{{}}
	if names := c.listOptionalAttributes(id); len(names) > 0 {
		goals = append(goals, newAttributeGoal(names))
	}
	for _, tag := range c.selectRepresentativeTags(c.ListFeasibleChildren(id)) {
		if tag.IsNil || tag.Type != (xmlio.Name{}) {
			goals = append(goals, goal{child: &tag})
		}
	}
	return append(goals, c.listWordGoals(id)...)
}

func newAttributeGoal(names []xmlio.Name) goal {
	return goal{attributes: names, split: splitInHalf(names, newAttributeGoal)}
}

// splitInHalf returns the split function of newGoal(list).
func splitInHalf[S ~[]E, E any](list S, newGoal func(S) goal) func() []goal {
	if len(list) < 2 {
		return nil
	}
	return func() []goal { return []goal{newGoal(list[:len(list)/2]), newGoal(list[len(list)/2:])} }
}

// listOptionalAttributes returns the optional attributes of a type to cover, and one that its wildcard admits.
func (c *coverer) listOptionalAttributes(id schema.TypeID) (names []xmlio.Name) {
	t := &c.Schema.Types[id]
	for i := range t.Attributes {
		if a := &t.Attributes[i]; !a.Required && !c.isExcludedAttribute(a) && !c.GetDomain(&a.Value).IsEmpty {
			names = append(names, a.Name)
		}
	}
	var namespace string
	if t.AttributeWildcard != nil {
		namespace, _ = instance.FindAdmittedNamespace(*t.AttributeWildcard)
	} else if !t.AnyAttributes {
		return names
	}
	candidates := []xmlio.Name{instance.MakeUndeclaredAttributeName(t, namespace)}
	for _, a := range c.Schema.Attributes {
		if lookup.FindAttribute(t.Attributes, a.Name) == nil && !needsDeclaration(a.Value) {
			candidates = append(candidates, a.Name)
		}
	}
	if index := slices.IndexFunc(candidates, func(name xmlio.Name) bool { return c.FindAttributeDomain(id, name) != nil }); index >= 0 {
		names = append(names, candidates[index])
	}
	return names
}

// selectRepresentativeTags returns the first tag of each symbol with and without xsi:nil, and the tags
// with an xsi:type that no earlier call has returned.
func (c *coverer) selectRepresentativeTags(tags []instance.Tag) (selected []instance.Tag) {
	type tagClass struct {
		symbol automata.Symbol
		isNil  bool
	}
	seen := map[tagClass]bool{}
	for _, tag := range tags {
		class, isVariant := tagClass{tag.Symbol, tag.IsNil}, tag.Type != xmlio.Name{} && !tag.IsNil
		if !seen[class] || isVariant && !c.plannedVariants[tag.Type] && !c.isExcludedVariant(tag) {
			if selected, seen[class] = append(selected, tag), true; isVariant {
				c.plannedVariants[tag.Type] = true
			}
		}
	}
	return selected
}

// listWordGoals returns goals whose child sequences take every transition of a type's automaton.
func (c *coverer) listWordGoals(id schema.TypeID) (goals []goal) {
	t := &c.Schema.Types[id]
	if len(t.Children) == 0 {
		return nil
	}
	dfa, sorted := c.Types[id].Automaton()
	var graph *transitionGraph
	if dfa != nil {
		graph = newTransitionGraph(dfa, c.ComputeSymbolCosts(id))
	}
	if graph == nil || len(graph.transitions) > maxTransitionCount {
		c.addGap(id, "every transition, as there are too many; each child is covered")
		for _, symbol := range c.ListFeasibleSymbols(id) {
			goals = append(goals, goal{child: &c.FilterFeasible(c.Types[id].ChildTags[symbol])[0]})
		}
		return goals
	}
	var newTourGoal func(tour) goal
	newTourGoal = func(t tour) goal { return goal{word: graph.completeTour(t), split: splitInHalf(t, newTourGoal)} }
	for _, tour := range graph.listTours() {
		ordered := newTourGoal(tour)
		if goals = append(goals, ordered); !sorted {
			continue
		}
		if word := c.shuffleAnyOrderGroups(ordered.word, t.Content); !slices.Equal(word, ordered.word) {
			// A failure is not a gap, because the ordered goal covers the same children.
			goals = append(goals, goal{word: word, split: func() []goal { return nil }})
		}
	}
	return goals
}

// shuffleAnyOrderGroups returns a copy of word, a word of e, with the symbols of each any-order group shuffled.
func (c *coverer) shuffleAnyOrderGroups(word automata.Word, e *automata.Expr) automata.Word {
	word = slices.Clone(word)
	for group := range e.All() {
		if group.Op != automata.OpAnyOrder {
			continue
		}
		// A group is never repeated and its symbols occur nowhere else, so they are contiguous.
		var indexes []int
		for member := range group.All() {
			for index, symbol := range word {
				if member.Op == automata.OpSymbol && symbol == member.Symbol {
					indexes = append(indexes, index)
				}
			}
		}
		c.random.Shuffle(len(indexes), func(i, j int) { word[indexes[i]], word[indexes[j]] = word[indexes[j]], word[indexes[i]] })
	}
	return word
}

// applyGoal edits e to meet target, pins the edits, and reports whether it could.
func (c *coverer) applyGoal(e *instance.Element, target goal) bool {
	e.Pinned = true
	for _, name := range target.attributes {
		v := c.EnsureAttribute(e, name)
		if v == nil {
			return false
		}
		v.Pinned = true
	}
	if target.word != nil {
		c.BuildChildren(e, target.word)
		e.FixedChildren = true
	}
	if target.child == nil {
		return true
	}
	child := c.BuildSubtree(*target.child)
	child.Pinned = true
	return c.BuildContentWith(e, child)
}

// describe returns the wording of g, a goal of type t, in a [Gap].
func (g goal) describe(t *schema.Type) string {
	switch {
	case g.attributes != nil:
		return "the attribute " + g.attributes[0].String()
	case g.child != nil:
		return "the child " + g.child.Name.String()
	case g.word != nil:
		var names []string
		for _, symbol := range g.word {
			names = append(names, t.Children[symbol].Name.Local)
		}
		return fmt.Sprintf("the children (%s)", strings.Join(names, ", "))
	}
	return "any element"
}
