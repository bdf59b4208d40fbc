package krpni

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/automata/interval"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

func newWords(texts ...string) []automata.Word {
	words := make([]automata.Word, len(texts))
	for i, text := range texts {
		for _, character := range text {
			words[i] = append(words[i], automata.Symbol(character))
		}
	}
	return words
}

func acceptsWord(a *interval.Automaton, word automata.Word) bool {
	state := automata.Start
	for _, symbol := range word {
		state = a.Next(state, symbol)
	}
	return a.IsAccepting(state)
}

func newEdge(low, high automata.Symbol, to automata.State) interval.Edge {
	return interval.Edge{Low: low, High: high, To: to}
}

// figure1 is the paper's 2-DFA of ((1+2+3) + (4+5)1*(2+3+4+5))*.
var figure1 = &interval.Automaton{States: []interval.State{
	{Accepting: true, Edges: []interval.Edge{newEdge('1', '3', 0), newEdge('4', '5', 1)}},
	{Edges: []interval.Edge{newEdge('1', '1', 1), newEdge('2', '5', 0)}},
}}

func mustLearn(t *testing.T, sample passive.Sample, options Options) *interval.Automaton {
	t.Helper()
	result, err := LearnIntervals(sample, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Automaton
}

// The paper's sample has no 5 and no 43, so the run ends with narrower edges than Figure 1 has.
func TestThePapersWorkedRun(t *testing.T) {
	actual := mustLearn(t, passive.Sample{Positive: newWords("3", "12", "42", "422"), Negative: newWords("4", "41")}, Options{})
	expected := &interval.Automaton{States: []interval.State{
		{Accepting: true, Edges: []interval.Edge{newEdge('1', '3', 0), newEdge('4', '4', 1)}},
		{Edges: []interval.Edge{newEdge('1', '1', 1), newEdge('2', '2', 0)}},
	}}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}

// The children of the root are secured (Figure 3b) before any is merged into it (Figure 3c).
func TestTheMergesOfThePapersWorkedRun(t *testing.T) {
	sample := learnertest.ParseSample(t, "+ 3\n+ 12\n+ 42\n+ 422\n- 4\n- 41\n")
	var trace learnertest.Trace
	mustLearn(t, sample, Options{Trace: trace.AddLine})
	const expected = `promote ε
merge 3 into 1
  4 into 1: no, it joins accepting 1 and rejecting 4
merge 1 into ε
  4 into ε: no, it joins accepting ε and rejecting 4
promote 4
  42 into 41: no, it joins accepting 42 and rejecting 41
  41 into ε: no, it joins accepting ε and rejecting 41
merge 41 into 4
merge 42 into ε
`
	if trace.String() != expected {
		t.Errorf("got\n%sexpected\n%s", &trace, expected)
	}
}

func TestThePapersCharacteristicSet(t *testing.T) {
	actual := buildCharacteristicSample(figure1, '1', '5')
	areEqual := func(a, b []automata.Word) bool { return slices.EqualFunc(a, b, slices.Equal) }
	if !areEqual(actual.Positive, newWords("", "1", "3", "42", "45")) || !areEqual(actual.Negative, newWords("4", "41", "5")) {
		t.Errorf("got %c and %c", actual.Positive, actual.Negative)
	}
	if learned := mustLearn(t, actual, Options{}); !reflect.DeepEqual(learned, figure1) {
		t.Errorf("learned %v, expected %v", learned, figure1)
	}
}

// generateTarget generates an automaton of up to 8 states with up to 4 edges each, some to the dead state.
func generateTarget(r *rand.Rand, symbolCount int) *interval.Automaton {
	a := &interval.Automaton{States: make([]interval.State, 1+r.IntN(8))}
	for i := range a.States {
		state := &a.States[i]
		state.Accepting = r.IntN(2) == 0
		cuts := append(automatatest.Word(r, r.IntN(4), symbolCount), 0, automata.Symbol(symbolCount))
		slices.Sort(cuts)
		cuts = slices.Compact(cuts)
		for j := range cuts[1:] {
			if to := automata.State(r.IntN(len(a.States)+1) - 1); to != automata.Dead {
				state.Edges = append(state.Edges, newEdge(cuts[j], cuts[j+1]-1, to))
			}
		}
	}
	return a
}

func addRandomWords(r *rand.Rand, sample passive.Sample, target *interval.Automaton, symbolCount int) passive.Sample {
	for range 60 {
		word := automatatest.Word(r, r.IntN(7), symbolCount)
		samples.AddWord(&sample, word, acceptsWord(target, word))
	}
	return sample
}

func TestLearnIdentifiesRandomTargetsFromAnySampleThatIncludesTheCharacteristicOne(t *testing.T) {
	for seed := range learnertest.CountSeeds(300) {
		r, symbolCount := automatatest.NewRand(seed), []int{2, 6, 200}[seed%3]
		target := generateTarget(r, symbolCount)
		characteristic := buildCharacteristicSample(target, 0, automata.Symbol(symbolCount-1))
		for _, sample := range []passive.Sample{characteristic, addRandomWords(r, characteristic, target, symbolCount)} {
			if word, differ := automata.Distinguish(expandIntervals(target, automata.Symbol(symbolCount)), expandIntervals(mustLearn(t, sample, Options{}), automata.Symbol(symbolCount))); differ {
				t.Fatalf("seed %d: misclassified %v", seed, word)
			}
		}
	}
}

func TestLearnAgreesWithAnySample(t *testing.T) {
	const symbolCount = 12
	for seed := range learnertest.CountSeeds(400) {
		r := automatatest.NewRand(seed)
		sample := addRandomWords(r, passive.Sample{}, generateTarget(r, symbolCount), symbolCount)
		learned := mustLearn(t, sample, Options{NearMisses: seed%2 == 0})
		if samples.ComputeAccuracy(sample, expandIntervals(learned, symbolCount)) != 1 {
			t.Fatalf("seed %d: the automaton contradicts its sample", seed)
		}
	}
}

func TestANearMissSplitsAnIntervalAndAddsNoEdge(t *testing.T) {
	actual := mustLearn(t, passive.Sample{Positive: newWords("0", "9", "a", "f"), Negative: newWords("", ":", "00")}, Options{NearMisses: true})
	expected := &interval.Automaton{States: []interval.State{
		{Edges: []interval.Edge{newEdge('0', '9', 1), newEdge('a', 'f', 1)}},
		{Accepting: true},
	}}
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}
