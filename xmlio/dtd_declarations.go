package xmlio

import "fmt"

// Declarations are the markup declarations of a DTD, in source order and with unresolved names.
type Declarations struct {
	Elements   []ElementDeclaration
	Attributes []AttributeDeclaration // only the first, binding declaration of each attribute
	Entities   []EntityDeclaration    // only the first, binding declaration of each general entity
}

// An ElementDeclaration is an <!ELEMENT>.
type ElementDeclaration struct {
	Location
	Name    string
	Keyword string   // "EMPTY", "ANY", "#PCDATA", or "" for element content
	Content Particle // for #PCDATA, a repeated choice of the listed names
}

// A Particle is a name or a parenthesized group in a content model.
type Particle struct {
	Name       string // "" for a group
	Parts      []Particle
	Choice     bool   // Parts are alternatives
	Quantifier string // "?", "*", "+" or ""
}

// An AttributeDeclaration is one attribute definition in an <!ATTLIST>.
type AttributeDeclaration struct {
	Location
	Element, Name string
	Type          string   // a keyword such as "CDATA", or "" for an enumeration
	Tokens        []string // of an enumeration or a NOTATION
	Presence      string   // "#REQUIRED", "#IMPLIED", "#FIXED", or "" for a default alone
	Default       string   // normalized
}

// An EntityDeclaration is the declaration of a general entity.
type EntityDeclaration struct {
	Name     string
	Text     string // the replacement text of an internal entity
	External bool
	SystemID string // of an external entity; it is never opened
	Notation string // of an unparsed entity, which is external
}

// A Location is a line of a file.
type Location struct {
	File string
	Line int
}

// String returns "file:line".
func (l Location) String() string { return fmt.Sprintf("%s:%d", l.File, l.Line) }

// A PlacedError is an error at a Location in a schema file.
type PlacedError struct {
	Location
	Message string
}

// Error returns "file:line: message".
func (e *PlacedError) Error() string { return fmt.Sprintf("%v: %s", e.Location, e.Message) }
