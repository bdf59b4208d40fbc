package rule

import (
	"math"

	"github.com/xmlearn/xmlearn/corpus"
)

// Weight returns how many independent observations a support is worth. Occurrences in one
// document share an author, so they count for less than documents, but a single export of a
// million records is still much evidence.
func Weight(s corpus.Support) float64 {
	return math.Sqrt(float64(s.Documents) * float64(s.Occurrences))
}

// Add adds one support to a sum. It is [corpus.Support.Plus], but stops keeping locations once
// they are too many to matter.
func Add(sum *corpus.Support, more corpus.Support) {
	if sum.Documents <= corpus.MaxLocations {
		*sum = sum.Plus(more)
		return
	}
	sum.Documents, sum.Occurrences = sum.Documents+more.Documents, sum.Occurrences+more.Occurrences
}

// CapDocuments lowers a sum, which may have counted a document twice, to a support known to include it.
func CapDocuments(sum, whole corpus.Support) corpus.Support {
	sum.Documents = min(sum.Documents, whole.Documents)
	return sum
}

// IsRare reports whether a fact is in fewer than minSupport documents, and in a minority of those
// that had the chance.
func IsRare(fact, trials corpus.Support, minSupport int) bool {
	return fact.IsObserved() && fact.Documents < minSupport && 2*fact.Documents < trials.Documents
}
