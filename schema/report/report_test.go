package report

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

// injection runs a script, loads a resource and closes tags unless it is escaped.
const injection = `"'></code></svg><script>console.error(1)</script><img src=x>`

// newCatalog returns a schema of sections with nine fields each, and an account with markup in all its text.
func newCatalog(sections int) (*schema.Schema, *stats.Account) {
	var b fixture.Builder
	var all []schema.Element
	var choices []*automata.Expr
	for i := range sections {
		var fields []schema.Element
		var parts []*automata.Expr
		for j := range 9 {
			fields = append(fields, b.AddLeaf(fmt.Sprintf("field%d-%d", i, j), fixture.Text))
			parts = append(parts, automata.Repeat(automata.Atom(automata.Symbol(j)), min(j%3, 1), 1))
		}
		section := b.AddParent(fmt.Sprint("section", i), automata.Sequence(parts...), fields...)
		b.Types[section.Type].Attributes = []schema.Attribute{fixture.NewRequiredAttribute(fmt.Sprintf("state%d.", i), fixture.NewEnumeration(injection))}
		all, choices = append(all, section), append(choices, automata.Atom(automata.Symbol(i)))
	}
	b.AddRoots(b.AddParent("catalog", fixture.ZeroOrMore(automata.Choice(choices...)), all...))

	account := &stats.Account{Documents: 40, Examples: true, RejectionEstimate: injection, Warnings: []string{injection}}
	for _, t := range b.Types {
		usage := stats.TypeUsage{Documents: 40, Occurrences: 40, Text: &stats.ValueUsage{Occurrences: 40, Datatypes: map[string]int{"text": 40}, Examples: []string{injection}}}
		for range t.Children {
			usage.Rules = append(usage.Rules, stats.Rule{Text: injection, Documents: 3, Occurrences: 3, Weak: len(usage.Rules) == 0, Hint: &stats.Hint{Path: injection, Setting: injection, Effect: injection}})
		}
		account.Types = append(account.Types, usage)
	}
	account.RareStructures = []stats.RareStructure{{Type: schema.NoType, Element: injection, Description: injection, Documents: 1, Occurrences: 1, Trials: 40, Locations: []string{injection}}}
	return &b.Schema, account
}

func renderPage(t *testing.T, s *schema.Schema, account *stats.Account) string {
	t.Helper()
	var page bytes.Buffer
	if err := Write(&page, s, account); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

// collectReachableTypes adds the types that are reachable from elements to types.
func collectReachableTypes(s *schema.Schema, elements []schema.Element, types map[schema.TypeID]bool) map[schema.TypeID]bool {
	for _, element := range elements {
		for id := range element.Types() {
			if !types[id] {
				types[id] = true
				collectReachableTypes(s, s.Types[id].Children, types)
			}
		}
	}
	return types
}

func TestEveryTypeIsReachedAndEveryDrawingIsWellFormed(t *testing.T) {
	ids, links := regexp.MustCompile(`<section id="([^"]+)"`), regexp.MustCompile(`href="#([^"]+)"`)
	drawings := regexp.MustCompile(`<svg .*?</svg>`)
	for seed := range 20 {
		s := fixture.RandomSchema(seed, func(r *rand.Rand) schema.SimpleType {
			return fixture.Pick(r, fixture.Integer, fixture.NewEnumeration(injection))
		})
		page := renderPage(t, s, nil)
		outline, _, _ := strings.Cut(page, "</nav>")
		sections := map[string]bool{}
		for _, id := range ids.FindAllStringSubmatch(page, -1) {
			sections[id[1]] = true
		}
		for id := range collectReachableTypes(s, s.Roots, map[schema.TypeID]bool{}) {
			if !strings.Contains(outline, `href="#`+formatAnchor(&s.Types[id])+`"`) {
				t.Errorf("seed %d: the tree does not link to %s", seed, s.Types[id].Name)
			}
		}
		if len(sections) != len(s.Types)+1 {
			t.Errorf("seed %d: %d sections for %d types and the overview", seed, len(sections), len(s.Types))
		}
		for _, link := range links.FindAllStringSubmatch(page, -1) {
			if !sections[link[1]] {
				t.Errorf("seed %d: a link to %s is broken", seed, link[1])
			}
		}
		found := drawings.FindAllString(page, -1)
		if len(found) == 0 {
			t.Errorf("seed %d: nothing is drawn", seed)
		}
		for _, drawing := range found {
			scanner := new(xmlio.Options).NewScanner()
			for scanner.Reset(strings.NewReader(drawing)); scanner.Next() != xmlio.Done; {
			}
			if scanner.Err() != nil {
				t.Errorf("seed %d: %v in %s", seed, scanner.Err(), drawing)
			}
		}
	}
}

func TestOutlineDepthIsLimited(t *testing.T) {
	var b fixture.Builder
	inner := b.AddEmpty("leaf")
	for i := range 600 {
		inner = b.AddParent(fmt.Sprint("level", i), fixture.First, inner)
	}
	b.AddRoots(inner)
	page := renderPage(t, &b.Schema, nil)
	if strings.Contains(page, strings.Repeat("</li></ul>", maxOutlineDepth+1)) || !strings.Contains(page, `<div><a href="#type-leaf">`) {
		t.Error("the tree is too deep, or does not reach the leaf")
	}
}

func TestAccountOfAnotherSchemaIsRejected(t *testing.T) {
	_, account := newCatalog(1)
	if err := Write(io.Discard, fixture.NewShelfSchema(), account); err == nil {
		t.Error("no error")
	}
}

func TestPercentShowsExceptions(t *testing.T) {
	for part, expected := range map[int]string{0: "0%", 1: "<1%", 335: "34%", 999: ">99%", 1000: "100%"} {
		if actual := formatPercent(part, 1000); actual != expected {
			t.Errorf("%d of 1000 is %s, expected %s", part, actual, expected)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, sections := range []int{20, 100} {
		s, account := newCatalog(sections)
		b.Run(fmt.Sprint(len(s.Types), " types"), func(b *testing.B) {
			for b.Loop() {
				if err := Write(io.Discard, s, account); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestSchemaBeyondMaxTypeCountGetsOnlySummary(t *testing.T) {
	s := &schema.Schema{Roots: []schema.Element{{Name: xmlio.Name{Local: "r"}}}, Types: make([]schema.Type, MaxTypeCount+1)}
	var page strings.Builder
	if err := Write(&page, s, nil); err != nil {
		t.Fatal(err)
	}
	if text := page.String(); !strings.Contains(text, "more than the 5,000 types") || !strings.Contains(text, "5,001") || len(text) > 50_000 {
		t.Errorf("page of %d bytes, expected only the summary counts", len(text))
	}
}
