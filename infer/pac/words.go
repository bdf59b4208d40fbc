package pac

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
)

// NewWordTeacher returns a teacher of the words that member accepts. It draws a length from 0
// to MaxSize, and then each symbol, all uniformly. It returns an error if a parameter of s is invalid.
func (s *Sampler) NewWordTeacher(symbolCount automata.Symbol, member func(automata.Word) (bool, error)) (active.Teacher, error) {
	return wordTeacher{s, symbolCount, member}, s.validateAndSeed()
}

type wordTeacher struct {
	*Sampler
	symbolCount automata.Symbol
	member      func(automata.Word) (bool, error)
}

func (t wordTeacher) SymbolCount() automata.Symbol { return t.symbolCount }

func (t wordTeacher) IsMember(word automata.Word) (bool, error) { return t.member(word) }

func (t wordTeacher) FindCounterexample(conjecture *automata.DFA) (automata.Word, bool, error) {
	return findCounterexample(t.Sampler, t.drawWord, t.member, conjecture.Accepts)
}

func (t wordTeacher) drawWord() automata.Word {
	if t.symbolCount == 0 {
		return nil
	}
	word := make(automata.Word, t.random.IntN(t.MaxSize+1))
	for i := range word {
		word[i] = automata.Symbol(t.random.IntN(int(t.symbolCount)))
	}
	return word
}
