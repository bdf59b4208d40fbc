package findings

import (
	"encoding/json/v2"
	"strings"
	"testing"
	"unicode"
)

func TestEscapedJSONRoundTrips(t *testing.T) {
	const special = "\"\\<&\x1b\n\x7f\u009b\u202e"
	line := new(output).formatJSON(Record{File: special, Message: special})
	var actual map[string]any
	if err := json.Unmarshal([]byte(line), &actual); err != nil {
		t.Fatal(err)
	}
	if actual["file"] != special || actual["message"] != special || strings.ContainsFunc(line, unicode.IsControl) {
		t.Errorf("%q decodes to %+v", line, actual)
	}
}
