package accumulator

import (
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	// MinLengthToShorten is the minimum length at which the child sequence of a closed element is shortened.
	MinLengthToShorten = 3 * evidence.SaturatedCount
	// InitialShortenThreshold is the length at which the child sequence of an open element is first shortened.
	InitialShortenThreshold = 256
)

// A contextAccumulator accumulates an [evidence.Context].
type contextAccumulator struct {
	path evidence.Path
	supportCounter
	elementCounter *supportCounter // of its element name, in all contexts

	transitions        nameIDMap[transition] // by the child's prefixed name
	childNames         []xmlio.Name          // in order of first occurrence
	childIndexes       map[xmlio.Name]rune
	committedNameCount int // the length of childNames at the last commit

	attributesByID     nameIDMap[attributeAccumulator]
	attributesByName   map[xmlio.Name]*attributeAccumulator
	attributeList      []*attributeAccumulator
	alwaysPresentCount int // of the leading attributeList entries that every element of the current document has

	sample                  counterSet
	emptySequence           *supportCounter // cached from sample
	sampleSize              int
	summary, pendingSummary *evidence.Summary // of the sequences that did not fit in sample

	text                                valueAccumulator
	nillable, nilled, mixed, blankCDATA supportCounter

	nilConflict, typeConflict supportCounter  // elements that contradict their xsi:nil or xsi:type
	standaloneWhitespace      *supportCounter // of white space in standalone="yes" documents; shared with Collector.prefixUsages
}

// A transition leads from a context to the context of a child.
type transition struct {
	childIndex rune
	label      evidence.Label
	target     *contextAccumulator // for a child without xsi attributes; nil until one occurs
}

// A nameIDMap is a map for the few names in one context, with a direct-mapped cache that nearly
// always hits.
type nameIDMap[T any] struct {
	cache [16]struct {
		id    xmlio.NameID
		value *T
	}
	values map[xmlio.NameID]*T
}

// getValue returns the value for id, or nil.
func (m *nameIDMap[T]) getValue(id xmlio.NameID) *T {
	cached := &m.cache[uint(id)%uint(len(m.cache))]
	if cached.id != id || cached.value == nil {
		cached.id, cached.value = id, m.values[id]
	}
	return cached.value
}

// setEntry assigns (*m)[key], allocating the map on first use since many contexts need none.
func setEntry[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

// getOrCreate returns m[key], after inserting a zero value if key is missing.
func getOrCreate[K comparable, V any](m map[K]*V, key K) *V {
	if m[key] == nil {
		m[key] = new(V)
	}
	return m[key]
}

// getContext returns the accumulator for path, creating it if necessary.
func (c *Collector) getContext(path evidence.Path) *contextAccumulator {
	context := getOrCreate(c.contexts, path)
	if context.elementCounter == nil {
		context.path, context.elementCounter = path, getOrCreate(c.elements, path[0].Name)
		if primary := c.primaryContexts[path]; primary != nil {
			context.text.inheritOverflow(&primary.text)
		}
	}
	return context
}

// internChildName returns the index of name in a.childNames, appending it if necessary.
func (a *contextAccumulator) internChildName(name xmlio.Name) rune {
	index, exists := a.childIndexes[name]
	if !exists {
		index, a.childNames = rune(len(a.childNames)), append(a.childNames, name)
		setEntry(&a.childIndexes, name, index)
	}
	return index
}

// addTransition handles the first occurrence of the current element's prefixed name in parent.
func (c *Collector) addTransition(parent *contextAccumulator) *transition {
	name := c.scanner.QName(c.scanner.Name())
	c.recordPrefixUsage(evidence.ElementPrefix, name)
	added := &transition{childIndex: parent.internChildName(name.Name), label: evidence.Label{Name: name.Name}}
	setEntry(&parent.transitions.values, c.scanner.Name(), added)
	return added
}

// appendChild extends the child sequence of parent, limiting each run to evidence.MaxCount children.
func (c *Collector) appendChild(parent *frame, child rune) {
	siblings := c.children[parent.firstChildIndex:]
	if n := len(siblings); n >= evidence.SaturatedCount && siblings[n-1] == child && siblings[n-2] == child && siblings[n-3] == child {
		return
	}
	if len(siblings) >= parent.shortenThreshold {
		if len(parent.context.childNames) > evidence.MaxChildNames {
			return
		}
		siblings = c.shortener.RemoveCycles(siblings)
		c.children, parent.shortenThreshold = c.children[:parent.firstChildIndex+len(siblings)], 2*len(siblings)+InitialShortenThreshold
	}
	c.children = append(c.children, child)
}

// recordSequence counts a complete child sequence. It returns the sequence's counter in the sample,
// or nil if the sample does not include it.
func (c *Collector) recordSequence(context *contextAccumulator, sequence []rune) *supportCounter {
	if len(context.childNames) > evidence.MaxChildNames {
		return nil
	}
	c.sequenceKey = c.sequenceKey[:0]
	for _, child := range sequence {
		c.sequenceKey = utf8.AppendRune(c.sequenceKey, child)
	}
	member := context.sample.findMember(c.sequenceKey)
	if cost := context.sampleSize + len(sequence) + evidence.SequenceOverhead; member == nil && cost <= evidence.MaxSampleSize {
		member, context.sampleSize = context.sample.insertMember(c.sequenceKey), cost
	}
	if member != nil {
		c.countOccurrence(&member.supportCounter)
		return &member.supportCounter
	}
	if context.pendingSummary == nil {
		context.pendingSummary = evidence.NewSummary()
	}
	evidence.AddSequence(context.pendingSummary, sequence, 1)
	return nil
}

func (a *contextAccumulator) commitChildren() {
	a.committedNameCount = len(a.childNames)
	if a.pendingSummary != nil {
		a.summary, a.pendingSummary = evidence.MergeSummaries(a.summary, a.pendingSummary, nil), nil
	}
}
