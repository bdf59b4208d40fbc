package learn

import (
	"fmt"

	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/internal/automatonfile"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/treemat"
)

// maxQueryNodeCount limits the size of a tree that is written to a file for an oracle.
const maxQueryNodeCount = 1 << 20

func (s *session) learnTrees() (a automatonfile.Automaton, err error) {
	target, ranks, err := s.loadTreeTarget()
	if err != nil {
		return a, err
	}
	var test map[*tree.Tree]bool
	if s.TestPath != "" {
		test, err = s.parseFile(s.TestPath, func(data []byte) (map[*tree.Tree]bool, error) {
			return samples.ParseTrees(data, target.Alphabet, ranks)
		})
		if err != nil {
			return a, err
		}
	}
	learned, err := s.runTreeLearner(target, ranks)
	if err != nil {
		return a, err
	}
	s.recordQueries(learned.Queries, learned.Conjectures)
	if test != nil {
		correctCount := 0
		for example, positive := range test {
			if learned.Automaton.Accepts(example) == positive {
				correctCount++
			}
		}
		s.result.Accuracy = new(float64(correctCount) / float64(len(test)))
	}
	return automatonfile.Automaton{Alphabet: target.Alphabet, TreeAutomaton: learned.Automaton}, nil
}

func (s *session) runTreeLearner(target automatonfile.Automaton, ranks []int) (treemat.Result, error) {
	options := s.newActiveOptions(target.Alphabet)
	if s.Sampling == nil {
		return treemat.Run(treemat.NewTeacher(target.TreeAutomaton), options)
	}
	teacher, err := s.Sampling.NewTreeTeacher(ranks, func(t *tree.Tree) (bool, error) {
		if s.Oracle == nil {
			return target.TreeAutomaton.Accepts(t), nil
		}
		if term, complete := target.Alphabet.FormatTerm(t, maxQueryNodeCount); complete {
			return s.queryOracle(term)
		}
		return false, fmt.Errorf("a query has more than %d nodes; the oracle's language may not be regular", maxQueryNodeCount)
	})
	if err != nil {
		return treemat.Result{}, OptionError{err}
	}
	return treemat.Run(teacher, options)
}
