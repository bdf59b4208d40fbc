package probe

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/wordutil"
	"github.com/xmlearn/xmlearn/infer/lstar"
)

// A childTeacher is a teacher for the child sequences of a prober's element. A membership query asks
// the oracle, with a subtree for each symbol. An equivalence query tests the observed words, and
// then a sample.
type childTeacher struct {
	*prober
	subtrees   []*element
	observed   []automata.Word // distinct, shortest first
	renamesIDs bool
	random     *rand.Rand
}

const (
	// maxQueryCount is L*'s budget for one element: enough for a sequence of about 25 optional children.
	maxQueryCount = 20_000
	// maxEditedCount is how many observed words are edited to find other children and counterexamples.
	maxEditedCount = 3
	// maxEditedLength is the length above which an observed word is not edited.
	maxEditedLength = 12
	// maxWalkCount is how many random words test a conjecture.
	maxWalkCount = 150
)

// learnChildren learns which sequences of subtrees the element may contain. The words in observed are
// known to be valid. The result is nil if the subtrees cannot be moved, or L* exceeds its budget.
func (p *prober) learnChildren(subtrees []*element, observed []automata.Word) *automata.Expr {
	slices.SortFunc(observed, wordutil.Compare)
	t := &childTeacher{prober: p, subtrees: subtrees, observed: slices.CompactFunc(observed, slices.Equal), random: rand.New(rand.NewPCG(1, 1))}
	if t.renamesIDs = true; !t.acceptsShortWords() {
		if t.renamesIDs = false; !t.acceptsShortWords() {
			return nil
		}
	}
	allowed := t.findAlphabet()
	t.restrictAlphabet(allowed)
	result, err := lstar.Run(t, active.Options{Budget: maxQueryCount})
	if err != nil {
		return nil
	}
	expr := findAnyOrderExpr(result.DFA)
	if expr == nil {
		expr, _ = result.DFA.DeterministicExpr()
	}
	return expr.Substitute(func(symbol automata.Symbol) *automata.Expr { return automata.Atom(allowed[symbol]) })
}

// acceptsShortWords reports whether the observed words are still accepted when built from subtrees. If
// not, the subtrees depend on their context, and a rejection would say nothing about order or count.
func (t *childTeacher) acceptsShortWords() bool {
	return !slices.ContainsFunc(t.listShortWords(), func(word automata.Word) bool { return len(word) > 0 && !t.acceptsWord(word) })
}

func (t *childTeacher) listShortWords() []automata.Word {
	short := t.observed[:min(len(t.observed), maxEditedCount)]
	for len(short) > 1 && len(short[len(short)-1]) > maxEditedLength {
		short = short[:len(short)-1]
	}
	return short
}

func (t *childTeacher) acceptsWord(word automata.Word) bool {
	children := make([]*element, len(word))
	for i, symbol := range word {
		if children[i] = t.subtrees[symbol]; t.renamesIDs {
			children[i] = children[i].withIDSuffix(strconv.Itoa(i))
		}
	}
	return t.accepts(t.withContent("", children...))
}

// withIDSuffix returns a copy of a subtree whose ids differ from the original's.
func (e *element) withIDSuffix(suffix string) *element {
	changed := e.withContent(e.text)
	for _, a := range e.attributes {
		if strings.EqualFold(a.Local, "id") {
			changed = changed.withAttribute(attribute{a.QName, a.value + suffix})
		}
	}
	for _, child := range e.children {
		changed.children = append(changed.children, child.withIDSuffix(suffix))
	}
	return changed
}

// findAlphabet returns the symbols that were observed here, or that the oracle accepts when inserted
// into a short word or substituted for one of its symbols.
func (t *childTeacher) findAlphabet() []automata.Symbol {
	var allowed []automata.Symbol
	for symbol := range automata.Symbol(len(t.subtrees)) {
		canInsert := func(word automata.Word) bool {
			for index := range min(len(word), maxEditedLength) + 1 {
				if t.acceptsWord(slices.Concat(word[:index], automata.Word{symbol}, word[index:])) ||
					index < len(word) && t.acceptsWord(slices.Concat(word[:index], automata.Word{symbol}, word[index+1:])) {
					return true
				}
			}
			return false
		}
		isObserved := slices.ContainsFunc(t.observed, func(word automata.Word) bool { return slices.Contains(word, symbol) })
		if isObserved || slices.ContainsFunc(t.listShortWords(), canInsert) {
			allowed = append(allowed, symbol)
		}
	}
	return allowed
}

// restrictAlphabet renumbers the subtrees and the observed words for allowed, which is in order.
func (t *childTeacher) restrictAlphabet(allowed []automata.Symbol) {
	all := t.subtrees
	t.subtrees = nil
	for _, symbol := range allowed {
		t.subtrees = append(t.subtrees, all[symbol])
	}
	for _, word := range t.observed {
		for i, symbol := range word {
			word[i] = automata.Symbol(slices.Index(allowed, symbol))
		}
	}
}

func (t *childTeacher) SymbolCount() automata.Symbol { return automata.Symbol(len(t.subtrees)) }

func (t *childTeacher) IsMember(word automata.Word) (bool, error) {
	_, isMember := slices.BinarySearchFunc(t.observed, word, wordutil.Compare)
	isMember = isMember || t.acceptsWord(word)
	return isMember, t.err
}

func (t *childTeacher) FindCounterexample(conjecture *automata.DFA) (automata.Word, bool, error) {
	for _, word := range slices.Concat(t.observed, t.listTestWords(conjecture)) {
		if isMember, err := t.IsMember(word); err != nil || isMember != conjecture.Accepts(word) {
			return word, true, err
		}
	}
	return nil, false, nil
}

// listTestWords returns the words on which conjecture is most likely to be wrong: repetitions of each
// child, edits of the observed words, and random walks through conjecture with their edits.
func (t *childTeacher) listTestWords(conjecture *automata.DFA) []automata.Word {
	var words []automata.Word
	for _, word := range t.listShortWords() {
		words = append(words, wordutil.ListNeighbors(word, t.SymbolCount())...)
		for index, symbol := range word[:min(len(word), maxEditedLength)] {
			words = append(words, slices.Concat(word[:index], slices.Repeat(automata.Word{symbol}, 4), word[index:]))
		}
	}
	minimal := conjecture.Minimize()
	for range min(maxWalkCount, 10*int(minimal.StateCount())*int(t.SymbolCount())) {
		word := t.drawWord(minimal)
		neighbors := wordutil.ListNeighbors(word, t.SymbolCount())
		words = append(words, word, neighbors[t.random.IntN(len(neighbors))])
	}
	slices.SortFunc(words, wordutil.Compare)
	return words
}

// drawWord returns a random word that a minimal automaton most likely accepts.
func (t *childTeacher) drawWord(minimal *automata.DFA) automata.Word {
	word, state := automata.Word{}, automata.Start
	for len(word) < 2*maxEditedLength && (!minimal.IsAccepting(state) || t.random.IntN(4) > 0) {
		var enabled automata.Word
		for symbol := range minimal.SymbolCount() {
			if minimal.Next(state, symbol) != automata.Dead {
				enabled = append(enabled, symbol)
			}
		}
		if len(enabled) == 0 {
			break
		}
		symbol := enabled[t.random.IntN(len(enabled))]
		word, state = append(word, symbol), minimal.Next(state, symbol)
	}
	return word
}
