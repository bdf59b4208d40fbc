package statistics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A rareLocation is where one document has a rare structure. Evidence has the line of the element's end tag
// for its children and text, and a second read of the document moves that to a start tag.
type rareLocation struct {
	corpus.Location
	structureIndex int // in the account
	cluster        *contexts.Cluster
	feature        rule.Feature
	atEndTag       bool

	candidateCount int  // the elements of cluster that end on the line
	startLine      int  // of the best of them, or of its child
	matched        bool // that child has the feature
}

func (l *rareLocation) String() string {
	if l.atEndTag {
		return fmt.Sprintf("%s:%d (end tag)", l.File, l.Line)
	}
	return fmt.Sprintf("%s:%d", l.File, l.Line)
}

// A locator resolves the rare locations of one document.
type locator struct {
	pending []*rareLocation
	open    []locatedElement
}

type locatedElement struct {
	cluster *contexts.Cluster // nil unless it has a pending location
	line    int               // of its start tag

	previousChild xmlio.Name
	childCounts   map[xmlio.Name]int
	featureLines  map[rule.Feature]int // the line of the first child that has each feature
}

// startElement takes the element's node, which is nil if it has none.
func (l *locator) startElement(node *contexts.Node, scanner *xmlio.Scanner) {
	if len(l.pending) == 0 {
		return
	}
	element := locatedElement{line: scanner.Position().Line}
	if depth := len(l.open); depth > 0 && l.open[depth-1].cluster != nil {
		l.open[depth-1].addChild(scanner.QName(scanner.Name()).Name, element.line)
	}
	if node != nil && slices.ContainsFunc(l.pending, func(location *rareLocation) bool { return location.cluster == node.Cluster }) {
		element.cluster, element.childCounts, element.featureLines = node.Cluster, map[xmlio.Name]int{}, map[rule.Feature]int{}
	}
	l.open = append(l.open, element)
}

func (e *locatedElement) addChild(name xmlio.Name, line int) {
	child := rule.Elements(name)
	features := []rule.Feature{{Kind: rule.HasChild, Subject: child}, {Kind: rule.HasBigram, Subject: rule.Elements(e.previousChild), Object: child}}
	if e.childCounts[name]++; e.childCounts[name] > 1 {
		features = append(features, rule.Feature{Kind: rule.RepeatsChild, Subject: child})
	}
	for _, feature := range features {
		e.featureLines[feature] = cmp.Or(e.featureLines[feature], line)
	}
	e.previousChild = name
}

func (l *locator) endElement(scanner *xmlio.Scanner) {
	if len(l.pending) == 0 {
		return
	}
	element, endLine := l.open[len(l.open)-1], scanner.Position().Line
	l.open = l.open[:len(l.open)-1]
	for _, location := range l.pending {
		if element.cluster != location.cluster || location.Line != endLine {
			continue
		}
		location.candidateCount++
		if line := element.featureLines[location.feature]; line != 0 && !location.matched {
			location.startLine, location.matched = line, true
		} else if !location.matched {
			location.startLine = element.line
		}
	}
}

// finish moves each location that identifies one tag. If several elements end on its line and no
// child has the feature, it stays at the end tag.
func (l *locator) finish() {
	for _, location := range l.pending {
		if location.matched || location.candidateCount == 1 {
			location.Line, location.atEndTag = location.startLine, false
		}
	}
}
