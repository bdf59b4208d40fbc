package sequences

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
)

func getUnitWeight(automata.Symbol) int { return 1 }

// listMatchEnds returns the end offsets of the matches of e in word that start at from. It shares no code with
// the automata under test.
func listMatchEnds(e *automata.Expr, word automata.Word, from int) (all []int) {
	advanceAll := func(part *automata.Expr, offsets []int) (next []int) {
		for _, offset := range offsets {
			next = append(next, listMatchEnds(part, word, offset)...)
		}
		slices.Sort(next)
		return slices.Compact(next)
	}
	offsets := []int{from}
	switch e.Op {
	case automata.OpSymbol:
		if from < len(word) && word[from] == e.Symbol {
			all = []int{from + 1}
		}
	case automata.OpSequence:
		for _, sub := range e.Subs {
			offsets = advanceAll(sub, offsets)
		}
		all = offsets
	case automata.OpChoice:
		for _, sub := range e.Subs {
			all = append(all, listMatchEnds(sub, word, from)...)
		}
	case automata.OpRepeat:
		for n := 0; n <= e.Min+len(word) && (n <= e.Max || e.Max == automata.Unbounded); n++ {
			if n >= e.Min {
				all = append(all, offsets...)
			}
			offsets = advanceAll(e.Subs[0], offsets)
		}
	case automata.OpAnyOrder:
		for to := from; to <= len(word); to++ {
			total, inRange := 0, true
			for _, member := range e.Subs {
				body, minCount, maxCount := member.Repetition()
				n := countSymbol(word[from:to], body.Symbol)
				total, inRange = total+int(n), inRange && NewRange(minCount, maxCount).Contains(Range{n, n})
			}
			if inRange && total == to-from {
				all = append(all, to)
			}
		}
	}
	return all
}

func countSymbol(word automata.Word, symbol automata.Symbol) (n int64) {
	for _, s := range word {
		if s == symbol {
			n++
		}
	}
	return n
}

func (l *Language) contains(word automata.Word) bool {
	return slices.Contains(listMatchEnds(l.expr, word, 0), len(word)) && !slices.ContainsFunc(l.bounds, func(c Bound) bool {
		n := countSymbol(word, c.Symbol)
		return !c.Contains(Range{n, n})
	})
}

func newRandomLanguage(r *rand.Rand, symbolCount int) *Language {
	var order automata.Word
	for _, symbol := range r.Perm(symbolCount) {
		order = append(order, automata.Symbol(symbol))
	}
	var factors []*automata.Expr
	var bounds []Bound
	for chunk := range slices.Chunk(order, 1+r.IntN(symbolCount)) {
		var members []*automata.Expr
		for _, symbol := range chunk {
			members = append(members, automata.Repeat(automata.Atom(symbol), r.IntN(3)/2, []int{1, 1, 2, 9, automata.Unbounded}[r.IntN(5)]))
		}
		switch r.IntN(4) {
		case 0:
			factors = append(factors, automatatest.Expr(r, chunk))
		case 1:
			factors = append(factors, automata.Repeat(NewChoice(chunk), r.IntN(2), automata.Unbounded))
			bounds = append(bounds, Bound{chunk[0], Range{r.Int64N(2), 1}})
		default:
			factors = append(factors, automata.Repeat(automata.AnyOrder(members...), r.IntN(2), 1))
		}
	}
	slices.SortFunc(bounds, func(a, b Bound) int { return int(a.Symbol - b.Symbol) })
	expr := []func(...*automata.Expr) *automata.Expr{automata.Sequence, automata.Sequence, automata.Choice}[r.IntN(3)](factors...)
	return New(Substitute(expr, automata.Atom), symbolCount, bounds...)
}

func TestCounterexampleLengthMatchesBruteForce(t *testing.T) {
	const symbolCount = 3
	words := automatatest.Words(5, symbolCount)
	slices.SortStableFunc(words, func(a, b automata.Word) int { return len(a) - len(b) })
	for seed := range getSeedCount(600) {
		r := automatatest.NewRand(seed)
		a, b := newRandomLanguage(r, symbolCount), newRandomLanguage(r, symbolCount)
		isCounterexample := func(word automata.Word) bool { return a.contains(word) && !b.contains(word) }
		word, outcome := a.FindCounterexample(b, nil, getUnitWeight)
		first := slices.IndexFunc(words, isCounterexample)
		if outcome == Unknown || outcome == Found && !isCounterexample(word) || first >= 0 && (outcome != Found || len(word) != len(words[first])) {
			t.Fatalf("seed %d: %v %v minus %v %v: actual %v, %v; brute force found word index %d", seed, a.expr, a.bounds, b.expr, b.bounds, word, outcome, first)
		}
	}
}

func TestLargeGroupsAndCountsAreDecided(t *testing.T) {
	symbolCount := 120
	if testing.Short() {
		symbolCount = 40
	}
	var members, optional []*automata.Expr
	for symbol := range automata.Symbol(symbolCount) {
		members = append(members, automata.Repeat(automata.Atom(symbol), int(symbol%2), 1))
		optional = append(optional, automata.Repeat(automata.Atom(symbol), 0, 1))
	}
	repeatUpTo := func(maxCount int) *automata.Expr { return automata.Repeat(automata.Atom(0), 0, maxCount) }
	for name, c := range map[string]struct {
		narrow, wide   *automata.Expr
		expectedLength int
	}{
		"an order within a group": {automata.Sequence(members...), automata.AnyOrder(members...), symbolCount / 2},
		"a group within a group":  {automata.AnyOrder(members...), automata.AnyOrder(optional...), 0},
		"a count within a count":  {repeatUpTo(20000), repeatUpTo(1 << 30), 20001},
	} {
		narrow, wide := New(c.narrow, symbolCount), New(c.wide, symbolCount)
		if word, outcome := narrow.FindCounterexample(wide, nil, getUnitWeight); outcome != NotFound {
			t.Errorf("%s: actual %v, %v", name, word, outcome)
		}
		if word, outcome := wide.FindCounterexample(narrow, nil, getUnitWeight); outcome != Found || len(word) != c.expectedLength {
			t.Errorf("%s, reversed: actual %d symbols, %v; expected %d", name, len(word), outcome, c.expectedLength)
		}
	}
}

func TestFactorsAgreeWithBruteForce(t *testing.T) {
	const symbolCount, seedCount = 4, 1000
	words, undecidedCount := automatatest.Words(4, symbolCount), 0
	for seed := range getSeedCount(seedCount) {
		r := automatatest.NewRand(seed)
		a, b := newRandomLanguage(r, symbolCount), newRandomLanguage(r, symbolCount)
		if seed%2 == 0 { // unrelated languages seldom include each other
			symbol := automata.Symbol(r.IntN(symbolCount))
			a = b.Restrict(map[automata.Symbol]Range{symbol: {0, max(b.Range(symbol).Min, 1)}})
		}
		isCounterexample := func(word automata.Word) bool { return a.contains(word) && !b.contains(word) }
		word, outcome := a.searchFactors(b, nil, getUnitWeight)
		if outcome == Found && !isCounterexample(word) || outcome == NotFound && slices.ContainsFunc(words, isCounterexample) {
			t.Fatalf("seed %d: %v %v minus %v %v: actual %v, %v", seed, a.expr, a.bounds, b.expr, b.bounds, word, outcome)
		}
		if outcome == Unknown {
			undecidedCount++
		}
	}
	if undecidedCount > getSeedCount(seedCount)/20 {
		t.Errorf("%d of %d pairs are undecided", undecidedCount, getSeedCount(seedCount))
	}
}

func TestRestrictKeepsTheWordsWithinTheLimit(t *testing.T) {
	const symbolCount = 3
	words := automatatest.Words(4, symbolCount)
	for seed := range getSeedCount(300) {
		r := automatatest.NewRand(seed)
		language, limit := newRandomLanguage(r, symbolCount), Range{r.Int64N(2), 1 + r.Int64N(2)}
		if !limit.Overlaps(language.Range(0)) {
			continue
		}
		restricted := language.Restrict(map[automata.Symbol]Range{0: limit})
		for _, word := range words {
			count := countSymbol(word, 0)
			if expected := language.contains(word) && limit.Contains(Range{count, count}); restricted.contains(word) != expected {
				t.Fatalf("seed %d: %v limited to %v: membership of %v is not %t", seed, language.expr, limit, word, expected)
			}
		}
	}
}

// getSeedCount reduces fullCount under -short.
func getSeedCount(fullCount int) int {
	if testing.Short() {
		return fullCount / 10
	}
	return fullCount
}
