// Package dtd holds a document's entity declarations and implements the rules for which of them
// apply (XML 1.0, sections 4.1, 4.2 and 5.1).
package dtd

import "github.com/xmlearn/xmlearn/xmlio/internal/input"

// An EntityKind classifies an entity by its declaration.
type EntityKind uint8

const (
	Internal   EntityKind = iota
	External              // parsed; loaded only as a parameter entity of an external subset
	Unparsed              // declared with NDATA
	Unresolved            // possibly declared in an unread part of the DTD
)

// An Entity is a general or parameter entity.
type Entity struct {
	Reference string // &name; or %name;
	Kind      EntityKind
	Text      []byte // the replacement text, followed by chars.Padding
	IsOpen    bool   // being expanded, so another reference to it is recursive

	// These are used only in an external subset.
	SystemID, DeclaredIn string
	File                 *File // set once Text has been loaded
}

// A File is the source of an external entity.
type File struct {
	Path          string
	Start, Cursor input.Cursor // the start of the entity's text, and the last offset passed to FindLine
}

// FindLine returns the line in f of offset in text, the entity's text.
func (f *File) FindLine(text []byte, offset int) int {
	if offset < f.Cursor.Offset { // the entity is being expanded again
		f.Cursor = f.Start
	}
	return f.Cursor.Advance(text, offset).Line
}

// UnresolvedEntity represents every entity whose declaration was not read.
var UnresolvedEntity = &Entity{Kind: Unresolved}

// A Table holds the entities that are declared for one document.
type Table struct {
	entities map[string]*Entity // by reference, which distinguishes &name; from %name;
	set      map[string]Entity  // substitutes for the external subset, unless nil; read-only
	copies   map[string]*Entity // of the entities in set that are in use, since IsOpen is mutable

	Standalone        bool
	HasDoctype        bool
	HasExternalSubset bool
	HasParameterRefs  bool // the internal subset refers to a parameter entity
	Suspended         bool // later declarations are ignored, because unread ones may precede them
}

// Reset clears everything but the entity set.
func (t *Table) Reset() { *t = Table{set: t.set} }

// UseEntitySet makes set, which is keyed by reference and may be nil, substitute for the external subset.
func (t *Table) UseEntitySet(set map[string]Entity) { t.set, t.copies = set, nil }

// IsIncomplete reports whether a well-formed document may refer to entities that t lacks.
func (t *Table) IsIncomplete() bool {
	return (t.HasExternalSubset || t.HasParameterRefs) && !t.Standalone
}

// Declare adds e and reports true, unless an earlier declaration of its name is binding.
func (t *Table) Declare(e *Entity) bool {
	if t.entities[e.Reference] != nil {
		return false
	}
	if t.Suspended {
		e = &Entity{Reference: e.Reference, Kind: Unresolved} // it still overrides the entity set
	}
	if t.entities == nil {
		t.entities = map[string]*Entity{}
	}
	t.entities[e.Reference] = e
	return true
}

// Lookup returns the entity for a reference such as "&name;", or nil. The internal subset takes
// precedence over the entity set, which applies only if t is incomplete.
func (t *Table) Lookup(reference []byte) *Entity {
	if e := t.entities[string(reference)]; e != nil || t.set == nil || !t.IsIncomplete() {
		return e
	}
	if e := t.copies[string(reference)]; e != nil {
		return e
	}
	e, declared := t.set[string(reference)]
	if !declared {
		return nil
	}
	if t.copies == nil {
		t.copies = map[string]*Entity{}
	}
	t.copies[e.Reference] = &e
	return &e
}

// LookupUnparsed reports whether name is an unparsed entity. known is false if the answer depends
// on declarations that were not read.
func (t *Table) LookupUnparsed(name []byte) (unparsed, known bool) {
	reference := "&" + string(name) + ";"
	if e := t.entities[reference]; e != nil {
		return e.Kind == Unparsed, e.Kind != Unresolved
	}
	if t.set == nil {
		return false, !t.HasExternalSubset && !t.Suspended
	}
	e, declared := t.set[reference]
	return e.Kind == Unparsed, declared || !t.Suspended
}
