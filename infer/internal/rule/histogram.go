package rule

import (
	"math"

	"github.com/xmlearn/xmlearn/corpus"
)

// A trialHistogram is the leave-one-out trials of some candidates, by the bucket of their support.
type trialHistogram struct{ held, violated [bucketCount]float64 }

const (
	// bucketCount is the number of buckets. Each is for twice the weight of the last.
	bucketCount = 24
	// priorTrials is how many trials a kind's assumed violation rate counts for.
	priorTrials = 20
)

func getBucket(s corpus.Support) int { return min(int(math.Log2(max(Weight(s), 1))), bucketCount-1) }

// add counts a candidate's trials. With a document left out, a rule that none violates holds and passes;
// a rule that only that document violates holds and fails; any other is never proposed.
func (r *trialHistogram) add(candidate *Candidate) {
	if candidate.Trials.Documents < 2 {
		return
	}
	switch bucket := getBucket(candidate.Trials); {
	case candidate.Holds():
		r.held[bucket] += candidate.RiskFactor
		r.violated[bucket] += min(float64(candidate.Singletons.Documents), 1)
	case candidate.Violations.Documents == 1:
		r.held[bucket] += 1 / float64(candidate.Trials.Documents)
		r.violated[bucket]++
	}
}

// estimateViolationRate returns how many new documents are expected to violate a rule that has held, out of as
// many as it has held in. A trial counts for half with each bucket that it is away.
func (r *trialHistogram) estimateViolationRate(candidate *Candidate) float64 {
	bucket := getBucket(candidate.Trials)
	held := float64(priorTrials)
	violated := held * priors[candidate.Kind].violationRate / math.Sqrt(max(Weight(candidate.Trials), 1))
	for other := range bucketCount {
		fraction := math.Ldexp(1, -max(other-bucket, bucket-other))
		held, violated = held+fraction*r.held[other], violated+fraction*r.violated[other]
	}
	return violated / held
}

const (
	// maxRelatedWeight caps the weight of related candidates, in multiples of a candidate's own support.
	maxRelatedWeight = 3
	// violatedElsewhereRisk is the risk factor of a rule that is often violated in other elements.
	violatedElsewhereRisk = 16
)

// adjustRiskByRelatedCandidates adjusts the risk factor of each candidate about structure by the same candidate about other
// elements: a child that repeats elsewhere may well repeat here.
func adjustRiskByRelatedCandidates(candidates []*Candidate) {
	type outcomes struct{ held, violated float64 }
	outcomeOf := func(candidate *Candidate) outcomes {
		if candidate.Holds() {
			return outcomes{held: Weight(candidate.Trials)}
		}
		return outcomes{violated: Weight(candidate.Trials)}
	}
	related := map[Statement]outcomes{}
	for _, candidate := range candidates {
		key, own := candidate.Statement(), outcomeOf(candidate)
		related[key] = outcomes{related[key].held + own.held, related[key].violated + own.violated}
	}
	for _, candidate := range candidates {
		if candidate.Kind < Datatype {
			all, own, weight := related[candidate.Statement()], outcomeOf(candidate), max(Weight(candidate.Trials), 1)
			held, violated := min((all.held-own.held)/weight, maxRelatedWeight), min((all.violated-own.violated)/weight, maxRelatedWeight)
			candidate.RiskFactor *= (1 + violatedElsewhereRisk*violated) / (1 + held + violated)
		}
	}
}
