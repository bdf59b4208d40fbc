// Package counter compiles a content model to a counter automaton: a small DFA, plus bounds on
// how often some symbols occur.
//
// A plain DFA needs 2ⁿ states for an any-order group of n members, and 5000 for a{2,5000}. Here
// both become loops, and their bounds become counters:
//
//	a, (b & c? & d{2,3}), e{2,5000}   →   a, (b | c | d)+, e+   with b{1}, c{0,1}, d{2,3}, e{2,5000}
//
// The DFA reads classes of symbols that occur in the same choices, so (a | b | … | z)* has two
// states however wide it is. Package validate runs the automaton over a document, and package
// sequences searches the product of two.
package counter

import (
	"errors"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// A Class is an equivalence class of symbols, and an input symbol of [Automaton.DFA].
type Class = automata.Symbol

// Unused is the class of the symbols that do not occur in the expression. It has no transitions.
const Unused Class = 0

// An Automaton accepts a word if DFA accepts its classes and all of Counters are within bounds.
type Automaton struct {
	DFA      *automata.DFA       // nil until Determinize succeeds
	Expr     *automata.Expr      // over classes, with a loop in place of each counted group
	ClassOf  []Class             // by symbol
	Members  [][]automata.Symbol // by class; both are in order of first occurrence in the expression
	Counters []Counter           // in order of occurrence, so those of one group are adjacent
}

// A Counter bounds the total number of occurrences of Symbols. All symbols of a counted group have
// one class, and Min applies only to words that contain that class.
type Counter struct {
	Symbols  []automata.Symbol
	Min, Max int // Max may be automata.Unbounded
}

// Options adapts an automaton to its user.
type Options struct {
	// MaxUnrolledCount is the largest bound of a repetition that stays in the DFA even where a
	// counter could replace it.
	MaxUnrolledCount int
	// CanCount, if not nil, restricts what may get a counter. body is a symbol or a choice of symbols.
	CanCount func(body *automata.Expr) bool
	// IsolateRepeatedSymbols gives its own class to each symbol that occurs more than once.
	IsolateRepeatedSymbols bool
}

// New computes the classes and counters of e, whose symbols must be less than symbolCount. It
// fails if a member of an any-order group cannot have a counter.
func New(e *automata.Expr, symbolCount int, options Options) (*Automaton, error) {
	b := builder{Options: options, occurrences: CountOccurrences(e, symbolCount)}
	looped := b.extractCounters(e, false)
	if b.hasUncountableGroup {
		return nil, errors.New("an any-order group may hold only children that occur nowhere else")
	}
	blockOf, blockCount := b.partitionSymbols(looped)
	b.ClassOf, b.Members = make([]Class, symbolCount), make([][]automata.Symbol, 1, blockCount+1)
	b.Expr = b.mapToClasses(looped, blockOf, make([]Class, blockCount))
	return &b.Automaton, nil
}

// Determinize builds a.DFA from a.Expr, and reports whether it has fewer than maxStateCount states.
// It does not minimize, which would cost more than the construction and make no run faster.
func (a *Automaton) Determinize(maxStateCount int) bool {
	if EstimateNFACost(a.Expr, maxStateCount) < maxStateCount {
		a.DFA = a.Expr.NFA(Class(len(a.Members))).Determinize(automata.State(maxStateCount))
	}
	return a.DFA != nil
}

// CountOccurrences returns how often each of symbolCount symbols is written in e.
func CountOccurrences(e *automata.Expr, symbolCount int) []int {
	occurrences := make([]int, symbolCount)
	for part := range e.All() {
		if part.Op == automata.OpSymbol {
			occurrences[part.Symbol]++
		}
	}
	return occurrences
}

type builder struct {
	Automaton
	Options
	occurrences         []int // by symbol
	hasUncountableGroup bool
}

// extractCounters replaces each counted group of e by a repeated choice, and appends its counters.
// A large repetition is a group of one member, unless it is inLoop: counters are never reset.
func (b *builder) extractCounters(e *automata.Expr, inLoop bool) *automata.Expr {
	members := e.Subs
	switch {
	case e.Op == automata.OpSymbol:
		return e
	case e.Op == automata.OpRepeat && max(e.Min, e.Max) > b.MaxUnrolledCount && !inLoop && b.listCountableSymbols(e.Subs[0]) != nil:
		members = []*automata.Expr{e}
	case e.Op != automata.OpAnyOrder:
		copied := &automata.Expr{Op: e.Op, Min: e.Min, Max: e.Max, Subs: make([]*automata.Expr, len(e.Subs))}
		for i, sub := range e.Subs {
			copied.Subs[i] = b.extractCounters(sub, inLoop || e.Op == automata.OpRepeat && e.Max != 1)
		}
		return copied
	}
	choice := &automata.Expr{Op: automata.OpChoice}
	for _, member := range members {
		body, minCount, maxCount := member.Repetition()
		symbols := b.listCountableSymbols(body)
		b.hasUncountableGroup = b.hasUncountableGroup || symbols == nil
		b.Counters = append(b.Counters, Counter{symbols, minCount, maxCount})
		for _, symbol := range symbols {
			choice.Subs = append(choice.Subs, automata.Atom(symbol))
		}
	}
	loop := &automata.Expr{Op: automata.OpRepeat, Min: 1, Max: automata.Unbounded, Subs: []*automata.Expr{choice}}
	if e.IsNullable() {
		loop.Min = 0
	}
	return loop
}

// listCountableSymbols returns the symbols of body if it is a symbol or a choice of symbols that
// occur nowhere else, and otherwise nil.
func (b *builder) listCountableSymbols(body *automata.Expr) (symbols []automata.Symbol) {
	if b.CanCount != nil && !b.CanCount(body) {
		return nil
	}
	for part := range body.All() {
		switch {
		case part.Op == automata.OpSymbol && b.occurrences[part.Symbol] == 1:
			symbols = append(symbols, part.Symbol)
		case part.Op != automata.OpChoice:
			return nil
		}
	}
	return symbols
}

// partitionSymbols returns a block number for each symbol, by partition refinement. Two symbols of
// e share a block if they are alternatives of exactly the same choices and occur nowhere else.
func (b *builder) partitionSymbols(e *automata.Expr) (blockOf []int, blockCount int) {
	blockOf = make([]int, len(b.occurrences))
	splitInto := make([]int, 1, len(blockOf)+1) // by block: the block that was last split from it
	for part := range e.All() {
		firstNewBlock := len(splitInto)
		for _, sub := range part.Subs {
			if sub.Op != automata.OpSymbol || blockOf[sub.Symbol] >= firstNewBlock {
				continue
			}
			switch block := blockOf[sub.Symbol]; {
			case part.Op != automata.OpChoice || b.IsolateRepeatedSymbols && b.occurrences[sub.Symbol] > 1:
				blockOf[sub.Symbol], splitInto = len(splitInto), append(splitInto, 0)
			case splitInto[block] < firstNewBlock:
				blockOf[sub.Symbol], splitInto[block] = len(splitInto), len(splitInto)
				splitInto = append(splitInto, 0)
			default:
				blockOf[sub.Symbol] = splitInto[block]
			}
		}
	}
	return blockOf, len(splitInto)
}

// mapToClasses numbers the blocks as classes and rewrites e over them. The first member of a class
// represents it, and the result is nil for any other member.
func (b *builder) mapToClasses(e *automata.Expr, blockOf []int, classOfBlock []Class) *automata.Expr {
	if e.Op != automata.OpSymbol {
		for i, sub := range e.Subs { // e is a copy that extractCounters made
			e.Subs[i] = b.mapToClasses(sub, blockOf, classOfBlock)
		}
		e.Subs = slices.DeleteFunc(e.Subs, func(sub *automata.Expr) bool { return sub == nil })
		return e
	}
	class := classOfBlock[blockOf[e.Symbol]]
	if class == Unused {
		class = Class(len(b.Members))
		classOfBlock[blockOf[e.Symbol]], b.Members = class, append(b.Members, nil)
	}
	if b.ClassOf[e.Symbol] == Unused {
		b.ClassOf[e.Symbol], b.Members[class] = class, append(b.Members[class], e.Symbol)
	}
	if b.Members[class][0] != e.Symbol {
		return nil
	}
	return automata.Atom(class)
}

// EstimateNFACost estimates the cost of [automata.Expr.NFA], which unrolls every count. It saturates at limit.
func EstimateNFACost(e *automata.Expr, limit int) int {
	cost := 0
	for _, sub := range e.Subs {
		cost += EstimateNFACost(sub, limit)
	}
	copies := min(max(e.Min, e.Max, 1), limit)
	if copies > 1 && e.Subs[0].IsNullable() {
		copies *= copies // each copy has edges to all the later ones
	}
	return min(max(cost, 1)*copies, limit)
}
