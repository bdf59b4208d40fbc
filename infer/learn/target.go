package learn

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/automatonfile"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// loadWordTarget returns a nil automaton if the teacher is an oracle.
func (s *session) loadWordTarget() (notation.Alphabet, *automata.DFA, error) {
	alphabet, err := parseAlphabet(s.Alphabet)
	if err != nil || s.Target == "" {
		return alphabet, nil, err
	}
	if isPath(s.Target) {
		a, err := s.readTargetFile()
		if err != nil {
			return nil, nil, err
		} else if a.WordAutomaton == nil {
			return nil, nil, wrapFileError(s.Target, errors.New("found an automaton of trees, expected one of words; use the tree algorithm"))
		}
		d, err := determinizeTarget(a.WordAutomaton)
		return a.Alphabet, d, err
	}
	names, err := notation.ListNames(s.Target)
	if err != nil {
		return nil, nil, newOptionError("target: %w", err)
	}
	alphabet = alphabet.Union(names)
	e, err := alphabet.ParseExpr(s.Target)
	if err != nil {
		return nil, nil, newOptionError("target: %w", err)
	}
	d, err := determinizeTarget(e.NFA(automata.Symbol(len(alphabet))))
	return alphabet, d, err
}

func determinizeTarget(n *automata.NFA) (*automata.DFA, error) {
	// A short expression can have an exponentially large DFA. The limit is about 64 MB of transitions.
	maxStateCount := automata.State(min(1<<18, 1<<24/max(n.SymbolCount, 1)))
	if d := n.Determinize(maxStateCount); d != nil {
		return d, nil
	}
	return nil, fmt.Errorf("the target's deterministic automaton has more than %d states", maxStateCount)
}

// loadTreeTarget returns the target and the rank of each symbol. If the teacher is an oracle, the
// target has only an alphabet.
func (s *session) loadTreeTarget() (target automatonfile.Automaton, ranks []int, err error) {
	if s.Target == "" {
		target.Alphabet, ranks, err = parseRankedAlphabet(s.Alphabet)
		return target, ranks, err
	}
	if target, err = s.readTargetFile(); err != nil {
		return target, nil, err
	} else if target.TreeAutomaton == nil {
		return target, nil, wrapFileError(s.Target, errors.New("found an automaton of words, expected one of trees; use lstar or nlstar"))
	}
	ranks = make([]int, len(target.Alphabet))
	for _, rule := range target.TreeAutomaton.Rules() {
		ranks[rule.Symbol] = len(rule.Args)
	}
	return target, ranks, nil
}

// isPath distinguishes a path from a regular expression. Nearly every path is a valid expression
// too, so a misclassified path would be learned without an error.
func isPath(target string) bool {
	return formats.IsSchema(target) || IsAutomatonFile(target) || strings.ContainsAny(target, "./") && isRegularFile(target)
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsAutomatonFile reports whether path is a regular file with the header of an automaton, whatever
// its extension. The rest of the file may be invalid.
func IsAutomatonFile(path string) bool {
	if !isRegularFile(path) { // a pipe can be read only once
		return false
	}
	data, err := os.ReadFile(path)
	return err == nil && automatonfile.HasHeader(data)
}

func (s *session) readTargetFile() (automatonfile.Automaton, error) {
	if s.Alphabet != "" {
		return automatonfile.Automaton{}, newOptionError("alphabet cannot be used with a target file, which has its own")
	}
	a, err := readAutomaton(s.Target)
	return a, wrapFileError(s.Target, err)
}

// readAutomaton reads an automaton file, or the tree automaton of a model file.
func readAutomaton(path string) (a automatonfile.Automaton, err error) {
	if !strings.EqualFold(filepath.Ext(path), ".json") && !IsAutomatonFile(path) {
		return a, errors.New("expected the .json file of an automaton or of a model")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return a, err
	}
	if a, err = automatonfile.Parse(data); !errors.Is(err, automatonfile.ErrOtherFormat) {
		return a, err
	}
	model, modelErr := schema.ReadModel(bytes.NewReader(data))
	if modelErr != nil {
		return a, fmt.Errorf("%w; %w", err, modelErr)
	}
	if model.Trees == nil {
		return a, errors.New("the model has no tree automaton")
	}
	return automatonfile.Automaton{Alphabet: model.Trees.Labels, TreeAutomaton: model.Trees.Automaton}, nil
}
