package check

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/findings"
	"github.com/xmlearn/xmlearn/schema/report"
	"github.com/xmlearn/xmlearn/schema/validate"
)

const listModel = `{
  "format": "xmlearn-model", "version": 1,
  "roots": [{"name": "list", "type": "list"}],
  "types": [
    {"name": "list", "kind": "elements", "children": [{"name": "count", "type": "count"}], "content": {"repeat": {"child": "count"}, "min": 1}},
    {"name": "count", "kind": "simple", "value": {"datatype": "integer"},
     "attributes": [{"name": "unit", "datatype": "token", "enumeration": ["box", "pallet"]}]}
  ]
}`

// writeReport validates sources against listModel.
func writeReport(t testing.TB, out io.Writer, format string, sources []corpus.Source) findings.Summary {
	t.Helper()
	requireNoError := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	s, err := schema.ReadModel(strings.NewReader(listModel))
	requireNoError(err)
	validator, err := validate.Compile(s)
	requireNoError(err)
	w := report.NewFindingsWriter(out, "list.json", math.MaxInt)
	if format != "html" {
		w, err = findings.NewWriter(out, format, math.MaxInt, nil)
		requireNoError(err)
	}
	summary, _, err := Validate(t.Context(), validator, corpus.Of(sources...), w)
	requireNoError(err)
	requireNoError(w.Finish(summary))
	return summary
}

const specialName = "a:b \"'<&]]>%#?\\\x00\x1b\n\u009b\ufffe\xe9.xml"

// renderSpecialReport reports on two invalid documents, an unreadable one and a valid one.
func renderSpecialReport(t *testing.T, format string) []byte {
	t.Helper()
	var out bytes.Buffer
	writeReport(t, &out, format, []corpus.Source{
		corpus.FromString(specialName, `<list><count>{0}"'&lt;&amp;]]&gt;\&#x9b;&#x202e;</count></list>`),
		corpus.FromString("/bytes.xml", "<list>\x01\xff</list>"),
		{Name: "missing" + specialName, Open: func() (io.ReadCloser, error) { return nil, fs.ErrNotExist }},
		corpus.FromString("valid"+specialName, "<list><count>1</count></list>"),
	})
	if !utf8.Valid(out.Bytes()) || bytes.ContainsAny(out.Bytes(), "\x00\x01\x1b\u009b\u202e") {
		t.Errorf("raw control characters or bytes in %q", &out)
	}
	return out.Bytes()
}

func TestJSONEscapesSpecialCharacters(t *testing.T) {
	var files []string
	for line := range bytes.Lines(renderSpecialReport(t, "json")) {
		var finding struct{ File string }
		if err := json.Unmarshal(line, &finding); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		files = append(files, finding.File)
	}
	if expected := []string{strings.ToValidUTF8(specialName, "\ufffd"), "/bytes.xml"}; !slices.Equal(files, expected) {
		t.Errorf("files %q, expected %q", files, expected)
	}
}

func TestJUnitEscapesSpecialCharacters(t *testing.T) {
	var actual struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Cases    []struct {
			Failure *struct {
				Text string `xml:",chardata"`
			} `xml:"failure"`
			Error *struct{} `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	output := renderSpecialReport(t, "junit")
	if err := xml.Unmarshal(output, &actual); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	if actual.Tests != 4 || actual.Failures != 2 || actual.Errors != 1 || len(actual.Cases) != 4 {
		t.Fatalf("expected 4 cases with 2 failures and 1 error: %s", output)
	}
	first, missing, valid := actual.Cases[0], actual.Cases[2], actual.Cases[3]
	if !strings.Contains(first.Failure.Text, `'<&]]>`) || missing.Error == nil || valid.Error != nil || valid.Failure != nil {
		t.Errorf("wrong test results: %s", output)
	}
}

// TestSARIFHasTheRequiredStructure matches member names case-sensitively, as the published
// JSON schema does.
func TestSARIFHasTheRequiredStructure(t *testing.T) {
	output := renderSpecialReport(t, "sarif")
	lookUp := func(path ...string) string {
		t.Helper()
		value := json.RawMessage(output)
		for _, step := range path {
			var object map[string]json.RawMessage
			var array []json.RawMessage
			if json.Unmarshal(value, &array) == nil {
				object = map[string]json.RawMessage{}
				for i, member := range array {
					object[fmt.Sprint(i)] = member
				}
			} else if err := json.Unmarshal(value, &object); err != nil {
				t.Fatalf("%v: %v in %s", path, err, output)
			}
			value = object[step]
		}
		return strings.Trim(string(value), `"`)
	}
	const location = "results/0/locations/0/physicalLocation/"
	lookUpInRun := func(path string) string { return lookUp(strings.Split("runs/0/"+path, "/")...) }
	for path, expected := range map[string]string{
		"tool/driver/name":              "xmlearn",
		"tool/driver/rules/1/id":        "ill-formed",
		"results/0/ruleId":              "invalid-value",
		"results/0/level":               "error",
		location + "region/startLine":   "1",
		location + "region/startColumn": "14",
		"results/1/locations/0/physicalLocation/artifactLocation/uri": "file:///bytes.xml",
		"invocations/0/executionSuccessful":                           "false",
		"invocations/0/toolExecutionNotifications/0/level":            "error",
	} {
		if actual := lookUpInRun(path); actual != expected {
			t.Errorf("%s is %q, expected %q", path, actual, expected)
		}
	}
	if lookUp("version") != "2.1.0" || !strings.Contains(lookUpInRun("results/0/message/text"), "{{0}}") {
		t.Errorf("expected version 2.1.0 and doubled braces: %s", output)
	}
	if uri, err := url.Parse(lookUpInRun(location + "artifactLocation/uri")); err != nil || uri.Path != "./"+specialName {
		t.Errorf("the URI decodes to %v, %v", uri, err)
	}
}

// newInvalidSources returns documents with three violations per record.
func newInvalidSources(documentCount, recordCount int) (sources []corpus.Source, size int64) {
	for i := range documentCount {
		record := fmt.Sprintf("<count unit='palet'>n%d</count><cuont>1</cuont>\n", i)
		sources = append(sources, corpus.FromString(fmt.Sprintf("%05d.xml", i), "<list>"+strings.Repeat(record, recordCount)+"</list>"))
		size += sources[i].Size
	}
	return sources, size
}

func TestReportsAreIndependentOfWorkerCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	sources, _ := newInvalidSources(20, 100)
	for format := range strings.FieldsSeq("text json junit sarif html") {
		var serial, parallel strings.Builder
		runtime.GOMAXPROCS(1)
		writeReport(t, &serial, format, sources)
		runtime.GOMAXPROCS(8)
		writeReport(t, &parallel, format, sources)
		if difference := cmp.Diff(serial.String(), parallel.String()); difference != "" {
			t.Errorf("%s: %s", format, difference)
		}
	}
}

func BenchmarkValidateAllFailing(b *testing.B) {
	const documentCount, recordCount = 2000, 20
	sources, size := newInvalidSources(documentCount, recordCount)
	for _, format := range []string{"text", "json", "junit", "sarif"} {
		b.Run(format, func(b *testing.B) {
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				if summary := writeReport(b, io.Discard, format, sources); summary.FindingCount != 3*documentCount*recordCount {
					b.Fatalf("%d findings, expected %d", summary.FindingCount, 3*documentCount*recordCount)
				}
			}
			b.ReportMetric(float64(3*documentCount*recordCount*b.N)/b.Elapsed().Seconds(), "findings/s")
		})
	}
}
