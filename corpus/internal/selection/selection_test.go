package selection

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/xmlio"
)

var testNamespaces = map[string]string{"u": "urn:u", "v": "urn:v"}

func mustCompile(t *testing.T, expression string) *Selection {
	t.Helper()
	s, err := Compile(expression, testNamespaces)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// formatMatches returns the name and column of each match, and "error" after each ill-formed one.
func formatMatches(s *Selection, input string) string {
	scanner := new(xmlio.Options).NewScanner()
	if err := s.ResetScanner(scanner, strings.NewReader(input)); err != nil {
		return err.Error()
	}
	var matches []string
	for scanner.NextDocument() {
		if scanner.Next() == xmlio.Start {
			matches = append(matches, fmt.Sprintf("%s@%d", scanner.QName(scanner.Name()).Local, scanner.Position().Column))
		}
		for scanner.Next() != xmlio.Done {
		}
		if scanner.Err() != nil {
			matches = append(matches, "error")
		}
	}
	return strings.Join(matches, " ")
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

func generateElement(random *rand.Rand, depth int, attributes string) string {
	name := pick(random, "", "", "p:") + pick(random, "a", "b", "c")
	element := "<" + name + attributes + pick(random, "", "", "", " xmlns='urn:u'", " xmlns='urn:v'", " xmlns=''") + ">"
	for range random.IntN(depth + 1) {
		element += pick(random, "", "text") + generateElement(random, depth-1, "")
	}
	return element + "</" + name + ">"
}

func generatePath(random *rand.Rand) string {
	path := pick(random, "", "/", "//", "//")
	for range random.IntN(3) {
		path += pick(random, "a", "b", "*", "u:a", "v:b", "u:*") + pick(random, "/", "//")
	}
	return path + pick(random, "a", "b", "*", "u:a", "v:b", "u:*")
}

func TestSimplePathsAgreeWithXmlquery(t *testing.T) {
	const trialCount = 1000
	random, matchCount := rand.New(rand.NewPCG(1, 2)), 0
	for range trialCount {
		expression := generatePath(random)
		if random.IntN(4) == 0 {
			expression += " | " + generatePath(random)
		}
		input := generateElement(random, 4, " xmlns:p='urn:u'") + "<?xml version='1.0'?>" + generateElement(random, 2, " xmlns:p='urn:v'")
		streamed := mustCompile(t, expression)
		if streamed.steps == nil {
			t.Fatalf("%s is not parsed as a simple path", expression)
		}
		onTrees := &Selection{expression: expression, namespaces: streamed.namespaces}
		actual, expected := formatMatches(streamed, input), formatMatches(onTrees, input)
		if actual != expected {
			t.Fatalf("%s in %s:\n  streamed %s\nxmlquery %s", expression, input, actual, expected)
		}
		if actual != "" {
			matchCount++
		}
	}
	if matchCount < trialCount/4 {
		t.Errorf("only %d of %d paths matchCount anything", matchCount, trialCount)
	}
}

func TestExpressionsThatNeedATree(t *testing.T) {
	const input = `<r xmlns='urn:u'><a k='1'><a/></a><a k='2'>x</a><b xml:lang='en'/></r>`
	for expression, expected := range map[string]string{
		"//a[@k='2']":         "a@35",
		"//u:a[.='x']":        "a@35",
		"//u:*[@k][2]":        "a@35",
		"//*[@xml:*]":         "b@49",
		"//a[.!='u:*'][@k=2]": "a@35",
		"//v:a[@k]":           "",
		"/r/*[last()]":        "b@49",
		"//*[@xml:lang]":      "b@49",
		"//a[not(@missing)]":  "a@18 a@35",
		"//a/@k":              "the selection matches an attribute, a text or the whole document; expected elements only",
	} {
		if actual := formatMatches(mustCompile(t, expression), input); actual != expected {
			t.Errorf("%s: got %q, expected %q", expression, actual, expected)
		}
	}
}

func TestTreeSelectionContinuesAfterABadDocument(t *testing.T) {
	const declaration = "<?xml version='1.0'?>"
	input := declaration + "<r><a k=''/><b></r>" + declaration + "<r><a/><a k=''/></r>"
	if actual, expected := formatMatches(mustCompile(t, "//a[@k]"), input), "error a@69"; actual != expected {
		t.Errorf("got %q, expected %q", actual, expected)
	}
}

func TestMalformedExpressions(t *testing.T) {
	for _, expression := range []string{"//a[", "//unbound:a", "a//"} {
		if _, err := Compile(expression, testNamespaces); err == nil {
			t.Errorf("%s is accepted", expression)
		}
	}
}
