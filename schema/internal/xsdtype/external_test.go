package xsdtype_test

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/schema/schematest"
)

// A testCase is one value for one datatype.
type testCase struct {
	builtin xsdtype.Builtin
	value   string
}

// buildSchemaText declares, for each datatype, an element e-NAME that contains it as text and an element
// a-NAME that contains it in an attribute.
func buildSchemaText(extension string, builtins []xsdtype.Builtin) string {
	schemaFormat, entryFormat := `<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="testCases">
		<xs:complexType><xs:choice maxOccurs="unbounded">%s</xs:choice></xs:complexType></xs:element></xs:schema>`,
		`<xs:element name="e-%[1]s" type="xs:%[1]s"/>
		<xs:element name="a-%[1]s"><xs:complexType><xs:attribute name="v" type="xs:%[1]s"/></xs:complexType></xs:element>`
	if extension == ".rng" {
		schemaFormat, entryFormat = `<element name="testCases" xmlns="http://relaxng.org/ns/structure/1.0"
			datatypeLibrary="http://www.w3.org/2001/XMLSchema-datatypes"><oneOrMore><choice>%s</choice></oneOrMore></element>`,
			`<element name="e-%[1]s"><data type="%[1]s"/></element>
			<element name="a-%[1]s"><attribute name="v"><data type="%[1]s"/></attribute></element>`
	}
	var entries strings.Builder
	for _, b := range builtins {
		fmt.Fprintf(&entries, entryFormat, b)
	}
	return fmt.Sprintf(schemaFormat, entries.String())
}

// listRejections returns the validators that reject each test case, in an element or in an attribute. The
// test cases share one document, one per line, so that each validator runs once.
func listRejections(t *testing.T, testCases []testCase) []string {
	var builtins []xsdtype.Builtin
	var document strings.Builder
	document.WriteString("<testCases>")
	for i, testCase := range testCases {
		if i == 0 || testCase.builtin != testCases[i-1].builtin {
			builtins = append(builtins, testCase.builtin)
		}
		var value strings.Builder
		if err := xml.EscapeText(&value, []byte(testCase.value)); err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&document, "<e-%[1]s>%[2]s</e-%[1]s><a-%[1]s v=\"%[2]s\"/>\n", testCase.builtin, &value)
	}
	directory := t.TempDir()
	writeFile := func(name, text string) string {
		path := filepath.Join(directory, name)
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	path := writeFile("testCases.xml", document.String()+"</testCases>")
	errorPattern := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(path) + `:(\d+):`)

	rejectedBy := make([]string, len(testCases))
	for _, validator := range schematest.ExternalValidators {
		if validator.Extension != ".xsd" && validator.Extension != ".rng" {
			continue
		}
		_, output := validator.FindRejected(t, writeFile("schema"+validator.Extension, buildSchemaText(validator.Extension, builtins)), path)
		for _, match := range errorPattern.FindAllStringSubmatch(output, -1) {
			if line, _ := strconv.Atoi(match[1]); !strings.Contains(rejectedBy[line-1], validator.Name) {
				rejectedBy[line-1] += "[" + validator.Name + "]"
			}
		}
	}
	return rejectedBy
}

// listSamples returns the values in valuesByForm, with and without surrounding white space, and seeded mutations of them that
// are not FormText.
func listSamples() (listed, mutated []string) {
	for _, values := range valuesByForm {
		listed = append(listed, values...)
	}
	const alphabet = "00112345699-+.:eETZPYMDHS \n"
	random, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for len(mutated) < 1000 {
		value := listed[random.IntN(len(listed))]
		for range 1 + random.IntN(3) {
			index := random.IntN(len(value) + 1)
			end := min(index+random.IntN(2), len(value))
			value = value[:index] + string(alphabet[random.IntN(len(alphabet))]) + value[end:]
		}
		if !seen[value] && xsdtype.Classify([]byte(value)) != xsdtype.FormText {
			mutated, seen[value] = append(mutated, value), true
		}
	}
	return listed, mutated
}

// Every validator must accept the values that Covers includes. Where the validators are unanimous,
// Accepts must agree with them.
func TestExternalValidatorsAgree(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a JVM")
	}
	listed, mutated := listSamples()
	var testCases []testCase
	for b := range xsdtype.BuiltinCount {
		switch b {
		case xsdtype.AnySimpleType: // not in RELAX NG
		case xsdtype.ID, xsdtype.IDRef, xsdtype.IDRefs, xsdtype.Entity, xsdtype.Entities, xsdtype.Notation:
			// The validators check the rest of the document for these.
		default:
			for _, value := range append(listed, mutated...) {
				if b.Covers(xsdtype.Classify([]byte(value))) && !b.AcceptsAll() {
					testCases = append(testCases, testCase{b, value})
				}
			}
			for _, value := range append(examplesByType[b].valid, examplesByType[b].invalid...) {
				testCases = append(testCases, testCase{b, value})
			}
		}
	}
	for i, rejectedBy := range listRejections(t, testCases) {
		b, value := testCases[i].builtin, []byte(testCases[i].value)
		switch form := xsdtype.Classify(value); {
		case b.Covers(form) && rejectedBy != "":
			t.Errorf("%s covers %q as %s, but %s reject it", b, value, form, rejectedBy)
		case !b.Accepts(value) && rejectedBy == "":
			t.Errorf("%s rejects %q, which every validator accepts", b, value)
		case b.Accepts(value) && strings.Count(rejectedBy, "[") == 3:
			t.Errorf("%s accepts %q, which every validator rejects", b, value)
		}
	}
}
