package infer

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

// renderAllOutputs returns every file and message that result gives, concatenated.
func renderAllOutputs(t *testing.T, result *Result) string {
	t.Helper()
	paths := []string{"s.xsd", "s.rng", "s.rnc", "s.json", "s.dot", "s.html"}
	if dtd.Check(result.Schema) == nil {
		paths = append(paths, "s.dtd")
	}
	files, err := formats.Subject{Schema: result.Schema, Account: result.Account()}.Render(paths...)
	if err != nil {
		t.Fatal(err)
	}
	var outputs strings.Builder
	for _, file := range files {
		outputs.Write(file.Data)
	}
	for _, reason := range result.Reasons {
		fmt.Fprintln(&outputs, reason)
	}
	fmt.Fprintln(&outputs, result.Withheld, result.Stages)
	return outputs.String()
}

// generateWord returns a pronounceable word that is too long to be in the lexicon by chance.
func generateWord(r *rand.Rand) string {
	var word []byte
	for range 4 + r.IntN(2) {
		word = append(word, "bdfgjkmnprstvz"[r.IntN(14)], "aeiou"[r.IntN(5)])
	}
	return string(word)
}

func TestPlantedWordsReachNoDefaultOutput(t *testing.T) {
	for seed := range 40 {
		if testing.Short() && seed == 5 {
			break
		}
		r := automatatest.NewRand(seed)
		var planted []string
		plantWord := func() string {
			word := generateWord(r)
			word = []string{word, strings.ToUpper(word), strings.ToUpper(word[:1]) + word[1:], word + "7"}[r.IntN(4)]
			planted = append(planted, word)
			return word
		}
		var fields []func() string
		for range 2 + r.IntN(5) {
			name, attribute := generateWord(r), generateWord(r)
			values := []string{plantWord()}
			for range r.IntN(4) {
				values = append(values, []string{plantWord(), plantWord(), "none"}[r.IntN(3)])
			}
			drawValue := func() string { return values[r.IntN(len(values))] }
			fields = append(fields, []func() string{
				func() string { return fmt.Sprintf("<%s>%s</%[1]s>", name, drawValue()) },
				func() string { return fmt.Sprintf("<%s %s='%s'/>", name, attribute, drawValue()) },
				func() string {
					return fmt.Sprintf("<%s><%s>%s</%[2]s><%[4]s/></%[1]s>", name, plantWord(), drawValue(), plantWord())
				},
				func() string { return fmt.Sprintf("<%s %s='1' %s='%s'/>", name, plantWord(), plantWord(), drawValue()) },
				func() string {
					return fmt.Sprintf("<%s><%s xsi:type='xs:int'>1</%[2]s><%s xsi:type='xs:string'/></%[1]s>", name, plantWord(), plantWord())
				},
				func() string {
					return fmt.Sprintf("<%s><%s xmlns='urn:%s'><%s/></%[2]s></%[1]s>", name, plantWord(), plantWord(), plantWord())
				},
			}[r.IntN(6)])
		}
		documents := make([]string, 20+r.IntN(40))
		for i := range documents {
			for _, writeField := range fields {
				documents[i] += writeField()
			}
			documents[i] = "<record " + xsiDeclarations + ">" + documents[i] + "</record>"
		}
		result := learnWithOptions(t, documents, Options{Fit: Fit(seed % 3)})
		assertSound(t, result.Schema, documents)
		outputs := renderAllOutputs(t, result)
		if index := slices.IndexFunc(planted, func(word string) bool { return strings.Contains(outputs, word) }); index >= 0 {
			t.Errorf("seed %d: an output contains %q; the first document is %s", seed, planted[index], documents[0])
		}
	}
}

// learnFromTemplate learns from documents in which the values replace "$" in turn.
func learnFromTemplate(t *testing.T, template string, options Options, values ...string) *Result {
	t.Helper()
	var documents []string
	for _, value := range values {
		documents = append(documents, strings.ReplaceAll(template, "$", value))
	}
	return learnWithOptions(t, cycleDocuments(100, documents...), options)
}

func TestEnumerationNeedsEvidenceThatItBelongsToTheFormat(t *testing.T) {
	for _, test := range []struct {
		template  string
		values    []string
		isWritten bool
	}{
		{`<r><Status>$</Status></r>`, []string{"Frobbed Twice", "Open", "Closed"}, true},
		{`<r customerType="$"/>`, []string{"frobber", "quux"}, true},
		{`<r zahlung="$"/>`, []string{"CHF", "EUR"}, true},
		{`<r zugriff="$"/>`, []string{"read-only", "readWrite"}, true},
		{`<r sortiert="$"><frobber/><quux/></r>`, []string{"frobber", "quux"}, true},
		{`<r savePassword="$"/>`, []string{"yes", "no"}, true},

		{`<r zugang="$"/>`, []string{"frobber", "quux"}, false},
		{`<r zugang="$"/>`, []string{"frobber", "none"}, false},
		{`<r type="$"/>`, []string{"frobber"}, false},
		{`<r type="$"/>`, []string{"al@example.org", "none"}, false},
		{`<r type="$"/>`, []string{"db.example.org", "none"}, false},
		{`<r typeOwner="$"/>`, []string{"frobber", "quux"}, false},
		{`<r accessCode="$"/>`, []string{"frobber", "quux"}, false},
		{`<r diagnosisCategory="$"/>`, []string{"frobber", "quux"}, false},
		{`<r dbpass="$"/>`, []string{"default", "manual"}, false},
		{`<password type="$"/>`, []string{"frobber", "quux"}, false},
		{`<option name="password">$</option>`, []string{"default", "manual"}, false},
		{`<add key="password" value="$"/>`, []string{"default", "manual"}, false},
		{`<credentials><db>$</db></credentials>`, []string{"default", "manual"}, false},
		{`<customer><farbe>$</farbe></customer>`, []string{"Green", "White"}, false},
	} {
		for _, options := range []Options{{}, {NoValues: true}, {AllValues: true}} {
			options.Fit = Tight
			result := learnFromTemplate(t, test.template, options, test.values...)
			actual := strings.Contains(string(marshalModel(t, result.Schema)), `"enumeration": ["`+slices.Min(test.values)+`"`)
			if expected := options.AllValues || test.isWritten && !options.NoValues; actual != expected {
				t.Errorf("%s with %q and %+v: enumeration written = %t, expected %t", test.template, test.values, options, actual, expected)
			}
			if isDefault := !options.AllValues && !options.NoValues; isDefault && test.isWritten == (len(result.Withheld) > 0) {
				t.Errorf("%s with %q: Withheld = %q", test.template, test.values, result.Withheld)
			}
		}
	}
}

func TestSensitiveFieldSharesNoValueWithItsNamesake(t *testing.T) {
	documents := cycleDocuments(100,
		`<r><job mode="fast"/><password mode="fast"/></r>`, `<r><job mode="slow"/><password mode="slow"/></r>`,
		`<r><job mode="slow"/><password mode="swordfish"/></r>`)
	outputs := renderAllOutputs(t, learnWithOptions(t, documents, Options{Fit: Tight}))
	if strings.Contains(outputs, "swordfish") || !strings.Contains(outputs, `"fast" | "slow"`) {
		t.Error(`expected the enumeration "fast" | "slow" and no "swordfish"`)
	}
}

func TestPatternDoesNotDisclosePunctuationOfOneValue(t *testing.T) {
	for _, test := range []struct {
		template  string
		values    []string
		isWritten bool
	}{
		{`<r sku="$"/>`, []string{"AB-1234", "CD-5678", "EF-9012"}, true},
		{`<r password="$"/>`, []string{"AB-1234", "CD-5678", "EF-9012"}, false},
		{`<r zugang="$"/>`, []string{"!@#%1"}, false},
		{`<r zugang="$"/>`, []string{"!@#%1", "!@#%2", "!@#%3"}, false},
		{`<r zugang="$"/>`, []string{"P@55W0RD!"}, false},
	} {
		model := marshalModel(t, learnFromTemplate(t, test.template, Options{Fit: Tight}, test.values...).Schema)
		if actual := strings.Contains(string(model), `"pattern"`); actual != test.isWritten {
			t.Errorf("%s with %q: pattern written = %t, expected %t", test.template, test.values, actual, test.isWritten)
		}
	}
}

func TestXSDThatNeedsMapKeysIsAnError(t *testing.T) {
	const root = "<r " + xsiDeclarations + ">"
	documents := cycleDocuments(40, root+`<v xsi:type="xs:int">1</v></r>`, root+`<v><m><a# xsi:type="xs:int" xsi:nil="true"/><b#/></m></v></r>`)
	if err := xsd.Check(learnDefault(t, documents).Schema); err == nil || !strings.Contains(err.Error(), "keys of a map") {
		t.Errorf("xsd.Check = %v, expected an error about the keys of a map", err)
	}
}

func TestRecurringIdentifiersAreMapKeys(t *testing.T) {
	r := automatatest.NewRand(1)
	documents := make([]string, 400)
	for i := range documents {
		documents[i] = fmt.Sprintf("<balances><cust%d/><cust%d/></balances>", 100_000+r.IntN(180), 100_000+r.IntN(180))
	}
	if strings.Contains(renderAllOutputs(t, learnDefault(t, documents)), "cust1") {
		t.Error("an output contains a customer identifier")
	}
}

func TestMapKeysUnderARareParentAreWithheld(t *testing.T) {
	documents := cycleDocuments(40, `<r><open><cust#/></open></r>`)
	documents = append(documents, `<r><open><custA/></open><closed><custA/><cust7/></closed></r>`)
	if strings.Contains(renderAllOutputs(t, learnDefault(t, documents)), "cust") {
		t.Error("an output contains a map key")
	}
}

func TestMapKeysReachOnlyTheDTDOfAllValues(t *testing.T) {
	documents := cycleDocuments(40, `<balances><cust#a>1</cust#a><cust#b>2</cust#b></balances>`)
	for _, options := range []Options{{}, {NoValues: true}} {
		if err := dtd.Check(learnWithOptions(t, documents, options).Schema); !errors.Is(err, dtd.ErrMapKeys) {
			t.Errorf("dtd.Check with %+v = %v, expected ErrMapKeys", options, err)
		}
	}
	learned := learnWithOptions(t, documents, Options{AllValues: true}).Schema
	if err := dtd.Check(learned); err != nil || !strings.Contains(string(dtd.Write(learned)), "<!ELEMENT cust7a") {
		t.Errorf("expected a DTD that declares cust7a; dtd.Check = %v", err)
	}
	if strings.Contains(string(marshalModel(t, learned)), "cust") {
		t.Error("the model contains a map key")
	}
}
