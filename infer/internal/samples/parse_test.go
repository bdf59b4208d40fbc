package samples_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/krpni"
	"github.com/xmlearn/xmlearn/infer/passive"
)

func TestParseAndFormat(t *testing.T) {
	type words = []automata.Word
	for _, c := range []struct {
		text, names        string
		positive, negative words
	}{
		{"2 3\n1 2 0 1\n0 0\n", "0 1 2", words{{0, 1}}, words{{}}},
		{"1 2\n1 1 1", "0 1", words{{1}}, nil},
		{"0 2\n", "0 1", nil, nil},
		{"\uFEFF# a comment\r\n+ béa\r\n\r\n-\r\n", "a b é", words{{1, 2, 0}}, words{{}}},
		{"1 10\n0 11\n1 ε\n", "0 1", words{{1, 0}, {}}, words{{1, 1}}},
		{"+ head body\n- head\n", "body head", words{{1, 0}}, words{{1}}},
		{"+ head ε\n", "head", words{{0}}, nil},
		{"+ x 10 9\n", "9 10 x", words{{2, 1, 0}}, nil},
		{"+ a\n+ a\n", "a", words{{0}, {0}}, nil},
	} {
		names := strings.Fields(c.names)
		expected := passive.Sample{Symbols: automata.Symbol(len(names)), Alphabet: names, Positive: c.positive, Negative: c.negative}
		formatted, err := samples.FormatWords(expected)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{c.text, string(formatted)} {
			if diff := cmp.Diff(expected, learnertest.ParseSample(t, text), cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("%q: %s", text, diff)
			}
		}
	}
}

func TestKnownAlphabetSelectsNamesOrCharacters(t *testing.T) {
	for known, expected := range map[string][]string{"head body": {"head"}, "a b": {"a", "d", "e", "h"}} {
		sample, err := samples.ParseWords([]byte("+ head\n"), strings.Fields(known))
		if diff := cmp.Diff(expected, sample.Alphabet); err != nil || diff != "" {
			t.Errorf("expecting %s: %s (error: %v)", known, diff, err)
		}
	}
}

func TestErrorsGiveTheLineNumber(t *testing.T) {
	for text, expected := range map[string]string{
		"+ a\n\nyes b\n":         `line 3: found "yes", expected a label (+, -, 1 or 0) and then a space`,
		"+ ab\n+ b\n- ab\n":      "line 3: a word is both positive and negative: line 1 has it with the other label",
		"2 2\n1 1 0\n0 1 0\n":    "line 3: a word is both positive and negative: line 2 has it with the other label",
		"+ a\n- \xff\n":          "line 2: the text is not UTF-8",
		"3 2\n1 0\n":             "line 1: the header gives the number of words as 3, but the file has 1",
		"1 2\n1 1 0\n0 1 1\n":    "line 1: the header gives the number of words as 1, but the file has 2",
		"2 2\n1 0\n0 3 1 1\n":    `line 3: the length is given as "3", but is 2`,
		"1 2\n0 3 1 1\n":         `line 2: the length is given as "3", but is 2`,
		"1 2\n0 2 1 2\n":         `line 2: found the symbol "2", expected a number below 2`,
		"2 2\n1\n":               "line 2: found only a label, expected a length after it",
		"2 2\n-1 1 0\n":          `line 2: found "-1", expected a label (+, -, 1 or 0) and then a space`,
		"2 99999999\n1 0\n0 1 1": "line 1: the symbol count 99999999 exceeds the limit of 65536",
	} {
		_, err := samples.ParseWords([]byte(text), nil)
		if err == nil || err.Error() != expected {
			t.Errorf("%q: got %v, expected %s", text, err, expected)
		}
	}
}

func TestParseRejectsAnEmptyFile(t *testing.T) {
	if _, err := samples.ParseWords([]byte("# nothing\n"), nil); err == nil {
		t.Error("got no error")
	}
}

func TestFormatRejectsANameThatDoesNotRoundTrip(t *testing.T) {
	if _, err := samples.FormatWords(passive.Sample{Symbols: 1, Alphabet: []string{"a b"}}); err == nil {
		t.Error("got no error")
	}
}

func TestAnIntervalCoversSymbolsThatOnlyTheTestHas(t *testing.T) {
	train, test := learnertest.ParseSample(t, "+ 1\n+ 8\n- ε\n- 11\n"), learnertest.ParseSample(t, "+ 5\n- 55\n- 0\n+ 9\n")
	alphabet := notation.Alphabet(train.Alphabet).Union(test.Alphabet)
	result, err := krpni.Learn(samples.Renumber(train, alphabet), passive.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if actual := samples.ComputeAccuracy(samples.Renumber(test, alphabet), result.DFA); actual != 0.75 { // 9 is outside the interval
		t.Errorf("got %v, expected 0.75", actual)
	}
}
