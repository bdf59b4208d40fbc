package statistics

import (
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Evidence counts documents exactly for each context and each element name. A sum over contexts or
// child sequences may count a document twice, so the figures that users see are intervals.

// An interval contains a count. Both ends are inclusive.
type interval struct{ lower, upper int }

// A nodeCount bounds the size of a set of XML nodes, and the number of documents that contain one.
type nodeCount struct{ documents, occurrences interval }

// countFromSum is for a support whose Documents may include duplicates. Its Locations are distinct.
func countFromSum(s corpus.Support) nodeCount {
	return nodeCount{
		documents:   interval{max(len(s.Locations), min(s.Documents, 1)), min(s.Documents, s.Occurrences)},
		occurrences: interval{s.Occurrences, s.Occurrences},
	}
}

func countFromExact(s corpus.Support) nodeCount {
	return nodeCount{interval{s.Documents, s.Documents}, interval{s.Occurrences, s.Occurrences}}
}

// add returns the count of the union of two disjoint sets.
func (c nodeCount) add(other nodeCount) nodeCount {
	return nodeCount{
		documents:   interval{max(c.documents.lower, other.documents.lower), c.documents.upper + other.documents.upper},
		occurrences: interval{c.occurrences.lower + other.occurrences.lower, c.occurrences.upper + other.occurrences.upper},
	}
}

// tighten uses a superset of c's nodes. Each node that c lacks removes at most one of its documents.
func (c nodeCount) tighten(superset nodeCount) nodeCount {
	c.occurrences.upper = min(c.occurrences.upper, superset.occurrences.upper)
	c.documents.upper = min(c.documents.upper, superset.documents.upper, c.occurrences.upper)
	c.documents.lower = max(c.documents.lower, superset.documents.lower-(superset.occurrences.upper-c.occurrences.lower))
	c.documents.lower, c.occurrences.lower = min(c.documents.lower, c.documents.upper), min(c.occurrences.lower, c.occurrences.upper)
	return c
}

func (c nodeCount) toSupport() stats.Support {
	return stats.Support{
		Documents: c.documents.upper, DocumentOvercount: c.documents.upper - c.documents.lower,
		Occurrences: c.occurrences.upper, OccurrenceOvercount: c.occurrences.upper - c.occurrences.lower,
	}
}

// countInContexts counts the XML nodes that getSupport selects in nodes.
func (s *Summary) countInContexts(nodes []*contexts.Node, getSupport func(*corpus.Context) corpus.Support) nodeCount {
	var sum corpus.Support
	evidence, minDocumentCount := s.clustering.Evidence, 0
	for _, node := range nodes {
		support, path := getSupport(node.Context), corpus.Path{node.Path[0].Label, node.Path[1].Label, node.Path[2].Label}
		if sum = sum.Plus(support); evidence.Contexts[path] == node.Context { // not a merge of several
			minDocumentCount = max(minDocumentCount, support.Documents)
		}
	}
	count := countFromSum(sum)
	count.documents = interval{max(count.documents.lower, minDocumentCount), min(count.documents.upper, evidence.Documents)}
	return count
}

// countElements counts the elements in nodes.
func (s *Summary) countElements(nodes []*contexts.Node) nodeCount {
	count := s.countInContexts(nodes, func(c *corpus.Context) corpus.Support { return c.Support })
	var named nodeCount
	seen := map[xmlio.Name]bool{}
	for _, node := range nodes {
		name := node.Path[0].Name
		support, known := s.clustering.Evidence.Elements[name]
		if !known { // a map key, or an element that is identified by its xsi:type
			return count
		}
		if !seen[name] {
			seen[name], named = true, named.add(countFromExact(support))
		}
	}
	return count.tighten(named)
}
