package contexts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Label identifies the elements of a context: by name and xsi:type, or as the keys of a map.
// The Name of a map's keys is [schema.AnyName].
type Label struct {
	corpus.Label
	MapName  string // for keys, the local name of the outermost map
	KeyDepth int    // 1 for the keys of that map, 2 for the keys of those, and 0 for other elements
}

// maxKeyDepth is how many levels of nested maps have distinct labels. Deeper levels are recursive.
const maxKeyDepth = 3

// openContentLabel is the label of any element inside one that a hint has opened.
var openContentLabel = Label{Name: schema.AnyName, MapName: "anything"}

// IsMapKey reports whether l identifies the keys of a map.
func (l Label) IsMapKey() bool { return l.KeyDepth > 0 }

// HasXSIType reports whether the elements have an xsi:type.
func (l Label) HasXSIType() bool { return l.XSIType != xmlio.Name{} }

// LocalName returns the local name of the outermost map, the element or its xsi:type.
func (l Label) LocalName() string { return cmp.Or(l.MapName, l.Name.Local, l.XSIType.Local) }

// String returns the local name, and "properties/*" for the keys of the map properties.
func (l Label) String() string { return l.LocalName() + strings.Repeat("/*", l.KeyDepth) }

// Compare orders labels by name, with the keys of a map after the map.
func (l Label) Compare(other Label) int {
	return cmp.Or(cmp.Compare(cmp.Or(l.MapName, l.Name.Local), cmp.Or(other.MapName, other.Name.Local)),
		cmp.Compare(l.KeyDepth, other.KeyDepth), l.Label.Compare(other.Label))
}

// A Path is the labels of an element, its parent and its grandparent, as in [corpus.Path].
type Path [len(corpus.Path{})]Label

// Compare orders paths by their labels, innermost first.
func (p Path) Compare(other Path) int { return slices.CompareFunc(p[:], other[:], Label.Compare) }
