package findings

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema/terminal"
)

// maxFailureLines limits a test case to what a CI page can display.
const maxFailureLines = 100

// A junitWriter writes one test case per file. The totals precede the cases, so the failures are
// spooled to a temporary file instead of being held in memory.
type junitWriter struct {
	*output
	spoolFile  *os.File
	spool      output
	isFailed   map[string]bool
	otherFiles []string // the files without findings

	// The state of the current file.
	first        Record
	lines        []string
	findingCount int
}

type junitCase struct {
	XMLName   xml.Name     `xml:"testcase"`
	Name      string       `xml:"name,attr"`
	ClassName string       `xml:"classname,attr"`
	Failure   *junitResult `xml:"failure"`
	Error     *junitResult `xml:"error"`
}

type junitResult struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func newJUnitWriter(out *output) (Writer, error) {
	file, err := os.CreateTemp("", "xmlearn-junit-")
	if err != nil {
		return nil, err
	}
	// Unlinking the open file guarantees cleanup after a signal. On Windows it fails, and Finish retries.
	os.Remove(file.Name())
	return &junitWriter{output: out, spoolFile: file, spool: output{buffer: bufio.NewWriter(file)}, isFailed: map[string]bool{}}, nil
}

func (w *junitWriter) Add(record Record) {
	if w.findingCount == 0 {
		w.first = record
	}
	w.findingCount++
	if len(w.lines) < maxFailureLines && w.reserveFinding() {
		w.lines = append(w.lines, terminal.Escape(formatRecord(record)))
	}
}

func (w *junitWriter) EndFile(name string) {
	if w.findingCount == 0 {
		w.otherFiles = append(w.otherFiles, name)
		return
	}
	w.isFailed[name] = true
	if omittedCount := w.findingCount - len(w.lines); omittedCount > 0 {
		w.lines = append(w.lines, formatCount(omittedCount, "finding")+" not shown")
	}
	failure := &junitResult{string(w.first.Code), terminal.Escape(w.first.Message), strings.Join(w.lines, "\n")}
	w.spool.writeCase(junitCase{Name: name, Failure: failure})
	w.lines, w.findingCount = w.lines[:0], 0
}

func (w *junitWriter) Finish(summary Summary) error {
	defer os.Remove(w.spoolFile.Name())
	defer w.spoolFile.Close()
	flushErr := w.spool.flush()
	if _, err := w.spoolFile.Seek(0, io.SeekStart); err != nil || flushErr != nil {
		return errors.Join(flushErr, err)
	}
	readErrors := map[string]*junitResult{}
	for _, unreadable := range summary.Unreadable {
		if !w.isFailed[unreadable.File] { // A file with a finding before its read error is already a failure.
			readErrors[unreadable.File] = &junitResult{Type: "unreadable", Message: terminal.Escape(unreadable.Message)}
		}
	}
	validFiles := slices.DeleteFunc(w.otherFiles, func(name string) bool { return readErrors[name] != nil })
	totals := fmt.Sprintf(`tests="%d" failures="%d" errors="%d"`, len(w.isFailed)+len(readErrors)+len(validFiles), len(w.isFailed), len(readErrors))
	w.printf("%s<testsuites %s>\n<testsuite name=\"xmlearn validate\" %[2]s>\n", xml.Header, totals)
	_, err := io.Copy(w.buffer, w.spoolFile)
	w.recordError(err)
	for _, name := range append(slices.Sorted(maps.Keys(readErrors)), validFiles...) {
		w.writeCase(junitCase{Name: name, Error: readErrors[name]})
	}
	w.printf("</testsuite>\n</testsuites>\n")
	return w.flush()
}

// writeCase escapes the control characters in c.Name, which XML cannot represent.
func (o *output) writeCase(c junitCase) {
	c.Name, c.ClassName = terminal.Escape(c.Name), "xmlearn.validate"
	element, err := xml.Marshal(c)
	o.recordError(err)
	o.printf("%s\n", element)
}
