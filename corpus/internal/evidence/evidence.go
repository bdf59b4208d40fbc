// Package evidence defines the statistics that a schema is inferred from, and how they merge.
//
// Package corpus exports these types by alias, which includes their methods. Operations that only
// the accumulators need are therefore functions.
package evidence

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/xmlio"
)

// Evidence holds all that inference needs from a set of documents. Its size depends on the number
// of names and their combinations, not on the number of documents. The zero value has no documents.
type Evidence struct {
	Documents    int
	Contexts     map[Path]*Context
	Elements     map[xmlio.Name]Support // over all contexts, with each document counted once
	PrefixUsages map[PrefixUsage]bool
	Fields       map[Field]KeyStats // for inferring keys and key references
}

// A Label is an element's name and its xsi:type, which is zero if the element has none.
type Label struct {
	Name, XSIType xmlio.Name
}

// Compare orders labels by name, then by xsi:type.
func (l Label) Compare(other Label) int {
	return cmp.Or(l.Name.Compare(other.Name), l.XSIType.Compare(other.XSIType))
}

// A Path is the labels of an element, its parent and its grandparent, with the zero Label above
// the root. Full paths would grow without bound in recursive documents.
type Path [3]Label

// Child returns the path of a child of the element at p.
func (p Path) Child(child Label) Path { return Path{child, p[0], p[1]} }

// Compare orders paths by their labels, innermost first.
func (p Path) Compare(other Path) int { return slices.CompareFunc(p[:], other[:], Label.Compare) }

// A Context is the evidence about the elements at one [Path].
type Context struct {
	Support
	// Attributes includes xsi:nil and xsi:type only if some elements contradict them. Seen then
	// counts those elements, Absent counts all elements, and no value is recorded.
	Attributes map[xmlio.Name]*Attribute

	Nillable bool    // xsi:nil occurred
	Nil      Support // empty elements with xsi:nil="true"; the fields below exclude these elements

	Children   Children
	Text       ValueStats // of the elements without children
	Mixed      Support    // elements with both text and children
	BlankCDATA bool       // some validators treat a CDATA section as text even if it is blank
}

// An Attribute is the evidence about one attribute in one context.
type Attribute struct {
	ValueStats
	Absent Support // elements without the attribute, or with only its DTD default
}

// A PrefixUsage is a lexical property of the documents, which only matters for writing a DTD.
type PrefixUsage struct {
	Kind UsageKind
	xmlio.QName
}

// A UsageKind is the property that a [PrefixUsage] records. Evidence files store these values.
type UsageKind uint8

const (
	ElementPrefix        UsageKind = iota // the element was written with the prefix
	AttributePrefix                       // the attribute was written with the prefix
	DeclaredPrefix                        // the element bound the prefix with xmlns
	OnlyComments                          // the element contained only comments or processing instructions
	StandaloneWhitespace                  // the element contained white space in a standalone="yes" document
)

// Merge adds other, the evidence of a disjoint set of documents. It is associative and commutative.
// It does not modify other, and retains no reference to its mutable data.
func (e *Evidence) Merge(other *Evidence) {
	e.mergeGlobalStats(other)
	for path, context := range other.Contexts {
		if e.Contexts[path] == nil {
			e.Contexts[path] = &Context{}
		}
		e.Contexts[path].Merge(context)
	}
}

// MoveEvidence is [Evidence.Merge] without copying. The caller must not use source again.
func MoveEvidence(target, source *Evidence) {
	target.mergeGlobalStats(source)
	for path, context := range source.Contexts {
		MoveContext(target, path, context)
	}
}

// MoveContext is [MoveEvidence] for one context. target.Contexts must not be nil.
func MoveContext(target *Evidence, path Path, context *Context) {
	if existing := target.Contexts[path]; existing != nil {
		existing.Merge(context)
	} else {
		target.Contexts[path] = context
	}
}

// mergeGlobalStats merges every field except Contexts, which it only allocates.
func (e *Evidence) mergeGlobalStats(other *Evidence) {
	if e.Contexts == nil {
		e.Contexts, e.PrefixUsages = make(map[Path]*Context, len(other.Contexts)), map[PrefixUsage]bool{}
	}
	e.Documents += other.Documents
	e.Elements = addSupports(e.Elements, other.Elements)
	maps.Copy(e.PrefixUsages, other.PrefixUsages)
	e.mergeFields(other.Fields)
}

// Merge adds other, the evidence of a disjoint set of elements, with the guarantees of [Evidence.Merge].
func (c *Context) Merge(other *Context) {
	for name, attribute := range c.Attributes {
		if other.Attributes[name] == nil {
			attribute.Absent = attribute.Absent.Plus(other.Support)
		}
	}
	for name, attribute := range other.Attributes {
		merged := c.Attributes[name]
		if merged == nil {
			if c.Attributes == nil {
				c.Attributes = make(map[xmlio.Name]*Attribute, len(other.Attributes))
			}
			merged = &Attribute{Absent: c.Support}
			c.Attributes[name] = merged
		}
		merged.Absent = merged.Absent.Plus(attribute.Absent)
		merged.merge(&attribute.ValueStats)
	}
	c.Support = c.Plus(other.Support)
	c.Nillable, c.Nil = c.Nillable || other.Nillable, c.Nil.Plus(other.Nil)
	MergeChildren(&c.Children, &other.Children)
	c.Text.merge(&other.Text)
	c.Mixed, c.BlankCDATA = c.Mixed.Plus(other.Mixed), c.BlankCDATA || other.BlankCDATA
}
