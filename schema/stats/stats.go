// Package stats holds the statistics that inference reports about a schema and its documents.
package stats

import (
	"strconv"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An Account is the statistics of a schema in the documents that it was learned from.
type Account struct {
	Documents         int
	RejectionEstimate string      // a sentence on how many new documents the schema will reject
	Warnings          []string    // limitations of the schema
	Types             []TypeUsage // by [schema.TypeID]
	RareStructures    []RareStructure
	// Examples is set if the account may contain any value from the documents, and their file names.
	Examples bool
}

// Support counts the occurrences of something. Each figure is an upper bound that exceeds the true
// count by at most its overcount, so it is exact if that is 0.
type Support struct {
	Documents, Occurrences                 int
	DocumentOvercount, OccurrenceOvercount int
}

// TypeUsage is how the documents used one type.
type TypeUsage struct {
	Support
	Children   map[xmlio.Name]int // how many of the elements had each child
	Attributes map[xmlio.Name]*ValueUsage
	Text       *ValueUsage // nil unless the type allows text
	Rules      []Rule
}

// ValueUsage describes the values of one attribute or text.
type ValueUsage struct {
	Occurrences int
	Datatypes   map[string]int // how many values had each lexical form, such as "integer"
	Members     map[string]int // how often each value of the enumeration occurred
	Examples    []string
}

// A Rule is a restriction in the schema, with the reason for it.
type Rule struct {
	Text    string // such as "price is required"
	Support        // where it could have been violated and was not
	Imposed bool   // by a hint, an invalid document or the oracle

	// Singletons is the number of documents that are the only source of some value that the rule allows.
	Singletons         int
	SingletonOvercount int // as in [Support]

	Adjacent bool  // it is about order, and Support counts where its children are adjacent
	Weak     bool  // new documents are likely to violate it
	Hint     *Hint // that disables it, if there is one
}

// A Hint is one table for a file of hints.
type Hint struct {
	Path    string // such as order/note
	Setting string // such as "optional = true"
	Effect  string // such as "note may be missing"
}

// String returns the hint in TOML.
func (h Hint) String() string { return "[" + strconv.Quote(h.Path) + "]\n" + h.Setting }

// A RareStructure is structure that few documents have.
type RareStructure struct {
	Type        schema.TypeID // NoType for a root that the schema omits
	Element     string
	Description string // such as "has the child note"
	Support
	Trials         int // the documents that could have had it
	TrialOvercount int // as in [Support]
	// Contexts are the paths, such as order/item/price, that the figures are limited to. It is empty
	// if they cover the whole type.
	Contexts  []string
	IsOmitted bool     // the schema was learned without it
	Locations []string // as file:line, for the first few documents, and only with examples
}

// MinSupport returns the least minimum support that omits the structure.
func (r RareStructure) MinSupport() int { return r.Documents + 1 }
