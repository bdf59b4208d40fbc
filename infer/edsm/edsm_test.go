package edsm_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/edsm"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/merging"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
	"github.com/xmlearn/xmlearn/infer/rpni"
)

func mustLearn(t *testing.T, learner passive.Learner, sample passive.Sample, options passive.Options) *automata.DFA {
	t.Helper()
	result, err := learner(sample, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.DFA
}

func generateSample(seed, stateCount, wordCount, length int) (*automata.DFA, passive.Sample) {
	r := automatatest.NewRand(seed)
	target, sample := automatatest.DFA(r, stateCount, 2), passive.Sample{Symbols: 2}
	for range wordCount {
		word := automatatest.Word(r, length/2+r.IntN(length/2), 2)
		samples.AddWord(&sample, word, target.Accepts(word))
	}
	return target, sample
}

func TestTheMergeWithMostEvidenceComesFirst(t *testing.T) {
	sample := learnertest.ParseSample(t, "+ ε\n+ b\n+ bb\n- aa\n- baa\n")
	var trace learnertest.Trace
	mustLearn(t, edsm.Learn, sample, passive.Options{Trace: trace.AddLine})
	const expected = `promote ε
  a into ε: no, it joins accepting ε and rejecting aa
promote a
  b into ε: evidence 3
  aa into ε: no, it joins accepting ε and rejecting aa
  aa into a: evidence 0
  b into a: evidence 0
merge b into ε
  aa into a: evidence 0
merge aa into a
`
	if diff := cmp.Diff(expected, trace.String()); diff != "" {
		t.Error(diff)
	}
}

// learnNaively follows the listing: it rescores every pair at every step.
func learnNaively(sample passive.Sample, options passive.Options) (passive.Result, error) {
	m, err := merging.New(sample, merging.AllPrefixes, options)
	if err != nil {
		return passive.Result{}, err
	}
	m.Promote(merging.Root)
steps:
	for {
		maxEvidence, bestEdge, bestRed := -1, merging.Edge{}, merging.None
		for _, edge := range slices.Collect(m.BlueEdges()) {
			hasNoMerge := true
			for _, red := range m.Red {
				evidence, compatible := m.ScoreMerge(edge, red)
				if hasNoMerge = hasNoMerge && !compatible; compatible && evidence > maxEvidence {
					maxEvidence, bestEdge, bestRed = evidence, edge, red
				}
			}
			if hasNoMerge {
				m.Promote(m.Target(edge))
				continue steps
			}
		}
		if bestRed == merging.None {
			return passive.Result{DFA: m.DFA().Minimize()}, nil
		}
		m.Merge(bestEdge, bestRed)
	}
}

func TestCachingFailedMergesChangesNoResult(t *testing.T) {
	for seed := range learnertest.CountSeeds(100) {
		_, sample := generateSample(seed, 20, 150, 10)
		if !mustLearn(t, edsm.Learn, sample, passive.Options{}).Equal(mustLearn(t, learnNaively, sample, passive.Options{})) {
			t.Fatalf("seed %d: the automata differ", seed)
		}
	}
}

func TestEvidenceFindsMoreTargetsThanRPNIFromSparseSamples(t *testing.T) {
	var byEDSM, byRPNI int
	for seed := range 30 {
		target, sample := generateSample(seed, 30, 1500, 14)
		if mustLearn(t, edsm.Learn, sample, passive.Options{}).Equal(target) {
			byEDSM++
		}
		if mustLearn(t, rpni.Learn, sample, passive.Options{}).Minimize().Equal(target) {
			byRPNI++
		}
	}
	if byEDSM <= byRPNI {
		t.Errorf("of 30 targets EDSM found %d, and RPNI %d", byEDSM, byRPNI)
	}
}

// The problems have the size of the Abbadingo competition's A: some 64 states and 4,456 words.
func TestProblemsOfAbbadingoSizeAreSolved(t *testing.T) {
	if testing.Short() {
		t.Skip("large inputs")
	}
	const problems = 10
	solved := 0
	for seed := range problems {
		r := automatatest.NewRand(seed)
		target := learnertest.GenerateCompleteDFA(r, 80, 2).Minimize()
		learned := mustLearn(t, edsm.Learn, learnertest.GenerateSample(r, target, 4456, 15), passive.Options{})
		if learned.StateCount() == target.StateCount() && samples.ComputeAccuracy(learnertest.GenerateSample(r, target, 1800, 15), learned) >= 0.99 {
			solved++
		}
	}
	t.Logf("solved %d of %d", solved, problems)
	if solved < problems*7/10 {
		t.Error("expected the target's number of states, and 99% accuracy on fresh words, in 7 of 10")
	}
}
