package generate

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
)

// maxCandidateChildren limits the children of one type that are tried for each childEdit.
const maxCandidateChildren = 12

// A childEdit is a mutation of a child sequence at one index. Its value is the format of its description.
type childEdit string

const (
	removeChild childEdit = "lacks the child %s"
	repeatChild childEdit = "has the child %s too often"
	swapChild   childEdit = "has the child %s out of order"
)

func (m *mutator) mutateChildren(path []instance.Tag, t *schema.Type) {
	id := path[len(path)-1].TypeID
	m.tryMutation(m.NewDraft(path...), func(e *instance.Element) string {
		unknown := &instance.Element{Name: m.MakeUndeclaredElementName(t.Children, "", "unknown"), TypeID: id}
		e.Children = append(e.Children, unknown)
		return "has the undeclared child " + unknown.Name.Local
	})

	symbols := m.ListFeasibleSymbols(id)
	m.random.Shuffle(len(symbols), func(i, j int) { symbols[i], symbols[j] = symbols[j], symbols[i] })
	cheapest, _ := m.FindCheapestWord(id)
	dfa, _ := m.Types[id].Automaton()
	// The last candidate is from the cheapest word, so that removing it is certain to be invalid.
	candidates := slices.Concat(symbols[:min(len(symbols), maxCandidateChildren)], cheapest[:min(len(cheapest), 1)])
	for _, edit := range []childEdit{removeChild, repeatChild, swapChild} {
		for _, symbol := range candidates {
			required := automata.Word{symbol, sample.Pick(m.random, symbols)}
			if edit != swapChild {
				required = required[:1]
			}
			word, ok := m.FindCheapestWord(id, required...)
			index, copyCount := slices.Index(word, symbol), countExcessCopies(t.Content, symbol)
			// The automaton detects most edits that stay valid, and is much cheaper than validation.
			if !ok || dfa != nil && dfa.Accepts(applyChildEdit(edit, word, index, copyCount)) {
				continue
			}
			if m.tryMutation(m.NewDraft(path...).SetWord(word), func(e *instance.Element) string {
				name := e.Children[index].Name.Local
				e.Children = applyChildEdit(edit, e.Children, index, copyCount)
				return fmt.Sprintf(string(edit), name)
			}) {
				break
			}
		}
	}
}

// applyChildEdit returns a copy of children with edit applied at index. repeatChild adds copyCount copies.
func applyChildEdit[S ~[]E, E any](edit childEdit, children S, index, copyCount int) S {
	children = slices.Clone(children)
	switch edit {
	case removeChild:
		return slices.Delete(children, index, index+1)
	case repeatChild:
		return slices.Insert(children, index, slices.Repeat(children[index:index+1], copyCount)...)
	}
	left := min(index, len(children)-2)
	children[left], children[left+1] = children[left+1], children[left]
	return children
}

// countExcessCopies returns how many copies of symbol to add to its minimum to exceed its maxOccurs,
// or 1 if it has no maxOccurs up to maxCount.
func countExcessCopies(content *automata.Expr, symbol automata.Symbol) int {
	const maxCount = 1000
	for e := range content.All() {
		if body, low, high := e.Repetition(); body.Op == automata.OpSymbol && body.Symbol == symbol && 0 < high && high <= maxCount {
			return high - max(low, 1) + 1
		}
	}
	return 1
}
