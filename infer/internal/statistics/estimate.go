package statistics

import (
	"fmt"
	"math"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A RejectionEstimate is the leave-one-out estimate of how many new documents from the same source
// the schema will reject. It counts the documents that a schema learned from all the others would reject.
type RejectionEstimate struct {
	DocumentCount int // that it is based on
	RejectedCount int
	// NewNameCount is the rejected documents that have an element or an attribute that no other has.
	NewNameCount int
}

// String returns the estimate as a sentence.
func (e RejectionEstimate) String() string {
	const minDocumentCount, heading = 5, "Estimated rejection rate for new documents: "
	switch {
	case e.DocumentCount < minDocumentCount:
		return "That is too few to estimate the rejection rate for new documents."
	case e.RejectedCount == 0:
		return fmt.Sprintf("%sless than 1 in %d.", heading, e.DocumentCount)
	case e.NewNameCount == 0:
		return heading + e.formatPercentage(e.RejectedCount) + "."
	}
	return fmt.Sprintf("%s%s (%s for new element or attribute names).", heading, e.formatPercentage(e.RejectedCount), e.formatPercentage(e.NewNameCount))
}

// formatPercentage keeps one significant digit below 1%, and no decimals above.
func (e RejectionEstimate) formatPercentage(count int) string {
	percentage := 100 * float64(count) / float64(e.DocumentCount)
	return fmt.Sprintf("%.*f%%", max(0, int(math.Ceil(-math.Log10(percentage)))), percentage)
}

func estimateRejections(selection *rules.SelectedRules, omissions []Omission) RejectionEstimate {
	evidence := selection.Clustering.Evidence
	rejected, withNewNames := map[corpus.Document]bool{}, map[corpus.Document]bool{}
	mark := func(documents map[corpus.Document]bool, locations []corpus.Location) {
		for _, location := range locations {
			documents[*location.Document], rejected[*location.Document] = true, true
		}
	}
	markIfSingleton := func(documents map[corpus.Document]bool, support corpus.Support) {
		if support.Documents == 1 {
			mark(documents, support.Locations)
		}
	}
	mark(rejected, selection.Selector.ListRejections())
	for _, omission := range omissions {
		mark(rejected, omission.Locations)
	}
	for _, root := range selection.Clustering.Document.ChildNodes {
		markIfSingleton(rejected, root.Support)
	}
	type field struct {
		element   contexts.Label // without its xsi:type
		attribute xmlio.Name
	}
	attributes := map[field]corpus.Support{}
	for _, r := range selection.RuleSets {
		for _, a := range r.AttributeRules {
			if key := (field{r.Label, a.Name}); a.Model != nil {
				key.element.XSIType = xmlio.Name{}
				addSupport(attributes, key, a.Model.Seen)
			}
		}
		children := map[contexts.Label]corpus.Support{}
		for _, node := range r.Nodes {
			for label, child := range node.ChildNodes {
				addSupport(children, label, child.Support)
			}
		}
		for label, support := range children {
			if !label.IsMapKey() && (r.Builder == nil || !r.Builder.Expects(label.Name)) {
				markIfSingleton(rejected, support)
			}
			markIfSingleton(withNewNames, evidence.Elements[label.Name])
		}
	}
	for _, support := range attributes {
		markIfSingleton(withNewNames, support)
	}
	return RejectionEstimate{evidence.Documents, len(rejected), len(withNewNames)}
}

func addSupport[K comparable](sums map[K]corpus.Support, key K, support corpus.Support) {
	sum := sums[key]
	rule.Add(&sum, support)
	sums[key] = sum
}
