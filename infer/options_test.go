package infer

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/relaxng"
	"github.com/xmlearn/xmlearn/schema/validate"
)

func learnWithOptions(t *testing.T, documents []string, options Options) *Result {
	t.Helper()
	result, err := Learn(readEvidence(t, documents), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// cycleDocuments returns some documents in turn, with each # replaced by the document's position.
func cycleDocuments(count int, documents ...string) []string {
	all := make([]string, count)
	for i := range all {
		all[i] = strings.ReplaceAll(documents[i%len(documents)], "#", fmt.Sprint(i))
	}
	return all
}

var letterPattern = regexp.MustCompile(`[a-z]`)

// toDocuments turns each word, such as "ab", into a document: <r><a/><b/></r>.
func toDocuments(words string) []string {
	var documents []string
	for word := range strings.FieldsSeq(words) {
		documents = append(documents, "<r>"+letterPattern.ReplaceAllString(strings.Trim(word, "-"), "<$0/>")+"</r>")
	}
	return documents
}

func isAccepted(t *testing.T, s *schema.Schema, document string) bool {
	t.Helper()
	validator, err := validate.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	valid := true
	if err := validator.NewChecker().Check(strings.NewReader(document), func(validate.Finding) { valid = false }); err != nil {
		t.Fatal(err)
	}
	return valid
}

func assertVerdicts(t *testing.T, s *schema.Schema, accepted, rejected []string) {
	t.Helper()
	assertSound(t, s, accepted)
	for _, document := range rejected {
		if isAccepted(t, s, document) {
			t.Errorf("%s is accepted by\n%s", document, relaxng.WriteCompact(s))
		}
	}
}

func TestEveryFitIsSound(t *testing.T) {
	forEachCollection(t, 5, func(t *testing.T, seed int, documents []string) {
		for _, fit := range []Fit{Tight, Loose} {
			assertSound(t, learnWithOptions(t, documents, Options{Fit: fit, NoValues: seed%2 == 1}).Schema, documents)
		}
	})
}

func TestMinSupportListsEveryRejectedDocument(t *testing.T) {
	forEachCollection(t, 2, func(t *testing.T, seed int, documents []string) {
		result := learnWithOptions(t, documents, Options{Fit: Fit(seed % 3), MinSupport: 2 + seed%7})
		listed := map[string]bool{}
		for _, omission := range result.Omissions {
			for _, location := range omission.Locations {
				listed[location.File] = true
			}
		}
		var rest []string
		for i, document := range documents {
			if !listed[fmt.Sprint(i, ".xml")] {
				rest = append(rest, document)
			}
		}
		assertSound(t, result.Schema, rest)
		if result.RejectionEstimate.RejectedCount < len(listed) {
			t.Errorf("%d documents are omitted, but the estimate counts %d", len(listed), result.RejectionEstimate.RejectedCount)
		}
	})
}

func TestMinSupportJudgesRarityOnAllTheDocuments(t *testing.T) {
	// Without the document that has b, y would be in too few.
	documents := append(cycleDocuments(20, toDocuments("a")...), toDocuments("ay ay ayb")...)
	assertVerdicts(t, learnWithOptions(t, documents, Options{MinSupport: 3}).Schema, toDocuments("a ay"), toDocuments("ayb"))
}

// A hint may be an error, but one that is applied must leave the schema sound.
func TestHintsKeepTheSchemaSound(t *testing.T) {
	settings := []string{"optional = true", "optional = false", "repeats = true", "repeats = false", "open = true",
		`value = "text"`, `value = "integer"`, "enumeration = true", `name = "Hinted"`}
	applied := 0
	forEachCollection(t, 3, func(t *testing.T, seed int, documents []string) {
		r, evidence := automatatest.NewRand(seed), readEvidence(t, documents)
		paths := slices.SortedFunc(maps.Keys(evidence.Contexts), corpus.Path.Compare)
		kept := ""
		for range 6 {
			var steps []string
			for _, label := range paths[r.IntN(len(paths))] {
				steps = append(steps, label.Name.Local)
			}
			steps = steps[:1+r.IntN(len(steps))]
			slices.Reverse(steps)
			path := strings.TrimLeft(strings.Join(steps, "/"), "/") + []string{"", "", "", "/@m"}[r.IntN(4)]
			text := fmt.Sprintf("%s[%q]\n%s\n", kept, path, settings[r.IntN(len(settings))])
			if result, err := learnWithHints(evidence, text); err == nil {
				t.Log(text)
				assertSound(t, result.Schema, documents)
				kept, applied = text, applied+1
			}
		}
	})
	if applied == 0 {
		t.Error("no hint was applied")
	}
}

// Words are child sequences, and "-" is the empty one.
func TestContentModels(t *testing.T) {
	for name, c := range map[string]struct {
		documents                int
		seen, accepted, rejected string
	}{
		"(term, definition+)*": {60, "- td tdd tdtd tddtd tdtddd tdtdtd", "tdddtddtdtd", "d t ttd tdt dtd"},
		"choice":               {60, "ab ac", "ab ac", "a abc ba"},
		"free order":           {60, "abc acb bac bca cab cba", "cab", "ab abca"},
		"single sample":        {1, "abbc", "abc abbbc", "bc aabc cba"},
	} {
		t.Run(name, func(t *testing.T) {
			documents := cycleDocuments(c.documents, toDocuments(c.seen)...)
			assertVerdicts(t, learnDefault(t, documents).Schema, toDocuments(c.accepted), toDocuments(c.rejected))

			tight, loose := learnWithOptions(t, documents, Options{Fit: Tight}).Schema, learnWithOptions(t, documents, Options{Fit: Loose}).Schema
			r := automatatest.NewRand(1)
			for range 300 {
				word := []byte("-")
				for range r.IntN(6) {
					word = append(word, c.seen[r.IntN(len(c.seen))])
				}
				if document := toDocuments(strings.NewReplacer(" ", "", "-", "").Replace(string(word)) + "-")[0]; isAccepted(t, tight, document) && !isAccepted(t, loose, document) {
					t.Fatalf("only the tight schema accepts %s", document)
				}
			}
		})
	}
}

func TestMapAcceptsNewKeysUnderEveryFit(t *testing.T) {
	for fit := range costRatios {
		s := learnWithOptions(t, cycleDocuments(40, "<m><a#>1</a#><b#>2</b#></m>"), Options{Fit: fit}).Schema
		assertVerdicts(t, s, []string{"<m><new>3</new></m>"}, []string{"<m><new>three</new></m>"})
	}
}

func TestAttributeIsNotGeneralizedToAnAttributeWildcard(t *testing.T) {
	documents := append(cycleDocuments(12, `<r><p><e a#="x" b#="x" c#="x"/></p><q><e n="1"><c/></e><e><c/></e></q></r>`), `<r><p><e n="word"/></p><q><e><c/></e></q></r>`)
	assertSound(t, learnDefault(t, documents).Schema, documents)
}

func TestKeys(t *testing.T) {
	s := learnDefault(t, cycleDocuments(60, `<r><p id="a#"/><p id="b#"/><use ref="a#"/></r>`)).Schema
	assertVerdicts(t, s, []string{`<r><p id="x"/><p id="y"/><use ref="y"/></r>`},
		[]string{`<r><p id="x"/><p id="x"/><use ref="x"/></r>`, `<r><p id="x"/><p id="y"/><use ref="z"/></r>`})

	for _, synonyms := range [][2]string{{"1", "+1"}, {"1", "01"}, {"0", "-0"}} {
		documents := cycleDocuments(60, fmt.Sprintf(`<r><p id=%q/><p id=%q/></r>`, synonyms[0], synonyms[1]))
		assertSound(t, learnDefault(t, documents).Schema, documents)
	}
}
