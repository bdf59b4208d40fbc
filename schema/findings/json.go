package findings

import (
	"encoding/json/jsontext"
	"encoding/json/v2"

	"github.com/xmlearn/xmlearn/schema/terminal"
	"github.com/xmlearn/xmlearn/schema/validate"
)

// A jsonWriter streams one line of JSON per finding.
type jsonWriter struct{ *output }

func (w jsonWriter) Add(record Record) {
	if w.reserveFinding() {
		w.printf("%s\n", w.formatJSON(&record))
	}
}

func (jsonWriter) EndFile(string) {}

func (w jsonWriter) Finish(Summary) error { return w.flush() }

// MarshalJSONTo encodes r as the object of the json format.
func (r Record) MarshalJSONTo(encoder *jsontext.Encoder) error {
	return json.MarshalEncode(encoder, &struct {
		File    string        `json:"file"`
		Line    int           `json:"line"`
		Column  int           `json:"column"`
		Path    string        `json:"path"`
		Code    validate.Code `json:"code"`
		Message string        `json:"message"`
	}{r.File, r.Line, r.Column, r.Path, r.Code, r.Message})
}

// formatJSON encodes value as one escaped line. Bytes that are not UTF-8 become U+FFFD.
func (o *output) formatJSON(value any) string {
	line, err := json.Marshal(value, jsontext.AllowInvalidUTF8(true))
	o.recordError(err)
	return terminal.Escape(string(line))
}
