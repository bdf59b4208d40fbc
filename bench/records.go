package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
)

// A vocabulary describes a synthetic collection: a root element and its repeated records.
type vocabulary struct {
	name, root, declarations, record string
	write                            func(w *bytes.Buffer, r random, number int)
}

var vocabularies = []vocabulary{
	{"orders", "orders", "", "order", writeOrder},
	{"articles", "library", ` xmlns="urn:example:library" xmlns:dc="urn:example:terms"`, "article", writeArticle},
	{"readings", "table", "", "row", writeReading},
}

type random struct{ *rand.Rand }

func (r random) pickWord(choices string) string {
	words := strings.Split(choices, " ")
	return words[r.IntN(len(words))]
}

func (r random) generateSentence(meanWordCount int) string {
	picked := make([]string, 1+r.IntN(2*meanWordCount))
	for i := range picked {
		picked[i] = r.pickWord("the of a window river is opens under each quiet station when number and to from café between long list")
	}
	return strings.Join(picked, " ")
}

func (r random) generateDate() string {
	return fmt.Sprintf("20%02d-%02d-%02d", r.IntN(30), 1+r.IntN(12), 1+r.IntN(28))
}

// writeOrder writes short values in indented elements.
func writeOrder(w *bytes.Buffer, r random, number int) {
	fmt.Fprintf(w, "\n  <order id=\"%d\" status=%q>\n    <placed>%s</placed>", number, r.pickWord("open paid shipped"), r.generateDate())
	for range 1 + r.IntN(4) {
		fmt.Fprintf(w, "\n    <item sku=\"%s-%04d\">\n      <title>%s</title>\n      <quantity>%d</quantity>", r.pickWord("AB GZ KL"), r.IntN(10000), r.generateSentence(3), 1+r.IntN(20))
		fmt.Fprintf(w, "\n      <price currency=%q>%d.%02d</price>\n    </item>", r.pickWord("EUR GBP USD"), r.IntN(500), r.IntN(100))
	}
	if r.IntN(4) == 0 {
		fmt.Fprintf(w, "\n    <note>%s &amp; %s</note>", r.generateSentence(8), r.generateSentence(8))
	}
	w.WriteString("\n  </order>")
}

// writeArticle exercises namespaces, recursion and mixed content.
func writeArticle(w *bytes.Buffer, r random, number int) {
	fmt.Fprintf(w, "\n<article xml:lang=%q>\n <dc:title>%s</dc:title>\n <dc:date>%s</dc:date>", r.pickWord("de en fr"), r.generateSentence(4), r.generateDate())
	writeSection(w, r, 2)
	fmt.Fprintf(w, "\n <!-- end of %d -->\n</article>", number)
}

func writeSection(w *bytes.Buffer, r random, depth int) {
	fmt.Fprintf(w, "\n <section>\n  <heading>%s</heading>", r.generateSentence(3))
	for range 1 + r.IntN(3) {
		fmt.Fprintf(w, "\n  <p>%s", r.generateSentence(12))
		for range r.IntN(3) {
			fmt.Fprintf(w, " <%s>%s</%[1]s> %s", r.pickWord("em code term"), r.generateSentence(1), r.generateSentence(6))
		}
		w.WriteString("</p>")
	}
	for range r.IntN(depth + 1) {
		writeSection(w, r, depth-1)
	}
	w.WriteString("\n </section>")
}

// writeReading writes all values as attributes, without line breaks.
func writeReading(w *bytes.Buffer, r random, number int) {
	fmt.Fprintf(w, `<row serial="%d" taken="%sT%02d:%02d:00Z" sensor="s%d" level="%.3f" checksum="%016x"`,
		number, r.generateDate(), r.IntN(24), r.IntN(60), r.IntN(40), r.NormFloat64(), r.Uint64())
	if r.IntN(10) == 0 {
		fmt.Fprintf(w, ` flag=%q`, r.pickWord("late high low"))
	}
	w.WriteString("/>")
}

// generateDocument returns a document of at least size bytes and at least one record.
func (v vocabulary) generateDocument(r random, size int) []byte {
	var w bytes.Buffer
	fmt.Fprintf(&w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<%s%s>", v.root, v.declarations)
	for number := 1; number == 1 || w.Len() < size; number++ {
		v.write(&w, r, number)
	}
	fmt.Fprintf(&w, "</%s>\n", v.root)
	return w.Bytes()
}
