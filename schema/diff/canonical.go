package diff

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/sequences"
	"github.com/xmlearn/xmlearn/schema/diff/internal/values"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// maxLineLength is the length above which a content model is written with one line per operand.
const maxLineLength = 80

// A canonicalWriter formats a grammar independently of the names, order and sharing of its definitions.
type canonicalWriter struct {
	*grammar
	*nameTable
	reachable []typeUse // in breadth-first order, with siblings sorted by name
	paths     map[typeUse]string
}

// A typeUse is a type together with an element that has it. Each gets a block, even if the type is shared.
type typeUse struct {
	step string
	id   schema.TypeID
}

// formatCanonical returns the roots, and then a block for each distinct typeUse. The title of a
// block is the name of the element, or a shortest path to it if the name has several types.
func formatCanonical(g *grammar, names *nameTable) string {
	w := canonicalWriter{grammar: g, nameTable: names, paths: map[typeUse]string{}}
	w.enqueueChildren("", g.Roots)
	for i := 0; i < len(w.reachable); i++ {
		w.enqueueChildren(w.paths[w.reachable[i]]+"/", g.Types[w.reachable[i].id].Children)
	}
	representatives, typeCounts := w.findRepresentatives(), map[string]int{}
	distinct := slices.DeleteFunc(w.reachable, func(u typeUse) bool { return representatives[u] != u })
	for _, u := range distinct {
		typeCounts[u.step]++
	}
	getTitle := func(u typeUse) string {
		if typeCounts[u.step] > 1 {
			return w.paths[representatives[u]]
		}
		return u.step
	}
	var blocks []string
	for _, u := range distinct {
		blocks = append(blocks, "\n"+getTitle(u)+"\n"+w.formatType(u.id, getTitle))
	}
	slices.Sort(blocks)
	return w.formatDeclarations("root", g.Roots, getTitle) + strings.Join(blocks, "")
}

// isUseless reports whether no valid element can match e.
func (w *canonicalWriter) isUseless(e schema.Element) bool {
	return !w.canOccur(&e) && !lookup.UsesGlobalDeclaration(e)
}

func (w *canonicalWriter) sortUsefulElements(elements []schema.Element) []schema.Element {
	elements = slices.DeleteFunc(slices.Clone(elements), w.isUseless)
	slices.SortStableFunc(elements, func(a, b schema.Element) int { return a.Name.Compare(b.Name) })
	return elements
}

func (w *canonicalWriter) listTypeUses(e *schema.Element) (uses []typeUse) {
	for _, v := range append([]schema.Variant{{Type: e.Type}}, w.listExplicitVariants(e)...) {
		if v.Type != schema.NoType {
			uses = append(uses, typeUse{w.formatStep(e.Name, v.Name), v.Type})
		}
	}
	return uses
}

func (w *canonicalWriter) enqueueChildren(pathPrefix string, children []schema.Element) {
	for _, child := range w.sortUsefulElements(children) {
		for _, u := range w.listTypeUses(&child) {
			if w.paths[u] == "" && !isSimpleType(&w.Types[u.id]) {
				w.reachable, w.paths[u] = append(w.reachable, u), pathPrefix+u.step
			}
		}
	}
}

// findRepresentatives maps each typeUse to the first one with the same name and, recursively, the
// same text. It refines a partition until it is stable, as in Moore's DFA minimization.
func (w *canonicalWriter) findRepresentatives() map[typeUse]typeUse {
	representatives := map[typeUse]typeUse{}
	for classCount := 0; ; {
		byText, refined := map[string]typeUse{}, map[typeUse]typeUse{}
		for _, u := range w.reachable {
			text := u.step + w.formatType(u.id, func(child typeUse) string { return w.paths[representatives[child]] })
			if _, known := byText[text]; !known {
				byText[text] = u
			}
			refined[u] = byText[text]
		}
		if representatives = refined; len(byText) == classCount || len(byText) == len(w.reachable) {
			return representatives
		}
		classCount = len(byText)
	}
}

func (w *canonicalWriter) formatType(id schema.TypeID, getTitle func(typeUse) string) string {
	t := &w.Types[id]
	var text strings.Builder
	for _, a := range t.Attributes {
		if quantifier := map[bool]string{false: "?"}[a.Required]; a.Name.Space != xmlio.XSINamespace {
			description := values.Describe(a.Value, math.MaxInt)
			if a.Default != nil && !a.Required {
				description += ", default " + formatDefault(a.Default)
			}
			fmt.Fprintf(&text, "  @%s%s: %s\n", formatAttributeName(a.Name), quantifier, description)
		}
	}
	if t.AnyAttributes {
		fmt.Fprintf(&text, "  @%s\n", formatWildcard(schema.Wildcard{}))
	} else if t.AttributeWildcard != nil {
		fmt.Fprintf(&text, "  @%s\n", formatWildcard(*t.AttributeWildcard))
	}
	if t.Kind != schema.Elements || len(t.Children) == 0 {
		fmt.Fprintf(&text, "  text: %s\n", values.Describe(getTextType(t, false), math.MaxInt))
	}
	if len(t.Children) > 0 {
		text.WriteString("  children:\n" + w.formatContent(t))
	}
	return text.String() + w.formatDeclarations("  child", t.Children, getTitle)
}

func (w *canonicalWriter) formatChild(e *schema.Element) string {
	if e.IsWildcard() {
		return formatWildcard(e.Wildcard)
	}
	return w.formatName(e.Name)
}

func formatWildcard(w schema.Wildcard) string {
	label := "*" + [...]string{schema.Lax: " (lax)", schema.Strict: " (strict)"}[w.ProcessContents]
	switch {
	case w.Only:
		return fmt.Sprintf("%s in %q", label, w.Namespaces)
	case len(w.Namespaces) > 0:
		return fmt.Sprintf("%s not in %q", label, w.Namespaces)
	}
	return label
}

// formatDeclarations returns a line, starting with keyword, for each property of each of elements.
// A root without properties gets one line.
func (w *canonicalWriter) formatDeclarations(keyword string, elements []schema.Element, getTitle func(typeUse) string) string {
	var text strings.Builder
	for _, e := range w.sortUsefulElements(elements) {
		var properties []string
		for _, u := range w.listTypeUses(&e) {
			if t := &w.Types[u.id]; isSimpleType(t) {
				xsiType := strings.TrimPrefix(u.step, w.formatName(e.Name))
				properties = append(properties, strings.TrimSpace(xsiType+" "+values.Describe(t.Value, math.MaxInt)))
			} else if title := getTitle(u); title != w.formatName(e.Name) {
				properties = append(properties, title)
			}
		}
		if e.Nillable {
			properties = append(properties, "may be nil")
		}
		if e.Default != "" {
			properties = append(properties, "default "+formatDefault(&e.Default))
		}
		if e.Type != schema.NoType {
			bounds, _ := w.splitConstraints(&e, &w.Types[e.Type])
			for _, b := range bounds {
				properties = append(properties, "has "+w.formatName(b.name)+" "+describeRange(b.Range))
			}
		}
		for _, r := range w.listKeyRules(&e, keyword == "root", w.nameTable) {
			properties = append(properties, r.description)
		}
		if len(properties) == 0 && keyword == "root" {
			fmt.Fprintf(&text, "%s %s\n", keyword, w.formatChild(&e))
		}
		for _, property := range properties {
			fmt.Fprintf(&text, "%s %s: %s\n", keyword, w.formatChild(&e), property)
		}
	}
	return text.String()
}

func (w *canonicalWriter) formatContent(t *schema.Type) string {
	labels := make([]string, len(t.Children))
	for i := range t.Children {
		labels[i] = w.formatChild(&t.Children[i])
	}
	sorted := slices.Sorted(slices.Values(labels))
	e := sequences.Substitute(t.Content, func(child automata.Symbol) *automata.Expr {
		if w.isUseless(t.Children[child]) {
			return nil
		}
		index, _ := slices.BinarySearch(sorted, labels[child])
		return automata.Atom(automata.Symbol(index))
	})
	if e == nil {
		return ""
	}
	return formatExpr(e, "    ", func(symbol automata.Symbol) string { return sorted[symbol] })
}

// formatExpr formats e on one line if it fits in maxLineLength, and otherwise as an indented tree.
func formatExpr(e *automata.Expr, indent string, getLabel func(automata.Symbol) string) string {
	if line := e.Format(getLabel); len(line) <= maxLineLength || len(e.Subs) == 0 {
		return indent + line + "\n"
	}
	headings := [...]string{automata.OpSequence: "in order", automata.OpChoice: "one of", automata.OpAnyOrder: "in any order"}
	var text strings.Builder
	text.WriteString(indent + headings[e.Op])
	if e.Op == automata.OpRepeat {
		text.WriteString(describeRange(sequences.NewRange(e.Min, e.Max)))
	}
	text.WriteString("\n")
	for _, sub := range e.Subs {
		text.WriteString(formatExpr(sub, indent+"  ", getLabel))
	}
	return text.String()
}
