package xmlio

import (
	"encoding/binary"
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
)

// A rawName is an interned qualified name before namespace resolution, with its cached properties.
type rawName struct {
	text           string
	packed         packedName
	prefix         *prefix
	local          string
	declaredPrefix *prefix       // the prefix that it binds, if it is xmlns or xmlns:p
	attlist        *attlist      // the current DTD's attributes for elements of this name
	tagEpoch       uint64        // the last tag in which it was an attribute
	resolutions    [2]resolution // indexed by nameKind

	// Documents are repetitive, so the names that followed this one last time are tried first. A
	// correct prediction avoids finding the name's end, validating it and hashing it.
	firstChild, nextSibling prediction
	attributes              []prediction
}

// A packedName is the first packedSize bytes of a name as two masked words, for fast comparison.
type packedName struct{ words, masks [2]uint64 }

const packedSize = 16 // at most len(chars.Padding)

func packName(name string) packedName {
	var text, mask [packedSize]byte
	for i := range copy(text[:], name) {
		mask[i] = 0xFF
	}
	le := binary.LittleEndian
	return packedName{[2]uint64{le.Uint64(text[:]), le.Uint64(text[8:])}, [2]uint64{le.Uint64(mask[:]), le.Uint64(mask[8:])}}
}

func (p *packedName) isPrefixOf(text *[packedSize]byte) bool {
	return (binary.LittleEndian.Uint64(text[:])^p.words[0])&p.masks[0]|(binary.LittleEndian.Uint64(text[8:])^p.words[1])&p.masks[1] == 0
}

// A prediction holds the last two names seen in one context, the more recent first.
type prediction [2]*rawName

// maxPredictedAttributes bounds the memory used by one element name's predictions.
const maxPredictedAttributes = 32

// predictAttribute returns the prediction for the attribute at index i of an element named n.
func (n *rawName) predictAttribute(i int) *prediction {
	i = min(i, maxPredictedAttributes-1)
	if i == len(n.attributes) {
		n.attributes = append(n.attributes, prediction{})
	}
	return &n.attributes[i]
}

// A nameEntry is the name that a NameID identifies.
type nameEntry struct {
	QName
	documentEpoch uint64 // the last document that counted it toward Limits.Names
	tagEpoch      uint64 // the last tag that had an attribute with this Name, under any prefix
	canonicalID   NameID // the first entry with this Name; only its tagEpoch is used
}

// A nameTable interns names and tracks the namespaces in scope.
//
// Nothing is cleared between tags, namespace scopes or documents. Each of those increments an epoch
// counter instead, which invalidates every entry that stores an earlier epoch.
type nameTable struct {
	tagEpoch, scopeEpoch, documentEpoch uint64

	nextElement *prediction
	root        prediction
	nameCount   int // counted toward Limits.Names in this document

	entries      []nameEntry
	rawNames     map[string]*rawName
	ids          map[QName]NameID
	canonicalIDs map[Name]NameID
	prefixes     map[string]*prefix
	namespaces   map[string]string
	shadowed     []shadowedBinding
}

func newNameTable() nameTable {
	return nameTable{
		rawNames:     map[string]*rawName{},
		ids:          map[QName]NameID{},
		canonicalIDs: map[Name]NameID{},
		prefixes:     map[string]*prefix{"xml": {name: "xml", space: XMLNamespace}},
		namespaces:   map[string]string{},
	}
}

func (t *nameTable) reset() {
	t.restoreBindings(0)
	t.scopeEpoch++
	t.documentEpoch++
	t.nextElement, t.nameCount = &t.root, 0
}

// acceptRawName consumes name if it is next in a tag.
func (s *Scanner) acceptRawName(name *rawName) bool {
	data, end := s.data, s.pos+len(name.text)
	if end >= s.end || !name.packed.isPrefixOf((*[packedSize]byte)(data[s.pos:s.pos+packedSize])) || !chars.EndsName[data[end]] {
		return false
	}
	for i := packedSize; i < len(name.text); i++ {
		if data[s.pos+i] != name.text[i] {
			return false
		}
	}
	s.pos = end
	return true
}

// readMispredictedName reads a qualified name other than predicted[0], and moves it to the front of
// predicted. It returns nil on error.
func (s *Scanner) readMispredictedName(predicted *prediction, expected string) *rawName {
	name := predicted[1]
	if name == nil || !s.acceptRawName(name) {
		if name = s.readQName(expected); name == nil {
			return nil
		}
	}
	predicted[0], predicted[1] = name, predicted[0]
	return name
}

// readQName reads and interns a qualified name. It returns nil on error.
func (s *Scanner) readQName(expected string) *rawName {
	start := s.pos
	text := s.readName(expected)
	if s.err != nil {
		return nil
	}
	if name := s.names.rawNames[string(text)]; name != nil {
		return name
	}
	prefix, local, ok := chars.SplitQName(text)
	if !ok {
		s.fail(start, codeNamespace, fmt.Sprintf("found %q, expected a name or prefix:name", text))
		return nil
	}
	name := &rawName{text: string(text), prefix: s.names.internPrefix(string(prefix))}
	name.packed, name.local = packName(name.text), name.text[len(text)-len(local):]
	if name.text == "xmlns" {
		name.declaredPrefix = name.prefix
	} else if name.prefix.name == "xmlns" {
		name.declaredPrefix = s.names.internPrefix(name.local)
	}
	s.names.rawNames[name.text] = name
	return name
}

// internName returns the NameID of name, assigning one if necessary.
func (t *nameTable) internName(name QName) NameID {
	if id, ok := t.ids[name]; ok {
		return id
	}
	id := NameID(len(t.entries))
	canonicalID, ok := t.canonicalIDs[name.Name]
	if !ok {
		canonicalID, t.canonicalIDs[name.Name] = id, id
	}
	t.ids[name] = id
	t.entries = append(t.entries, nameEntry{QName: name, canonicalID: canonicalID})
	return id
}

// countNameOnce calls countName unless the name's documentEpoch is current, and makes it current.
func (s *Scanner) countNameOnce(documentEpoch *uint64, offset int) {
	if *documentEpoch != s.names.documentEpoch {
		*documentEpoch = s.names.documentEpoch
		s.countName(offset)
	}
}

// countName counts the name at data[offset] toward Limits.Names.
func (s *Scanner) countName(offset int) {
	if s.names.nameCount++; s.names.nameCount > s.limits.Names {
		s.failLimit(offset, codeNamesLimit, s.limits.Names, "distinct names in one document")
	}
}
