package xmlio

import (
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

func TestWindowSizeIsBounded(t *testing.T) {
	repeatText := func(text string) string { return strings.Repeat(text, 20*input.DefaultReadSize/len(text)) }
	s := new(Options).NewScanner()
	s.Reset(strings.NewReader(repeatText(" ") + "<!DOCTYPE a [" + repeatText("<!ELEMENT a ANY>") + "]><a>" + repeatText("<b x='&lt;'>text</b>") + repeatText("<!--c-->") + "</a>" + repeatText("\n")))
	if err := drainEvents(s); err != nil {
		t.Fatal(err)
	}
	if size := cap(s.window.Text) + cap(s.textBuffer) + cap(s.valueBuffer); size > 2*input.DefaultReadSize {
		t.Errorf("the buffers grew to %d bytes", size)
	}
}

func TestLongMarkupRetriesAreLogarithmic(t *testing.T) {
	const doublings = 18
	s := newScannerWithReadSize(minReadSize, Limits{})
	s.Reset(iotest.OneByteReader(strings.NewReader("<a x='" + strings.Repeat("x", minReadSize<<doublings) + "'/>")))
	if err := drainEvents(s); err != nil {
		t.Fatal(err)
	}
	// Each attempt to parse a tag increments tagEpoch.
	if attempts := s.names.tagEpoch; attempts > doublings+1 {
		t.Errorf("the tag was parsed %d times", attempts)
	}
}
