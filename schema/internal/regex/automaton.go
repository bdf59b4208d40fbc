package regex

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"unicode"

	"github.com/xmlearn/xmlearn/automata"
)

// An Alphabet maps each symbol of an automaton to a character.
type Alphabet []rune

const readableChars = "abcdefghijklmnopqrstuvwxyz1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ-._"

// NewAlphabet partitions the XML characters into the equivalence classes that expressions and white
// space normalization induce, and returns one representative of each class. The most readable come
// first, so that the shortest word of an automaton is a readable example.
func NewAlphabet(expressions []*syntax.Regexp) Alphabet {
	sets := []CharSet{XMLChars, WhiteSpace, {' ', ' '}}
	for ; len(expressions) > 0; expressions = expressions[1:] {
		sets, expressions = append(sets, listCharSets(expressions[0])...), append(expressions, expressions[0].Sub...)
	}
	slices.SortFunc(sets, slices.Compare)
	sets = slices.CompactFunc(sets, slices.Equal)

	var boundaries []rune // the characters at which membership in some set changes
	for _, set := range sets {
		for i, r := range set {
			boundaries = append(boundaries, r+rune(i%2))
		}
	}
	getRank := func(r rune) rune {
		if r < ' ' {
			return unicode.MaxASCII // after the printable ASCII characters
		}
		return r
	}
	slices.SortFunc(boundaries, func(a, b rune) int { return cmp.Or(cmp.Compare(getRank(a), getRank(b)), cmp.Compare(a, b)) })

	var alphabet Alphabet
	seen, signature := map[string]bool{}, make([]byte, len(sets))
	for _, r := range append([]rune(readableChars), slices.Compact(boundaries)...) {
		for i, set := range sets {
			if signature[i] = 0; set.Contains(r) {
				signature[i] = 1
			}
		}
		if XMLChars.Contains(r) && !seen[string(signature)] {
			seen[string(signature)], alphabet = true, append(alphabet, r)
		}
	}
	return alphabet
}

// listCharSets returns the set that each character of a leaf expression matches, or nil if re is not
// a leaf or matches every character.
func listCharSets(re *syntax.Regexp) (sets []CharSet) {
	switch re.Op {
	case syntax.OpCharClass:
		return []CharSet{re.Rune}
	case syntax.OpAnyCharNotNL:
		return []CharSet{CharSet{'\n', '\n'}.complement()}
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			cases := CharSet{r, r}
			// Package syntax turns [Aa] into a case-insensitive literal.
			for other := unicode.SimpleFold(r); re.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
				cases = append(cases, other, other)
			}
			slices.Sort(cases)
			sets = append(sets, cases)
		}
	}
	return sets
}

// SymbolCount returns the size of a.
func (a Alphabet) SymbolCount() automata.Symbol { return automata.Symbol(len(a)) }

// BuildDFA returns a DFA over a for re, by subset construction from the Thompson NFA of package
// regexp/syntax. It returns nil if re has anchors, or if either automaton exceeds maxStateCount.
func (a Alphabet) BuildDFA(re *syntax.Regexp, maxStateCount automata.State) *automata.DFA {
	program, err := syntax.Compile(re.Simplify())
	isAnchor := func(inst syntax.Inst) bool { return inst.Op == syntax.InstEmptyWidth }
	if err != nil || len(program.Inst) > int(maxStateCount) || slices.ContainsFunc(program.Inst, isAnchor) {
		return nil
	}
	nfa := automata.NFA{
		SymbolCount: a.SymbolCount(),
		Initial:     computeEpsilonClosure(program, uint32(program.Start)),
		Edges:       make([][]automata.Edge, len(program.Inst)),
		Accepting:   make([]bool, len(program.Inst)),
	}
	for from, inst := range program.Inst {
		nfa.Accepting[from] = inst.Op == syntax.InstMatch
		if len(inst.Rune) == 0 {
			continue
		}
		targets := computeEpsilonClosure(program, inst.Out)
		for symbol, r := range a {
			if inst.MatchRune(r) {
				for _, to := range targets {
					nfa.Edges[from] = append(nfa.Edges[from], automata.Edge{Symbol: automata.Symbol(symbol), To: to})
				}
			}
		}
	}
	return nfa.Determinize(maxStateCount)
}

// computeEpsilonClosure returns the instructions that start reaches without consuming a character.
func computeEpsilonClosure(program *syntax.Prog, start uint32) (closure []automata.State) {
	seen := make([]bool, len(program.Inst))
	var visit func(index uint32)
	visit = func(index uint32) {
		if seen[index] {
			return
		}
		seen[index] = true
		switch inst := &program.Inst[index]; inst.Op {
		case syntax.InstAlt, syntax.InstAltMatch:
			visit(inst.Out)
			visit(inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			visit(inst.Out)
		default:
			closure = append(closure, automata.State(index))
		}
	}
	visit(start)
	return closure
}
