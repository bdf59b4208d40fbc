package observation

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
)

// NewTeacher returns a teacher of the language of target. Its counterexamples are shortest.
func NewTeacher(target *automata.DFA) active.Teacher { return automatonTeacher{target} }

type automatonTeacher struct{ *automata.DFA }

func (t automatonTeacher) IsMember(word automata.Word) (bool, error) { return t.Accepts(word), nil }

func (t automatonTeacher) FindCounterexample(conjecture *automata.DFA) (automata.Word, bool, error) {
	word, found := automata.Distinguish(t.DFA, conjecture)
	return word, found, nil
}
