package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
)

// A contentModel is a counter automaton whose symbols index elementType.children. The values of
// its counters are in [siblingCounts], and their upper bounds in child.maxOccurs.
type contentModel struct {
	counter.Automaton
	minOccurrences []minOccurrence  // in order of class
	resumeStates   []automata.State // by class: the target of some transition on it, or Dead
	exactExpr      *automata.Expr   // for a derivativeMatcher, if the DFA relaxes counts that have no counter
}

// A minOccurrence is a lower bound on a child, which applies once any member of its class occurs.
type minOccurrence struct {
	child *child
	count int
}

const (
	// maxStateCount bounds a DFA, and the estimated cost of building one.
	maxStateCount = 1 << 15
	// maxTransitionCount keeps the transition table of one type within 256 MB.
	maxTransitionCount = 1 << 26
)

// emptyWordDFA is shared by all types without children.
var emptyWordDFA = automata.Epsilon().DFA(1)

func (t *elementType) compileContent(content *automata.Expr) error {
	if content = cmp.Or(content, automata.Epsilon()); len(t.children) == 0 && content.IsEpsilon() {
		t.content.DFA = emptyWordDFA
		return nil
	}
	for part := range content.All() {
		if part.Op == automata.OpSymbol && (part.Symbol < 0 || int(part.Symbol) >= len(t.children)) {
			return fmt.Errorf("child index %d in the content model is out of range: the type has %d children", part.Symbol, len(t.children))
		}
	}
	// Error recovery identifies a child by its class, so only interchangeable children may share one.
	automaton, err := counter.New(content, len(t.children), counter.Options{MaxUnrolledCount: 1, CanCount: t.canCount, IsolateRepeatedSymbols: true})
	if err != nil {
		return err
	}
	m := &t.content
	m.Automaton = *automaton
	m.Expr, m.exactExpr = relaxLargeCounts(m.Expr)
	if limit := min(maxStateCount, maxTransitionCount/len(m.Members)); !m.Determinize(limit) {
		return fmt.Errorf("the content model is too large for an automaton of %d states", limit)
	}
	for i, class := range m.ClassOf {
		t.children[i].class, t.children[i].maxOccurs = class, math.MaxInt
	}
	for _, bounds := range m.Counters {
		counted := &t.children[bounds.Symbols[0]]
		if bounds.Max != automata.Unbounded {
			counted.maxOccurs = bounds.Max
		}
		if bounds.Min > 0 {
			m.minOccurrences = append(m.minOccurrences, minOccurrence{counted, bounds.Min})
		}
	}
	m.resumeStates = slices.Repeat([]automata.State{automata.Dead}, len(m.Members))
	for state := range m.DFA.StateCount() {
		for class, target := range m.resumeStates {
			if target == automata.Dead {
				m.resumeStates[class] = m.DFA.Next(state, counter.Class(class))
			}
		}
	}
	return nil
}

// canCount reports whether counting the siblings of one name counts the matches of body.
func (t *elementType) canCount(body *automata.Expr) bool {
	if body.Op != automata.OpSymbol {
		return false
	}
	named := &t.children[body.Symbol]
	return !named.isWildcard() && !slices.ContainsFunc(t.wildcards, func(w *child) bool { return w.wildcard.Admits(named.name.Space) })
}
