package automata

import (
	"iter"
	"slices"
)

// An Op is the operator of an [Expr].
type Op uint8

const (
	OpSequence Op = iota // the concatenation of Subs; the empty word if there are none
	OpChoice             // the union of Subs; the empty language if there are none
	OpSymbol             // Symbol
	OpRepeat             // Subs[0], from Min to Max times
	OpAnyOrder           // all of Subs, interleaved; see [AnyOrder]
)

// Unbounded is the Max of a repetition that has no upper limit.
const Unbounded = -1

// An Expr is a regular expression. It is immutable, so subexpressions may be shared. The
// constructors simplify their results.
type Expr struct {
	Op       Op
	Symbol   Symbol
	Min, Max int
	Subs     []*Expr
}

// Epsilon returns the expression of the empty word.
func Epsilon() *Expr { return &Expr{Op: OpSequence} }

// Atom returns the expression of one symbol.
func Atom(symbol Symbol) *Expr { return &Expr{Op: OpSymbol, Symbol: symbol} }

// Sequence returns the concatenation of its parts. Adjacent repetitions of one expression are merged:
// a, a* becomes a+.
func Sequence(parts ...*Expr) *Expr {
	var subs []*Expr
	for _, part := range flatten(OpSequence, parts) {
		if last := len(subs) - 1; last >= 0 {
			body, minCount, maxCount := subs[last].Repetition()
			if next, nextMin, nextMax := part.Repetition(); body.Equal(next) {
				if maxCount += nextMax; nextMax == Unbounded || subs[last].Max == Unbounded {
					maxCount = Unbounded
				}
				subs[last] = Repeat(body, minCount+nextMin, maxCount)
				continue
			}
		}
		subs = append(subs, part)
	}
	return newGroup(OpSequence, subs)
}

// Choice returns the union of its parts, with the empty word factored out: a? | b becomes (a | b)?.
func Choice(parts ...*Expr) *Expr {
	var subs []*Expr
	minCount := 1
	for _, part := range flatten(OpChoice, parts) {
		if part.IsEpsilon() {
			minCount = 0
			continue
		}
		if part.Op == OpRepeat && part.Min == 0 {
			minCount, part = 0, Repeat(part.Subs[0], 1, part.Max)
		}
		for _, sub := range flatten(OpChoice, []*Expr{part}) {
			if !slices.ContainsFunc(subs, sub.Equal) {
				subs = append(subs, sub)
			}
		}
	}
	if minCount == 0 && len(subs) == 0 {
		return Epsilon()
	}
	return Repeat(newGroup(OpChoice, subs), minCount, 1)
}

// Repeat returns body repeated from minCount to maxCount times. maxCount may be [Unbounded].
func Repeat(body *Expr, minCount, maxCount int) *Expr {
	if body.IsNullable() {
		minCount = 0
	}
	switch {
	case maxCount == 0 || body.IsEpsilon():
		return Epsilon()
	case maxCount == 1 && (minCount == 1 || body.IsNullable()):
		return body
	case maxCount == 1 && body.Op == OpRepeat && body.Min == 1:
		return Repeat(body.Subs[0], 0, body.Max)
	case maxCount == Unbounded && minCount <= 1:
		body = body.simplifyUnderStar()
	}
	return &Expr{Op: OpRepeat, Min: minCount, Max: maxCount, Subs: []*Expr{body}}
}

// simplifyUnderStar removes the repetitions that an enclosing star makes redundant: (a+ | b)* is (a | b)*.
func (e *Expr) simplifyUnderStar() *Expr {
	switch {
	case e.Op == OpRepeat && e.Min <= 1:
		return e.Subs[0].simplifyUnderStar()
	case e.Op == OpChoice || e.Op == OpSequence && e.IsNullable():
		return Choice(mapSubs(e, (*Expr).simplifyUnderStar)...)
	}
	return e
}

// AnyOrder returns the interleaving of its members, each of which is a symbol or a repeated
// symbol. The result must not be repeated, and its symbols must occur nowhere else in the whole
// expression. It can then be checked by counting, where an automaton would need a state for each
// subset of the members.
func AnyOrder(members ...*Expr) *Expr {
	e := newGroup(OpAnyOrder, members)
	isStarred := func(member *Expr) bool { return member.Min == 0 && member.Max == Unbounded }
	if !slices.ContainsFunc(members, func(member *Expr) bool { return !isStarred(member) }) {
		return e.WidenAnyOrder()
	}
	return e
}

func newGroup(op Op, subs []*Expr) *Expr {
	if len(subs) == 1 {
		return subs[0]
	}
	return &Expr{Op: op, Subs: subs}
}

func flatten(op Op, parts []*Expr) []*Expr {
	flat := make([]*Expr, 0, len(parts))
	for _, part := range parts {
		if part.Op == op {
			flat = append(flat, part.Subs...)
		} else {
			flat = append(flat, part)
		}
	}
	return flat
}

// IsEpsilon reports whether e is the expression of the empty word.
func (e *Expr) IsEpsilon() bool { return e.Op == OpSequence && len(e.Subs) == 0 }

// Repetition returns the operand and bounds of a repetition, and (e, 1, 1) for any other expression.
func (e *Expr) Repetition() (body *Expr, minCount, maxCount int) {
	if e.Op == OpRepeat {
		return e.Subs[0], e.Min, e.Max
	}
	return e, 1, 1
}

// IsNullable reports whether e matches the empty word.
func (e *Expr) IsNullable() bool {
	switch e.Op {
	case OpSymbol:
		return false
	case OpChoice:
		return slices.ContainsFunc(e.Subs, (*Expr).IsNullable)
	case OpRepeat:
		return e.Min == 0 || e.Subs[0].IsNullable()
	}
	return !slices.ContainsFunc(e.Subs, func(sub *Expr) bool { return !sub.IsNullable() })
}

// Equal reports whether e and other are structurally identical.
func (e *Expr) Equal(other *Expr) bool {
	return e.Op == other.Op && e.Symbol == other.Symbol && e.Min == other.Min && e.Max == other.Max &&
		slices.EqualFunc(e.Subs, other.Subs, (*Expr).Equal)
}

// All yields e and all its subexpressions in preorder.
func (e *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Subs, func(sub *Expr) bool { return !sub.walk(yield) })
}
