package learn

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/automatonfile"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/observation"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// The limits of Result.Expression. A larger expression is no easier to read than the automaton.
const (
	maxExpressionSymbols = 30
	maxExpressionBytes   = 300
)

// A passiveLearner is an algorithm that learns from labeled words.
type passiveLearner struct {
	learn           passive.Learner
	learnsIntervals bool // an edge covers the symbols between its bounds, so those of the test must be in the alphabet
	comparesRows    bool // Result.Merges counts row comparisons
}

func (l passiveLearner) run(s *session) (a automatonfile.Automaton, err error) {
	alphabet, err := parseAlphabet(s.Alphabet)
	if err != nil {
		return a, err
	}
	training, err := s.readWords(s.SamplePath, alphabet)
	if err != nil {
		return a, err
	}
	alphabet = alphabet.Union(training.Alphabet)
	test, err := s.readTestWords(alphabet)
	if err != nil {
		return a, err
	}
	if l.learnsIntervals {
		alphabet = alphabet.Union(test.Alphabet)
	}
	learned, err := l.learn(samples.Renumber(training, alphabet), passive.Options{Context: s.ctx, Trace: s.Trace})
	if err != nil {
		return a, err
	}
	s.result.IsPrefixTree = learned.IsPrefixTree
	if l.comparesRows {
		s.result.ComparisonCount = &learned.Merges
	} else {
		s.result.MergeCount = &learned.Merges
	}
	return s.describeDFA(learned.DFA, alphabet, test), nil
}

// An activeLearner is an algorithm that queries a teacher about words.
type activeLearner active.Learner

func (learn activeLearner) run(s *session) (a automatonfile.Automaton, err error) {
	alphabet, target, err := s.loadWordTarget()
	if err != nil {
		return a, err
	}
	test, err := s.readTestWords(alphabet)
	if err != nil {
		return a, err
	}
	teacher, err := s.newWordTeacher(alphabet, target)
	if err != nil {
		return a, OptionError{err}
	}
	learned, err := learn(teacher, s.newActiveOptions(alphabet))
	if err != nil {
		return a, err
	}
	s.recordQueries(learned.Queries, learned.Conjectures)
	if a = s.describeDFA(learned.DFA, alphabet, test); learned.NFA != nil {
		a.WordAutomaton = learned.NFA
	}
	return a, nil
}

func (s *session) newWordTeacher(alphabet notation.Alphabet, target *automata.DFA) (active.Teacher, error) {
	if s.Sampling == nil {
		return observation.NewTeacher(target), nil
	}
	return s.Sampling.NewWordTeacher(automata.Symbol(len(alphabet)), func(word automata.Word) (bool, error) {
		switch {
		case s.Oracle == nil:
			return target.Accepts(word), nil
		case len(word) == 0:
			return s.queryOracle("") // not ε, which a program would read as a symbol
		}
		return s.queryOracle(alphabet.FormatWord(word))
	})
}

// describeDFA records the expression of d and its accuracy on test, and returns d with its alphabet.
func (s *session) describeDFA(d *automata.DFA, alphabet notation.Alphabet, test passive.Sample) automatonfile.Automaton {
	if e := notation.FindShortExpr(d, maxExpressionSymbols); e != nil && len(alphabet.FormatExpr(e)) <= maxExpressionBytes {
		s.result.Expression = alphabet.FormatExpr(e)
	}
	if s.TestPath != "" {
		s.result.UnknownSymbols = slices.DeleteFunc(slices.Clone(test.Alphabet), func(name string) bool { return slices.Contains(alphabet, name) })
		s.result.Accuracy = new(samples.ComputeAccuracy(samples.Renumber(test, slices.Concat(alphabet, s.result.UnknownSymbols)), d))
	}
	return automatonfile.Automaton{Alphabet: alphabet, WordAutomaton: d.NFA()}
}
