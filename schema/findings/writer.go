package findings

import (
	"bufio"
	"fmt"
	"io"

	"github.com/dustin/go-humanize/english"

	"github.com/xmlearn/xmlearn/schema/terminal"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Record is a finding and the document that it belongs to.
type Record struct {
	File  string
	Start xmlio.Position // of the document, since a file may contain several
	validate.Finding
}

func formatRecord(r Record) string {
	return fmt.Sprintf("%s:%d:%d: %s: %s", r.File, r.Line, r.Column, r.Path, r.Message)
}

// A Summary holds the totals of a validation run.
type Summary struct {
	DocumentCount, InvalidCount, FindingCount int
	// Unreadable lists the files that could not be read. Each Message includes the file name.
	Unreadable []struct{ File, Message string }
	// ToolVersion is the optional version of xmlearn that SARIF output reports.
	ToolVersion string
}

// A Writer consumes the findings of one validation run. It is not safe for concurrent use.
type Writer interface {
	// Add consumes a finding. The findings of one document must be consecutive.
	Add(Record)
	// EndFile follows the findings of each file, even if it has none.
	EndFile(name string)
	// Finish completes and flushes the output, and returns the first error of any call.
	Finish(Summary) error
}

// NewWriter returns a Writer that shows at most maxFindings findings in format, which is "text",
// "json", "junit" or "sarif". If highlight is not nil, it styles the headings of the text format.
// The output of every format is safe to print on a terminal.
func NewWriter(w io.Writer, format string, maxFindings int, highlight func(heading string) string) (Writer, error) {
	out := &output{bufio.NewWriter(w), maxFindings, nil}
	switch format {
	case "text":
		return newTextWriter(out, highlight), nil
	case "json":
		return jsonWriter{out}, nil
	case "junit":
		return newJUnitWriter(out)
	case "sarif":
		return newSARIFWriter(out), nil
	}
	return nil, fmt.Errorf("findings: unknown format %q: expected text, json, junit or sarif", format)
}

func newTextWriter(out *output, highlight func(string) string) Writer {
	return NewGroupWriter(out.remainingCount, func(groups []*Group, hiddenCount int, _ Summary) error {
		for _, group := range groups {
			heading := terminal.Escape(fmt.Sprintf("%s: %s [%s]", group.formatHeading(), group.Counts, group.Code))
			if highlight != nil {
				heading = highlight(heading)
			}
			out.printf("%s\n", heading)
			for _, example := range group.Examples {
				out.printf("  %s\n", terminal.Escape(example))
			}
		}
		if hiddenCount > 0 {
			out.printf("and %s\n", formatCount(hiddenCount, "more cause"))
		}
		return out.flush()
	})
}

// An output is the buffered stream of a Writer. It defers errors until flush.
type output struct {
	buffer         *bufio.Writer
	remainingCount int // the number of findings that may still be shown
	err            error
}

// reserveFinding reports whether another finding may be shown, and counts it if so.
func (o *output) reserveFinding() bool {
	o.remainingCount--
	return o.remainingCount >= 0
}

func (o *output) recordError(err error) {
	if o.err == nil {
		o.err = err
	}
}

func (o *output) printf(format string, args ...any) {
	_, err := fmt.Fprintf(o.buffer, format, args...)
	o.recordError(err)
}

func (o *output) flush() error {
	o.recordError(o.buffer.Flush())
	return o.err
}

func formatCount(count int, noun string) string {
	return fmt.Sprint(count, " ", english.PluralWord(count, noun, ""))
}
