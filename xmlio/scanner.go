// Package xmlio reads XML 1.0 with namespaces as a stream of events.
//
// A [Scanner] checks that a document is well-formed and reports its start and end tags, each with
// the preceding text. It applies the entities and attribute defaults of the internal subset, and
// never opens another file or the network.
//
// Input is decoded, validated and normalized in bulk into a sliding window, so the parser sees only
// legal UTF-8. Each piece of markup is parsed from one window: if the window ends first, it is
// refilled and the markup is parsed again. Names are interned and events point into the window, so
// events cause no allocation.
package xmlio

import (
	"io"

	"github.com/xmlearn/xmlearn/xmlio/internal/dtd"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
	"github.com/xmlearn/xmlearn/xmlio/internal/parallel"
)

// An Event is the result of [Scanner.Next].
type Event uint8

const (
	Done  Event = iota // the end of the document, or an error: see [Scanner.Err]
	Start              // a start tag, or an empty-element tag
	End                // an end tag, or the same empty-element tag again
)

// A NameID identifies one combination of prefix, local name and namespace. A Scanner numbers them
// from 0 and retains them across documents, so they can index a slice.
type NameID int32

// An Attr is an attribute with its normalized value.
type Attr struct {
	Name       NameID
	Value      []byte
	Defaulted  bool // supplied by the internal subset
	Unresolved bool // Value omits an entity that only an unread DTD could declare
}

// A Binding is a namespace declaration. Prefix is "" for the default namespace.
type Binding struct{ Prefix, Space string }

// Text is all the character data between two tags, concatenated across comments, processing
// instructions, CDATA sections and entities.
type Text struct {
	Data       []byte
	Blank      bool // empty, or only XML white space
	CDATA      bool // contained a CDATA section, even an empty one
	HasComment bool // contained a comment, a processing instruction or an entity that is not predefined
	Unresolved bool // Data omits an external entity, or one that only an unread DTD could declare; implies !Blank
}

// A state determines what the next call of Next reads.
type state uint8

const (
	inProlog state = iota
	inContent
	inEmptyElement // its Start has been reported, and its End has not
	inEpilog
	beforeDocument // Next returns Done, and another document follows
	beforeSelected // a selected element's start tag has been read but not reported
	afterSelected  // Next returns Done, inside the parent of a selected element
	finished
)

// A Scanner reads a sequence of XML documents. The slices and pointers that its methods return are
// read-only, and valid until the next call of Next or Reset. It is not safe for concurrent use.
type Scanner struct {
	// The text being parsed is data[:end], followed by chars.Padding. It is the replacement text of
	// the innermost open entity, or else the window. An int named offset is an index in data.
	data     []byte
	pos, end int
	err      error
	state    state

	// The current event.
	name            NameID
	attrs           []Attr
	bindings        []Binding
	text            Text
	hasPrefixedAttr bool
	unresolved      []string // references to entities whose text is unknown

	open        []openElement
	rawAttrs    []rawAttr // parallel to attrs
	textBuffer  []byte    // holds text.Data, unless that is a subslice of data
	valueBuffer []byte    // holds the attribute values that normalization changed
	isHTML      bool      // the document begins like an HTML page

	limits          Limits
	forcedEncoding  input.Encoding
	fragments       bool
	advice          map[ErrorCode]string
	isStream        bool // NextDocument has been called since Reset
	selection       selection
	recovery        recovery
	scheduler       parallel.Scheduler
	newChunkHandler func() ChunkHandler // the argument of the running ParseParallel
	doctype         doctypeCopy
	isChunk         bool // the scanner parses a chunk for another scanner's ParseParallel

	window       input.Window
	positions    positionTracker
	names        nameTable
	dtd          dtd.Table
	attlistNames []*rawName // the element names that have an attlist
	entities     entityStack
	entitySet    *EntitySet
	external     *externalSubset // nil except in ReadDTD
}

// Reset starts reading r. It retains the buffers and every NameID.
func (s *Scanner) Reset(r io.Reader) {
	s.data, s.pos, s.end = nil, 0, 0
	s.state, s.isStream, s.recovery, s.doctype.offset = inProlog, false, recovery{}, noOffset
	s.window.Reset(r)
	s.scheduler.Reset()
	s.positions.reset(input.Position{Line: 1, Column: 1})
	s.resetDocument()
}

func (s *Scanner) resetDocument() {
	s.err, s.isHTML, s.selection.depth = nil, false, 0
	s.attrs, s.bindings, s.open = s.attrs[:0], s.bindings[:0], s.open[:0]
	s.text = Text{Blank: true}
	s.textBuffer, s.valueBuffer = input.Recycle(s.textBuffer), input.Recycle(s.valueBuffer)
	s.names.reset()
	s.resetDTD(false)
	s.entities = entityStack{frames: s.entities.frames[:0]}
}

// Next advances to the next tag. It returns Done once the rest of the document has been checked or
// an error has occurred, and continues to do so until Reset or NextDocument.
func (s *Scanner) Next() Event {
	s.attrs, s.bindings, s.textBuffer = s.attrs[:0], s.bindings[:0], s.textBuffer[:0]
	s.unresolved = s.unresolved[:0]
	s.text = Text{Blank: true}
	event := Done
	switch s.state {
	case inContent:
		s.readText()
		event = s.readTag()
	case inEmptyElement:
		s.positions.textOffset = s.positions.tagOffset
		s.closeElement()
		event = End
	case inProlog:
		s.readProlog()
		event = s.readRoot()
	case inEpilog:
		s.readEpilog()
	case beforeSelected:
		event = s.startSelected()
	}
	if s.err != nil {
		s.state = finished
		return Done
	}
	return event
}

// Err returns the reason that Next returned Done: nil at the end of a well-formed document, a
// [*SyntaxError] if the document is ill-formed or exceeds a limit, and otherwise the reader's error.
func (s *Scanner) Err() error {
	if s.err == errChunkEnd {
		return nil
	}
	return s.err
}

// Name returns the name of the current Start or End.
func (s *Scanner) Name() NameID { return s.name }

// QName returns the name that id identifies.
func (s *Scanner) QName(id NameID) QName { return s.names.entries[id].QName }

// NameCount returns the number of NameIDs assigned so far.
func (s *Scanner) NameCount() int { return len(s.names.entries) }

// Attrs returns the attributes of the current Start in document order, followed by the defaulted
// ones. It excludes namespace declarations.
func (s *Scanner) Attrs() []Attr { return s.attrs }

// HasPrefixedAttr reports whether any of Attrs has a prefix, and therefore a namespace.
func (s *Scanner) HasPrefixedAttr() bool { return s.hasPrefixedAttr }

// Bindings returns the namespace declarations of the current Start, including defaulted ones.
func (s *Scanner) Bindings() []Binding { return s.bindings }

// Text returns the character data between the previous tag and the current one. It is empty at the
// root's Start.
func (s *Scanner) Text() *Text { return &s.text }

// Standalone reports whether the document declares standalone="yes". It is valid from the root's
// Start on.
func (s *Scanner) Standalone() bool { return s.dtd.Standalone }
