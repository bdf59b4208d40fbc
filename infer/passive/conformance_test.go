package passive_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/edsm"
	"github.com/xmlearn/xmlearn/infer/gold"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/merging"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/krpni"
	"github.com/xmlearn/xmlearn/infer/passive"
	"github.com/xmlearn/xmlearn/infer/rpni"
)

type namedLearner struct {
	name       string
	learn      passive.Learner
	identifies bool // it is guaranteed to identify a language from its characteristic set
}

// Add a learner here to run the suite on it.
var learners = []namedLearner{
	{"gold", gold.Learn, true},
	{"rpni", rpni.Learn, true},
	{"krpni", krpni.Learn, true},
	{"edsm", edsm.Learn, false},
}

func runForEachLearner(t *testing.T, test func(*testing.T, namedLearner)) {
	for _, l := range learners {
		t.Run(l.name, func(t *testing.T) { test(t, l) })
	}
}

func (l namedLearner) mustLearn(t *testing.T, sample passive.Sample) *automata.DFA {
	t.Helper()
	result, err := l.learn(sample, passive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result.DFA
}

func addRandomWords(r *rand.Rand, sample *passive.Sample, target *automata.DFA, count int) {
	for range count {
		word := automatatest.Word(r, r.IntN(8), int(target.SymbolCount()))
		samples.AddWord(sample, word, target.Accepts(word))
	}
}

func generateSample(seed int) passive.Sample {
	r := automatatest.NewRand(seed)
	target := automatatest.DFA(r, 1+r.IntN(20), 1+r.IntN(4))
	sample := passive.Sample{Symbols: target.SymbolCount()}
	addRandomWords(r, &sample, target, r.IntN(100))
	return sample
}

// buildExampleDFA returns the survey's running example, Z = (a|b)*b(a|b).
func buildExampleDFA() *automata.DFA {
	return automata.ImplicitDFA[automata.Symbol]{
		SymbolCount: 2,
		Next:        func(lastTwo, on automata.Symbol) (automata.Symbol, bool) { return lastTwo&1<<1 | on, true },
		IsAccepting: func(lastTwo automata.Symbol) bool { return lastTwo&2 != 0 },
	}.Explore(automata.Unlimited)
}

func TestALearnerAgreesWithItsSample(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		for seed := range learnertest.CountSeeds(300) {
			if sample := generateSample(seed); samples.ComputeAccuracy(sample, l.mustLearn(t, sample)) != 1 {
				t.Fatalf("seed %d: the automaton contradicts its sample", seed)
			}
		}
	})
}

func TestALearnerIdentifiesALanguageFromAnySampleThatIncludesTheCharacteristicOne(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		if !l.identifies {
			t.Skip("the algorithm has no such guarantee")
		}
		for seed := range learnertest.CountSeeds(300) {
			r := automatatest.NewRand(seed)
			target := automatatest.DFA(r, 1+r.IntN(25), 1+r.IntN(4))
			sample := samples.BuildCharacteristicSample(target, false)
			for _, extraCount := range []int{0, 80} {
				addRandomWords(r, &sample, target, extraCount)
				if word, differ := automata.Distinguish(target, l.mustLearn(t, sample)); differ {
					t.Fatalf("seed %d, with %d more words: misclassified %v", seed, extraCount, word)
				}
			}
		}
	})
}

func TestALearnerFindsTheSurveysRunningExample(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		z := buildExampleDFA()
		if actual := l.mustLearn(t, samples.BuildCharacteristicSample(z, false)); !actual.Equal(z) {
			t.Errorf("learned another automaton, of %d states", actual.StateCount())
		}
	})
}

func TestOrderRepetitionAndTracingChangeNothing(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		for seed := range 60 {
			sample := generateSample(seed)
			expected := l.mustLearn(t, sample)
			slices.Reverse(sample.Positive)
			slices.Reverse(sample.Negative)
			sample.Negative = slices.Repeat(sample.Negative, 2)
			var trace learnertest.Trace
			actual, err := l.learn(sample, passive.Options{Trace: trace.AddLine})
			if err != nil || !actual.DFA.Equal(expected) {
				t.Fatalf("seed %d: learned another automaton (error: %v)", seed, err)
			}
			if !strings.HasPrefix(trace.String(), "promote ε\n") {
				t.Fatalf("seed %d: the trace is %q", seed, trace.String())
			}
		}
	})
}

func TestALearnerStopsAtItsBudget(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		sample := samples.BuildCharacteristicSample(buildExampleDFA(), false)
		full, _ := l.learn(sample, passive.Options{})
		if _, err := l.learn(sample, passive.Options{Budget: full.Merges}); err != nil {
			t.Errorf("with enough merges: %v", err)
		}
		if result, err := l.learn(sample, passive.Options{Budget: full.Merges - 1}); !errors.Is(err, merging.ErrBudget) || result.DFA != nil {
			t.Errorf("with one too few: got %v, expected ErrBudget", err)
		}
	})
}

func TestALearnerRejectsAnInvalidSample(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		words, everySymbol := []automata.Word{{0, 1}}, make(automata.Word, 1<<15)
		for i := range everySymbol {
			everySymbol[i] = automata.Symbol(i)
		}
		for expected, sample := range map[error]passive.Sample{
			samples.ErrContradiction: {Symbols: 2, Positive: words, Negative: words},
			merging.ErrSymbol:        {Symbols: 1, Negative: words},
			merging.ErrTooLarge:      {Symbols: 1 << 15, Positive: []automata.Word{everySymbol}},
		} {
			if _, err := l.learn(sample, passive.Options{}); !errors.Is(err, expected) {
				t.Errorf("got %v, expected %v", err, expected)
			}
		}
	})
}

func TestALearnerNeedsNoAlphabet(t *testing.T) {
	runForEachLearner(t, func(t *testing.T, l namedLearner) {
		if l.mustLearn(t, passive.Sample{}).Accepts(nil) || !l.mustLearn(t, passive.Sample{Positive: []automata.Word{{}}}).Accepts(nil) {
			t.Error("misclassified the empty word")
		}
	})
}
