package generate_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
)

var name = fixture.ParseName

func readText(t *testing.T, file, text string) *schema.Schema {
	return readSchema(t, readertest.WriteFiles(t, txtar.File{Name: file, Data: []byte(text)}))
}

func TestLearnedKeysAreSatisfied(t *testing.T) {
	var b fixture.Builder
	item := b.AddEmpty("item", fixture.NewOptionalAttribute("id", fixture.Integer))
	link := b.AddEmpty("link", fixture.NewRequiredAttribute("to", fixture.Integer))
	items := b.AddParent("items", automata.Repeat(fixture.First, 30, 30), item)
	b.AddRoots(b.AddParent("list", automata.Sequence(fixture.OneOrMore(fixture.First), fixture.ZeroOrOne(fixture.Second)), link, items))
	b.Keys = []schema.Key{{
		Element: item.Name, Attribute: name("id"),
		References: []schema.Field{{Element: link.Name, Attribute: name("to")}},
	}}
	valid, invalid, gaps := generateAll(t, &b.Schema, 1)
	if len(gaps) > 0 {
		t.Errorf("gaps: %v", gaps)
	}
	checkCoverage(t, &b.Schema, valid)
	path, _ := writeXSD(t, &b.Schema)
	checkWithLibxml2(t, path, slices.Concat(valid, invalid)...)
	checkViolations(t, invalid, "duplicate-key dangling-reference")
}

func TestGapsAreReported(t *testing.T) {
	s := readText(t, "a.dtd", `
		<!ELEMENT a (loop?)>
		<!ATTLIST a to IDREF #IMPLIED fine CDATA #IMPLIED>
		<!ELEMENT loop (loop)>`)
	_, _, gaps := generateAll(t, s, 1)
	const expected = "[type loop: no document covers any element type a: no document covers the attribute to]"
	if fmt.Sprint(gaps) != expected {
		t.Errorf("actual %v", gaps)
	}
}

func TestPrefixedNameIsCoveredBelowRootThatBindsIt(t *testing.T) {
	s := readText(t, "a.dtd", `
		<!ELEMENT page (block)>
		<!ATTLIST page xmlns:x CDATA #IMPLIED>
		<!ELEMENT block EMPTY>
		<!ATTLIST block x:scale CDATA #IMPLIED>`)
	valid, _, gaps := generateAll(t, s, 1)
	if len(gaps) > 0 {
		t.Errorf("gaps: %v", gaps)
	}
	checkCoverage(t, s, valid)
}

func TestHugeCountsTerminate(t *testing.T) {
	var b fixture.Builder
	huge := b.AddParent("huge", automata.Repeat(fixture.First, 1e9, 1e9), b.AddEmpty("x"))
	b.AddRoots(b.AddParent("a", automata.Sequence(fixture.ZeroOrOne(fixture.First), automata.Repeat(fixture.Second, 0, 1e6)), huge, b.AddEmpty("y")))
	valid, _, gaps := generateAll(t, &b.Schema, 1)
	hasY := func(d generate.Document) bool { return strings.Contains(string(d.Data), "<y/>") }
	if len(gaps) != 3 || !slices.ContainsFunc(valid, hasY) {
		t.Errorf("actual %d documents, and the gaps %v", len(valid), gaps)
	}
}

func TestSeedDeterminesDocuments(t *testing.T) {
	s := readSchema(t, "testdata/library.xsd")
	generateWithSeed := func(seed uint64) []generate.Document {
		valid, invalid, _ := generateAll(t, s, seed)
		return append(valid, invalid...)
	}
	if first := generateWithSeed(1); !reflect.DeepEqual(first, generateWithSeed(1)) || reflect.DeepEqual(first, generateWithSeed(2)) {
		t.Error("expected the same documents from one seed, and others from another")
	}
}
