// Package schema defines the one representation of a schema, whether inferred or read, with its
// invariants and the model file that stores it. Its subpackages read and write other formats,
// validate documents, and compare schemas.
package schema

import (
	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Schema is a grammar of types in which a parent's type and a child's name, with its xsi:type
// if it has one, determine the child's type. The child's position matters only where a wildcard
// overlaps a sibling.
type Schema struct {
	Roots []Element // the global declarations, for document roots and wildcards
	Types []Type    // in depth-first order from the roots
	Keys  []Key

	// Attributes are the global declarations for wildcards of attributes, in order of name.
	// None is required or has a default.
	Attributes []Attribute
	// Constraints apply to the elements that list them in [Element.Constraints].
	Constraints []Constraint

	// NamespaceUnaware matches names lexically, as a DTD does. No name has a Space, and each
	// Local includes the prefix: "xml:lang". Namespace declarations ("xmlns", "xmlns:p") and xsi:*
	// are ordinary attributes, and an element of kind Empty may not even hold a comment.
	// Such a schema has no variants, nillable elements, keys, constraints or prefix usages.
	NamespaceUnaware bool
	// Entities are the general entities of the DTD that a namespace-unaware schema was read from, in order of name.
	Entities []xmlio.EntityDeclaration

	// PrefixUsages records the prefixes that the documents used, in order of name. It has no effect on
	// validity: a DTD needs it, and the other formats take their prefixes from it.
	PrefixUsages []PrefixUsage
	// MapKeys are the usages that the wildcard entries of PrefixUsages summarize, in order of name.
	// They are data: only a DTD contains them, and the model file does not store them.
	MapKeys []PrefixUsage

	// Trees is the minimal tree automaton of the grammar, or nil if none was learned.
	Trees *TreeAutomaton
}

// A TypeID is an index into [Schema.Types].
type TypeID int

// NoType is the type of an element that is valid only with an xsi:type.
const NoType TypeID = -1

// AnyName is the name of a child that is a wildcard: it matches every name that its
// [Element.Wildcard] admits. In a learned schema it matches the keys of a map, and has no siblings.
var AnyName = xmlio.Name{Space: "*", Local: "*"}

// An Element is an element declaration: of a root, or of a child of one type.
type Element struct {
	Name     xmlio.Name
	Type     TypeID    // without xsi:type
	Variants []Variant // in order of name

	// Nillable allows xsi:nil. Where that is true, the element has the attributes of its type
	// and no content, not even white space.
	Nillable bool

	// Default, unless "", is the value of an element of kind Simple that is empty and not nil.
	// A fixed value is a Default and an enumeration of one.
	Default string
	// Constraints are indexes into [Schema.Constraints]. Their scope is each instance of the element.
	Constraints []int

	// Wildcard matters only if Name is [AnyName]. The other fields then describe the elements that
	// are not checked against a root: all under Skip, the undeclared under Lax and Strict.
	// Under Strict, Type is NoType and there need be no variants. Under both, an undeclared element
	// may have an xsi:nil, which is ignored.
	//
	// ANY in a DTD is Mixed content that repeats one Strict wildcard.
	Wildcard Wildcard
}

// A Wildcard admits names by their namespace. The zero Wildcard admits all names, with Skip.
type Wildcard struct {
	Namespaces      []string // in order, with "" for none
	Only            bool     // Namespaces lists the admitted namespaces, and if false the excluded ones
	ProcessContents ProcessContents
}

// A ProcessContents says whether a node that a wildcard admits is validated against the global declaration of its
// name, in [Schema.Roots] or [Schema.Attributes].
type ProcessContents uint8

const (
	Skip   ProcessContents = iota // never
	Lax                           // if there is one
	Strict                        // always, so there must be one
)

// A Variant is the type that an element has with a certain xsi:type. Throughout a schema, one
// xsi:type always selects the same Type. It may name a built-in datatype. An xsi:type that is not
// listed is invalid, so a schema read from XSD lists an element's own type, if that is named,
// and every type that may be substituted for it. An element whose own type is abstract has NoType.
type Variant struct {
	Name xmlio.Name
	Type TypeID
}

// A Type defines the attributes and content of an element.
type Type struct {
	Name string // an XML name without a colon, unique in the schema

	// Attributes are in order of name. The two schema location attributes are listed, as optional,
	// where they were seen, and valid everywhere. xsi:nil and xsi:type are listed, as optional, only
	// where documents contradict them. A listed xsi:nil has no effect on the content, and a listed
	// xsi:type may have any value beside the names of the element's variants.
	Attributes []Attribute
	// AnyAttributes allows all other attributes too, xsi:type and xsi:nil among them, with any value.
	AnyAttributes bool
	// AttributeWildcard, unless nil, allows the other attributes that it admits, but never
	// xsi:type and xsi:nil. It is never set together with AnyAttributes.
	AttributeWildcard *Wildcard

	Kind  Kind
	Value SimpleType // of the text, if Kind is Simple

	// Content is the deterministic expression of the child sequences. Its symbols are indexes
	// into Children, whose names all differ but for wildcards. It is the empty word unless Kind is
	// Elements or Mixed. Where a name matches several children, the first that Content allows
	// next applies: the child of that name, then the wildcards in order.
	Content  *automata.Expr
	Children []Element
}

// A Kind is the content type of an element. Comments and processing instructions are ignored.
type Kind uint8

const (
	Empty    Kind = iota // nothing, not even white space
	Simple               // a value
	Elements             // children, if it has any, and white space outside CDATA sections
	Mixed                // children and any text
)

// An Attribute declares an attribute of a type.
type Attribute struct {
	Name     xmlio.Name
	Required bool
	Value    SimpleType

	// Default, unless nil, is the value of an absent attribute. It affects validity only through
	// references and identity constraints. A fixed value is a Default and an enumeration of one.
	Default *string
}

// DefaultText returns the default, or "" if there is none.
func (a Attribute) DefaultText() string {
	if a.Default == nil {
		return ""
	}
	return *a.Default
}

// A SimpleType restricts the value of an attribute or a text. The zero SimpleType allows any string.
// At most one of Enumeration and Pattern is set; a value must satisfy every facet that is set.
//
// Type also determines white space normalization, so a string whose whiteSpace facet is replace or
// collapse has the Type NormalizedString or Token.
//
// Values of the Type ID are unique in a document, and each IDRef, or item of IDRefs, is one of
// them. This applies to attributes and texts, and for the items of lists and members of unions.
// An Entity names an unparsed entity. In an enumeration or a default, a QName or Notation is an
// expanded name, "{namespace}local" or "{}local"; an enumeration member without braces also
// matches a lexically equal text.
type SimpleType struct {
	Type        datatype.Builtin
	Enumeration []string // in order; compared by value, after white space normalization
	Pattern     string   // matched after normalization; in the syntax that XSD and Go share
	OrBlank     bool     // also allows the empty string and white space, regardless of the facets

	// Patterns must all match. They are in XSD's own syntax, in which \d and \w go beyond ASCII.
	Patterns []string

	// Min and Max bound a number, a date, a time or a duration.
	Min, Max Bound
	// Lengths count the items of a list (NMTokens, IDRefs and Entities too), the bytes of a binary
	// datatype, and otherwise characters. A nil limit is none.
	MinLength int
	MaxLength *int
	// The maximum digits of a decimal, in total and after the point, without leading and trailing zeros.
	TotalDigits, FractionDigits *int

	// Item makes the value a list of any number of these, with white space between them. Members
	// makes it a union, in which the first member to accept a text gives its value. At most one
	// is set, and Type is then String and is ignored.
	Item    *SimpleType
	Members []SimpleType

	// Colons lets the names of the Types ID, IDRef, IDRefs, Entity and Entities hold colons, as
	// they may under a DTD.
	Colons bool
}

// A Bound is one end of a range. The zero Bound is none.
type Bound struct {
	Value     string // valid for the Type that it bounds
	Exclusive bool
}

// A Constraint is an identity constraint of XML Schema. Within one element, its scope, Selector
// selects elements, and Fields give each of those a tuple of values, which are compared by value.
// A field may match at most one attribute, or element of kind Simple.
type Constraint struct {
	Name     string // an XML name without a colon, unique among the constraints
	Kind     ConstraintKind
	Selector []Path   // alternatives, from the scope; none leads to an attribute
	Fields   [][]Path // the alternatives of each field, from the selected element

	// Refers is the index in [Schema.Constraints] of what a KeyRef refers to: a Unique or a
	// RequiredKey with as many fields, whose scope is the same element or lies within it.
	Refers int
}

// A ConstraintKind is the condition that a [Constraint] imposes on its tuples.
type ConstraintKind uint8

const (
	Unique      ConstraintKind = iota // the complete tuples are distinct
	RequiredKey                       // xs:key: every tuple is complete, and they are distinct
	KeyRef                            // each complete tuple is a tuple of Refers
)

// A Path is one alternative of a selector or field, such as .//a/p:*/@b. The zero Path is ".".
type Path struct {
	Descendants bool         // it begins with .//
	Steps       []xmlio.Name // without the "." steps; * is [AnyName], and p:* has the Local "*"
	Attribute   bool         // the last step names an attribute
}

// A Key is an attribute whose values are unique in each document, and the attributes that may
// hold only those values. All of them have one built-in datatype, and are compared by value.
type Key struct {
	Field
	References []Field
}

// A Field is an attribute of all the elements of one name below the root.
type Field struct {
	Element, Attribute xmlio.Name
}

// A PrefixUsage records how the documents wrote one name of an element or attribute. The Name
// [AnyName] summarizes the names that only a wildcard admits, and has only Types.
type PrefixUsage struct {
	Name      xmlio.Name
	Attribute bool
	Prefixes  []string // in order, with "" for none

	// The rest is about elements.
	Declares     []string // the prefixes that it bound with xmlns, in order, with "" for the default
	OnlyComments bool     // some instance contained only comments, instructions or entity references

	// StandaloneWhitespace says that some instance contained white space in a standalone="yes" document.
	StandaloneWhitespace bool
	// Types are the values of its xsi:type, in order. A wildcard need not list them as variants.
	Types []xmlio.Name
}

// IsWildcard reports whether s summarizes the names that only a wildcard admits.
func (s PrefixUsage) IsWildcard() bool { return s.Name == AnyName }

// TreeAutomaton is an automaton over the ranked encoding of documents (see [xmlio.Apply]), in which
// the children of any-order groups have been sorted.
type TreeAutomaton struct {
	// Labels describes each symbol. Symbol 0 is [xmlio.Apply]; every other is a leaf, which denotes
	// a name with a signature of attributes and text.
	Labels    []string
	Automaton *tree.Automaton
}
