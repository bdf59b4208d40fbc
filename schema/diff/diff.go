// Package diff compares two schemas by the documents that they accept.
//
// The type of a parent and the name of a child determine the type of the child. So one schema is
// included in another if and only if, for every pair of types that the same path reaches in both,
// the attributes, text and child sequences of the first are included in those of the second. Each
// pair is compared once, and the names of types are ignored.
package diff

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
)

// A Relation is the set relation between the documents of the new schema and those of the old.
type Relation string

const (
	Equal        Relation = "equal"
	Wider        Relation = "wider"    // the new schema accepts a proper superset
	Narrower     Relation = "narrower" // the new schema accepts a proper subset
	Incomparable Relation = "incomparable"
)

// A Side is one of the two schemas.
type Side int

const (
	Old Side = iota
	New
)

var sides = [2]Side{Old, New}

func (s Side) other() Side { return New - s }

// A Change is one difference between two schemas.
type Change struct {
	Code    Code   `json:"code"`
	Path    string `json:"path"`    // a shortest path to the changed element, such as order/item
	Message string `json:"message"` // such as "price is now optional"
	// Also lists the other attributes and texts, such as order/@state, that share a changed simple type.
	Also []string `json:"also,omitempty"`

	Breaking bool `json:"breaking"` // the new schema rejects some documents of the old
	Widening bool `json:"widening"` // the old schema rejects some documents of the new
	// Undecided means that Breaking or Widening is set conservatively, without a proof.
	Undecided bool `json:"undecided,omitempty"`

	// These fields, indexed by side, tell [Result.Witness] how to build a document for only that side.
	steps      []instance.Step
	edits      [2]edit         // nil if unknown
	violations [2]keyViolation // of the other side's key, to select among its near misses
}

// An edit modifies the element at the end of Change.steps.
type edit func(*instance.Draft) *instance.Draft

// markValidOnlyIn records that some documents are valid only for side. witnessEdit may be nil.
func (c *Change) markValidOnlyIn(side Side, witnessEdit edit) {
	c.Breaking, c.Widening = c.Breaking || side == Old, c.Widening || side == New
	if c.edits[side] == nil {
		c.edits[side] = witnessEdit
	}
}

// isValidOnlyIn reports whether c records documents that are valid only for side.
func (c *Change) isValidOnlyIn(side Side) bool { return [2]bool{c.Breaking, c.Widening}[side] }

// assumeValidOnlyIn records conservatively that some documents may be valid only for each of sides.
func (c *Change) assumeValidOnlyIn(sides ...Side) {
	for _, side := range sides {
		c.Undecided = c.Undecided || !c.isValidOnlyIn(side)
		c.markValidOnlyIn(side, nil)
	}
}

// A Result holds all differences between two schemas.
type Result struct {
	Changes []Change // sorted by path
	Notes   []string // about what was not compared

	grammars [2]*grammar
}

// Compare finds the changes from before to after. Both must pass [schema.Schema.Check].
func Compare(before, after *schema.Schema) *Result {
	result := &Result{grammars: [2]*grammar{newGrammar(before, after), newGrammar(after, before)}}
	if before.NamespaceUnaware != after.NamespaceUnaware {
		result.Notes = append(result.Notes, "a DTD has no namespaces, so prefixes, xmlns attributes and xsi attributes were not compared")
	}
	result.Changes = append(compareGrammars(result.grammars), compareEntities(before, after)...)
	slices.SortStableFunc(result.Changes, func(a, b Change) int { return cmp.Compare(a.Path, b.Path) })
	return result
}

// Relation returns the relation of the new schema to the old.
func (r *Result) Relation() Relation { return RelationOf(r.Changes) }

// RelationOf returns the relation that changes imply.
func RelationOf(changes []Change) Relation {
	breaking := slices.ContainsFunc(changes, func(c Change) bool { return c.Breaking })
	switch widening := slices.ContainsFunc(changes, func(c Change) bool { return c.Widening }); {
	case breaking && widening:
		return Incomparable
	case breaking:
		return Narrower
	case widening:
		return Wider
	}
	return Equal
}
