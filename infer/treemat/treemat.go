// Package treemat learns a regular tree language, over any ranked alphabet, from a minimally
// adequate teacher.
//
// It is Algorithms 9 and 10 of Björklund, Björklund and Martens, "Learning Algorithms", in the
// variant of Drewes and Högberg, "Query Learning of Regular Tree Languages: How to Avoid Dead
// States" (2007). The listing has a row for every symbol over every choice of states, which for
// documents is states² rows, nearly all dead. Here a row is added only when a counterexample
// needs it. And where the listing lets EXTRACT add a tree and leaves lines 10 to 17 to find the
// context that distinguishes it, EXTRACT here adds the context that it already has, so the table is
// never inconsistent. Two optimizations do not affect the result: the teacher may identify the
// subtree where EXTRACT should begin, and each new rule is checked for the inconsistencies that a
// full table would show.
package treemat

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
)

// A Teacher answers membership and equivalence queries about a regular tree language. The learner
// combines each tree with hundreds of contexts, so the teacher first converts trees and contexts to
// its own representations, T and C.
type Teacher[T, C any] interface {
	ConvertTree(*tree.Tree) T
	ConvertContext(*tree.Context) C
	// IsMember reports whether a tree, put in the hole of a context, is in the language.
	IsMember(T, C) (bool, error)
	// FindCounterexample returns a tree c.Fill(t) that conjecture misclassifies, or a nil t if there is
	// none. Any split is valid, but the best t is the subtree where the conjecture first goes wrong.
	// The conjecture is modified between calls.
	FindCounterexample(conjecture *tree.Automaton) (t *tree.Tree, c *tree.Context, err error)
}

// A Result holds the learned automaton and the cost of the run.
type Result struct {
	Automaton   *tree.Automaton // minimal, without a dead state; nil after an error
	Queries     int             // the number of membership queries
	Conjectures int             // the number of equivalence queries
}

// Run returns the minimal automaton of the teacher's language.
func Run[T, C any](teacher Teacher[T, C], options active.Options) (Result, error) {
	l := &learner[T, C]{
		teacher:     teacher,
		options:     options,
		table:       observation.New(teacher.IsMember, options),
		stateByRow:  map[observation.Row]automata.State{},
		stateByTree: map[*tree.Tree]automata.State{},
	}
	l.addColumn(nil, teacher.ConvertContext(nil))
	var result Result
	for l.table.Err == nil {
		result.Conjectures++
		l.table.TraceConjecture(l.conjecture.StateCount(), "18 and 19")
		t, c, err := teacher.FindCounterexample(&l.conjecture)
		if err != nil {
			return result, err
		}
		if t == nil {
			result.Automaton = &l.conjecture
			break
		}
		if l.table.IsTracing() {
			options.Trace("Counterexample: " + l.formatTerm(c.FillHole(t)) + " (line 20).")
		}
		l.addCounterexample(t, c)
		result.Queries = l.table.QueryCount
	}
	return result, l.table.Err
}

// A learner keeps its conjecture up to date with its table: rule n is the tree in row n.
type learner[T, C any] struct {
	teacher    Teacher[T, C]
	table      *observation.Table[T, C]
	conjecture tree.Automaton
	trees      []*tree.Tree // by rule
	classes    []class      // by state

	options  active.Options
	contexts []*tree.Context // by column

	// The states, by the row and by the tree of their representatives.
	stateByRow  map[observation.Row]automata.State
	stateByTree map[*tree.Tree]automata.State
}

// A class is a set of rules with equal rows, which therefore have the same target state.
type class struct {
	row            observation.Row
	representative int // its tree is in T_pre, and represents the state
	others         []int
}

// addCounterexample adds at least a row or a column to the table, given the counterexample c[t].
func (l *learner[T, C]) addCounterexample(t *tree.Tree, c *tree.Context) {
	oldSize, isMember := l.table.Size(), l.table.Query(l.teacher.ConvertTree(t), l.teacher.ConvertContext(c))
	if l.extract(t, c, isMember); l.table.Size() == oldSize {
		l.extract(c.FillHole(t), nil, isMember)
	}
	if l.table.Size() == oldSize && l.table.Err == nil {
		l.table.Err = observation.ErrContradiction
	}
}

// extract is Algorithm 10, bottom-up over t. It replaces each subtree by the representative of its
// state, and extends the table wherever a subtree has no rule or the replacement changes the
// membership of c[t]. It returns the state of t, or Dead if the counterexample yields nothing more.
// Each replaced node costs a query, so the budget bounds this work too.
func (l *learner[T, C]) extract(t *tree.Tree, c *tree.Context, isMember bool) automata.State {
	args := make([]automata.State, len(t.Children))
	for i, child := range t.Children {
		state, isRepresentative := l.stateByTree[child]
		if !isRepresentative {
			if state = l.extract(child, enterChild(c, t, i), isMember); state == automata.Dead {
				return automata.Dead
			}
			t = replaceChild(t, i, l.trees[l.classes[state].representative])
		}
		args[i] = state
	}
	rule, known := l.conjecture.Find(t.Symbol, args)
	if l.table.Err != nil || !known && !isMember { // only an accepted tree proves that a rule is live
		return automata.Dead
	}
	if !known {
		rule, l.trees = l.conjecture.AddRule(tree.Rule{Symbol: t.Symbol, Args: args}), append(l.trees, t)
		l.assignState(l.table.AddPrefix(l.teacher.ConvertTree(t)))
		l.traceStep("EXTRACT finds the new rule %s (Algorithm 10).", t, nil)
		for i, arg := range args {
			l.checkConsistency(arg, t, i, c)
		}
	}
	representative, column := l.classes[l.conjecture.Rules()[rule].To].representative, l.teacher.ConvertContext(c)
	if l.table.Query(l.table.Prefixes[representative], column) != isMember {
		l.splitClasses(c, column)
	}
	return l.conjecture.Rules()[rule].To
}

// checkConsistency splits state, the state of a child of t, if one of its other trees cannot replace
// that child in the accepted tree c[t] (Algorithm 9, lines 10 to 17).
func (l *learner[T, C]) checkConsistency(state automata.State, t *tree.Tree, child int, c *tree.Context) {
	others := l.classes[state].others
	if len(others) == 0 {
		return
	}
	childContext := enterChild(c, t, child)
	column := l.teacher.ConvertContext(childContext)
	if slices.ContainsFunc(others, func(rule int) bool { return !l.table.Query(l.table.Prefixes[rule], column) }) {
		l.splitClasses(childContext, column)
	}
}

// addColumn adds the context c. column is the teacher's representation of c.
func (l *learner[T, C]) addColumn(c *tree.Context, column C) {
	l.contexts = append(l.contexts, c)
	l.table.AddColumn(column)
}

// splitClasses adds the context c to the table, and reassigns the rules that c distinguishes from
// their representatives.
func (l *learner[T, C]) splitClasses(c *tree.Context, column C) {
	l.addColumn(c, column)
	var moved []int
	for state := range l.conjecture.StateCount() {
		class := &l.classes[state]
		if row := l.table.Row(class.representative); row != class.row {
			delete(l.stateByRow, class.row)
			class.row, l.stateByRow[row] = row, state
		}
		kept := class.others[:0]
		for _, rule := range class.others {
			if l.table.Row(rule) == class.row {
				kept = append(kept, rule)
			} else {
				moved = append(moved, rule)
			}
		}
		class.others = kept
	}
	for _, rule := range moved {
		l.assignState(rule)
	}
	l.traceStep("Not consistent: %s joins C_suff (lines 10 to 17).", nil, c)
}

// assignState redirects rule to the state with the same row, or to a new state (Algorithm 9, lines 6 to 9).
func (l *learner[T, C]) assignState(rule int) {
	row := l.table.Row(rule)
	state, known := l.stateByRow[row]
	if known {
		l.classes[state].others = append(l.classes[state].others, rule)
	} else {
		state = l.conjecture.AddState(l.table.Cell(rule, 0))
		l.classes = append(l.classes, class{row: row, representative: rule})
		l.stateByRow[row], l.stateByTree[l.trees[rule]] = state, state
	}
	l.conjecture.Redirect(rule, state)
}

// replaceChild returns a copy of t with child at the given position.
func replaceChild(t *tree.Tree, position int, child *tree.Tree) *tree.Tree {
	children := slices.Clone(t.Children)
	children[position] = child
	return tree.New(t.Symbol, children...)
}

// enterChild returns the context of the child of parent at position, where c is the context of parent.
func enterChild(c *tree.Context, parent *tree.Tree, position int) *tree.Context {
	return &tree.Context{Symbol: parent.Symbol, Children: replaceChild(parent, position, nil).Children, Outer: c}
}
