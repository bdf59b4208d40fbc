// Package relaxng writes a schema as RELAX NG, in the XML syntax or the compact one. A schema is
// translated once into a grammar of patterns, and each syntax is a printer of that grammar.
//
// The grammar is equivalent to the schema, with these exceptions. Keys become comments, and the
// datatypes that refer to other parts of a document, such as ID, are checked only lexically.
// An empty type allows white space, and a blank CDATA section counts as white space. A schema
// location is allowed only where the schema lists it, or on the roots of one that was read from XSD.
// A name that validators reject becomes a name class, and an element has no precedence over a wildcard.
package relaxng

import "github.com/xmlearn/xmlearn/schema/internal/writeutil"

// A grammar is a RELAX NG schema, with all its names already formatted.
type grammar struct {
	defaultNamespace string    // of the element names and QName values that have no prefix
	bindings         []binding // sorted by prefix
	start            *pattern
	definitions      []definition
	comments         []string // describe what the patterns cannot express
}

type binding struct{ prefix, namespace string }

type definition struct {
	name    string
	comment string
	body    *pattern
}

// A kind is the element name of a pattern in the XML syntax.
type kind string

const (
	element    kind = "element"
	attribute  kind = "attribute"
	group      kind = "group"
	choice     kind = "choice"
	interleave kind = "interleave"
	optional   kind = "optional"
	zeroOrMore kind = "zeroOrMore"
	oneOrMore  kind = "oneOrMore"
	mixed      kind = "mixed"
	list       kind = "list"
	ref        kind = "ref"
	data       kind = "data"
	value      kind = "value"
	text       kind = "text"
	empty      kind = "empty"
	notAllowed kind = "notAllowed"
)

// anyName is the name of an element or attribute pattern that matches every name.
const anyName = "*"

// A pattern is immutable once built, so its parts can be shared.
type pattern struct {
	kind    kind
	name    string            // of the element, attribute, definition or datatype
	except  []string          // the names that anyName or prefix:* excludes
	literal string            // of a value pattern
	facets  []writeutil.Facet // the parameters of a data pattern
	parts   []*pattern
}

// wrap returns a pattern of kind k that has body as its only part.
func wrap(k kind, body *pattern) *pattern { return &pattern{kind: k, parts: []*pattern{body}} }

// newNamed returns an element or attribute pattern.
func newNamed(k kind, name string, body *pattern) *pattern {
	return &pattern{kind: k, name: name, parts: []*pattern{body}}
}

func newValue(datatype, literal string) *pattern {
	return &pattern{kind: value, name: datatype, literal: literal}
}

// join returns the group, choice or interleave of parts. It flattens nested patterns of kind k.
func join(k kind, parts ...*pattern) *pattern {
	identity := empty
	if k == choice {
		identity = notAllowed
	}
	var flat []*pattern
	for _, part := range parts {
		if part.kind == k {
			flat = append(flat, part.parts...)
		} else if part.kind != identity {
			flat = append(flat, part)
		}
	}
	switch len(flat) {
	case 0:
		return &pattern{kind: identity}
	case 1:
		return flat[0]
	}
	return &pattern{kind: k, parts: flat}
}
