package learn_test

import (
	"testing"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/edsm"
	"github.com/xmlearn/xmlearn/infer/gold"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/krpni"
	"github.com/xmlearn/xmlearn/infer/passive"
	"github.com/xmlearn/xmlearn/infer/rpni"
)

func generateSample(stateCount, symbolCount, wordCount, maxLength int) passive.Sample {
	r := automatatest.NewRand(1)
	return learnertest.GenerateSample(r, learnertest.GenerateCompleteDFA(r, stateCount, symbolCount), wordCount, maxLength)
}

func BenchmarkPassive(b *testing.B) {
	inputs := []struct {
		name   string
		sample passive.Sample
	}{
		{"small", generateSample(10, 2, 200, 8)},
		{"abbadingo", generateSample(80, 2, 4456, 15)},
		{"large", generateSample(640, 2, 115_000, 21)},
		{"wide", generateSample(20, 16, 20_000, 5)},
		// The only one from which Gold's algorithm generalizes.
		{"characteristic", samples.BuildCharacteristicSample(automatatest.DFA(automatatest.NewRand(1), 500, 4), false)},
	}
	for _, learner := range []struct {
		name  string
		learn passive.Learner
	}{{"gold", gold.Learn}, {"rpni", rpni.Learn}, {"edsm", edsm.Learn}, {"krpni", krpni.Learn}} {
		for _, input := range inputs {
			b.Run(learner.name+"/"+input.name, func(b *testing.B) {
				for b.Loop() {
					result, err := learner.learn(input.sample, passive.Options{})
					if err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(result.DFA.StateCount()), "states")
					b.ReportMetric(float64(result.Merges), "merges")
				}
			})
		}
	}
}

func BenchmarkCharacteristicSample(b *testing.B) {
	target := automatatest.DFA(automatatest.NewRand(1), 1000, 2)
	for b.Loop() {
		b.ReportMetric(float64(samples.CountWords(samples.BuildCharacteristicSample(target, false))), "words")
	}
}

func BenchmarkReadSample(b *testing.B) {
	content, err := samples.FormatWords(generateSample(80, 2, 4456, 15))
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		if _, err := samples.ParseWords(content, nil); err != nil {
			b.Fatal(err)
		}
	}
}
