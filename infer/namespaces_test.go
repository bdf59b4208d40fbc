package infer

import (
	"slices"
	"strings"
	"testing"
)

const namespaceDeclarations = ` xmlns:a="urn:a" xmlns:b="urn:b"`

func TestCollidingLocalNamesAreQualified(t *testing.T) {
	for document, expectedRules := range map[string][]string{
		`<r` + namespaceDeclarations + `><a:x/><b:x/><a:y/></r>`:   {"a:x comes before b:x", "b:x comes before y", "a:x is required"},
		`<r` + namespaceDeclarations + ` n="1" a:n="x"><a:n/></r>`: {"@n is required", "@a:n is required", "@n is a whole number", "n is required"},
		`<r><x xmlns="urn:a"/><x xmlns="urn:b"/></r>`:              {"{urn:a}x comes before {urn:b}x"},
	} {
		var actual []string
		for _, reason := range learnDefault(t, cycleDocuments(30, document)).Reasons {
			actual = append(actual, reason.Rule)
		}
		for _, expected := range expectedRules {
			if !slices.Contains(actual, expected) {
				t.Errorf("%s: %q is not among %q", document, expected, actual)
			}
		}
	}
}

// A child that repeats under one parent raises the risk of "at most once" for the same child elsewhere.
// One that has only the same local name must have no more effect than any other.
func TestRulesOfEqualLocalNamesAreIndependent(t *testing.T) {
	learnRules := func(other string, count int) (rules []string) {
		template := `<r` + namespaceDeclarations + `><q><OTHER/><OTHER/></q></r>`
		documents := append(cycleDocuments(40, strings.ReplaceAll(template, "OTHER", other)), cycleDocuments(count, `<r`+namespaceDeclarations+`><p><a:x/></p></r>`)...)
		for _, reason := range learnWithOptions(t, documents, Options{Fit: Loose}).Reasons {
			if strings.HasPrefix(reason.Rule, "x occurs at most once") {
				rules = append(rules, reason.String())
			}
		}
		return rules
	}
	hasRelatedEffect := false
	for count := 1; count <= 12; count++ {
		expected := learnRules("b:z", count)
		if actual := learnRules("b:x", count); !slices.Equal(actual, expected) {
			t.Errorf("%d documents: actual rules %q, expected %q", count, actual, expected)
		}
		hasRelatedEffect = hasRelatedEffect || !slices.Equal(learnRules("a:x", count), expected)
	}
	if !hasRelatedEffect {
		t.Error("a repeated a:x never changes the rules either, so the documents test nothing")
	}
}

func TestInvalidDocumentConstrainsOnlyOneNamespace(t *testing.T) {
	wrap := func(children string) string { return `<r` + namespaceDeclarations + `>` + children + `</r>` }
	valid := append(cycleDocuments(40, "<other/>"), wrap("<a:x/><b:x/><c/>"), wrap("<c/><b:x/><a:x/>"), wrap("<b:x/><a:x/><c/>"))
	invalid := wrap("<b:x/><a:x/><c/><b:x/>")
	result := learnWithOptions(t, valid, Options{Fit: Loose, Invalid: newSources(invalid)})
	assertVerdicts(t, result.Schema, append(valid, wrap("<a:x/><a:x/><b:x/><c/>")), []string{invalid})
	if actual, expected := result.Verdicts[0].Reason, "in r, b:x occurs at most once"; actual != expected {
		t.Errorf("actual reason %q, expected %q", actual, expected)
	}
}
