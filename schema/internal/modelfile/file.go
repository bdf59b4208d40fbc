// Package modelfile encodes and decodes the model file that docs/model.md specifies.
//
// Its types mirror the JSON, with names unresolved. They are separate from those of package schema,
// so that those can change while files of every version still open.
package modelfile

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

const (
	// Format is the value of the "format" key.
	Format = "xmlearn-model"
	// LatestVersion 2 added entities, expanded names and wildcard prefix usages.
	LatestVersion = 2
)

// A Header is the part of the file that no version changes.
type Header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A Name is "local", "prefix:local" with a prefix from the file's namespaces, or "*".
// The further wildcards among one type's children are "*2", "*3" and so on.
type Name string

// AnyName is the name of a wildcard.
const AnyName Name = "*"

// A File is a whole model file.
type File struct {
	Header
	NamespaceUnaware bool              `json:"literal,omitzero"`
	Namespaces       map[string]string `json:"namespaces,omitempty"` // by prefix
	Roots            []Element         `json:"roots,omitempty"`
	Attributes       []Attribute       `json:"attributes,omitempty"`
	Types            []Type            `json:"types,omitempty"`
	Keys             []Key             `json:"keys,omitempty"`
	Constraints      []Constraint      `json:"constraints,omitempty"`
	Entities         []Entity          `json:"entities,omitempty"`
	PrefixUsages     []PrefixUsage     `json:"spellings,omitempty"`
	Trees            *TreeAutomaton    `json:"trees,omitzero"`
}

type Element struct {
	Name        Name      `json:"name"`
	Type        string    `json:"type,omitempty"`
	Nillable    bool      `json:"nillable,omitzero"`
	Variants    []Variant `json:"variants,omitempty"`
	Default     string    `json:"default,omitempty"`
	Constraints []string  `json:"constraints,omitempty"`
	Wildcard
}

// A Wildcard has at most one of its lists. An empty Only admits nothing.
type Wildcard struct {
	Only    []string `json:"only,omitzero"`
	Except  []string `json:"except,omitempty"`
	Process string   `json:"process,omitempty"`
}

type Variant struct {
	Name Name   `json:"name"`
	Type string `json:"type"`
}

type Type struct {
	Name              string         `json:"name"`
	Kind              string         `json:"kind"`
	Attributes        []Attribute    `json:"attributes,omitempty"`
	AnyAttributes     bool           `json:"any_attributes,omitzero"`
	AttributeWildcard *Wildcard      `json:"attribute_wildcard,omitzero"`
	Value             SimpleType     `json:"value,omitzero"`
	Children          []Element      `json:"children,omitempty"`
	Content           *Expr          `json:"content,omitzero"`
	Automaton         *WordAutomaton `json:"automaton,omitzero"`
}

type Attribute struct {
	Name     Name    `json:"name"`
	Required bool    `json:"required,omitzero"`
	Default  *string `json:"default,omitzero"`
	SimpleType
}

type SimpleType struct {
	Datatype    string   `json:"datatype,omitempty"`
	Enumeration []string `json:"enumeration,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	OrBlank     bool     `json:"or_blank,omitzero"`

	Patterns       []string     `json:"patterns,omitempty"`
	Min            Bound        `json:"min,omitzero"`
	Max            Bound        `json:"max,omitzero"`
	MinLength      int          `json:"min_length,omitzero"`
	MaxLength      *int         `json:"max_length,omitzero"`
	TotalDigits    *int         `json:"total_digits,omitzero"`
	FractionDigits *int         `json:"fraction_digits,omitzero"`
	Item           *SimpleType  `json:"item,omitzero"`
	Members        []SimpleType `json:"members,omitempty"`
	Colons         bool         `json:"colons,omitzero"`
}

type Bound struct {
	Value     string `json:"value"`
	Exclusive bool   `json:"exclusive,omitzero"`
}

// An Expr has exactly one of its first five fields set. An empty list is set; a nil list is not.
type Expr struct {
	Child    Name   `json:"child,omitempty"`
	Sequence []Expr `json:"sequence,omitzero"`
	Choice   []Expr `json:"choice,omitzero"`
	AnyOrder []Expr `json:"any_order,omitzero"`
	Repeat   *Expr  `json:"repeat,omitzero"`
	Min      *int   `json:"min,omitzero"`
	Max      *int   `json:"max,omitzero"` // nil for no limit
}

// A WordAutomaton is stored for other programs. It is derived from the content, so reading ignores it.
type WordAutomaton struct {
	Sorted bool                 `json:"sorted,omitzero"`
	States []automata.JSONState `json:"states"`
}

type Key struct {
	Field
	References []Field `json:"references,omitempty"`
}

type Field struct {
	Element   Name `json:"element"`
	Attribute Name `json:"attribute"`
}

type Constraint struct {
	Name     string   `json:"name"`
	Kind     string   `json:"kind"`
	Selector []Path   `json:"selector"`
	Fields   [][]Path `json:"fields"`
	Refers   string   `json:"refers,omitempty"`
}

type Path struct {
	Descendants bool   `json:"descendants,omitzero"`
	Steps       []Name `json:"steps,omitempty"`
	Attribute   bool   `json:"attribute,omitzero"`
}

type PrefixUsage struct {
	Name                 Name     `json:"name"`
	Attribute            bool     `json:"attribute,omitzero"`
	Prefixes             []string `json:"prefixes,omitempty"`
	Declares             []string `json:"declares,omitempty"`
	OnlyComments         bool     `json:"remarks,omitzero"`
	StandaloneWhitespace bool     `json:"standalone_space,omitzero"`
	Types                []Name   `json:"xsi_types,omitempty"`
}

type Entity struct {
	Name     string `json:"name"`
	Text     string `json:"text,omitempty"`
	External bool   `json:"external,omitzero"`
	SystemID string `json:"system_id,omitempty"`
	Notation string `json:"notation,omitempty"`
}

type TreeAutomaton struct {
	Labels []string `json:"labels"`
	tree.JSONAutomaton
}
