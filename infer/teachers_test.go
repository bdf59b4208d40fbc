package infer

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/oracle"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/validate"
)

func newSources(documents ...string) []corpus.Source {
	sources := make([]corpus.Source, len(documents))
	for i, document := range documents {
		sources[i] = corpus.FromString(fmt.Sprintf("%03d.xml", i), document)
	}
	return sources
}

func TestEveryLearnerIsSound(t *testing.T) {
	forEachCollection(t, 4, func(t *testing.T, seed int, documents []string) {
		learner := Learners()[seed/4%len(Learners())]
		assertSound(t, learnWithOptions(t, documents, Options{Learner: learner}).Schema, documents)
	})
}

func TestEveryLearnerFindsAGroup(t *testing.T) {
	documents := cycleDocuments(60, toDocuments("td tddtd tdtdd tddd tdtdtd")...)
	for _, learner := range Learners() {
		result := learnWithOptions(t, documents, Options{Learner: learner})
		assertVerdicts(t, result.Schema, toDocuments("tdddtddtd"), toDocuments("d tdt"))
		if summary := result.Stages[3].Summary; !strings.HasPrefix(summary, "1 content model won") {
			t.Errorf("%s: %s", learner, summary)
		}
	}
}

func TestInvalidDocumentsAreRejectedByTheLeastRestrictiveRule(t *testing.T) {
	addOtherRoots := func(documents ...string) []string { return append(cycleDocuments(40, "<other/>"), documents...) }
	for name, c := range map[string]struct {
		valid              []string
		invalid, reason    string
		accepted, rejected []string
	}{
		"a count":   {addOtherRoots(toDocuments("abc cba bac")...), "<r><a/><b/><c/><a/></r>", "a occurs at most once", toDocuments("abbc"), toDocuments("bcaa")},
		"presence":  {addOtherRoots(toDocuments("abc cba bac")...), "<r><a/><b/></r>", "c is required", toDocuments("c"), toDocuments("ba")},
		"neighbors": {cycleDocuments(6, toDocuments("abab baba aabb bbaa acb bca")...), "<r><a/><c/><c/><b/></r>", "c", toDocuments("abba"), toDocuments("bcca")},
		"a keyword": {addOtherRoots(`<r s="open"/>`, `<r s="closed"/>`), `<r s="opne"/>`, "@s is one of closed, open", nil, []string{`<r s="x"/>`}},
		"a context": {
			cycleDocuments(6, `<r><a><n k="1"/></a><b><n/><n k="2"/></b></r>`), `<r><a><n/></a><b><n/><n/></b></r>`, "@k is required",
			[]string{`<r><a><n k="3"/></a><b><n/><n/></b></r>`}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			before := learnWithOptions(t, c.valid, Options{Fit: Loose})
			assertSound(t, before.Schema, []string{c.invalid})
			result := learnWithOptions(t, c.valid, Options{Fit: Loose, Invalid: newSources(c.invalid)})
			assertVerdicts(t, result.Schema, append(c.accepted, c.valid...), append(c.rejected, c.invalid))
			if v := result.Verdicts[0]; v.Finding == nil || !strings.Contains(v.Reason, c.reason) {
				t.Errorf("actual %+v, expected the rule %q", v, c.reason)
			}
		})
	}
}

func TestInvalidDocumentThatCannotBeRejectedChangesNothing(t *testing.T) {
	valid := cycleDocuments(8, `<r user="ab cd" a="x y"/>`, `<r user="ef gh" b="x y"/>`)
	result := learnWithOptions(t, valid, Options{Invalid: newSources(`<r user="ab cd" a="x y" b="x y"/>`, `<r user="ab ce" a="x y"/>`, "<r")})
	for i, expected := range []string{"combination", "rejects its values"} {
		if v := result.Verdicts[i]; v.Finding != nil || !strings.Contains(v.Reason, expected) {
			t.Errorf("actual %+v, expected %q", v, expected)
		}
	}
	if f := result.Verdicts[2].Finding; f == nil || f.Code != "ill-formed" {
		t.Errorf("the ill-formed document has the finding %v", f)
	}
	if !bytes.Equal(marshalModel(t, result.Schema), marshalModel(t, learnDefault(t, valid).Schema)) {
		t.Error("the schema changed")
	}
}

func TestInvalidDocumentsKeepTheSchemaSound(t *testing.T) {
	forEachCollection(t, 8, func(t *testing.T, _ int, documents []string) {
		valid, others := documents[:(len(documents)+1)/2], documents[(len(documents)+1)/2:]
		others = others[:min(len(others), 3)]
		result := learnWithOptions(t, valid, Options{Fit: Loose, Invalid: newSources(others...)})
		assertSound(t, result.Schema, valid)
		for i, verdict := range result.Verdicts {
			if isAccepted(t, result.Schema, others[i]) != (verdict.Finding == nil) {
				t.Errorf("the verdict %+v is not the schema's", verdict)
			}
		}
	})
}

// newOracle returns an oracle that validates against s.
func newOracle(t *testing.T, s *schema.Schema, seeds []string) *Oracle {
	validator, err := validate.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	return &Oracle{Seeds: newSources(seeds...), Ask: func(document []byte) (oracle.Answer, error) {
		answer := oracle.Answer{Accepted: true}
		err := validator.NewChecker().Check(bytes.NewReader(document), func(f validate.Finding) { answer = oracle.Answer{Output: f.Message} })
		return answer, err
	}}
}

func TestOracleTeachesWhatOneSeedCannot(t *testing.T) {
	for name, c := range map[string]struct{ target, seed, accepted, rejected string }{
		"groups":    {"td tddtd tdtdd tddd tdtdtd", "td", "tdddtddtd", "- d ttd tdt"},
		"any order": {"abcd dcba badc cadb bdac dabc acbd", "abcd", "cdab dbca", "abc abcda"},
		"options":   {"abc ac abbc ab a", "abc", "a abbbc", "bc acb abcc"},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && name == "any order" {
				t.Skip("needs many queries")
			}
			target, seeds := learnDefault(t, cycleDocuments(210, toDocuments(c.target)...)).Schema, toDocuments(c.seed)
			assertVerdicts(t, learnWithOptions(t, seeds, Options{Oracle: newOracle(t, target, seeds)}).Schema, toDocuments(c.accepted), toDocuments(c.rejected))
		})
	}
}

func TestOracleDeterminesAttributesAndValues(t *testing.T) {
	target := learnDefault(t, cycleDocuments(200,
		`<r><a mode="fast" n="1.5" note="x y">one two</a><b mode="slow"/></r>`,
		`<r><a mode="slow" n="2">three</a><b mode="fast" note="z z"/></r>`)).Schema
	seeds := []string{`<r><a mode="fast" n="1" note="7">8</a><b mode="slow"/></r>`}
	learned := learnWithOptions(t, seeds, Options{Oracle: newOracle(t, target, seeds)}).Schema
	assertVerdicts(t, learned,
		[]string{`<r><a mode="slow" n="2.5">words</a><b mode="fast" note="any"/></r>`},
		[]string{
			`<r><a mode="fats" n="1"/><b mode="slow"/></r>`, `<r><a mode="fast" n="x"/><b mode="slow"/></r>`,
			`<r><a mode="fast"/><b mode="slow"/></r>`, `<r><a mode="fast" n="1"/><b mode="slow" n="1"/></r>`,
			`<r><a mode="fast" n="1"/><b mode="slow">text</b></r>`,
		})
}

func TestOracleKeepsTheSchemaSound(t *testing.T) {
	forEachCollection(t, 20, func(t *testing.T, _ int, documents []string) {
		seeds := documents[:min(len(documents), 2)]
		if strings.Contains(t.Name(), "overflowing") {
			t.Skip("rows this wide take tens of thousands of queries")
		}
		assertSound(t, learnWithOptions(t, seeds, Options{Oracle: newOracle(t, learnDefault(t, documents).Schema, seeds)}).Schema, seeds)
	})
}

func TestRejectedSeedIsAnError(t *testing.T) {
	seeds := toDocuments("ab ba")
	_, err := Learn(readEvidence(t, seeds), Options{Oracle: newOracle(t, learnDefault(t, seeds[:1]).Schema, seeds)})
	if !errors.Is(err, ErrRejectedSeed) || !strings.Contains(err.Error(), "001.xml") {
		t.Errorf("actual %v", err)
	}
}

func TestIsolatingAContextKeepsItsRules(t *testing.T) {
	const inA = `<a><x id="k"><p/><q/></x><x id="j"><m/></x><x id="l"><p/></x><x id="n"><m/></x></a>`
	documents := append(cycleDocuments(29, "<r>"+inA+"</r>"), "<r>"+inA+"<b><x><p/></x><x><m/></x><x><p/><q/></x></b></r>")
	invalid, otherInvalid := `<r><a><x><p/><q/></x><x id="j"><m/></x></a></r>`, "<r>"+inA+"<b><x><m/><q/></x></b></r>"
	assertVerdicts(t, learnWithOptions(t, documents, Options{}).Schema, []string{invalid}, []string{otherInvalid})
	assertVerdicts(t, learnWithOptions(t, documents, Options{Invalid: newSources(invalid)}).Schema, documents, []string{invalid, otherInvalid})
}
