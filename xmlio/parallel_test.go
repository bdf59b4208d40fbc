package xmlio

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A recorder records everything that a scanner reports, and parses in parallel whenever possible.
type recorder struct {
	strings.Builder
	committedCount int
}

func (w *recorder) recordDocuments(s *Scanner) {
	for s.NextDocument() {
		fmt.Fprintf(w, "\ndocument at %v", s.Position())
		w.recordEvents(s)
		fmt.Fprint(w, s.Err())
		if s.CanParseParallel() {
			w.parseParallel(s, (*recorder).recordDocuments)
		}
	}
}

func (w *recorder) recordEvents(s *Scanner) {
	for depth := 0; ; {
		event := s.Next()
		if event == Done && s.Err() != nil {
			return
		}
		if w.Write(bytes.TrimSpace(s.Text().Data)); event == Done {
			return
		}
		fmt.Fprintf(w, "\n%d %v %v", event, s.QName(s.Name()).Name, s.Position())
		for _, attr := range s.Attrs() {
			fmt.Fprintf(w, " %v=%s", s.QName(attr.Name).Name, attr.Value)
		}
		fmt.Fprint(w, s.Bindings())
		if event == Start {
			depth++
		} else if depth--; depth > 0 && s.CanParseParallel() {
			w.parseParallel(s, (*recorder).recordEvents)
		}
	}
}

func (w *recorder) parseParallel(s *Scanner, read func(*recorder, *Scanner)) {
	s.ParseParallel(func() ChunkHandler {
		return func(chunk *Scanner) func() bool {
			var chunkRecorder recorder
			read(&chunkRecorder, chunk)
			return func() bool {
				w.committedCount++
				w.WriteString(chunkRecorder.String())
				return true
			}
		}
	})
}

// largeInputs are the record layouts of exports, logs and feeds.
var largeInputs = map[string]struct {
	mode
	header, separator, footer string
}{
	"an export":     {header: `<!DOCTYPE all [<!ENTITY e "<b/>"><!ATTLIST r d CDATA "1">]><all xmlns="urn:a">`, separator: "\r\n  ", footer: "</all>"},
	"one line":      {header: `<?xml version="1.0" encoding="ISO-8859-1"?><all>`, footer: "</all>"},
	"sections":      {header: "<all><some>", separator: "\n", footer: "</some></all>"},
	"a log":         {header: declaration, separator: "\n" + declaration},
	"a Latin-1 log": {header: declaration, separator: `<?xml version="1.0" encoding="ISO-8859-1"?>`},
	"fragments":     {mode: mode{fragments: true}, header: `<!DOCTYPE r [<!ENTITY e "text">]>`, separator: "\n"},
	"selected":      {mode: mode{selected: "r"}, header: `<all xmlns="urn:a" xmlns:p="urn:p"><some xmlns="urn:c">`, separator: "\n", footer: "</some></all>"},
}

// splitHazards resemble the start of a record, change the parser state, or are errors.
var splitHazards = []string{
	"<r><!--\r\n  <r/>\n<r/>--></r>", "<r><![CDATA[" + declaration + "<r/>]]></r>", "<r>\r\n  <r/>\n<r/></r>", "<r>\r</r>", "<r>&e;</r>",
	`</some><some xmlns="urn:b">`, `<!DOCTYPE r [<!ATTLIST r late CDATA "1">]><r/>`, "<r>", "<r>\x01</r>", "<r>&</r>", "<x/>",
	"<r/><?xml>", "<html/>",
}

// checkParallelEqualsSequential reads input with and without options.Semaphore, and returns the
// number of committed chunks.
func checkParallelEqualsSequential(t *testing.T, name string, options Options, selected, input string) (committedCount int) {
	t.Helper()
	var sequential, concurrent recorder
	for w, semaphore := range map[*recorder]*Semaphore{&sequential: nil, &concurrent: options.Semaphore} {
		options.Semaphore = semaphore
		s := options.NewScanner()
		if selected != "" {
			s.Select(localNameSelector(selected))
		}
		s.Reset(strings.NewReader(input))
		w.recordDocuments(s)
	}
	if sequential.String() != concurrent.String() {
		t.Fatalf("%s:\n%s", name, cmp.Diff(sequential.String(), concurrent.String()))
	}
	return concurrent.committedCount
}

func TestParallelParseEqualsSequentialParse(t *testing.T) {
	for name, layout := range largeInputs {
		committedCount := 0
		for seed := range uint64(60) {
			random := rand.New(rand.NewPCG(seed, 0))
			records := make([]string, 200)
			for i := range records {
				if records[i] = fmt.Sprintf(`<r n="%d"><v>é%d</v></r>`, i, random.IntN(1000)); random.IntN(100) < int(seed%6) {
					records[i] = splitHazards[random.IntN(len(splitHazards))]
				}
			}
			input := layout.header + strings.Join(records, layout.separator) + layout.footer
			options := Options{Fragments: layout.fragments, ChunkSize: 200 + int(seed), Semaphore: NewSemaphore(2 + int(seed%3))}
			committedCount += checkParallelEqualsSequential(t, fmt.Sprintf("%s, seed %d", name, seed), options, layout.selected, input)
		}
		if committedCount < 100 {
			t.Errorf("%s: only %d chunks were committed", name, committedCount)
		}
	}
}

func TestLimitsApplyAcrossChunks(t *testing.T) {
	records := strings.Repeat("\n  <r/>", 250)
	for size := 100; size < 150; size++ {
		options := Options{Limits: Limits{Names: 150, TextLength: 30}, ChunkSize: size, Semaphore: NewSemaphore(2)}
		checkParallelEqualsSequential(t, "prefixes", options, "", "<all>"+repeatNumbered(`<r xmlns:p%d="u"/>`, 200)+"</all>")
		checkParallelEqualsSequential(t, "names", options, "", "<all>"+repeatNumbered(`<r><e%d/></r>`, 200)+"</all>")
		for _, length := range []int{29, 31} {
			checkParallelEqualsSequential(t, "text", options, "", "<all>"+records+strings.Repeat("x", length)+records+"</all>")
		}
	}
}

func TestSemaphoreBoundsConcurrentChunks(t *testing.T) {
	const permitCount = 3
	semaphore := NewSemaphore(permitCount)
	var activeCount, chunkCount atomic.Int64
	handler := func(chunk *Scanner) func() bool {
		if chunkCount.Add(1); activeCount.Add(1) > permitCount {
			t.Error("more concurrent chunks than permits")
		}
		defer activeCount.Add(-1)
		for chunk.Next() != Done {
			runtime.Gosched()
		}
		return func() bool { return true }
	}
	var workers sync.WaitGroup
	for range permitCount - 1 {
		workers.Go(func() {
			semaphore.Acquire()
			defer semaphore.Release()
			s := Options{ChunkSize: 200, Semaphore: semaphore}.NewScanner()
			s.Reset(strings.NewReader("<all>" + strings.Repeat("<r/>", 5000) + "</all>"))
			for event := s.Next(); event != Done; event = s.Next() {
				if event == End && s.CanParseParallel() {
					s.ParseParallel(func() ChunkHandler { return handler })
				}
			}
		})
	}
	if workers.Wait(); chunkCount.Load() == 0 {
		t.Error("no chunk was parsed in parallel")
	}
}
