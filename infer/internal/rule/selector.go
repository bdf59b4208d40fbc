package rule

import (
	"cmp"
	"math"

	"github.com/xmlearn/xmlearn/corpus"
)

// A Selector scores the candidates about one collection.
type Selector struct {
	Documents int
	// CostRatio is the cost of a false accept relative to that of a false reject.
	CostRatio float64

	exposure [errorClassCount]float64 // how many errors of each class the rules would detect in an average document
	pending  []*Candidate
	scored   []*Candidate
}

// AddCandidate adds a candidate, to be scored by the next [Selector.ScorePending].
func (s *Selector) AddCandidate(candidate Candidate) *Candidate {
	candidate.RiskFactor, candidate.Coverage = cmp.Or(candidate.RiskFactor, 1), cmp.Or(candidate.Coverage, 1)
	s.pending = append(s.pending, &candidate)
	return &candidate
}

// ScorePending scores the candidates added since it was last called. All the candidates of one kind should be
// added before the same call.
func (s *Selector) ScorePending() {
	type peers struct {
		kind  Kind
		class int
	}
	adjustRiskByRelatedCandidates(s.pending)
	histograms := map[peers]*trialHistogram{}
	for _, candidate := range s.pending {
		key := peers{candidate.Kind, candidate.PeerGroup}
		if histograms[key] == nil {
			histograms[key] = &trialHistogram{}
		}
		if histograms[key].add(candidate); candidate.Holds() {
			s.exposure[priors[candidate.Kind].detects] += candidate.Coverage * float64(candidate.Trials.Documents) / float64(s.Documents)
		}
	}
	for _, candidate := range s.pending {
		if candidate.Violations.Documents <= 1 {
			s.scoreCandidate(candidate, histograms[peers{candidate.Kind, candidate.PeerGroup}])
		}
	}
	s.scored, s.pending = append(s.scored, s.pending...), nil
}

const (
	// undetectedFalseRules is how many false rules hold through a new sample, for each that it violates.
	undetectedFalseRules = 3
	// Below smallSampleSize documents, a collection is a sample chosen to show the format. The
	// smaller it is, the more each assumed rule gains.
	smallSampleSize = 5
	// Children that occur once in most documents are where authors differ most. Their
	// peers in support are mostly repeats within a document or two, and those make them look safe.
	// The risk is doubled in a collection of oncePerDocumentScale documents, and by less in larger ones.
	oncePerDocumentScale = 15
)

func (s *Selector) scoreCandidate(candidate *Candidate, peers *trialHistogram) {
	kindPrior := &priors[candidate.Kind]
	// A list's own singletons are a noisy measure, so they count for half.
	candidate.loss = candidate.RiskFactor * (peers.estimateViolationRate(candidate) + float64(candidate.Singletons.Documents)/2)
	if s.isOncePerDocument(candidate) {
		candidate.loss *= 1 + math.Pow(oncePerDocumentScale/float64(s.Documents), 2)
	}

	// An error violates one of the rules that apply to its document.
	fraction := candidate.Coverage / (s.exposure[kindPrior.detects] + 1)
	candidate.gain = s.CostRatio * kindPrior.benefit * fraction * float64(candidate.Trials.Documents+1)
	// A rule that holds by chance detects no error. But an enumeration that is still growing is
	// an enumeration all the same.
	if candidate.Kind != Enumeration {
		candidate.gain /= 1 + undetectedFalseRules*candidate.loss
	}
	if kindPrior.isAssumed {
		candidate.gain *= math.Pow(max(1, smallSampleSize/float64(s.Documents)), 8)
	}
}

func (s *Selector) isOncePerDocument(candidate *Candidate) bool {
	trials := candidate.Trials
	return candidate.Kind < RequiredAttribute && s.Documents >= smallSampleSize &&
		trials.Occurrences == trials.Documents && 2*trials.Documents > s.Documents
}

// CountCandidates returns how many of the scored candidates hold, and how many are selected.
func (s *Selector) CountCandidates() (held, selected int) {
	for _, candidate := range s.scored {
		if candidate.Holds() {
			held++
		}
		if candidate.IsSelected() {
			selected++
		}
	}
	return held, selected
}

// ListRejections returns the documents that a schema learned from all the others would have rejected,
// as far as the candidates show. A document may be listed more than once.
func (s *Selector) ListRejections() []corpus.Location {
	var locations []corpus.Location
	for _, candidate := range s.scored {
		switch {
		case candidate.IsSelected():
			locations = append(locations, candidate.Singletons.Locations...)
		case candidate.Violations.Documents == 1 && candidate.Trials.Documents > 1 && candidate.NetGain() > 0:
			locations = append(locations, candidate.Violations.Locations...)
		}
	}
	return locations
}
