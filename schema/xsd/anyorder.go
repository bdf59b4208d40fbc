package xsd

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

// A contentModel is the content of a type, with the any-order groups replaced that xs:all cannot express.
type contentModel struct {
	expr      *automata.Expr
	counts    []countConstraint // restrict expr further
	uncounted []string          // the children whose occurrence bounds are not fully checked
}

func (w *writer) planContent(t *schema.Type) (model contentModel) {
	if len(t.Children) == 0 {
		return contentModel{expr: automata.Epsilon()}
	}
	if isAllGroup(t) {
		return contentModel{expr: t.Content}
	}
	exactlyOnce := findExactlyOnceSymbols(t.Content)
	model.expr = t.Content.Rewrite(func(part *automata.Expr) *automata.Expr {
		if part.Op == automata.OpAnyOrder {
			return w.planAnyOrder(&model, t, part, exactlyOnce)
		}
		return part
	})
	return model
}

// isAllGroup reports whether xs:all can express the content of t: a single any-order group whose
// members occur at most once and can all be declared in one file.
func isAllGroup(t *schema.Type) bool {
	group, _, _ := t.Content.Repetition()
	namespace := findChildNamespace(t)
	return group.Op == automata.OpAnyOrder &&
		!slices.ContainsFunc(group.Subs, func(member *automata.Expr) bool { return member.Op == automata.OpRepeat && member.Max != 1 }) &&
		!slices.ContainsFunc(t.Children, func(child schema.Element) bool { return child.Name.Space != "" && child.Name.Space != namespace })
}

// findChildNamespace returns the namespace of the first child of t that has one, or "".
func findChildNamespace(t *schema.Type) string {
	for _, child := range t.Children {
		if child.Name.Space != "" {
			return child.Name.Space
		}
	}
	return ""
}

// findExactlyOnceSymbols returns symbols that occur exactly once in every word of content.
// The test is syntactic, so the result may be incomplete.
func findExactlyOnceSymbols(content *automata.Expr) map[automata.Symbol]bool {
	exactlyOnce, symbolCounts := map[automata.Symbol]bool{}, writeutil.CountSymbols(content)
	for _, part := range splitSequence(content) {
		candidates := []*automata.Expr{part}
		if part.Op == automata.OpAnyOrder {
			candidates = part.Subs
		}
		for _, candidate := range candidates {
			if candidate.Op == automata.OpSymbol && symbolCounts[candidate.Symbol] == 1 {
				exactlyOnce[candidate.Symbol] = true
			}
		}
	}
	return exactlyOnce
}

// planAnyOrder returns the replacement for group, and records in model how its members are counted.
// A group of two is expanded to both orders. A larger one becomes a repeated choice. Its occurrence
// bounds are checked by count constraints where possible, and otherwise by expansion while that is small.
func (w *writer) planAnyOrder(model *contentModel, t *schema.Type, group *automata.Expr, exactlyOnce map[automata.Symbol]bool) *automata.Expr {
	if len(group.Subs) == 2 {
		if expanded, ok := writeutil.ExpandAnyOrder(group.Subs); ok {
			return expanded
		}
	}
	expr := group.WidenAnyOrder()
	// The members, with only the bounds that expr checks.
	checked := writeutil.MapSlice(group.Subs, func(member *automata.Expr) *automata.Expr {
		atom, _, _ := member.Repetition()
		return automata.Repeat(atom, 0, automata.Unbounded)
	})
	for i, member := range group.Subs {
		if member.Equal(checked[i]) {
			continue
		}
		atom, minOccurs, maxOccurs := member.Repetition()
		child, count := t.Children[atom.Symbol], countConstraint{isRequired: exactlyOnce[atom.Symbol]}
		if maxOccurs == 1 {
			count.field = w.findCountField(child)
		}
		if count.field == nil || count.isRequired != (minOccurs == 1) {
			stricter := slices.Clone(checked)
			stricter[i] = member
			if expanded, ok := writeutil.ExpandAnyOrder(stricter); ok {
				expr, checked = expanded, stricter
				continue
			}
			model.uncounted = append(model.uncounted, child.Name.Local)
		}
		if count.field != nil {
			model.counts = append(model.counts, count)
		}
	}
	return expr
}
