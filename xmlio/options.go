package xmlio

import (
	"cmp"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
	"github.com/xmlearn/xmlearn/xmlio/internal/parallel"
)

// Options configure a Scanner. The zero value is the default configuration.
type Options struct {
	Limits Limits

	// Encoding overrides the encoding that documents declare. A byte order mark overrides both.
	Encoding Encoding

	// Fragments lets [Scanner.NextDocument] advance to a root that follows another with no XML
	// declaration between them. The most recent declaration and DOCTYPE apply to it.
	Fragments bool

	// Entities, if set, substitute for those of the external subset that a document refers to.
	Entities *EntitySet

	// Semaphore, if set, enables [Scanner.ParseParallel] and bounds its goroutines.
	Semaphore *Semaphore
	// ChunkSize is the maximum size in bytes of a chunk that is parsed in parallel; 0 means 1 MiB.
	ChunkSize int

	// Advice maps an error code to text that is appended to the message, such as a flag to set.
	Advice map[ErrorCode]string
}

// NewScanner returns a Scanner with the options o. Call Reset to give it an input.
func (o Options) NewScanner() *Scanner {
	s := &Scanner{
		state:          finished,
		limits:         o.Limits.WithDefaults(),
		forcedEncoding: input.Encoding(o.Encoding),
		fragments:      o.Fragments,
		advice:         o.Advice,
		scheduler:      parallel.Scheduler{ChunkSize: cmp.Or(o.ChunkSize, parallel.DefaultChunkSize)},
		window:         input.Window{ReadSize: min(input.DefaultReadSize, cmp.Or(o.ChunkSize/8, input.DefaultReadSize))},
		names:          newNameTable(),
	}
	if s.SetEntities(o.Entities); o.Semaphore != nil {
		s.scheduler.Semaphore = o.Semaphore.Semaphore
	}
	return s
}

// Limits bound the time and memory used for one document. A zero field has its default. Each limit
// applies per document, except that EntityExpansion applies per input, so that a stream of small
// entity bombs cannot multiply it.
type Limits struct {
	Depth      int // elements open at once
	NameLength int // bytes in a name
	Attributes int // attributes and namespace declarations written in one tag
	Names      int // distinct names, declared prefixes, and entities and attributes in the DTD
	TextLength int // bytes in one text, tag, comment or declaration

	// EntityExpansion is the number of bytes that entities and attribute defaults may add, beyond 20
	// for each byte read so far.
	EntityExpansion int
}

// WithDefaults returns l with each zero field set to its default.
func (l Limits) WithDefaults() Limits {
	return Limits{
		// Generated documents reach a few thousand levels, and recursive callers need a stack bound.
		Depth: cmp.Or(l.Depth, 10_000),
		// Names made from column headings or paths reach a few hundred bytes, and in conformance tests
		// a few thousand. The Scanner retains every name.
		NameLength: cmp.Or(l.NameLength, 16<<10),
		// A table with an attribute per column has at most a spreadsheet's 16,384 columns.
		Attributes: cmp.Or(l.Attributes, 20_000),
		// Documents that use keys as names have tens of thousands, at several hundred bytes each.
		Names: cmp.Or(l.Names, 250_000),
		// Embedded files reach 100 MB. An unclosed comment or quote must not buffer a whole export.
		TextLength: cmp.Or(l.TextLength, 256<<20),
		// This is ample for boilerplate, and an entity bomb reaches it in a fraction of a second.
		EntityExpansion: cmp.Or(l.EntityExpansion, 8<<20),
	}
}
