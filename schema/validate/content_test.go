package validate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
)

var (
	a, b, c, d, e = automata.Atom(0), automata.Atom(1), automata.Atom(2), automata.Atom(3), automata.Atom(4)

	chain     = automata.Sequence(a, b, c, d, e)
	optionals = automata.Sequence(makeOptional(a), makeOptional(b), makeOptional(c), makeOptional(d), makeOptional(e))
	repeats   = automata.Sequence(makePlus(a), makePlus(b), makeOptional(c), d)
	choices   = automata.Sequence(automata.Choice(a, b, makePlus(c)), d, e)
	pairs     = makeStar(automata.Sequence(a, b))
	anyOrder  = automata.Sequence(a, automata.AnyOrder(b, makeOptional(c), automata.Repeat(d, 2, 3)), e)
	counted   = automata.Sequence(automata.Repeat(a, 2, 1_000_000), b)
)

func TestChildFindings(t *testing.T) {
	for _, test := range []struct {
		content        *automata.Expr
		word, expected string
	}{
		{chain, "abde", `/p/d[1] missing-element: found <d>, expected <c> before it`},
		{chain, "ab", `/p missing-element: found </p>, expected <c>, <d> and <e> before it`},
		{chain, "acbde", `/p/c[1] missing-element: found <c>, expected <b> before it`},
		{chain, "abbbbcde", `/p/b[2] repeated-element: found another <b>, expected <c>`},
		{chain, "abcade", `/p/a[2] misplaced-element: found <a> out of place, expected <d>`},
		{chain, "abxde", `/p/x[1] unknown-element: found <x>, expected <c>`},
		{chain, "bcdd", `/p/b[1] missing-element: found <b>, expected <a> before it
			/p/d[2] repeated-element: found another <d>, expected <e>
			/p missing-element: found </p>, expected <e> before it`},
		{optionals, "dabc", `/p/a[1] misplaced-element: found <a> out of place, expected <e> or </p>`},
		{choices, "de", `/p/d[1] missing-element: found <d>, expected <a>, <b> or <c> before it`},
		{choices, "", `/p missing-element: found </p>, expected (<a> or <b>), <d> and <e> before it`},
		{pairs, "aababbab", `/p/a[2] missing-element: found <a>, expected <b> before it
			/p/b[3] missing-element: found <b>, expected <a> before it`},
		{anyOrder, "ae", `/p/e[1] missing-element: found <e>, expected <b> and <d> before it`},
		{anyOrder, "adde", `/p missing-element: found </p>, expected <b> before it`},
		{anyOrder, "adbe", `/p missing-element: found <d> once, expected at least 2`},
		{anyOrder, "acdbdcce", `/p/c[2] repeated-element: found <c> twice, expected at most 1`},
		{anyOrder, "abdxe", `/p/x[1] unknown-element: found <x>, expected <c>, <d> or <e>`},
		{counted, "ab", `/p missing-element: found <a> once, expected at least 2`},
	} {
		var actual []string
		for _, f := range collectFindings(t, newChecker(t, newParentSchema(test.content, 5)), buildParentDocument(test.word)) {
			actual = append(actual, fmt.Sprintf("%s %s: %s", f.Path, f.Code, f.Message))
		}
		if actual := strings.Join(actual, "\n"); actual != strings.ReplaceAll(test.expected, "\t", "") {
			t.Errorf("%s on %s\nactual   %s\nexpected %s", test.content, test.word, actual, test.expected)
		}
	}
}

// listSingleEdits returns the words that differ from word by one deletion, insertion, substitution or
// move. No schema here declares x.
func listSingleEdits(word string) (all []string) {
	for i := range len(word) + 1 {
		for _, letter := range "abcdex" {
			all = append(all, word[:i]+string(letter)+word[i:])
		}
	}
	for i := range len(word) {
		rest := word[:i] + word[i+1:]
		all = append(all, rest, rest[:i]+"x"+rest[i:])
		for j := range len(word) {
			all = append(all, rest[:j]+word[i:i+1]+rest[j:])
		}
	}
	return all
}

func TestOneEditGivesOneFinding(t *testing.T) {
	for content, word := range map[*automata.Expr]string{
		chain: "abcde", optionals: "abcde", repeats: "aabbcd", choices: "ade", anyOrder: "adbcde", counted: "aab",
	} {
		checker := newChecker(t, newParentSchema(content, 5))
		for _, edited := range listSingleEdits(word) {
			if findings := collectFindings(t, checker, buildParentDocument(edited)); len(findings) > 1 {
				t.Errorf("%s on %s: actual %v, expected at most one finding", content, edited, findings)
			}
		}
	}
}

// matchNaively is the reference matcher: it tries every way to split the word.
func matchNaively(e *automata.Expr, word string) bool {
	matchSplit := func(minHeadLength int, head, tail *automata.Expr) bool {
		for i := minHeadLength; i <= len(word); i++ {
			if matchNaively(head, word[:i]) && matchNaively(tail, word[i:]) {
				return true
			}
		}
		return false
	}
	switch {
	case e.Op == automata.OpSymbol:
		return word == e.String()
	case word == "":
		return e.IsNullable()
	case e.Op == automata.OpChoice:
		return slices.ContainsFunc(e.Subs, func(sub *automata.Expr) bool { return matchNaively(sub, word) })
	case e.Op == automata.OpSequence:
		return len(e.Subs) > 0 && matchSplit(0, e.Subs[0], &automata.Expr{Op: e.Op, Subs: e.Subs[1:]})
	case e.Op == automata.OpRepeat:
		rest := &automata.Expr{Op: e.Op, Subs: e.Subs, Min: max(e.Min-1, 0), Max: max(e.Max-1, automata.Unbounded)}
		return e.Max != 0 && matchSplit(1, e.Subs[0], rest)
	}
	for _, member := range e.Subs {
		body, _, _ := member.Repetition()
		letter := body.String()
		if !matchNaively(member, strings.Repeat(letter, strings.Count(word, letter))) {
			return false
		}
		word = strings.ReplaceAll(word, letter, "")
	}
	return word == ""
}

// newRandomContent returns an expression over a, b and c, and sometimes an any-order group of d and e.
func newRandomContent(random *rand.Rand) *automata.Expr {
	repeat := func(body *automata.Expr) *automata.Expr {
		minCount := random.IntN(3)
		return automata.Repeat(body, minCount, []int{max(minCount, 1), minCount + 1, automata.Unbounded}[random.IntN(3)])
	}
	var buildExpr func(depth int) *automata.Expr
	buildExpr = func(depth int) *automata.Expr {
		switch kind := random.IntN(4); {
		case depth == 0 || kind == 0:
			return automata.Atom(automata.Symbol(random.IntN(3)))
		case kind == 1:
			return automata.Sequence(buildExpr(depth-1), buildExpr(depth-1))
		case kind == 2:
			return automata.Choice(buildExpr(depth-1), buildExpr(depth-1))
		}
		return repeat(buildExpr(depth - 1))
	}
	group := automata.AnyOrder(repeat(d), repeat(e))
	return []*automata.Expr{
		buildExpr(3),
		automata.Sequence(buildExpr(1), group, makeOptional(buildExpr(1))),
		automata.Sequence(makeOptional(group), buildExpr(2)),
		automata.Choice(buildExpr(2), group),
	}[random.IntN(4)]
}

func TestVerdictMatchesNaiveMatcher(t *testing.T) {
	random, verdicts := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	modelCount := 400
	if testing.Short() {
		modelCount = 100
	}
	for range modelCount {
		content := newRandomContent(random)
		checker := newChecker(t, newParentSchema(content, 5))
		// Take a random walk over valid words, because nearly all random words are invalid.
		word := ""
		for range 200 {
			neighbors := listSingleEdits(word)
			candidate := neighbors[random.IntN(len(neighbors))]
			expected := matchNaively(content, candidate)
			if actual := collectFindings(t, checker, buildParentDocument(candidate)) == nil; actual != expected {
				t.Fatalf("%s on %q: valid is %t", content, candidate, actual)
			}
			if verdicts[expected]++; len(candidate) < 8 && (expected || !matchNaively(content, word) && !strings.Contains(candidate, "x")) {
				word = candidate
			}
		}
	}
	if min(verdicts[true], verdicts[false]) < modelCount*25/2 {
		t.Errorf("the verdicts are too unbalanced: %v", verdicts)
	}
}
