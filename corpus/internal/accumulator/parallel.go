package accumulator

import (
	"math"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Fork returns a helper collector for a chunk of complete documents, as corpus.Forker specifies.
func (c *Collector) Fork() (helper *Collector, finish func() (join func())) {
	helper = &Collector{primaryContexts: c.contexts}
	return helper, func() func() {
		flushed := helper.Flush()
		return func() { evidence.MoveEvidence(&c.flushed, flushed) }
	}
}

// readSiblingsInParallel delegates the next children of the innermost open element to helper
// collectors, one per chunk.
func (c *Collector) readSiblingsInParallel() {
	parent := &c.stack[len(c.stack)-1]
	c.scanner.ParseParallel(func() xmlio.ChunkHandler {
		helper, placeholder := &Collector{primaryContexts: c.contexts}, &contextAccumulator{path: parent.context.path}
		helper.reset()
		helper.beginDocument(*c.document)
		helper.disqualifiedFields = map[evidence.Field]bool{}
		for _, field := range c.presentFields {
			helper.disqualifiedFields[field.Field] = field.isDisqualified
		}
		return func(chunk *xmlio.Scanner) func() bool {
			helper.scanner = chunk
			if helper.scanElements(frame{context: placeholder, shortenThreshold: math.MaxInt}) != nil {
				return nil
			}
			helper.recordTextBetweenChildren(&helper.stack[0])
			helper.countAbsences()
			helper.exportContexts(&helper.flushed, pending)
			return func() bool {
				c.mergeChunk(helper, parent)
				return true
			}
		}
	})
}

// mergeChunk adds the children of parent that helper has read to the current document.
func (c *Collector) mergeChunk(helper *Collector, parent *frame) {
	placeholder := &helper.stack[0]
	childIndexes := make([]rune, len(placeholder.context.childNames))
	for i, name := range placeholder.context.childNames {
		childIndexes[i] = parent.context.internChildName(name)
	}
	for _, child := range helper.children {
		c.appendChild(parent, childIndexes[child])
	}
	parent.isMixed = parent.isMixed || placeholder.isMixed
	if placeholder.context.blankCDATA.occursIn(pending) {
		c.countOccurrence(&parent.context.blankCDATA)
	}
	for _, field := range helper.presentFields {
		c.mergeChunkField(field)
	}
	if c.chunkEvidence == nil {
		c.chunkEvidence = &evidence.Evidence{}
	}
	evidence.MoveEvidence(c.chunkEvidence, &helper.flushed)
}

// mergeChunkField appends the values of a helper's chunkField to the same field of c.
func (c *Collector) mergeChunkField(chunkField *fieldAccumulator) {
	field := c.getField(chunkField.Field)
	c.markFieldPresent(field)
	if field.isDisqualified = field.isDisqualified || chunkField.isDisqualified; field.isDisqualified {
		return
	}
	previousCount := field.seen.pendingCount
	if previousCount == 0 {
		c.dirty, field.seen.pendingLine = append(c.dirty, &field.seen), chunkField.seen.pendingLine
	}
	if field.seen.pendingCount += chunkField.seen.pendingCount; previousCount < 2 && field.seen.pendingCount >= 2 && field.mayBeUnique() {
		c.dirty, field.multiple.pendingLine = append(c.dirty, &field.multiple), chunkField.multiple.pendingLine
		if previousCount == 1 {
			field.multiple.pendingLine = chunkField.seen.pendingLine
		}
	}
	field.valueHashes.addAll(&chunkField.valueHashes)
	field.isDisqualified = field.valueHashes.size > evidence.MaxFieldValues
}

// commitChunkedDocument commits a document of which helpers have read chunks. It merges the pending
// counts with the helpers' before adding the earlier documents, so that the document counts once.
func (c *Collector) commitChunkedDocument() {
	documentEvidence := c.chunkEvidence
	c.exportContexts(documentEvidence, pending)
	c.dirty = c.dirty[:0] // only the field counters remain to be committed
	for _, field := range c.fields {
		for _, counter := range []*supportCounter{&field.seen, &field.multiple} {
			if counter.occursIn(pending) {
				c.dirty = append(c.dirty, counter)
			}
		}
	}
	c.commitCounters()
	c.documentCount++
	evidence.MoveEvidence(c.Flush(), documentEvidence)
}
