package infer

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
)

func learnWithHints(evidence *corpus.Evidence, text string) (*Result, error) {
	hints, err := ReadHints(strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return Learn(evidence, Options{Hints: hints})
}

func mustLearnWithHints(t *testing.T, documents []string, text string) *schema.Schema {
	t.Helper()
	result, err := learnWithHints(readEvidence(t, documents), text)
	if err != nil {
		t.Fatal(err)
	}
	return result.Schema
}

func TestHintsAreApplied(t *testing.T) {
	const twoContexts = `<r><p><v>1</v></p><q><v>2</v></q></r>`
	for name, c := range map[string]struct {
		hints                    string
		seen, accepted, rejected []string
	}{
		"optional":            {"b.optional = true", toDocuments("abc"), toDocuments("ac"), toDocuments("ab abbc")},
		"optional neighbors":  {"a.optional = true\nb.optional = true", toDocuments("abc"), toDocuments("c ac bc"), toDocuments("ab")},
		"optional in a group": {"d.optional = true", toDocuments("td tdtd tdtdtd"), toDocuments("t ttd tdt"), toDocuments("d")},
		"repeats":             {"b.repeats = true", toDocuments("abc"), toDocuments("abbbc"), toDocuments("ac aabc")},
		"repeats in a choice": {"b.repeats = true", toDocuments("ab ac"), toDocuments("abb"), toDocuments("acc")},
		"count in mixed content": {"b = {optional = false, repeats = false}", []string{"<r>x<b/><i/></r>"},
			[]string{"<r><i/><b/><i/></r>", "<r><b/></r>"}, []string{"<r><i/></r>", "<r><b/><b/></r>"}},
		"required despite generalization": {`"p/a".optional = false`, []string{"<r><p><a/></p><q><a/></q></r>", "<r><q><b/></q></r>", "<r><q><c/></q></r>", "<r><q><d/></q></r>", "<r><q><e/></q></r>"},
			nil, []string{"<r><p><b/></p><q><a/></q></r>"}},
		"no further than its path": {`"p/v".value = "text"`, []string{twoContexts},
			[]string{`<r><p><v>x</v></p><q><v>2</v></q></r>`}, []string{`<r><p><v>1</v></p><q><v>x</v></q></r>`}},
		"the longer path wins": {"\"q/v\".value = 'integer'\nv.value = 'text'", []string{twoContexts},
			[]string{`<r><p><v>x</v></p><q><v>2</v></q></r>`}, []string{`<r><p><v>1</v></p><q><v>x</v></q></r>`}},
		"values": {`"r/@a" = {values = ["Up", "Down"], optional = true}`, []string{`<r a="Up"/>`},
			[]string{`<r a="Down"/>`, `<r/>`}, []string{`<r a="Left"/>`}},
		"open": {"p.open = true", []string{twoContexts}, []string{`<r><p x="">y<z w=""><v>x</v></z></p><q><v>2</v></q></r>`},
			[]string{`<r><p/><q><z/></q></r>`}},
		"a datatype with synonyms is no key": {`"@id".value = "integer"`, []string{`<r><p id="1"/><p id="01"/></r>`},
			nil, []string{`<r><p id="x"/><p id="1"/></r>`}},
	} {
		t.Run(name, func(t *testing.T) {
			assertVerdicts(t, mustLearnWithHints(t, cycleDocuments(30, c.seen...), c.hints), slices.Concat(c.seen, c.accepted), c.rejected)
		})
	}
}

func TestOpenElementsPassExternalValidators(t *testing.T) {
	documents := cycleDocuments(6, `<r><extra><v a="x"><w b="y"/>text</v></extra><v>#</v></r>`)
	assertAcceptedExternally(t, mustLearnWithHints(t, documents, "extra.open = true"), documents)
}

func TestHintedNamesPreventMerging(t *testing.T) {
	s := mustLearnWithHints(t, []string{`<r><p><v a=""/></p><q><v a=""/></q></r>`}, "'p/v'.name = 'One'\n'q/v'.name = 'Two'")
	for _, name := range []string{"One", "Two"} {
		if !slices.ContainsFunc(s.Types, func(typ schema.Type) bool { return typ.Name == name }) {
			t.Errorf("no type is named %s", name)
		}
	}
}

func TestValueHintedAsTextIsListedNowhere(t *testing.T) {
	documents := cycleDocuments(60, `<r><p mode="fast"/><q mode="fast"/></r>`, `<r><p mode="slow"/><q mode="slow"/></r>`, `<r><p mode="hush"/><q mode="slow"/></r>`)
	if model := marshalModel(t, mustLearnWithHints(t, documents, `"p/@mode".value = "text"`)); bytes.Contains(model, []byte("hush")) || !bytes.Contains(model, []byte("slow")) {
		t.Errorf("expected only the values of q in\n%s", model)
	}
}

func TestBadHints(t *testing.T) {
	evidence := readEvidence(t, cycleDocuments(40, `<r><p><e n="x"><a/><a/></e></p><q><e>text</e></q><m><k#/><l#/></m></r>`))
	for text, expected := range map[string]string{
		"[a]":                                       "has no settings",
		"[a]\noptinal = true":                       `line 2: "optinal" is not a setting`,
		"[a]\noptional = 'yes'":                     "line 2: optional has a TOML string; expected true or false",
		"a.values = 'x'":                            "expected a list of strings",
		"[[a]]\noptional = true":                    "line 1: ",
		"optional = true":                           "line 1: ",
		"''.open = true":                            "step without a name",
		"'r//a'.open = true":                        "step without a name",
		"'/a'.open = true":                          "step without a name",
		"'e/@'.open = true":                         "step without a name",
		"a.enumeration = false":                     `write value = "text"`,
		"a.enumeration = true":                      "no values to list",
		`a.values = ["\u0001"]`:                     "control character",
		"a.name = 'N'\np.name = 'N'":                "line 2: the hint for \"p\" gives the same name",
		"z.optional = false":                        "matches nothing",
		"'e/z'.optional = false":                    "matches nothing",
		"'e/@z'.optional = false":                   "matches nothing",
		"a.repeats = false":                         "0.xml:1, where it repeats",
		"'e/a'.optional = false":                    "0.xml:1, where it is missing",
		"'e/@n'.optional = false":                   "0.xml:1, where it is missing",
		"'@n'.value = 'date'":                       "is contradicted by 0.xml:1",
		"p.value = 'integer'":                       "where it has children",
		"r = {optional = true, name = 'R'}":         "has no effect",
		"k1.optional = true":                        "has no effect",
		"'m/*'.repeats = false":                     "line 1: ",
		"a.repeats = true\np.open = true":           "line 1: the hint for \"a\" has no effect",
		"'r/p'.value = 'text'\np.open = true":       "another hint opens",
		"a.optional = true\n'x:a'.optional = false": "same thing as the one on line 1",
	} {
		if _, err := learnWithHints(evidence, text); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s\ngot %v, expected %q", text, err, expected)
		}
	}
}
