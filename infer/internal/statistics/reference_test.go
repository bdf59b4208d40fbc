package statistics_test

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/statistics"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/schema/report"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A referenceElement is an element as encoding/xml reads it, for counts that do not use the evidence.
type referenceElement struct {
	documentIndex      int
	name, path         string // path has at most three steps
	typeID             schema.TypeID
	startLine, endLine int
	attributes         map[string]string
	text               string
	children           []*referenceElement
}

// drawLineDocuments returns documents with one tag on each line, whose elements occur under several
// parents and have a few rare deviations.
func drawLineDocuments(seed int) (documents []string) {
	r := automatatest.NewRand(seed)
	childNames := map[string][]string{"r": {"g", "h", "a", "b"}, "g": {"a", "b", "c"}, "h": {"g", "c", "a"}}
	maxCounts, presence := map[string]int{}, map[string]float64{}
	for _, parent := range []string{"r", "g", "h"} {
		for _, child := range childNames[parent] {
			maxCounts[parent+child], presence[parent+child] = 1+r.IntN(2)*2, []float64{1, 1, 0.7, 0.3}[r.IntN(4)]
		}
	}
	isDeviation, idCount := func() bool { return r.IntN(400) == 0 }, 0
	var drawElement func(name string) string
	drawElement = func(name string) string {
		tag, body := name, ""
		if name != "r" && r.IntN(3) == 0 {
			tag += fmt.Sprintf(` arch=%q`, []string{"arm", "mips"}[r.IntN(2)])
		}
		if idCount++; name == "c" && !isDeviation() {
			tag += fmt.Sprintf(` id="c%d"`, idCount)
		}
		if isDeviation() {
			tag += ` odd="1"`
		}
		if name == "g" && seed%3 == 0 && r.IntN(8) == 0 {
			return "<" + tag + ` xmlns:i="http://www.w3.org/2001/XMLSchema-instance" i:nil="true"/>` + "\n"
		}
		var children []string
		for _, child := range childNames[name] {
			if r.Float64() < presence[name+child] && !isDeviation() {
				children = append(children, slices.Repeat([]string{child}, 1+r.IntN(maxCounts[name+child]))...)
			}
		}
		if len(children) > 0 && isDeviation() {
			children = append(children, []string{children[0], "x"}[r.IntN(2)])
		}
		for _, child := range children {
			body += drawElement(child)
		}
		if name == "a" {
			body = fmt.Sprint(r.IntN(100))
		}
		if isDeviation() {
			body += "stray"
		}
		return "<" + tag + ">\n" + body + "\n</" + name + ">\n"
	}
	for range 20 + r.IntN(200) {
		root := "r"
		if r.IntN(100) == 0 {
			root = "g"
		}
		documents = append(documents, drawElement(root))
	}
	return documents
}

func parseReference(t *testing.T, s *schema.Schema, documents []string) (elements []*referenceElement) {
	for documentIndex, document := range documents {
		decoder := xml.NewDecoder(strings.NewReader(document))
		var open []*referenceElement
		for token, err := decoder.Token(); err != io.EOF; token, err = decoder.Token() {
			if err != nil {
				t.Fatal(err)
			}
			line, _ := decoder.InputPos()
			switch token := token.(type) {
			case xml.StartElement:
				e := &referenceElement{documentIndex: documentIndex, name: token.Name.Local, typeID: schema.NoType, startLine: line, attributes: map[string]string{}}
				for _, attribute := range token.Attr {
					e.attributes[attribute.Name.Local] = attribute.Value
				}
				declarations := s.Roots
				for _, ancestor := range open[max(len(open)-2, 0):] {
					e.path += ancestor.name + "/"
				}
				if e.path += e.name; len(open) > 0 {
					parent := open[len(open)-1]
					if parent.children, declarations = append(parent.children, e), nil; parent.typeID != schema.NoType {
						declarations = s.Types[parent.typeID].Children
					}
				}
				if index := slices.IndexFunc(declarations, func(d schema.Element) bool { return d.Name.Local == e.name }); index >= 0 {
					e.typeID = declarations[index].Type
				}
				open, elements = append(open, e), append(elements, e)
			case xml.EndElement:
				open[len(open)-1].endLine, open = line, open[:len(open)-1]
			case xml.CharData:
				if len(open) > 0 {
					open[len(open)-1].text += strings.TrimSpace(string(token))
				}
			}
		}
	}
	return elements
}

func (e *referenceElement) findChildren(names string) []*referenceElement {
	return filterElements(e.children, func(child *referenceElement) bool { return slices.Contains(strings.Split(names, ", "), child.name) })
}

// findAdjacent returns the first child in seconds that directly follows one in firsts, or nil.
func (e *referenceElement) findAdjacent(firsts, seconds string) *referenceElement {
	for index := 1; index < len(e.children); index++ {
		if slices.Contains(e.findChildren(firsts), e.children[index-1]) && slices.Contains(e.findChildren(seconds), e.children[index]) {
			return e.children[index]
		}
	}
	return nil
}

func (e *referenceElement) getValue(subject string) (text string, present bool) {
	if name, isAttribute := strings.CutPrefix(subject, "@"); isAttribute {
		text, present = e.attributes[name]
		return text, present
	}
	return e.text, len(e.children) == 0 && e.attributes["nil"] == ""
}

// isTrial reports whether the element counts for a rule, as docs/report.md defines it.
func (e *referenceElement) isTrial(statement rule.Statement) bool {
	subject := statement.Subject.String()
	text, hasValue := e.getValue(subject)
	switch childCount := len(e.findChildren(subject)); statement.Kind {
	case rule.Order:
		return e.findAdjacent(subject, statement.Object.String()) != nil
	case rule.NeverAdjacent:
		return childCount > 1
	case rule.SingleChild:
		return childCount == 1
	case rule.Datatype, rule.IntegerLiteral:
		return text != ""
	case rule.RequiredAttribute, rule.BooleanPair, rule.Enumeration, rule.Pattern, rule.Unique, rule.Reference:
		return hasValue
	default:
		return childCount > 0
	}
}

// findFeature returns the line that shows the feature with the given description in the element, or 0.
func (e *referenceElement) findFeature(t *testing.T, description string) int {
	words := strings.Fields(description)
	last := words[len(words)-1]
	_, hasAttribute := e.attributes[last]
	children, holds := e.findChildren(last), false
	switch {
	case description == "is the root":
		holds = e.path == e.name
	case description == "has text":
		holds = e.text != ""
	case description == "has the attribute "+last:
		holds = hasAttribute
	case description == "lacks the attribute "+last:
		holds = !hasAttribute
	case description == "lacks the child "+last:
		holds = len(children) == 0 && e.attributes["nil"] == ""
	case description == "has the child "+last, description == "repeats the child "+last:
		if index := strings.Count(words[0], "repeats"); index < len(children) {
			return children[index].startLine
		}
	case description == "has "+words[1]+" directly before "+last:
		if child := e.findAdjacent(words[1], last); child != nil {
			return child.startLine
		}
	case strings.HasPrefix(description, "has a value that is no "), strings.HasPrefix(description, "has a rare value in "):
		_, subject, _ := strings.Cut(description, " in ")
		text, present := e.getValue(subject)
		holds = present && text != "" && !datatype.Integer.Accepts([]byte(text))
	default:
		t.Fatalf("no reference count for %q", description)
	}
	if holds {
		return e.startLine
	}
	return 0
}

func filterElements(elements []*referenceElement, keep func(*referenceElement) bool) []*referenceElement {
	return slices.DeleteFunc(slices.Clone(elements), func(e *referenceElement) bool { return !keep(e) })
}

// listFirstPerDocument takes elements in document order.
func listFirstPerDocument(elements []*referenceElement) []*referenceElement {
	return slices.CompactFunc(slices.Clone(elements), func(a, b *referenceElement) bool { return a.documentIndex == b.documentIndex })
}

func checkSupport(t *testing.T, subject string, support stats.Support, elements []*referenceElement) {
	t.Helper()
	documentCount := len(listFirstPerDocument(elements))
	if documentCount > support.Documents || documentCount < support.Documents-support.DocumentOvercount ||
		len(elements) > support.Occurrences || len(elements) < support.Occurrences-support.OccurrenceOvercount {
		t.Errorf("%s: actual %+v, expected %d documents and %d occurrences", subject, support, documentCount, len(elements))
	}
}

func learnWithAccount(t *testing.T, documents []string, options infer.Options) (*infer.Result, *stats.Account) {
	evidence, _, err := newCollection(documents).Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	result, err := infer.Learn(evidence, options)
	if err != nil {
		t.Fatal(err)
	}
	account, err := result.AccountWithExamples(t.Context(), newCollection(documents))
	if err != nil {
		t.Fatal(err)
	}
	return result, account
}

func TestAccountAgreesWithReferenceCounts(t *testing.T) {
	ruleCount, exactCount, structureCount := 0, 0, 0
	for seed := range getSeedCount(30) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			documents := drawLineDocuments(seed)
			result, account := learnWithAccount(t, documents, infer.Options{})
			elements := parseReference(t, result.Schema, documents)
			byType := map[schema.TypeID][]*referenceElement{}
			for _, e := range elements {
				byType[e.typeID] = append(byType[e.typeID], e)
			}
			for id, usage := range account.Types {
				checkUsage(t, result.Schema.Types[id].Name, usage, byType[schema.TypeID(id)])
			}
			ruleIndexes := map[schema.TypeID]int{}
			for _, reason := range result.Reasons {
				statement, scope := statistics.GetStatement(reason), byType[reason.Type]
				if statement.Kind == rule.Unique {
					scope = filterElements(elements, func(e *referenceElement) bool { return e.name == scope[0].name && e.isTrial(statement) })
					counts := map[int]int{}
					for _, e := range scope {
						counts[e.documentIndex]++
					}
					scope = filterElements(scope, func(e *referenceElement) bool { return counts[e.documentIndex] > 1 })
				}
				support := account.Types[reason.Type].Rules[ruleIndexes[reason.Type]].Support
				checkSupport(t, reason.String(), support, filterElements(scope, func(e *referenceElement) bool { return e.isTrial(statement) }))
				if ruleIndexes[reason.Type]++; strings.Contains(reason.String(), " to ") != (support.DocumentOvercount+support.OccurrenceOvercount > 0) {
					t.Errorf("%q does not state %+v", reason, support)
				}
				if ruleCount++; support.DocumentOvercount == 0 {
					exactCount++
				}
			}
			for _, structure := range account.RareStructures {
				structureCount++
				checkRareStructure(t, structure, byType[structure.Type], len(documents))
			}
		})
	}
	if 3*exactCount < ruleCount || structureCount < 100*getSeedCount(30)/30 {
		t.Errorf("%d of %d rules have an exact document count, and there are %d rare structures", exactCount, ruleCount, structureCount)
	}
}

func checkUsage(t *testing.T, typeName string, usage stats.TypeUsage, elements []*referenceElement) {
	checkSupport(t, typeName, usage.Support, elements)
	checkCount := func(subject string, count int, keep func(*referenceElement) bool) {
		if expected := len(filterElements(elements, keep)); count != expected {
			t.Errorf("%s: %s: actual %d, expected %d", typeName, subject, count, expected)
		}
	}
	for name, count := range usage.Children {
		checkCount(name.Local, count, func(e *referenceElement) bool { return len(e.findChildren(name.Local)) > 0 })
	}
	for name, values := range usage.Attributes {
		checkCount("@"+name.Local, values.Occurrences, func(e *referenceElement) bool { return e.attributes[name.Local] != "" })
		for member, count := range values.Members {
			checkCount("@"+name.Local+"="+member, count, func(e *referenceElement) bool { return e.attributes[name.Local] == member })
		}
	}
	if usage.Text != nil && len(usage.Text.Datatypes) > 0 {
		checkCount("integers", usage.Text.Datatypes["integer"], func(e *referenceElement) bool { return datatype.Integer.Accepts([]byte(e.text)) })
	}
}

func checkRareStructure(t *testing.T, structure stats.RareStructure, scope []*referenceElement, documentCount int) {
	subject := structure.Element + " " + structure.Description
	if len(structure.Contexts) > 0 {
		scope = filterElements(scope, func(e *referenceElement) bool { return slices.Contains(structure.Contexts, e.path) })
	}
	if structure.Description != "is the root" {
		documentCount = len(listFirstPerDocument(scope))
	}
	if documentCount > structure.Trials || documentCount < structure.Trials-structure.TrialOvercount {
		t.Errorf("%s: actual %d with an overcount of %d, expected %d documents in all", subject, structure.Trials, structure.TrialOvercount, documentCount)
	}
	matches := filterElements(scope, func(e *referenceElement) bool { return e.findFeature(t, structure.Description) > 0 })
	checkSupport(t, subject, structure.Support, matches)
	var expected []string
	for _, e := range listFirstPerDocument(matches) {
		expected = append(expected, fmt.Sprintf("%03d.xml:%d", e.documentIndex, e.findFeature(t, structure.Description)))
	}
	if len(structure.Locations) != min(len(expected), corpus.MaxLocations) || slices.ContainsFunc(structure.Locations, func(location string) bool { return !slices.Contains(expected, location) }) {
		t.Errorf("%s: actual the locations %q, expected %q", subject, structure.Locations, expected)
	}
}

func TestOmissionsAndTheirRulesAgreeWithReferenceCounts(t *testing.T) {
	locationCount := 0
	for seed := range getSeedCount(20) {
		documents := drawLineDocuments(seed)
		result, account := learnWithAccount(t, documents, infer.Options{MinSupport: 4})
		elements := parseReference(t, result.Schema, documents)
		for _, omission := range result.Omissions {
			for _, location := range omission.Locations {
				locationCount++
				if !slices.ContainsFunc(elements, func(e *referenceElement) bool {
					line := map[bool]int{false: e.startLine, true: e.endLine}[omission.IsAtEndTag()]
					return line == location.Line && fmt.Sprintf("%03d.xml", e.documentIndex) == location.File && e.name == omission.Element && e.findFeature(t, omission.Description) > 0
				}) {
					t.Errorf("seed %d: %s:%d is not where %s %s", seed, location.File, location.Line, omission.Element, omission.Description)
				}
			}
		}
		roots := filterElements(elements, func(e *referenceElement) bool { return e.name == "r" })
		for index, reason := range slices.DeleteFunc(result.Reasons, func(r infer.Reason) bool { return r.Type != roots[0].typeID }) {
			trials := filterElements(roots, func(e *referenceElement) bool { return e.isTrial(statistics.GetStatement(reason)) })
			checkSupport(t, fmt.Sprint("seed ", seed, ": ", reason), account.Types[reason.Type].Rules[index].Support, trials)
		}
	}
	if locationCount < 100*getSeedCount(20)/20 {
		t.Errorf("only %d locations were checked", locationCount)
	}
}

func TestReportCountsTheFilesThatItDoesNotList(t *testing.T) {
	result, account := learnWithAccount(t, append(slices.Repeat([]string{"<r><a/></r>"}, 300), slices.Repeat([]string{"<r>\n<a/>\n<b/>\n</r>"}, 10)...), infer.Options{})
	var page strings.Builder
	if err := report.Write(&page, result.Schema, account); err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{"307.xml:3<", "and 2 more documents", "10 of 310"} {
		if !strings.Contains(page.String(), expected) {
			t.Errorf("the report lacks %q", expected)
		}
	}
}

func TestSharedEnumerationIsReportedForEachValue(t *testing.T) {
	documents := append(slices.Repeat([]string{`<r><a state="on"/></r>`, `<r><a state="off"/></r>`}, 20), slices.Repeat([]string{`<r><state>on</state></r>`}, 12)...)
	result, _ := learnWithAccount(t, documents, infer.Options{})
	var lines []string
	for _, reason := range result.Reasons {
		lines = append(lines, reason.String())
	}
	for _, expected := range []string{"@state is one of off, on: in 40 of 40 documents", "the text is one of off, on: in 12 of 12 documents"} {
		if !slices.Contains(lines, expected) {
			t.Errorf("%q is not among %q", expected, lines)
		}
	}
}

func TestExamplesIncludeValuesThatEvidenceDropped(t *testing.T) {
	var documents []string
	for i := range 2 * corpus.MaxDistinctValues {
		documents = append(documents, fmt.Sprintf(`<r who="Ann"><note>Note %d %s</note></r>`, i, strings.Repeat("é", statistics.MaxExampleBytes)))
	}
	result, _ := learnWithAccount(t, documents, infer.Options{})
	listExamples := func(collection *corpus.Collection) (who, notes []string) {
		account, err := result.AccountWithExamples(t.Context(), collection)
		if err != nil {
			t.Fatal(err)
		}
		return account.Types[0].Attributes[xmlio.Name{Local: "who"}].Examples, account.Types[1].Text.Examples
	}
	if who, notes := listExamples(nil); !slices.Equal(who, []string{"Ann"}) || notes != nil {
		t.Errorf("from evidence alone, the examples are %q and %q", who, notes)
	}
	_, notes := listExamples(newCollection(documents))
	if len(notes) != statistics.MaxExampleCount || !strings.HasPrefix(notes[0], "Note ") || !strings.HasSuffix(notes[0], "é…") {
		t.Errorf("the notes are %q", notes)
	}
	slices.Reverse(documents)
	if _, reversed := listExamples(newCollection(documents)); !slices.Equal(reversed, notes) {
		t.Errorf("in reverse, the notes are %q", reversed)
	}
}

// getSeedCount returns fullCount, or a fifth of it with -short.
func getSeedCount(fullCount int) int {
	if testing.Short() {
		return fullCount / 5
	}
	return fullCount
}

func newCollection(documents []string) *corpus.Collection {
	var sources []corpus.Source
	for i, document := range documents {
		sources = append(sources, corpus.FromString(fmt.Sprintf("%03d.xml", i), document))
	}
	return corpus.Of(sources...)
}
