package corpus

import "github.com/xmlearn/xmlearn/corpus/internal/evidence"

// Evidence holds all that inference needs from a set of documents; see [evidence.Evidence] for its
// fields. Merge adds the evidence of other documents, and MergeApart adds that of a separate run,
// whose file names may collide. The zero value has no documents.
type Evidence = evidence.Evidence

// A Document identifies a document by its File and its Start position in that file.
type Document = evidence.Document

// The component types of [Evidence], which package [evidence] documents.
type (
	Label      = evidence.Label
	Path       = evidence.Path
	Context    = evidence.Context
	Support    = evidence.Support
	Location   = evidence.Location
	ValueStats = evidence.ValueStats
	StringSet  = evidence.StringSet
	Field      = evidence.Field
	Children   = evidence.Children
	Sequence   = evidence.Sequence
	Summary    = evidence.Summary
	Bigram     = evidence.Bigram
	ChildCount = evidence.ChildCount
)

// The limits and special values in [Evidence], which package [evidence] documents.
const (
	MaxLocations      = evidence.MaxLocations
	MaxChildNames     = evidence.MaxChildNames
	SaturatedCount    = evidence.SaturatedCount
	MaxDistinctValues = evidence.MaxDistinctValues
	MaxValueBytes     = evidence.MaxValueBytes
	Boundary          = evidence.Boundary

	MaskDigit    = evidence.MaskDigit
	MaskUpper    = evidence.MaskUpper
	MaskLower    = evidence.MaskLower
	MaskUpperHex = evidence.MaskUpperHex
	MaskLowerHex = evidence.MaskLowerHex

	AttributePrefix      = evidence.AttributePrefix
	DeclaredPrefix       = evidence.DeclaredPrefix
	OnlyComments         = evidence.OnlyComments
	StandaloneWhitespace = evidence.StandaloneWhitespace
)
