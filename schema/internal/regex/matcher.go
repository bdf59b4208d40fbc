package regex

import (
	"regexp"
	"regexp/syntax"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
)

// A Matcher matches whole values. ASCII text costs one table lookup per byte. Other text falls back
// to package regexp, which is several times slower.
type Matcher struct {
	asciiDFA *automata.DFA // nil if it would exceed maxMatcherStates
	// transitions is asciiDFA with a row per state and a column per byte. Each entry is the offset of
	// the target's row. The first row is the dead state.
	transitions []uint16
	fallback    *regexp.Regexp
}

// maxMatcherStates keeps row offsets within 16 bits.
const maxMatcherStates = 500

// Compile returns the Matcher of source, which is in the syntax of package regexp; see [Translate].
func Compile(source string) (*Matcher, error) {
	parsed, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	fallback, err := regexp.Compile(`^(?:` + source + `)$`)
	if err != nil {
		return nil, err
	}
	ascii := make(Alphabet, utf8.RuneSelf)
	for i := range ascii {
		ascii[i] = rune(i)
	}
	dfa := ascii.BuildDFA(parsed, maxMatcherStates)
	m := &Matcher{asciiDFA: dfa, fallback: fallback}
	if dfa != nil {
		m.transitions = make([]uint16, getRowOffset(dfa.StateCount()))
		for state := range dfa.StateCount() {
			for symbol := range dfa.SymbolCount() {
				m.transitions[getRowOffset(state)+int(symbol)] = uint16(getRowOffset(dfa.Next(state, symbol)))
			}
		}
	}
	return m, nil
}

func getRowOffset(state automata.State) int { return int(state-automata.Dead) * utf8.RuneSelf }

// Match reports whether all of text matches.
func (m *Matcher) Match(text []byte) bool {
	if m.asciiDFA == nil {
		return m.fallback.Match(text)
	}
	transitions, row, seenBits := m.transitions, getRowOffset(automata.Start), byte(0)
	for _, c := range text {
		row, seenBits = int(transitions[row+int(c%utf8.RuneSelf)]), seenBits|c
	}
	if seenBits >= utf8.RuneSelf {
		return m.fallback.Match(text)
	}
	return m.asciiDFA.IsAccepting(automata.State(row/utf8.RuneSelf) + automata.Dead)
}
