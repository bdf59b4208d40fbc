package xsd

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

// This file rewrites the repetitions that libxml2 or Xerces handles incorrectly.

const (
	// maxUnrolledCopies limits the unrolling of a counted repetition. Each optional copy adds a level
	// of nesting, and libxml2 reads only 256 levels.
	maxUnrolledCopies = 32

	// maxXercesParticles limits the particles that Xerces may have to build for one counted repetition.
	maxXercesParticles = 5000
)

// removeNestedLoops removes the repetitions that an enclosing one makes redundant: (a*, b+)*
// becomes (a*, b)*. libxml2 may report the two transitions from b to b as nondeterminism.
func removeNestedLoops(e *automata.Expr) *automata.Expr {
	return e.Rewrite(func(part *automata.Expr) *automata.Expr {
		if body, minOccurs, maxOccurs := part.Repetition(); maxOccurs == automata.Unbounded {
			return automata.Repeat(normalizeLoopBody(body), minOccurs, maxOccurs)
		}
		return part
	})
}

// normalizeLoopBody is the rewrite that gives the star normal form of Brüggemann-Klein.
func normalizeLoopBody(e *automata.Expr) *automata.Expr {
	switch {
	case e.Op == automata.OpRepeat && e.Min <= 1:
		return automata.Repeat(normalizeLoopBody(e.Subs[0]), e.Min, 1)
	case e.Op == automata.OpChoice:
		return automata.Choice(writeutil.MapSlice(e.Subs, normalizeLoopBody)...)
	case e.Op == automata.OpSequence:
		isRequired := func(sub *automata.Expr) bool { return !sub.IsNullable() }
		if index := slices.IndexFunc(e.Subs, isRequired); index >= 0 && !slices.ContainsFunc(e.Subs[index+1:], isRequired) {
			subs := slices.Clone(e.Subs)
			subs[index] = normalizeLoopBody(subs[index])
			return automata.Sequence(subs...)
		}
	}
	return e
}

// unrollUnsafeCounts unrolls the counted repetitions that libxml2 may validate incorrectly. Its
// counters are reliable only on a single element that is in no loop and appears once in content.
func unrollUnsafeCounts(content *automata.Expr) *automata.Expr {
	symbolCounts := writeutil.CountSymbols(content)
	isTooLarge := func(e *automata.Expr) bool { return max(e.Min, e.Max) > maxUnrolledCopies }
	var visit func(e *automata.Expr, isInLoop bool) *automata.Expr
	visit = func(e *automata.Expr, isInLoop bool) *automata.Expr {
		body, minOccurs, maxOccurs := e.Repetition()
		isSafe := max(minOccurs, maxOccurs) <= 1 || !isInLoop && body.Op == automata.OpSymbol && symbolCounts[body.Symbol] == 1
		if !isSafe && !containsExpr(e, isTooLarge) {
			return e.UnrollCounts()
		}
		rebuilt := *e // the constructors would merge the unrolled copies again
		rebuilt.Subs = nil
		for _, sub := range e.Subs {
			if sub = visit(sub, isInLoop || maxOccurs != 1); e.Op == automata.OpSequence {
				rebuilt.Subs = append(rebuilt.Subs, splitSequence(sub)...)
			} else {
				rebuilt.Subs = append(rebuilt.Subs, sub)
			}
		}
		return &rebuilt
	}
	return visit(content, false)
}

// widenCountsForXerces widens the counts above maxXercesParticles, or returns e itself if it is
// unchanged. Xerces unrolls every count of a content model that has an optional or repeated group.
func widenCountsForXerces(children []schema.Element, e *automata.Expr) *automata.Expr {
	if !containsExpr(e, func(part *automata.Expr) bool {
		return part.Op == automata.OpRepeat && part.Subs[0].Op != automata.OpSymbol
	}) {
		return e
	}
	widened, changed := writeutil.WidenLargeCounts(e, maxXercesParticles)
	if !changed || !widened.IsDeterministic() || findCompetingParticles(children, widened) != nil {
		return e
	}
	return widened
}

// containsExpr reports whether e or one of its subexpressions satisfies predicate.
func containsExpr(e *automata.Expr, predicate func(*automata.Expr) bool) bool {
	return predicate(e) || slices.ContainsFunc(e.Subs, func(sub *automata.Expr) bool { return containsExpr(sub, predicate) })
}
