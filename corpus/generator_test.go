package corpus

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus/internal/accumulator"
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A node is an element of a generated document.
type node struct {
	name       xmlio.QName
	attributes []attribute
	xsiType    string
	xsiNil     string
	text       string // as written, before the children
	children   []*node
	start, end Location // set by write
}

type attribute struct {
	name  xmlio.QName
	value string
}

// A document is a tree with its name and its text.
type document struct {
	Source
	root *node
	text string
}

const (
	testNamespace = "urn:test"
	comment       = "<!-- -->"
	blankCDATA    = "<![CDATA[ ]]>"
)

// rootPrefixes are bound at the root of every generated document.
var rootPrefixes = []xmlio.Binding{{Prefix: "p", Space: testNamespace}, {Prefix: "q", Space: testNamespace}, {Prefix: "xsi", Space: xmlio.XSINamespace}}

func newLocalName(local string) xmlio.QName { return xmlio.QName{Local: local} }

func newDocument(name string, root *node) document {
	w := writer{location: newLocation(name, 1)}
	w.write(root, rootPrefixes)
	return document{FromString(name, w.String()), root, w.String()}
}

// newLocation returns the given line of the first document in file.
func newLocation(file string, line int) Location {
	return Location{Document: &Document{File: file, Start: xmlio.Position{Line: 1, Column: 1}}, Line: line}
}

// A writer breaks the line inside each tag, so that every tag has a line of its own.
type writer struct {
	strings.Builder
	location Location
}

func (w *writer) closeTag() Location {
	w.WriteString("\n>")
	w.location.Line++
	return newLocation(w.location.File, w.location.Line-1)
}

func (w *writer) write(n *node, bindings []xmlio.Binding) {
	w.WriteString("<" + n.name.String())
	for _, b := range bindings {
		fmt.Fprintf(w, " xmlns:%s=%q", b.Prefix, b.Space)
	}
	for _, a := range n.attributes {
		fmt.Fprintf(w, " %s=%q", a.name, a.value)
	}
	if n.xsiType != "" {
		fmt.Fprintf(w, " xsi:type=%q", n.xsiType)
	}
	if n.xsiNil != "" {
		fmt.Fprintf(w, " xsi:nil=%q", n.xsiNil)
	}
	n.start = w.closeTag()
	w.WriteString(n.text)
	for _, child := range n.children {
		w.write(child, nil)
	}
	w.WriteString("</" + n.name.String())
	n.end = w.closeTag()
}

// A generator generates random documents.
type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) generateName(locals ...string) xmlio.QName {
	name := newLocalName(pick(g, locals...))
	if g.IntN(8) == 0 {
		name.Space, name.Prefix = testNamespace, pick(g, "p", "q")
	}
	return name
}

func (g generator) generateValue() string {
	if g.IntN(30) == 0 {
		return pick(g, "", " ", " 1 ", "two words", "é", strings.Repeat("x", MaxValueBytes+1))
	}
	return pick(g, "0", "1", "17", "true", "1.5", "2024-02-29", "AB-12", "deadbeef")
}

func (g generator) generateTree(depth int) *node {
	n := &node{name: g.generateName("a", "b", "c")}
	for _, local := range []string{"x", "y", "z"} {
		if g.IntN(3) > 0 {
			n.attributes = append(n.attributes, attribute{g.generateName(local), g.generateValue()})
		}
	}
	switch g.IntN(16) {
	case 0:
		n.xsiType = pick(g, "T", "U")
	case 1:
		n.xsiNil = "false"
	case 2:
		n.xsiNil, n.text = "true", pick(g, "", comment)
		return n
	}
	n.text = pick(g, "", "", "", comment, blankCDATA, g.generateValue(), g.generateValue())
	for range g.IntN(2*depth + 1) {
		n.children = append(n.children, g.generateTree(depth-1))
	}
	return n
}

// buildList returns a root with the given number of children.
func buildList(length int, child func(i int) *node) *node {
	n := &node{name: newLocalName("list")}
	for i := range length {
		n.children = append(n.children, child(i))
	}
	return n
}

// documentGenerators generate root elements. For those named after a limit, one document stays below
// the limit and a collection may exceed it.
var documentGenerators = map[string]func(generator) *node{
	"trees": func(g generator) *node { return g.generateTree(3) },
	"keys":  generateKeyedDocument,
	"distinct values": func(g generator) *node {
		return buildList(g.IntN(MaxDistinctValues/3), func(int) *node {
			return &node{name: newLocalName("a"), text: fmt.Sprint(g.IntN(2 * MaxDistinctValues))}
		})
	},
	"masks": func(g generator) *node {
		return buildList(g.IntN(evidence.MaxMasks/3), func(int) *node {
			return &node{name: newLocalName("a"), text: strings.Repeat("x", g.IntN(2*evidence.MaxMasks))}
		})
	},
	"child names": func(g generator) *node {
		return buildList(g.IntN(MaxChildNames/3), func(int) *node { return &node{name: newLocalName(fmt.Sprint("n", g.IntN(2*MaxChildNames)))} })
	},
	"sample": func(g generator) *node {
		return buildList(g.IntN(evidence.MaxSampleSize/evidence.SequenceOverhead/6), func(int) *node {
			return buildList(4+g.IntN(8), func(int) *node { return &node{name: newLocalName(pick(g, "a", "b", "c", "d", "e"))} })
		})
	},
	"long sequences": func(g generator) *node {
		names := []string{"a", "b", "c"}[:1+g.IntN(3)]
		return buildList(accumulator.InitialShortenThreshold+g.IntN(4), func(i int) *node { return &node{name: newLocalName(names[(i+g.IntN(200)/199)%len(names)])} })
	},
}

// generateCollection returns documents sorted by name, often more than [MaxLocations].
func (g generator) generateCollection(generateRoot func(generator) *node) []document {
	documents := make([]document, 3+g.IntN(2*MaxLocations))
	for i := range documents {
		documents[i] = newDocument(fmt.Sprintf("%02d.xml", i), generateRoot(g))
	}
	return documents
}

func shuffleCopy[T any](g generator, items []T) []T {
	items = slices.Clone(items)
	g.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
