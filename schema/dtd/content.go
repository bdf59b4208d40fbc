package dtd

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

// maxWildcardNames limits the names for which a wildcard is written as a choice. The time that
// libxml2 takes to compile a choice is more than quadratic in its length.
const maxWildcardNames = 200

// formatContent returns the content specification of d.
func (w *writer) formatContent(d *declaration) string {
	var hasChildren, hasWildcard, wildcardHasSiblings bool
	kinds := map[schema.Kind]bool{}
	for _, u := range d.uses {
		kinds[u.Kind], hasChildren = true, hasChildren || len(u.Children) > 0
		if slices.ContainsFunc(u.Children, schema.Element.IsWildcard) {
			hasWildcard, wildcardHasSiblings = true, wildcardHasSiblings || len(u.Children) > 1
		}
	}
	if hasWildcard && w.schema.NamespaceUnaware {
		return "ANY"
	}
	if hasWildcard && len(w.schema.PrefixUsages) == 0 {
		w.wideningReasons["a wildcard accepts only the declared elements, with their declared content"] = true
	}
	hasText := kinds[schema.Simple] || kinds[schema.Mixed]
	if d.hasStandaloneSpace && !hasText && hasChildren {
		w.wideningReasons["a standalone document may have white space only in mixed content"] = true
		hasText = true
	}
	if hasWildcard && (hasText || wildcardHasSiblings || len(w.declarations) > maxWildcardNames) {
		w.wideningReasons["any children and text are allowed"] = true
		return "ANY"
	}
	w.usesAnyElement = w.usesAnyElement || hasWildcard

	union, names := w.uniteContent(d, hasWildcard)
	switch hasElements := writeutil.CountPositions(union) > 0; {
	case hasElements && hasText:
		if !isStarredChoice(union) {
			w.wideningReasons["the order and number of children in mixed content are not checked"] = true
		}
		return "(#PCDATA | " + strings.Join(names, " | ") + ")*"
	case hasElements:
		return formatContentModel(w.buildContentModel(union, automata.Symbol(len(names))), names)
	case hasText:
		return "(#PCDATA)"
	case kinds[schema.Elements] || d.hasOnlyComments:
		w.wideningReasons["EMPTY would reject its white space or comments"] = true
		return "(#PCDATA)"
	}
	return "EMPTY"
}

// uniteContent returns the union of the content models of d, and the qualified name of each symbol.
// If hasWildcard is true, every child becomes a reference to anyElementEntity.
func (w *writer) uniteContent(d *declaration, hasWildcard bool) (union *automata.Expr, names []string) {
	symbols := map[string]automata.Symbol{}
	internName := func(name string) *automata.Expr {
		if _, ok := symbols[name]; !ok {
			symbols[name], names = automata.Symbol(len(names)), append(names, name)
		}
		return automata.Atom(symbols[name])
	}
	var models []*automata.Expr
	for _, u := range d.uses {
		model := w.removeAnyOrder(u.Content).Substitute(func(child automata.Symbol) *automata.Expr {
			if hasWildcard {
				return internName("(%" + anyElementEntity + ";)")
			}
			return automata.Choice(writeutil.MapSlice(w.listQualifiedNames(nameKey{name: u.Children[child].Name}), internName)...)
		})
		models = append(models, w.widenLargeCounts(removeEmptyChoices(model)))
		if u.isNillable {
			models = append(models, automata.Epsilon())
			w.wideningReasons["xsi:nil and empty content are allowed independently"] = true
		}
	}
	return automata.Choice(models...), names
}

// isStarredChoice reports whether e has the form (a | b | ...)*.
func isStarredChoice(e *automata.Expr) bool {
	body, minOccurs, maxOccurs := e.Repetition()
	return minOccurs == 0 && maxOccurs == automata.Unbounded &&
		(body.Op == automata.OpSymbol || body.Op == automata.OpChoice && writeutil.CountPositions(body) == len(body.Subs))
}

// formatContentModel formats e, which has no counts, with the outer parentheses that a DTD requires.
func formatContentModel(e *automata.Expr, names []string) string {
	text := e.Format(func(symbol automata.Symbol) string { return names[symbol] })
	if e.Op == automata.OpRepeat && e.Subs[0].Op != automata.OpSymbol {
		return text
	}
	return "(" + text + ")"
}
