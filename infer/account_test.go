package infer

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/schema/report"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

func findTypeByName(t *testing.T, s *schema.Schema, name string) int {
	t.Helper()
	id := slices.IndexFunc(s.Types, func(typ schema.Type) bool { return typ.Name == name })
	if id < 0 {
		t.Fatalf("there is no type %s", name)
	}
	return id
}

func TestAccountCounts(t *testing.T) {
	result := learnDefault(t, cycleDocuments(30, `<r s="on"><n>1</n><n>2.5</n></r>`, `<r s="off"><n>3</n></r>`, `<r s="on"/>`))
	account := result.Account()
	expected := map[string]stats.TypeUsage{
		"r": {
			Support:  stats.Support{Documents: 30, Occurrences: 30},
			Children: map[xmlio.Name]int{{Local: "n"}: 20},
			Attributes: map[xmlio.Name]*stats.ValueUsage{
				{Local: "s"}: {Occurrences: 30, Datatypes: map[string]int{"text": 30}, Members: map[string]int{"on": 20, "off": 10}},
			},
		},
		"n": {
			Support: stats.Support{Documents: 20, Occurrences: 30}, Children: map[xmlio.Name]int{}, Attributes: map[xmlio.Name]*stats.ValueUsage{},
			Text: &stats.ValueUsage{Occurrences: 30, Datatypes: map[string]int{"integer": 20, "decimal": 10}, Members: map[string]int{}},
		},
	}
	for name, usage := range expected {
		actual := account.Types[findTypeByName(t, result.Schema, name)]
		actual.Rules = nil
		if difference := cmp.Diff(usage, actual); difference != "" {
			t.Errorf("%s: %s", name, difference)
		}
	}
}

func TestAccountGivesEachElementOneType(t *testing.T) {
	forEachCollection(t, 4, func(t *testing.T, _ int, documents []string) {
		evidence, actual, expected := readEvidence(t, documents), 0, 0
		for _, support := range evidence.Elements {
			expected += support.Occurrences
		}
		for _, usage := range learnDefault(t, documents).Account().Types {
			actual += usage.Occurrences
		}
		if actual != expected {
			t.Errorf("the types have %d elements, and the documents %d", actual, expected)
		}
	})
}

func TestAccountFindsWhatIsRareOrWeak(t *testing.T) {
	documents := append(cycleDocuments(60, `<r id="1"><a/></r>`), `<r id="n/a"><a/></r>`, `<r id="2"><a/><b k="1"/></r>`, `<r id="3"/>`, `<odd/>`)
	result := learnDefault(t, documents)
	account := result.Account()
	var rare []string
	for _, structure := range account.RareStructures {
		rare = append(rare, fmt.Sprint(structure.Element, " ", structure.Description, ": ", structure.Documents, " of ", structure.Trials))
	}
	expected := []string{"odd is the root: 1 of 64", "r lacks the child a: 1 of 63", "r has the child b: 1 of 63", "r has a value that is no integer in @id: 1 of 63"}
	if difference := cmp.Diff(expected, rare); difference != "" {
		t.Error(difference)
	}
	for name, weak := range map[string]bool{"r": false, "b": true} {
		if first := account.Types[findTypeByName(t, result.Schema, name)].Rules[0]; first.Weak != weak {
			t.Errorf("%s: %s: weak is %t", name, first.Text, first.Weak)
		}
	}

	strict := learnWithOptions(t, documents, Options{MinSupport: account.RareStructures[0].MinSupport()})
	assertVerdicts(t, strict.Schema, documents[:1], documents[60:])
	if omitted := strict.Account().RareStructures; len(omitted) != len(expected) || slices.ContainsFunc(omitted, func(r stats.RareStructure) bool { return !r.IsOmitted }) {
		t.Errorf("with a minimum support, the rare structures are %+v", omitted)
	}
}

func TestMinSupportOmitsEachRareStructure(t *testing.T) {
	tried := 0
	forEachCollection(t, 4, func(t *testing.T, _ int, documents []string) {
		omissions := map[int][]Omission{}
		for _, structure := range learnDefault(t, documents).Account().RareStructures {
			if tried++; omissions[structure.MinSupport()] == nil {
				omissions[structure.MinSupport()] = learnWithOptions(t, documents, Options{MinSupport: structure.MinSupport()}).Omissions
			}
			if !slices.ContainsFunc(omissions[structure.MinSupport()], func(o Omission) bool {
				return o.Element == structure.Element && o.Documents == structure.Documents && o.Occurrences == structure.Occurrences
			}) {
				t.Errorf("%+v is not omitted", structure)
			}
		}
	})
	if tried == 0 && !testing.Short() {
		t.Error("no collection has anything rare")
	}
}

// findCorrespondingTypes returns the types of a second schema at the positions of the type id in the first.
func findCorrespondingTypes(first, second *schema.Schema, id schema.TypeID) (found []*schema.Type) {
	seen := map[[2]schema.TypeID]bool{}
	var walk func(own, others []schema.Element)
	walk = func(own, others []schema.Element) {
		for _, element := range own {
			index, declared := slices.BinarySearchFunc(others, element, func(a, b schema.Element) int { return a.Name.Compare(b.Name) })
			if !declared {
				continue
			}
			otherIDs := maps.Collect(types.ListLabels(others[index]))
			for label, ownID := range types.ListLabels(element) {
				if other, typed := otherIDs[label]; typed && !seen[[2]schema.TypeID{ownID, other}] {
					if seen[[2]schema.TypeID{ownID, other}] = true; ownID == id {
						found = append(found, &second.Types[other])
					}
					walk(first.Types[ownID].Children, second.Types[other].Children)
				}
			}
		}
	}
	walk(first.Roots, second.Roots)
	return found
}

// allowsCount reports whether a type's content may have a child of some name so many times: 0, or 2 for more.
func allowsCount(typ *schema.Type, name string, count int) bool {
	content, _ := typ.Automaton()
	type position struct {
		automata.State
		count int
	}
	_, allowed := automata.ImplicitDFA[position]{
		SymbolCount: content.SymbolCount(),
		Next: func(from position, on automata.Symbol) (position, bool) {
			if typ.Children[on].Name.Local == name {
				from.count = min(from.count+1, 2)
			}
			from.State = content.Next(from.State, on)
			return from, from.State != automata.Dead
		},
		IsAccepting: func(index position) bool { return content.IsAccepting(index.State) && index.count == count },
	}.Explore(automata.Unlimited).ShortestWord()
	return allowed
}

// findDeclarations returns a type's attributes that a subject such as "@id" names, or else its text.
func findDeclarations(typ *schema.Type, subject string) []schema.Attribute {
	name, ofAttribute := strings.CutPrefix(subject, "@")
	if !ofAttribute {
		return []schema.Attribute{{Value: typ.Value}}
	}
	return slices.DeleteFunc(slices.Clone(typ.Attributes), func(a schema.Attribute) bool { return a.Name.Local != name })
}

// hasEffect reports whether a type agrees with the description of a hint's effect.
func hasEffect(typ *schema.Type, effect string) bool {
	subject, outcome, _ := strings.Cut(effect, " may ")
	described := findDeclarations(typ, subject)
	switch {
	case outcome == "be missing" && subject[0] == '@':
		return !slices.ContainsFunc(described, func(a schema.Attribute) bool { return a.Required })
	case outcome == "be missing":
		return allowsCount(typ, subject, 0)
	case outcome == "repeat":
		return allowsCount(typ, subject, 2)
	case outcome == "have a fraction":
		return slices.ContainsFunc(described, func(a schema.Attribute) bool { return a.Value.Type == datatype.Decimal })
	case outcome == "be anything":
		return slices.ContainsFunc(described, func(a schema.Attribute) bool { return a.Value.AcceptsAll() })
	}
	return effect == "all checks inside are dropped" && typ.AnyAttributes && typ.Children[0].IsWildcard()
}

// checkSuggestedHints adds each hint of the account in turn to the existing ones, and counts them by setting.
func checkSuggestedHints(t *testing.T, documents []string, existingHints string, maxCount int, tried map[string]int) {
	evidence := readEvidence(t, documents)
	before, err := learnWithHints(evidence, existingHints)
	if err != nil {
		t.Fatal(err)
	}
	type suggestion struct {
		stats.Hint
		id schema.TypeID
	}
	var suggestions []suggestion
	for id, usage := range before.Account().Types {
		for _, rule := range usage.Rules {
			if rule.Hint != nil && !slices.Contains(suggestions, suggestion{*rule.Hint, schema.TypeID(id)}) {
				suggestions = append(suggestions, suggestion{*rule.Hint, schema.TypeID(id)})
			} else if rule.Hint == nil && existingHints == "" {
				t.Errorf("%s has no hint", rule.Text)
			}
		}
	}
	automatatest.NewRand(len(suggestions)).Shuffle(len(suggestions), func(i, j int) { suggestions[i], suggestions[j] = suggestions[j], suggestions[i] })
	for _, o := range suggestions[:min(len(suggestions), maxCount)] {
		tried[o.Setting]++
		after, err := learnWithHints(evidence, existingHints+"\n"+o.String())
		if err != nil {
			t.Errorf("%s\nis rejected: %v", o.Hint, err)
			continue
		}
		// A hinted attribute is no longer generalized to the elements that never had it.
		subject, _, _ := strings.Cut(o.Effect, " may ")
		changed := slices.DeleteFunc(findCorrespondingTypes(before.Schema, after.Schema, o.id), func(typ *schema.Type) bool { return len(findDeclarations(typ, subject)) == 0 })
		// Inside an element that the hint has opened, the type has no counterpart.
		if len(changed) == 0 && o.Setting != "open = true" || slices.ContainsFunc(changed, func(typ *schema.Type) bool { return !hasEffect(typ, o.Effect) }) {
			t.Errorf("%s\ndoes not ensure that in %s, %s", o.Hint, before.Schema.Types[o.id].Name, o.Effect)
		}
	}
}

func TestSuggestedHintsHaveTheirEffect(t *testing.T) {
	tried := map[string]int{}
	forEachCollection(t, 4, func(t *testing.T, _ int, documents []string) { checkSuggestedHints(t, documents, "", 8, tried) })
	var shop []string
	for i := range 30 {
		shop = append(shop, fmt.Sprintf(`<r xmlns:i="%s"><p id="a%d"><v>%[2]d</v></p><p id="b" to="a%[2]d"><v>1</v></p><q><v k="on"><w/></v></q>`+
			`<s i:type="Circle"><v>2.5</v></s><map><key%[2]d n="1">3</key%[2]d></map></r>`, xmlio.XSINamespace, i))
	}
	checkSuggestedHints(t, shop, "", 100, tried)
	checkSuggestedHints(t, shop, "[\"r/q/v\"]\nopen = true", 100, tried)
	if len(tried) != 5 {
		t.Errorf("not every setting was tried: %v", tried)
	}
}

func renderReport(t *testing.T, s *schema.Schema, account *stats.Account) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := report.Write(&out, s, account); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestReportIgnoresOrderAndNames(t *testing.T) {
	forEachCollection(t, 4, func(t *testing.T, seed int, documents []string) {
		first := learnDefault(t, documents)
		automatatest.NewRand(seed).Shuffle(len(documents), func(i, j int) { documents[i], documents[j] = documents[j], documents[i] })
		if second := learnDefault(t, documents); !bytes.Equal(renderReport(t, first.Schema, first.Account()), renderReport(t, second.Schema, second.Account())) {
			t.Error("shuffled, the documents give another report")
		}
	})
}
