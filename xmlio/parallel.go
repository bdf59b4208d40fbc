package xmlio

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
	"github.com/xmlearn/xmlearn/xmlio/internal/parallel"
)

// A Semaphore bounds the number of goroutines that parse at once. Each worker calls Acquire before
// it reads an input and Release afterward, and [Scanner.ParseParallel] uses the idle permits.
type Semaphore struct{ *parallel.Semaphore }

// NewSemaphore returns a Semaphore with n permits, for up to n workers.
func NewSemaphore(n int) *Semaphore { return &Semaphore{parallel.NewSemaphore(n)} }

// A ChunkHandler reads a chunk of the input, on its own goroutine, until the chunk's scanner returns
// Done. If the chunk turns out to be valid, commit is called later on the goroutine of ParseParallel.
// If commit is nil or returns false, the main scanner parses the chunk again.
type ChunkHandler func(chunk *Scanner) (commit func() bool)

// CanParseParallel reports whether to call ParseParallel. Call it after an End, or between documents.
func (s *Scanner) CanParseParallel() bool { return s.scheduler.IsDue && s.predictDelimiter() }

// predictDelimiter sets the scheduler's delimiter to the likely start of each later record, or
// reports false if the input cannot be split here.
func (s *Scanner) predictDelimiter() bool {
	if s.err != nil || s.inEntity() || s.window.Paused || s.dtd.HasDoctype && len(s.doctype.text) > maxDoctypeBytes {
		return false
	}
	next, delimiter := s.data[s.pos:s.end], s.scheduler.Delimiter[:0]
	switch s.state {
	case beforeDocument:
		// This is "<?xml" or the name of a fragment's root, with any byte order mark before it.
		end := bytes.IndexAny(next, " \t\n/>")
		s.scheduler.Delimiter = append(delimiter, next[:max(end, 0)]...)
		return end > 0 && s.selection.selector == nil
	case afterSelected, inContent:
		parent := &s.open[len(s.open)-1]
		if parent.offset != noOffset || s.inputOffset()-parent.evictionOffset < s.scheduler.BackoffBytes {
			return false
		}
		if s.state == afterSelected && s.selection.selector.Fork() == nil {
			return false
		}
		// The indentation distinguishes a record from a descendant with the same name.
		space := next[:min(chars.IndexNonSpace(s.data, s.pos)-s.pos, len(next))]
		if lineStart := bytes.LastIndexByte(space, '\n'); lineStart >= 0 {
			delimiter = append(delimiter, space[lineStart:]...)
		}
		s.scheduler.Delimiter = append(append(delimiter, '<'), s.QName(s.name).String()...)
		return len(next) > len(space)+1 && next[len(space)+1] != '/'
	}
	return false
}

// ParseParallel parses the following input in concurrent chunks for as long as they are committed,
// and leaves s at the end of the last committed chunk. It calls newHandler on the current goroutine,
// once per chunk. Events and errors equal those of a sequential parse.
//
// After an End, a chunk is a run of later siblings of that element, and its scanner returns Done
// with the Text that follows them. Between documents, it is a run of documents for NextDocument.
func (s *Scanner) ParseParallel(newHandler func() ChunkHandler) {
	var parentEnd []byte
	if last := len(s.open) - 1; last >= 0 && s.open[last].name != s.name {
		parentEnd = []byte("/" + s.open[last].rawName.text + ">")
	}
	s.newChunkHandler = newHandler
	s.positions.reset(s.scheduler.Run(&s.window, s.unreadWindow(), parentEnd, func() parallel.Parser {
		return &chunkParser{main: s, scanner: Options{Fragments: s.fragments}.NewScanner()}
	}))
	s.newChunkHandler = nil
}

// unreadWindow returns the unparsed text to the source, and returns its position.
func (s *Scanner) unreadWindow() input.Position {
	s.savePositions()
	s.window.Rewind(s.pos)
	s.setData(s.window.Text, 0)
	return s.positions.origin.Position
}

// maxDoctypeBytes bounds the size of the DOCTYPE, which is parsed again for every chunk.
const maxDoctypeBytes = 128 << 10

// A doctypeCopy is the source text of the DOCTYPE, for the scanners of chunks.
type doctypeCopy struct {
	text   []byte
	offset int // the window offset of the text still to be copied, or noOffset outside the DOCTYPE
}

// copyDoctype saves the part of the DOCTYPE that is in the window before s.pos.
func (s *Scanner) copyDoctype() {
	if d := &s.doctype; d.offset != noOffset {
		if len(d.text) <= maxDoctypeBytes {
			d.text = append(d.text, s.window.Text[d.offset:s.pos]...)
		}
		d.offset = 0
	}
}

// errChunkEnd ends a chunk of sibling elements, at the end of its text or at the parent's end tag.
// It is never returned to callers.
var errChunkEnd = errors.New("xmlio: end of chunk")

// chunkAncestor is the name of the open elements outside a chunk. It matches no end tag.
var chunkAncestor = &rawName{text: "\x00", packed: packName("\x00")}

// isAtChunkEnd reports whether a chunk's text has ended at the depth at which it began.
func (s *Scanner) isAtChunkEnd() bool {
	return s.open[len(s.open)-1].rawName == chunkAncestor && !s.window.Invalid && s.window.Err == io.EOF
}

// A chunkParser is a [parallel.Parser] that runs a ChunkHandler on a copy of main's state.
type chunkParser struct {
	main, scanner *Scanner
	handler       ChunkHandler
	commit        func() bool
}

func (p *chunkParser) Prepare(text io.Reader, start input.Position) {
	main, s := p.main, p.scanner
	p.handler = main.newChunkHandler()
	if s.limits, s.forcedEncoding = main.limits, main.forcedEncoding; main.window.Encoding != "" {
		s.forcedEncoding = input.Encoding{} // text is already decoded
	}
	s.SetEntities(main.entitySet)
	s.Reset(bytes.NewReader(main.doctype.text))
	if s.dtd.Standalone = main.dtd.Standalone; main.dtd.HasDoctype && s.seekNonSpace() {
		s.readDoctype()
	}
	s.window.Reset(text)
	s.data, s.pos, s.end = nil, 0, 0
	s.slideWindow(s.window.ReadSize)
	s.positions.reset(start)
	// Only main may use the fixed expansion allowance, which applies once per input.
	s.limits.EntityExpansion, s.entities.expandedBytes, s.doctype.text = 0, 0, s.doctype.text[:0]
	s.isChunk, s.state, s.isStream, s.selection.selector = true, main.state, true, nil
	if main.state == afterSelected {
		s.selection.selector = main.selection.selector.Fork()
	}
	for range main.open {
		s.open = append(s.open, openElement{rawName: chunkAncestor, offset: noOffset})
	}
	for _, shadowed := range main.names.shadowed { // repeated prefixes too, to preserve the order of Bindings
		copied := s.names.internPrefix(shadowed.prefix.name)
		s.names.shadowed = append(s.names.shadowed, shadowedBinding{copied, copied.space})
		copied.space = shadowed.prefix.space
	}
}

func (p *chunkParser) Parse() (end input.Position, rest []byte, ok bool) {
	s := p.scanner
	if p.commit = p.handler(s); p.commit == nil || !p.endedCleanly() {
		return end, nil, false
	}
	end = s.unreadWindow()
	rest, _ = io.ReadAll(&s.window) // fails only if the chunk was canceled
	return end, rest, true
}

// endedCleanly reports whether the chunk has no error, and nothing that affects later chunks.
func (p *chunkParser) endedCleanly() bool {
	s, scheduler := p.scanner, &p.main.scheduler
	if s.err == errChunkEnd { // the last text continues into the white space of the next delimiter
		return len(s.text.Data)+len(scheduler.Delimiter) <= s.limits.TextLength
	}
	// An XML declaration or a DOCTYPE between fragments applies to the chunks after it.
	return s.AtEOF() && (scheduler.SplitsAtDeclarations() || s.recovery.declarationOffset == 0 && len(s.doctype.text) == 0)
}

func (p *chunkParser) Commit() bool {
	main := p.main
	var uncounted []*uint64
	if main.state != beforeDocument { // the chunk's names count toward Limits.Names in main's document
		uncounted = main.names.listUncounted(&p.scanner.names)
	}
	if main.names.nameCount+len(uncounted) > main.limits.Names || !p.commit() {
		return false
	}
	for _, documentEpoch := range uncounted {
		main.countNameOnce(documentEpoch, 0)
	}
	main.window.Offset += p.scanner.inputOffset()
	main.entities.expandedBytes += p.scanner.entities.expandedBytes
	return true
}

// listUncounted returns t's documentEpoch for each name and prefix that only chunk has counted.
func (t *nameTable) listUncounted(chunk *nameTable) (epochs []*uint64) {
	t.entries = slices.Grow(t.entries, len(chunk.entries)) // so that the pointers remain valid
	for _, entry := range chunk.entries {
		if entry.documentEpoch == chunk.documentEpoch {
			id := t.internName(entry.QName)
			epochs = append(epochs, &t.entries[id].documentEpoch)
		}
	}
	for name, p := range chunk.prefixes {
		if p.documentEpoch == chunk.documentEpoch {
			epochs = append(epochs, &t.internPrefix(name).documentEpoch)
		}
	}
	return slices.DeleteFunc(epochs, func(epoch *uint64) bool { return *epoch == t.documentEpoch })
}
