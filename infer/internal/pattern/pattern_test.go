package pattern

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/schema/schematest"
)

// examples has the pattern for some masks, or "" where there is none.
var examples = map[string]string{
	"AA-9999":                              `[A-Z]{2}-[0-9]{4}`,
	"99999":                                `[0-9]{5}`,
	strings.Repeat("f", 40):                `[0-9a-f]{40}`,
	"ffffffff 99999999":                    `[0-9a-f]{8}`,
	"9.9 9.99 99.9":                        `[0-9]+\.[0-9]+`,
	"9.9 9.9.9 9.9.9.9":                    `[0-9](\.[0-9])+`,
	"9.9.9.9 999.99.999.99":                `[0-9]+\.[0-9]+\.[0-9]+\.[0-9]+`,
	"9999 9999-99 9999-99-99":              `[0-9]{4}(-[0-9]{2})*`,
	"99999 99999-9999":                     `[0-9]{5}(-[0-9]{4})?`,
	"aa aaa aa_AA":                         `[a-z]+(_[A-Z]{2})?`,
	"A9999 9999":                           `[A-Z]?[0-9]{4}`,
	"AAA 99999":                            `[0-9]{5}|[A-Z]{3}`,
	"AA-9 99-9":                            `[0-9A-Z]{2}-[0-9]`,
	"A9A9 99AA AAA9":                       `[0-9A-Z]{4}`,
	"A9A-9A9":                              `[A-Z][0-9][A-Z]-[0-9][A-Z][0-9]`,
	"a aa_a aaa_aa_aaaa":                   `[a-z]+(_[a-z]+)*`,
	"aaaa://a.a aaaaa://aa.aa":             `[a-z]+://[a-z]+\.[a-z]+`,
	"$9.99 $99.99":                         `[$][0-9]+\.[0-9]{2}`,
	"+9 -9 9":                              `[+\-]?[0-9]`,
	"FF:FF:FF:FF:FF:FF":                    `[0-9A-F]{2}(:[0-9A-F]{2}){5}`,
	"ffffffff-ffff-ffff-ffff-ffffffffffff": `[0-9a-f]{8}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}`,
	"aa.AAA/99-aaaa_A+999:aa=99;AA":        "",
	"":                                     "",
}

func TestExamples(t *testing.T) {
	for masks, expected := range examples {
		if actual, ok := Learn(strings.Fields(masks)); actual != expected || ok != (expected != "") {
			t.Errorf("%s: actual %q and %t, expected %q", masks, actual, ok, expected)
		}
	}
}

const punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

// drawMasks draws variations on one mask, which drop, repeat, change or lengthen its runs.
func drawMasks(r *rand.Rand) []string {
	marks := "99AaaFf-." + string(punctuation[r.IntN(len(punctuation))]) + string(punctuation[r.IntN(len(punctuation))])
	draw := func() string { return strings.Repeat(string(marks[r.IntN(len(marks))]), 1+r.IntN(3)*r.IntN(2)) }
	family := [][]string{make([]string, 1+r.IntN(5))}
	for i := range family[0] {
		family[0][i] = draw()
	}
	for range r.IntN(6) {
		runs := slices.Clone(family[r.IntN(len(family))])
		index := r.IntN(len(runs))
		end := index + 1 + r.IntN(len(runs)-index)
		switch change := r.IntN(4); {
		case change == 0 && end-index < len(runs):
			runs = slices.Delete(runs, index, end)
		case change == 1:
			runs = slices.Insert(runs, index, slices.Clone(runs[index:end])...)
		case change == 2:
			runs[index] = draw()
		default:
			runs[index] += runs[index][:1]
		}
		family = append(family, runs)
	}
	masks := make([]string, len(family))
	for i, runs := range family {
		masks[i] = strings.Join(runs, "")
	}
	return masks
}

// listValues returns values of mask that together have every character at every index.
func listValues(mask string) []string {
	const digits, lowers = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	uppers := strings.ToUpper(lowers)
	meanings := map[rune]string{'9': digits, 'a': lowers, 'A': uppers, 'f': digits + lowers[:6], 'F': digits + uppers[:6]}
	values := make([]string, len(lowers))
	for i := range values {
		for index, maskByte := range mask {
			characters := cmp.Or(meanings[maskByte], string(maskByte))
			values[i] += string(characters[(i+7*index)%len(characters)])
		}
	}
	return values
}

func TestAPatternMatchesEveryValueOfItsMasksInAnyOrder(t *testing.T) {
	seeds := 2000
	if testing.Short() {
		seeds = 200
	}
	learned := 0
	for seed := range seeds {
		r := automatatest.NewRand(seed)
		masks := drawMasks(r)
		pattern, ok := Learn(masks)
		r.Shuffle(len(masks), func(i, j int) { masks[i], masks[j] = masks[j], masks[i] })
		if again, _ := Learn(masks); again != pattern {
			t.Fatalf("%q: actual %s, and %s in another order", masks, pattern, again)
		}
		if !ok {
			continue
		}
		learned++
		matcher := regexp.MustCompile("^(?:" + pattern + ")$")
		for _, mask := range masks {
			for _, value := range listValues(mask) {
				if !matcher.MatchString(value) {
					t.Fatalf("%q: %s does not match %s", masks, pattern, value)
				}
			}
		}
	}
	if learned < seeds*3/4 {
		t.Errorf("only %d of %d have a pattern", learned, seeds)
	}
}

func TestExternalValidatorsAcceptTheValues(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a JVM")
	}
	var families [][]string
	for _, masks := range slices.Sorted(maps.Keys(examples)) {
		families = append(families, strings.Fields(masks))
	}
	for seed := range 1000 {
		families = append(families, drawMasks(automatatest.NewRand(seed)))
	}
	var xsd, rng, document strings.Builder
	for i, masks := range families {
		pattern, ok := Learn(masks)
		if !ok {
			continue
		}
		pattern = html.EscapeString(pattern)
		fmt.Fprintf(&xsd, `<element name="p%d" maxOccurs="unbounded"><simpleType><restriction base="token"><pattern value="%s"/></restriction></simpleType></element>`+"\n", i, pattern)
		fmt.Fprintf(&rng, `<element name="p%d"><data type="token"><param name="pattern">%s</param></data></element>`+"\n", i, pattern)
		for _, mask := range masks {
			fmt.Fprintf(&document, "<p%d>%s</p%[1]d>\n", i, html.EscapeString(listValues(mask)[i%26]))
		}
	}
	directory := t.TempDir()
	write := func(name, text string) string {
		if err := os.WriteFile(filepath.Join(directory, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(directory, name)
	}
	schemas := map[string]string{
		".xsd": write("s.xsd", `<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="r"><complexType><sequence>`+xsd.String()+`</sequence></complexType></element></schema>`),
		".rng": write("s.rng", `<element name="r" xmlns="http://relaxng.org/ns/structure/1.0" datatypeLibrary="http://www.w3.org/2001/XMLSchema-datatypes"><oneOrMore><choice>`+rng.String()+`</choice></oneOrMore></element>`),
	}
	values := write("values.xml", "<r>"+document.String()+"</r>")
	for _, validator := range schematest.ExternalValidators {
		if schema, found := schemas[validator.Extension]; found {
			if rejected, output := validator.FindRejected(t, schema, values); len(rejected) > 0 {
				t.Errorf("%s:\n%.3000s", validator.Name, output)
			}
		}
	}
}

func BenchmarkLearn(b *testing.B) {
	for b.Loop() {
		for masks := range examples {
			Learn(strings.Fields(masks))
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(examples)), "µs/pattern")
}
