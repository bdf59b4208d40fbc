package accumulator

import (
	"slices"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A supportCounter accumulates an [evidence.Support]. Occurrences in the current document are
// pending until it is committed, so that an ill-formed document has no effect.
type supportCounter struct {
	pendingCount                   int
	pendingLine                    int // of the first pending occurrence; set only if needsLocation
	documentCount, occurrenceCount int
	locations                      []evidence.Location
}

// A scope selects which counts to read: the committed documents' or the current document's.
type scope bool

const (
	committed scope = false
	pending   scope = true
)

func (s *supportCounter) occursIn(scope scope) bool {
	if scope == pending {
		return s.pendingCount > 0
	}
	return s.documentCount > 0
}

// A transaction tracks the counters that the current document has modified.
type transaction struct {
	scanner       *xmlio.Scanner
	document      *evidence.Document
	maxDocument   evidence.Document // the greatest so far, in the order of Document.Compare
	isMaxDocument bool              // the current one is, which is the common case
	dirty         []*supportCounter
}

func (t *transaction) beginDocument(document evidence.Document) {
	t.document = &document
	if t.isMaxDocument = t.maxDocument.Compare(document) < 0; t.isMaxDocument {
		t.maxDocument = document
	}
}

// needsLocation reports whether the current document belongs in counter.locations.
func (t *transaction) needsLocation(counter *supportCounter) bool {
	const lastIndex = evidence.MaxLocations - 1
	return len(counter.locations) <= lastIndex || !t.isMaxDocument && t.document.Compare(*counter.locations[lastIndex].Document) < 0
}

// countOccurrence adds a pending occurrence at the scanner's current tag.
func (t *transaction) countOccurrence(counter *supportCounter) {
	if counter.pendingCount == 0 {
		t.markDirty(counter)
	}
	counter.pendingCount++
}

func (t *transaction) markDirty(counter *supportCounter) {
	t.dirty = append(t.dirty, counter)
	if t.needsLocation(counter) {
		counter.pendingLine = t.scanner.Position().Line
	}
}

// commitCounters adds the pending counts to the committed counts.
func (t *transaction) commitCounters() {
	for _, counter := range t.dirty {
		if t.needsLocation(counter) {
			index, _ := slices.BinarySearchFunc(counter.locations, *t.document, func(l evidence.Location, d evidence.Document) int { return l.Compare(d) })
			retained := counter.locations[:min(len(counter.locations), evidence.MaxLocations-1)]
			counter.locations = slices.Insert(retained, index, evidence.Location{Document: t.document, Line: counter.pendingLine})
		}
		counter.documentCount++
		counter.occurrenceCount, counter.pendingCount = counter.occurrenceCount+counter.pendingCount, 0
	}
	t.dirty = t.dirty[:0]
}

// exportSupport shares counter.locations with its result, so counter must not be committed again.
func (t *transaction) exportSupport(counter *supportCounter, scope scope) evidence.Support {
	if !counter.occursIn(scope) {
		return evidence.Support{}
	}
	if scope == pending {
		return evidence.Support{Documents: 1, Occurrences: counter.pendingCount, Locations: []evidence.Location{{Document: t.document, Line: counter.pendingLine}}}
	}
	return evidence.Support{Documents: counter.documentCount, Occurrences: counter.occurrenceCount, Locations: slices.Clip(counter.locations)}
}
