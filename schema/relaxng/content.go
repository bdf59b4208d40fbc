package relaxng

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

func (t *translator) translateContent(id schema.TypeID) *pattern {
	typ := &t.schema.Types[id]
	switch typ.Kind {
	case schema.Empty:
		return &pattern{kind: empty}
	case schema.Simple:
		return t.translateSimpleType(typ.Value)
	}
	children := t.translateExpr(typ, typ.Content)
	switch body, _, _ := typ.Content.Repetition(); {
	case typ.Kind == schema.Elements:
		return children
	case children.kind == empty:
		return &pattern{kind: text}
	case children.kind == zeroOrMore && isChoiceOfSymbols(body):
		return wrap(zeroOrMore, join(choice, &pattern{kind: text}, children.parts[0]))
	}
	return wrap(mixed, children)
}

func isChoiceOfSymbols(e *automata.Expr) bool {
	return e.Op == automata.OpSymbol ||
		e.Op == automata.OpChoice && !slices.ContainsFunc(e.Subs, func(sub *automata.Expr) bool { return sub.Op != automata.OpSymbol })
}

var groupKinds = map[automata.Op]kind{automata.OpSequence: group, automata.OpChoice: choice, automata.OpAnyOrder: interleave}

// translateExpr returns the pattern of e, a subexpression of typ.Content.
func (t *translator) translateExpr(typ *schema.Type, e *automata.Expr) *pattern {
	switch {
	case e.Op == automata.OpSymbol:
		return t.translateElement(typ.Children[e.Symbol], typ.Children)
	case e.Op == automata.OpRepeat:
		return t.translateRepetition(typ, e)
	case e.Op == automata.OpAnyOrder && hasNonPortableMember(typ, e):
		t.addComment("Wider: the children of " + typ.Name + " that may occur in any order are not counted.")
		return t.translateExpr(typ, e.WidenAnyOrder())
	}
	return join(groupKinds[e.Op], writeutil.MapSlice(e.Subs, func(sub *automata.Expr) *pattern { return t.translateExpr(typ, sub) })...)
}

func (t *translator) translateRepetition(typ *schema.Type, e *automata.Expr) *pattern {
	body, minOccurs, maxOccurs := e.Repetition()
	r := &repeater{translator: t, baseName: typ.Name + ".group", multiplier: 1, unit: t.translateExpr(typ, body)}
	if body.Op != automata.OpSymbol {
		if minOccurs > 1 || maxOccurs > 1 { // nested copies would grow exponentially
			r.unit = t.definePattern(r.baseName, r.unit)
		}
	} else if child := typ.Children[body.Symbol]; !child.IsWildcard() {
		r.baseName = child.Name.Local
	}
	switch {
	case maxOccurs != automata.Unbounded:
		return join(group, r.repeatExactly(minOccurs), r.repeatUpTo(maxOccurs-minOccurs))
	case minOccurs == 0:
		return wrap(zeroOrMore, r.unit)
	}
	return join(group, r.repeatExactly(minOccurs-1), wrap(oneOrMore, r.unit))
}

// maxInlineCopies is the largest count that is written as consecutive copies of a pattern.
const maxInlineCopies = 6

// A repeater builds counted repetitions of unit. RELAX NG has no counters, so a large count is
// decomposed in binary, with definitions such as a.x2 = a, a and a.x4 = a.x2, a.x2.
type repeater struct {
	*translator
	unit       *pattern
	baseName   string
	multiplier int       // the number of copies of the original pattern in unit
	doubled    *repeater // built on first use
}

// doubleCount returns the repeater whose unit is two copies of r.unit.
func (r *repeater) doubleCount() *repeater {
	if r.doubled == nil {
		pair := r.definePattern(fmt.Sprintf("%s.x%d", r.baseName, 2*r.multiplier), join(group, r.unit, r.unit))
		r.doubled = &repeater{translator: r.translator, unit: pair, baseName: r.baseName, multiplier: 2 * r.multiplier}
	}
	return r.doubled
}

func (r *repeater) repeatExactly(count int) *pattern {
	if count <= maxInlineCopies {
		return repeatPattern(r.unit, count)
	}
	return join(group, r.repeatExactly(count%2), r.doubleCount().repeatExactly(count/2))
}

func (r *repeater) repeatUpTo(count int) *pattern {
	switch {
	case count <= maxInlineCopies:
		return repeatPattern(wrap(optional, r.unit), count)
	case count%2 == 0:
		return wrap(optional, join(group, r.unit, r.repeatUpTo(count-1)))
	}
	return join(group, r.repeatUpTo(1), r.doubleCount().repeatUpTo(count/2))
}

func repeatPattern(p *pattern, count int) *pattern {
	return join(group, slices.Repeat([]*pattern{p}, count)...)
}
