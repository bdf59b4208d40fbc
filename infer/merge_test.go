package infer

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/schema"
)

// partitionTypes returns the equivalence class of each type, by plain partition refinement.
func partitionTypes(s *schema.Schema) []int {
	local := make([]string, len(s.Types))
	for id, t := range s.Types {
		content, _ := t.Automaton()
		local[id] = fmt.Sprintf("%#v %v %v %#v %v", t.Attributes, t.AnyAttributes, t.Kind, t.Value, *content)
		for part := range t.Content.All() {
			if part.Op == automata.OpAnyOrder {
				local[id] += " " + part.String()
			}
		}
	}
	class := make([]int, len(s.Types))
	for count := 0; ; {
		numbers, refined := map[string]int{}, make([]int, len(class))
		for id, t := range s.Types {
			signature := local[id]
			for _, child := range t.Children {
				for label, typ := range types.ListLabels(child) {
					signature += fmt.Sprint(label, child.Nillable, class[typ])
				}
			}
			if _, known := numbers[signature]; !known {
				numbers[signature] = len(numbers)
			}
			refined[id] = numbers[signature]
		}
		if len(numbers) == count {
			return class
		}
		class, count = refined, len(numbers)
	}
}

// findDescendantTypes returns the types that some declarations lead to, at any depth, each with its label.
// That of a variant is its xsi:type alone.
func findDescendantTypes(s *schema.Schema, elements []schema.Element) map[schema.TypeID]corpus.Label {
	labels := map[schema.TypeID]corpus.Label{}
	for queue := slices.Clone(elements); len(queue) > 0; queue = queue[1:] {
		for label, id := range types.ListLabels(queue[0]) {
			if label.XSIType.Local != "" {
				label = corpus.Label{XSIType: label.XSIType}
			}
			if _, known := labels[id]; !known {
				labels[id], queue = label, append(queue, s.Types[id].Children...)
			}
		}
	}
	return labels
}

// findRepresentatives returns, for each reachable type, the first that has its label and is equivalent.
func findRepresentatives(s *schema.Schema) map[schema.TypeID]schema.TypeID {
	type typeKey struct {
		label corpus.Label
		class int
	}
	labels, class := findDescendantTypes(s, s.Roots), partitionTypes(s)
	first, representative := map[typeKey]schema.TypeID{}, map[schema.TypeID]schema.TypeID{}
	for _, id := range slices.Sorted(maps.Keys(labels)) {
		m := typeKey{labels[id], class[id]}
		if _, known := first[m]; !known {
			first[m] = id
		}
		representative[id] = first[m]
	}
	return representative
}

// unfoldTypes copies each type, and gives each declaration a random copy. One copy is mutated, which
// also distinguishes some of its ancestors.
func unfoldTypes(r *rand.Rand, s *schema.Schema) *schema.Schema {
	const copies = 3
	redirect := func(elements []schema.Element) []schema.Element {
		elements = slices.Clone(elements)
		for i, element := range elements {
			if element.Type != schema.NoType {
				elements[i].Type += schema.TypeID(r.IntN(copies) * len(s.Types))
			}
		}
		return elements
	}
	unfolded := &schema.Schema{Roots: redirect(s.Roots), Types: slices.Repeat(s.Types, copies)}
	for i, t := range unfolded.Types {
		unfolded.Types[i].Children = redirect(t.Children)
	}
	switch mutated := &unfolded.Types[r.IntN(len(unfolded.Types))]; {
	case len(mutated.Children) == 0:
		mutated.AnyAttributes = !mutated.AnyAttributes
	case r.IntN(2) == 0:
		mutated.Children[0].Nillable = !mutated.Children[0].Nillable
	default:
		mutated.Content = automata.Repeat(mutated.Content, 0, 1)
	}
	return unfolded
}

// learnRepresentatives is like findRepresentatives, but runs the tree learner.
func learnRepresentatives(t *testing.T, s *schema.Schema) map[schema.TypeID]schema.TypeID {
	labels := findDescendantTypes(s, s.Roots)
	merging, err := types.FindEquivalentTypes(t.Context(), s, func(id schema.TypeID) contexts.Label { return contexts.Label{Label: labels[id]} })
	if err != nil || merging.Trees == nil {
		t.Fatalf("expected a tree automaton; the error is %v", err)
	}
	representative := map[schema.TypeID]schema.TypeID{}
	for id := range labels {
		representative[id] = merging.Representatives[id]
	}
	return representative
}

func TestTreeLearnerMergesWhatPartitionRefinementMerges(t *testing.T) {
	var merged, recursive int
	forEachCollection(t, 3, func(t *testing.T, seed int, documents []string) {
		few := documents[:min(len(documents), 3)] // so that the copies stay within the budget
		s := unfoldTypes(automatatest.NewRand(seed), learnDefault(t, few).Schema)
		expected := findRepresentatives(s)
		if actual := learnRepresentatives(t, s); !maps.Equal(actual, expected) {
			t.Errorf("the representatives are\n%v, expected\n%v", actual, expected)
		}
		for id, representative := range expected {
			if id != representative {
				merged++
				if _, recurs := findDescendantTypes(s, s.Types[id].Children)[id]; recurs {
					recursive++
				}
			}
		}
	})
	if (recursive == 0 || recursive == merged) && !testing.Short() {
		t.Errorf("%d types were merged, %d of them recursive; expected some of both kinds", merged, recursive)
	}
}

func TestLearnLeavesNothingToMerge(t *testing.T) {
	forEachCollection(t, 3, func(t *testing.T, _ int, documents []string) {
		s := learnDefault(t, documents).Schema
		labels := findDescendantTypes(s, s.Roots)
		for id, representative := range findRepresentatives(s) {
			// The keys of different maps are declared alike, but have labels of their own.
			if id != representative && labels[id].Name != schema.AnyName {
				t.Errorf("types %s and %s are equivalent", s.Types[representative].Name, s.Types[id].Name)
			}
		}
	})
}

func TestOverBudgetGrammarIsSoundAndWarned(t *testing.T) {
	if testing.Short() {
		t.Skip("large input")
	}
	// Each name takes a state and a rule, and the table would have a cell for every two.
	const groups, fields = 70, 70
	var document strings.Builder
	document.WriteString("<root>")
	for group := range groups {
		fmt.Fprintf(&document, "<group%d>", group)
		for field := range fields {
			fmt.Fprintf(&document, "<field%d-%d/>", group, field)
		}
		fmt.Fprintf(&document, "</group%d>", group)
	}
	documents := []string{document.String() + "</root>"}

	result := learnDefault(t, documents)
	hasWarning := slices.ContainsFunc(result.Warnings, func(warning string) bool { return strings.Contains(warning, "tree learner") })
	if !hasWarning || result.Schema.Trees != nil {
		t.Errorf("actual warnings %q; expected one about the tree learner, and no tree automaton", result.Warnings)
	}
	assertSound(t, result.Schema, documents)
}
