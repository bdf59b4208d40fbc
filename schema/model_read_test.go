package schema_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
)

func assertReadError(t *testing.T, model, expected string) {
	t.Helper()
	if _, err := schema.ReadModel(strings.NewReader(model)); err == nil || !strings.Contains(err.Error(), expected) {
		t.Errorf("got %v, expected an error with %q", err, expected)
	}
}

func TestOtherFilesAreRejected(t *testing.T) {
	for _, test := range []struct{ name, model, expected string }{
		{"empty", ``, "not an xmlearn model"},
		{"XML", `<orders/>`, "not an xmlearn model"},
		{"a list", `[]`, "not an xmlearn model"},
		{"another object", `{"name": "app", "version": "1.0.2"}`, `not an xmlearn model: expected "format"`},
		{"no version", `{"format": "xmlearn-model"}`, `"version" must be 1 or more`},
		{"newer", `{"format": "xmlearn-model", "version": 3}`, "has version 3, and this xmlearn reads up to 2"},
		{"newer, with keys used otherwise", `{"types": 3, "more": {}, "version": 7, "format": "xmlearn-model"}`, "has version 7"},
		{"two models", `{"format": "xmlearn-model", "version": 1} {}`, "corrupt model: line 1, column 43"},
	} {
		t.Run(test.name, func(t *testing.T) { assertReadError(t, test.model, test.expected) })
	}
}

func TestEveryTruncationIsRejected(t *testing.T) {
	data := bytes.TrimSpace(readVersion1(t))
	for length := 1; length < len(data); length++ {
		assertReadError(t, string(data[:length]), "corrupt model: line ")
	}
}

// Each case makes one edit to a valid file.
func TestCorruptModelsAreRejected(t *testing.T) {
	validModel := string(readVersion1(t))
	for _, test := range []struct{ old, new, expected string }{
		{`"roots": [`, `<<<<<<< HEAD`, "corrupt model: line 8, column 3: invalid character '<'"},
		{`"version": 1`, `"version": "1"`, `line 3, column 14: unexpected string at /version`},
		{`"required": true`, `"required": 1`, `unexpected number at /types/1/attributes/0/required`},
		{`"required"`, `"requiredd"`, `unknown key "requiredd"`},
		{`état`, "\xe9tat", "invalid UTF-8"},

		{`"s:orders", "type"`, `"t:orders", "type"`, `the prefix of "t:orders" is not among the namespaces`},
		{`"type": "note"`, `"type": "memo"`, `type "orders": undefined type "memo"`},
		{`"kind": "mixed"`, `"kind": "blended"`, `type "note": unknown kind "blended"`},
		{`"decimal"`, `"money"`, `unknown datatype "money"`},
		{`"pattern": "[A-Z]\\d{4}"`, `"enumeration": []`, "an enumeration has no values"},
		{`{"child": "note"}`, `{"child": "memo"}`, `the content names "memo"`},
		{`{"child": "note"}`, `{}`, "exactly one of"},
		{`{"child": "note"}`, `{"child": "note", "choice": []}`, "exactly one of"},
		{`{"child": "note"}`, `{"child": "note", "min": 0}`, `belong to a "repeat"`},
		{`, "min": 2`, ``, `has no "min"`},
		{`"max": 3`, `"max": -1`, `"max" is negative`},
		{`"states": 2`, `"states": 2000000000`, "found 2000000000 states"},
		{`"accepting": [0]`, `"accepting": [2]`, "tree automaton: accepting state 2 is out of range"},
		{`"args": [0,1]`, `"args": [-1,1]`, "state -1 is out of range"},
		{`"max": 3`, `"max": 0`, `invalid model: type "order": the occurrence range {1,0} is invalid`},
	} {
		t.Run(test.expected, func(t *testing.T) {
			if !strings.Contains(validModel, test.old) {
				t.Fatalf("%s has no %s", version1Path, test.old)
			}
			assertReadError(t, strings.Replace(validModel, test.old, test.new, 1), test.expected)
		})
	}
}
