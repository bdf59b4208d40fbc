package validate

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/xmlio"
)

// chunkParent is the sentinel recovery of the element that encloses a chunk. Its DFA state is unknown
// to the worker, and the sentinel diverts its children from the fast path of advanceParent.
var chunkParent = &recovery{}

// isRecovering reports whether a violation has been found among the children of e.
func (e *element) isRecovering() bool { return e.recovery != nil && e.recovery != chunkParent }

// checkInParallel has worker Checkers read the next children of the current element in chunks. A
// chunk is committed only if it is valid. Any other is read again, so only c reports findings.
func (c *Checker) checkInParallel() {
	parent := c.getCurrentFrame()
	if parent.typ == nil || parent.typ.wildcards != nil || parent.recovery != nil || parent.matcher != nil || len(c.constraints.scopes) > 0 {
		return
	}
	c.scanner.ParseParallel(func() xmlio.ChunkHandler {
		worker := c.schema.NewChecker()
		worker.startDocument(func(Finding) {})
		worker.reportedStandalone = c.reportedStandalone
		worker.stack = append(worker.stack, element{
			typ: parent.typ, depth: 2, declaration: parent.declaration, recovery: chunkParent, reportedText: parent.reportedText,
		})
		return func(chunk *xmlio.Scanner) func() bool {
			worker.scanner = chunk
			worker.scanEvents()
			if text := chunk.Text(); !text.Blank || text.CDATA {
				worker.checkTextAmongChildren()
			}
			if worker.schema.isDTD {
				worker.checkStandalone()
			}
			if worker.findingCount > 0 {
				return nil
			}
			return func() bool { return c.commitChunk(worker, parent) }
		}
	})
}

// commitChunk appends the children and keys that worker has read to those of parent. If the result
// would be invalid, it changes nothing and returns false.
func (c *Checker) commitChunk(worker *Checker, parent *element) bool {
	state := parent.state
	for _, found := range worker.chunkChildren {
		state = parent.typ.content.DFA.Next(state, found.class)
		if state == automata.Dead || c.countChildren(parent, found)+worker.siblings.counts[found.index].count > found.maxOccurs {
			return false
		}
	}
	if !c.keys.mergeChunk(&worker.keys) {
		return false
	}
	for _, found := range worker.chunkChildren {
		c.siblings.add(found.index, parent.depth)
		parent.lastChild = found
	}
	parent.state = state
	return true
}

// mergeChunk adds the keys of chunk to k. If chunk has a duplicate or a reference that is still
// unresolved, it changes nothing and returns false.
func (k *keyTables) mergeChunk(chunk *keyTables) bool {
	for _, ref := range chunk.forwardRefs {
		if value := chunk.refValues[ref.valueStart:ref.valueEnd]; !k.sets[ref.key].contains(value) && !chunk.sets[ref.key].contains(value) {
			return false
		}
	}
	for key := range chunk.sets {
		for i := range chunk.sets[key].entries {
			if k.sets[key].contains(chunk.sets[key].getValue(i)) {
				return false
			}
		}
	}
	for key := range chunk.sets {
		k.sets[key].addAll(&chunk.sets[key])
	}
	return true
}
