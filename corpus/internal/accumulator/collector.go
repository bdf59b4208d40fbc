// Package accumulator computes evidence from the events of an XML scanner.
//
// It is the hot path of inference. An element finds its context by a cached transition from its
// parent's context, and a repeated observation allocates nothing.
package accumulator

import (
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Collector accumulates the evidence of one worker. The zero value is ready to use.
type Collector struct {
	transaction
	flushed evidence.Evidence

	documentCount   int
	contexts        map[evidence.Path]*contextAccumulator
	elements        map[xmlio.Name]*supportCounter
	prefixUsages    map[evidence.PrefixUsage]*supportCounter
	documentContext *contextAccumulator   // the parent of every root element
	visitedContexts []*contextAccumulator // in the current document

	fields        map[evidence.Field]*fieldAccumulator
	presentFields []*fieldAccumulator // in the current document

	chunkEvidence *evidence.Evidence // from the chunks of the current document that helpers have read, or nil
	// A helper reads one chunk for a primary collector. These let it skip work that merging would discard.
	primaryContexts    map[evidence.Path]*contextAccumulator
	disqualifiedFields map[evidence.Field]bool

	stack       []frame
	children    []rune // the child sequences of all open elements, outermost first
	shortener   evidence.Shortener
	sequenceKey []byte          // reused buffer
	roles       []attributeRole // indexed by xmlio.NameID

	qnameBindings []xmlio.Binding // of the latest xs:QName element, which are out of scope at its end tag
}

// A frame is the state of an open element.
type frame struct {
	context          *contextAccumulator
	firstChildIndex  int // in Collector.children
	shortenThreshold int // the child count at which its sequence is next shortened
	isMixed          bool
	xsiState
}

func (c *Collector) reset() {
	c.documentCount, c.documentContext, c.dirty, c.visitedContexts, c.chunkEvidence = 0, &contextAccumulator{}, nil, nil, nil
	c.contexts, c.elements = map[evidence.Path]*contextAccumulator{}, map[xmlio.Name]*supportCounter{}
	c.prefixUsages, c.fields, c.presentFields = map[evidence.PrefixUsage]*supportCounter{}, map[evidence.Field]*fieldAccumulator{}, nil
}

// Read adds the scanner's current document. After an error it flushes the committed documents,
// which is simpler than rolling back the names and set members that the document added.
func (c *Collector) Read(document evidence.Document, scanner *xmlio.Scanner) error {
	if scanner != c.scanner { // name ids are specific to a scanner; this also initializes a zero Collector
		c.Flush()
		c.scanner, c.roles = scanner, nil
	}
	c.beginDocument(document)
	if err := c.scanElements(frame{context: c.documentContext, shortenThreshold: InitialShortenThreshold}); err != nil {
		c.Flush()
		return err
	}
	c.countAbsences()
	c.commitFields()
	if c.chunkEvidence != nil {
		c.commitChunkedDocument()
		return nil
	}
	for _, context := range c.visitedContexts {
		context.commitChildren()
	}
	c.commitCounters()
	c.documentCount, c.visitedContexts = c.documentCount+1, c.visitedContexts[:0]
	return nil
}

// scanElements consumes the scanner's remaining events as the content of outermost.
func (c *Collector) scanElements(outermost frame) error {
	c.stack, c.children = append(c.stack[:0], outermost), c.children[:0]
	for {
		switch c.scanner.Next() {
		case xmlio.Start:
			c.startElement()
		case xmlio.End:
			if c.endElement(); len(c.stack) > 1 && c.scanner.CanParseParallel() {
				c.readSiblingsInParallel()
			}
		default:
			return c.scanner.Err()
		}
	}
}

func (c *Collector) startElement() {
	parent := &c.stack[len(c.stack)-1]
	if parent.restrictsContent() {
		c.recordRestrictedChild(parent)
	}
	c.recordTextBetweenChildren(parent)
	transition := parent.context.transitions.getValue(c.scanner.Name())
	if transition == nil {
		transition = c.addTransition(parent.context)
	}
	c.appendChild(parent, transition.childIndex)

	parentContext := parent.context
	c.stack = append(c.stack, frame{})
	element := &c.stack[len(c.stack)-1]
	element.context, element.firstChildIndex, element.shortenThreshold = transition.target, len(c.children), InitialShortenThreshold
	attrs := c.scanner.Attrs()
	if c.scanner.HasPrefixedAttr() && c.hasXSITypeOrNil(attrs) {
		c.recordXSIAttributes(element, parentContext.path, transition.label)
	} else if transition.target == nil {
		transition.target = c.getContext(parentContext.path.Child(transition.label))
		element.context = transition.target
	}
	context := element.context
	if context.pendingCount == 0 {
		c.visitedContexts, context.alwaysPresentCount = append(c.visitedContexts, context), len(context.attributeList)
	}
	c.countOccurrence(&context.supportCounter)
	c.countOccurrence(context.elementCounter)
	for _, binding := range c.scanner.Bindings() {
		c.recordPrefixUsage(evidence.DeclaredPrefix, xmlio.QName{Name: transition.label.Name, Prefix: binding.Prefix})
	}
	for i := range attrs {
		c.recordAttribute(context, &attrs[i])
	}
	if context.alwaysPresentCount > 0 {
		c.recordFirstAbsences(context)
	}
}

func (c *Collector) endElement() {
	element := &c.stack[len(c.stack)-1]
	c.stack = c.stack[:len(c.stack)-1]
	context, text, sequence := element.context, c.scanner.Text(), c.children[element.firstChildIndex:]
	c.children = c.children[:element.firstChildIndex]
	if len(sequence) > 0 {
		if c.recordTextBetweenChildren(element); element.isMixed {
			c.countOccurrence(&context.mixed)
		}
		// Shortening incrementally must give the same result as shortening the complete sequence.
		if len(sequence) >= MinLengthToShorten || element.shortenThreshold > InitialShortenThreshold {
			sequence = c.shortener.RemoveCycles(sequence)
		}
		c.recordSequence(context, sequence)
		return
	}
	if text.HasComment && len(text.Data) == 0 {
		c.recordPrefixUsage(evidence.OnlyComments, xmlio.QName{Name: context.path[0].Name})
	}
	if element.restrictsContent() && c.recordRestrictedText(element, text) {
		return
	}
	if text.Blank {
		c.recordBlankText(context, text)
	}
	c.recordValue(&context.text, text.Data, text.Unresolved)
	if context.emptySequence != nil {
		c.countOccurrence(context.emptySequence)
	} else {
		context.emptySequence = c.recordSequence(context, nil)
	}
}

// recordTextBetweenChildren records the text before or after a child of parent.
func (c *Collector) recordTextBetweenChildren(parent *frame) {
	if text := c.scanner.Text(); !text.Blank {
		parent.isMixed = true
	} else if text.CDATA || c.scanner.Standalone() {
		c.recordBlankText(parent.context, text)
	}
}

// recordBlankText records the kinds of white space that some validators reject in element content.
func (c *Collector) recordBlankText(context *contextAccumulator, text *xmlio.Text) {
	if text.CDATA {
		c.countOccurrence(&context.blankCDATA)
	}
	if c.scanner.Standalone() && len(text.Data) > 0 {
		if context.standaloneWhitespace == nil {
			context.standaloneWhitespace = getOrCreate(c.prefixUsages, evidence.PrefixUsage{Kind: evidence.StandaloneWhitespace, Name: context.path[0].Name})
		}
		c.countOccurrence(context.standaloneWhitespace)
	}
}

func (c *Collector) recordPrefixUsage(kind evidence.UsageKind, name xmlio.QName) {
	c.countOccurrence(getOrCreate(c.prefixUsages, evidence.PrefixUsage{Kind: kind, QName: name}))
}
