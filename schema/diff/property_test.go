package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// getSeedCount returns the number of random cases per property.
func getSeedCount() int {
	if testing.Short() {
		return 25
	}
	return 100
}

// shuffleSchema returns the same schema with its types renamed, and with them, their children and
// the alternatives of their choices in another order.
func shuffleSchema(r *rand.Rand, s *schema.Schema) *schema.Schema {
	newIDs := r.Perm(len(s.Types))
	renumberType := func(e schema.Element) schema.Element {
		e.Type = schema.TypeID(newIDs[e.Type])
		return e
	}
	other := &schema.Schema{Roots: []schema.Element{renumberType(s.Roots[0])}, Types: make([]schema.Type, len(s.Types))}
	for id, t := range s.Types {
		order, children := r.Perm(len(t.Children)), make([]schema.Element, len(t.Children))
		for i, child := range t.Children {
			children[order[i]] = renumberType(child)
		}
		var reorderExpr func(e *automata.Expr) *automata.Expr
		reorderExpr = func(e *automata.Expr) *automata.Expr {
			if e.Op == automata.OpSymbol {
				return automata.Atom(automata.Symbol(order[e.Symbol]))
			}
			reordered := &automata.Expr{Op: e.Op, Min: e.Min, Max: e.Max}
			for _, sub := range e.Subs {
				reordered.Subs = append(reordered.Subs, reorderExpr(sub))
			}
			if e.Op != automata.OpSequence {
				slices.Reverse(reordered.Subs)
			}
			return reordered
		}
		t.Name, t.Children, t.Content = fmt.Sprint("t", newIDs[id]), children, reorderExpr(t.Content)
		other.Types[newIDs[id]] = t
	}
	return other
}

func TestRenamingAndReorderingIsNoChange(t *testing.T) {
	for seed := range getSeedCount() {
		r := automatatest.NewRand(seed)
		s, _ := fixture.RandomTree(r)
		result := Compare(s, shuffleSchema(r, s))
		v := newNameTable(result.grammars)
		before, after := formatCanonical(result.grammars[Old], v), formatCanonical(result.grammars[New], v)
		if len(result.Changes) > 0 || before != after {
			t.Errorf("seed %d: actual %v between\n%s\nand\n%s", seed, result.Changes, before, after)
		}
	}
}

// Each of typeEdits modifies a type, and reports whether that changed its language.
var typeEdits = []func(*schema.Type) bool{
	func(t *schema.Type) bool {
		t.Attributes = append(t.Attributes, fixture.NewOptionalAttribute("z", fixture.Text))
		return true
	},
	func(t *schema.Type) bool {
		if len(t.Attributes) > 0 {
			t.Attributes[0].Required = !t.Attributes[0].Required
		}
		return len(t.Attributes) > 0
	},
	func(t *schema.Type) bool {
		t.Value = schema.SimpleType{Type: xsdtype.Boolean}
		return t.Kind == schema.Simple
	},
	func(t *schema.Type) bool {
		changed := !t.Content.IsNullable()
		t.Content = fixture.ZeroOrOne(t.Content)
		return changed
	},
	func(t *schema.Type) bool {
		changed := t.Kind == schema.Elements
		t.Kind = schema.Mixed
		return changed
	},
	func(t *schema.Type) bool {
		changed := t.Content.Op == automata.OpAnyOrder
		t.Content = t.Content.NarrowAnyOrder()
		return changed
	},
	func(t *schema.Type) bool {
		if len(t.Children) > 0 {
			t.Children[0].Name.Local = "z"
		}
		return len(t.Children) > 0
	},
}

func TestRandomEditIsFoundAtItsPath(t *testing.T) {
	for seed := range 4 * getSeedCount() {
		before, paths := fixture.RandomTree(automatatest.NewRand(seed))
		r := automatatest.NewRand(seed)
		after, _ := fixture.RandomTree(r)
		id := r.IntN(len(paths))
		if !fixture.Pick(r, typeEdits...)(&after.Types[id]) {
			continue
		}
		after = shuffleSchema(r, after)
		result := Compare(before, after)
		if len(result.Changes) == 0 || slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Path != paths[id] }) {
			t.Errorf("seed %d: edited %s, actual changes %v", seed, paths[id], result.Changes)
		}
		collectWitnesses(t, result)
		assertSymmetric(t, before, after)
	}
}

// Witnesses confirm each reported change, and generated documents test that no breaking one is missed.
func TestChangesBetweenRandomSchemasAreExact(t *testing.T) {
	for seed := range 4 * getSeedCount() {
		r := automatatest.NewRand(seed)
		before, _ := fixture.RandomTree(r)
		after, _ := fixture.RandomTree(r)
		result := Compare(before, after)
		collectWitnesses(t, result)
		assertSymmetric(t, before, after)
		if slices.ContainsFunc(result.Changes, func(c Change) bool { return c.Breaking }) {
			continue
		}
		documents, _, err := generate.New(before).Cover(uint64(seed))
		if err != nil {
			t.Fatal(err)
		}
		for _, document := range documents {
			if findings, err := result.grammars[New].validateDocument(document.Data); err != nil || len(findings) > 0 {
				t.Errorf("seed %d: no change is breaking, but the new schema rejects this document (%v):\n%s", seed, err, document.Data)
			}
		}
	}
}
