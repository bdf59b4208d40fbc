package automata

// Rewrite rebuilds e bottom-up, and applies transform to each rebuilt subexpression.
func (e *Expr) Rewrite(transform func(*Expr) *Expr) *Expr {
	return transform(e.rebuild(func(sub *Expr) *Expr { return sub.Rewrite(transform) }))
}

// rebuild returns e with transform applied to each operand, simplified by its constructor.
func (e *Expr) rebuild(transform func(*Expr) *Expr) *Expr {
	switch subs := mapSubs(e, transform); e.Op {
	case OpSequence:
		return Sequence(subs...)
	case OpChoice:
		return Choice(subs...)
	case OpRepeat:
		return Repeat(subs[0], e.Min, e.Max)
	case OpAnyOrder:
		return newGroup(OpAnyOrder, subs)
	}
	return e
}

func mapSubs(e *Expr, transform func(*Expr) *Expr) []*Expr {
	subs := make([]*Expr, len(e.Subs))
	for i, sub := range e.Subs {
		subs[i] = transform(sub)
	}
	return subs
}

// Substitute replaces each symbol s by replace(s).
func (e *Expr) Substitute(replace func(Symbol) *Expr) *Expr {
	if e.Op == OpSymbol {
		return replace(e.Symbol)
	}
	return e.rebuild(func(sub *Expr) *Expr { return sub.Substitute(replace) })
}

// NarrowAnyOrder narrows each any-order group to the order in which it lists its members:
// a & b? becomes a, b?.
func (e *Expr) NarrowAnyOrder() *Expr {
	return e.Rewrite(func(part *Expr) *Expr {
		if part.Op == OpAnyOrder {
			return Sequence(part.Subs...)
		}
		return part
	})
}

// WidenAnyOrder widens each any-order group to a repeated choice: a & b? becomes (a | b)+.
func (e *Expr) WidenAnyOrder() *Expr {
	return e.Rewrite(func(part *Expr) *Expr {
		if part.Op != OpAnyOrder {
			return part
		}
		members := Choice(mapSubs(part, func(member *Expr) *Expr {
			body, _, _ := member.Repetition()
			return body
		})...)
		if part.IsNullable() {
			return Repeat(members, 0, Unbounded)
		}
		return Repeat(members, 1, Unbounded)
	})
}

// UnrollCounts expands the repetitions that ?, * and + cannot express: a{1,3} becomes a, (a, a?)?.
// The constructors would undo the expansion, so this must be the last rewrite.
func (e *Expr) UnrollCounts() *Expr {
	subs := mapSubs(e, (*Expr).UnrollCounts)
	if e.Op != OpRepeat || e.Min <= 1 && e.Max <= 1 {
		if e.Op == OpSequence {
			subs = flatten(OpSequence, subs)
		}
		return &Expr{Op: e.Op, Symbol: e.Symbol, Min: e.Min, Max: e.Max, Subs: subs}
	}
	body, copies, tail := subs[0], e.Min, Epsilon()
	if e.Max == Unbounded {
		copies, tail = e.Min-1, &Expr{Op: OpRepeat, Min: 1, Max: Unbounded, Subs: subs}
	}
	for range e.Max - e.Min {
		optionalCopy := newGroup(OpSequence, flatten(OpSequence, []*Expr{body, tail}))
		tail = &Expr{Op: OpRepeat, Max: 1, Subs: []*Expr{optionalCopy}}
	}
	parts := make([]*Expr, copies, copies+1)
	for i := range parts {
		parts[i] = body
	}
	return newGroup(OpSequence, flatten(OpSequence, append(parts, tail)))
}

// WithFewCopies caps each repetition at two required and two optional copies. Any ambiguity between
// two copies, or between one and what follows, also occurs among those.
func (e *Expr) WithFewCopies() *Expr {
	capped := *e
	capped.Subs = mapSubs(e, (*Expr).WithFewCopies)
	capped.Min = min(e.Min, 2)
	if e.Max != Unbounded {
		capped.Max = capped.Min + min(e.Max-e.Min, 2)
	}
	return &capped
}
