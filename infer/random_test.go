package infer

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A collectionGenerator draws the documents of a collection.
type collectionGenerator func(*generator) []string

// collectionKinds lists the kinds of collection, each with its number of seeds.
var collectionKinds = []struct {
	name     string
	seeds    int
	generate collectionGenerator
}{
	{"grammar", 150, drawFromGrammar},
	{"unstructured", 100, drawUnstructured},
	{"overflowing", 3, drawOverflowing},
}

func (c collectionGenerator) draw(seed int) []string {
	return c(&generator{Rand: automatatest.NewRand(seed), suffix: fmt.Sprint(seed)})
}

// drawFromGrammar draws from a few kinds of element, which may share names and contain each other.
func drawFromGrammar(g *generator) []string {
	specs := make([]*elementSpec, 2+g.IntN(8))
	for i := range specs {
		specs[i] = g.drawElementSpec()
	}
	for _, spec := range specs {
		for range spec.arity {
			child := pick(g, specs...)
			spec.children = append(spec.children, func() *elementSpec { return child })
		}
	}
	return g.drawDocuments(1+g.IntN(30), func() *elementSpec { return specs[g.IntN(8)/7] })
}

// drawUnstructured draws each element independently.
func drawUnstructured(g *generator) []string {
	var drawSpec func() *elementSpec
	drawSpec = func() *elementSpec {
		spec := g.drawElementSpec()
		for range spec.arity {
			spec.children = append(spec.children, drawSpec)
		}
		return spec
	}
	return g.drawDocuments(1+g.IntN(12), drawSpec)
}

// drawOverflowing exceeds the caps on child sequences, on values and on child names.
func drawOverflowing(g *generator) []string {
	const columns, rows, documents = 14, 1200, 4
	var optional []*automata.Expr
	row := &elementSpec{name: "row" + g.suffix, attributes: []attributeSpec{{"m", 1, pick(g, valueGenerators...)}}}
	for i := range automata.Symbol(columns) {
		column := &elementSpec{name: fmt.Sprint("column", i, "-", g.suffix), text: pick(g, valueGenerators...)}
		row.children = append(row.children, func() *elementSpec { return column })
		optional = append(optional, automata.Repeat(automata.Atom(i), 0, pick(g, 1, 1, 1, automata.Unbounded)))
	}
	free := g.IntN(columns - 1)
	row.content = automata.Sequence(append(optional[free+2:], automata.AnyOrder(optional[:free+2]...))...)
	key := &elementSpec{text: pick(g, valueGenerators...)}
	index := newListSpec("index"+g.suffix, corpus.MaxChildNames, key)
	index.keys = 4 * corpus.MaxChildNames
	table := newListSpec("table"+g.suffix, rows, row)
	return append(g.drawDocuments(documents, func() *elementSpec { return table }), g.drawDocuments(2, func() *elementSpec { return index })...)
}

func newListSpec(name string, length int, item *elementSpec) *elementSpec {
	return &elementSpec{name: name, content: automata.Repeat(automata.Atom(0), length, length), children: []func() *elementSpec{func() *elementSpec { return item }}}
}

// A elementSpec specifies how to draw an element.
type elementSpec struct {
	name       string
	markup     string // that its start tag always has
	attributes []attributeSpec
	nillable   bool
	text       valueGenerator        // if it has any, before each child and at the end
	content    *automata.Expr        // if it has children
	arity      int                   // of content
	children   []func() *elementSpec // by symbol
	keys       int                   // if not 0, the number of names that its children are drawn from
}

type attributeSpec struct {
	name        string
	probability float64
	value       valueGenerator
}

// A valueGenerator draws a value as it is written in a document.
type valueGenerator func(*generator) string

func chooseFrom(values ...string) valueGenerator {
	return func(g *generator) string { return pick(g, values...) }
}

func formatRandomNumber(format string, limit int) valueGenerator {
	return func(g *generator) string { return fmt.Sprintf(format, g.IntN(limit)) }
}

// valueGenerators has each datatype, with the values on which validators disagree.
var valueGenerators = []valueGenerator{
	chooseFrom("0", "1"), chooseFrom("true", "false", "1"), chooseFrom("on", "off"), chooseFrom("fixed"), chooseFrom("", " ", "\n"),
	chooseFrom("a b", " a  b ", "c\td", "c&#10;d"), chooseFrom("&lt;&amp;&quot;'", "é名", `\x{41}`, "a|b", "]]&gt;"),
	formatRandomNumber("%d", 5), formatRandomNumber("%d", 1e9), formatRandomNumber("-%d", 100), formatRandomNumber("+%03d", 3), formatRandomNumber(" %d ", 100), formatRandomNumber("1%030d", 100),
	formatRandomNumber("%d.5", 100), chooseFrom("1.", ".5", "-0.0"), formatRandomNumber("1e%d", 400), chooseFrom("INF", "NaN", "1E3"),
	formatRandomNumber("2%03d-02-28", 1000), chooseFrom("2024-02-29", " 2024-02-29 ", "2024-02-29Z"), chooseFrom("2023-02-29", "0000-01-01"),
	formatRandomNumber("2024-02-29T12:30:%02dZ", 60), chooseFrom("2024-02-29T24:00:00", "2024-02-29T23:59:60"),
	formatRandomNumber("12:%02d:00", 60), formatRandomNumber("P%dDT12H", 40),
	formatRandomNumber("AB-%04d", 1e4), formatRandomNumber("%08x", 1<<31-1), formatRandomNumber("v1.%d[x]", 100), formatRandomNumber("http://example.org/%d?q=^$", 1000),
	formatRandomNumber("Some words, %d of them.", 1000), formatRandomNumber(strings.Repeat("long ", corpus.MaxValueBytes/4)+"%d", 3),
}

// A generator draws element specifications and documents.
type generator struct {
	*rand.Rand
	strings.Builder
	suffix string // distinguishes its names from those of other generators
	budget int    // of elements that may yet have children
}

func pick[T any](g *generator, options ...T) T { return options[g.IntN(len(options))] }

func (g *generator) addRandomPrefix(local string) string {
	return pick(g, "", "", "", "", "", "", "p:", "p:", "alias:", "q:") + local
}

// drawValueGenerator returns one of valueGenerators, sometimes mixed with values of another.
func (g *generator) drawValueGenerator() valueGenerator {
	usual, outlier := pick(g, valueGenerators...), pick(g, pick(g, valueGenerators...), chooseFrom(""))
	if g.IntN(4) > 0 {
		return usual
	}
	return func(g *generator) string { return pick(g, usual, usual, usual, outlier)(g) }
}

// drawElementSpec returns a specification whose children are yet to be chosen.
func (g *generator) drawElementSpec() *elementSpec {
	spec := &elementSpec{name: g.addRandomPrefix(pick(g, "a", "b", "c", "d", "e") + g.suffix), nillable: g.IntN(8) == 0}
	switch g.IntN(20) {
	case 0:
		spec.markup, spec.text = ` xsi:type="xs:integer"`, formatRandomNumber("%d", 100)
		return spec
	case 1, 2:
		spec.markup = fmt.Sprintf(` xsi:type="%s"`, g.addRandomPrefix(pick(g, "T", "U")+g.suffix))
	case 3: // not xmlns="", under which libxml2 resolves no xsi:type that lacks a prefix
		spec.markup = pick(g, ` xmlns="urn:p"`, ` xml:lang="en"`, ` xml:space="preserve"`)
	}
	for _, local := range []string{"m", "n", "id"}[:g.IntN(4)] {
		spec.attributes = append(spec.attributes, attributeSpec{g.addRandomPrefix(local), pick(g, 1, 1, 0.5, 0.1), g.drawValueGenerator()})
	}
	switch g.IntN(10) {
	case 0:
		spec.text = chooseFrom("", "", pick(g, "", " ", "<!-- -->", "<?pi?>", "<![CDATA[ ]]>"))
	case 1, 2, 3:
		spec.text = g.drawValueGenerator()
	case 4:
		spec.arity, spec.content, spec.keys = 1, automata.Repeat(automata.Atom(0), 4, 6), 1000
	default:
		spec.arity, spec.text = 1+g.IntN(5), pick(g, nil, nil, chooseFrom("\n  "), chooseFrom("", "prose"))
		spec.content = g.drawContentModel(spec.arity)
	}
	return spec
}

func (g *generator) drawContentModel(arity int) *automata.Expr {
	var symbols automata.Word
	var members []*automata.Expr
	for symbol := range automata.Symbol(arity) {
		symbols, members = append(symbols, symbol), append(members, automatatest.Expr(g.Rand, automata.Word{symbol}))
	}
	if g.IntN(4) == 0 {
		return automata.AnyOrder(members...)
	}
	return automatatest.Expr(g.Rand, append(symbols, automatatest.Word(g.Rand, g.IntN(3), arity)...))
}

// bindings has two prefixes for one namespace.
const bindings = ` xmlns:p="urn:p" xmlns:alias="urn:p" xmlns:q="urn:q" xmlns:xs="` + xmlio.XSDNamespace + `" xmlns:xsi="` + xmlio.XSINamespace + `"`

// A document stops growing at a depth, or once it has enough elements.
const maxDepth, elementBudget = 5, 15

func (g *generator) drawDocuments(count int, root func() *elementSpec) []string {
	documents := make([]string, count)
	for i := range documents {
		spec := root()
		g.Reset()
		g.budget = elementBudget
		g.writeElement(spec, spec.name, bindings, maxDepth)
		documents[i] = g.String()
	}
	return documents
}

func (g *generator) writeElement(spec *elementSpec, name, markup string, depth int) {
	g.WriteString("<" + name + markup + spec.markup)
	for _, attribute := range spec.attributes {
		if g.Float64() < attribute.probability {
			fmt.Fprintf(g, ` %s="%s"`, attribute.name, attribute.value(g))
		}
	}
	if spec.nillable && g.IntN(3) == 0 {
		g.WriteString(pick(g, ` xsi:nil="true"/>`, ` xsi:nil="1"/>`))
		return
	}
	if spec.nillable && g.IntN(4) == 0 {
		g.WriteString(` xsi:nil="false"`)
	}
	g.WriteString(">")
	// The root's children are exempt from the budget, or the rows of a long list would be empty.
	if g.budget--; spec.content != nil && depth > 0 && (g.budget > 0 || depth >= maxDepth-1) {
		for _, symbol := range g.drawWord(spec.content) {
			g.writeText(spec)
			child := spec.children[symbol]()
			childName := child.name
			if spec.keys > 0 {
				childName = fmt.Sprint("key", g.suffix, ".", g.IntN(spec.keys))
			}
			g.writeElement(child, childName, "", depth-1)
		}
	}
	g.writeText(spec)
	g.WriteString("</" + name + ">")
}

func (g *generator) writeText(spec *elementSpec) {
	if spec.text != nil {
		g.WriteString(spec.text(g))
	}
}

// drawWord returns a word of an expression.
func (g *generator) drawWord(e *automata.Expr) (word automata.Word) {
	parts := e.Subs
	switch e.Op {
	case automata.OpSymbol:
		return automata.Word{e.Symbol}
	case automata.OpChoice:
		return g.drawWord(pick(g, parts...))
	case automata.OpRepeat:
		maxCount := e.Max
		if maxCount == automata.Unbounded {
			maxCount = e.Min + 2
		}
		parts = slices.Repeat(parts, e.Min+g.IntN(maxCount-e.Min+1))
	}
	for _, part := range parts {
		word = append(word, g.drawWord(part)...)
	}
	if e.Op == automata.OpAnyOrder {
		g.Shuffle(len(word), func(i, j int) { word[i], word[j] = word[j], word[i] })
	}
	return word
}
