// Package instance builds instance documents of a schema.
//
// Every document starts as a [Draft]: the smallest valid tree that contains a given path from a root.
// The caller edits the element at the end of the path. [Draft.Bytes] then repairs IDs, keys and
// references without undoing the edits, and serializes the tree.
package instance

import (
	"errors"
	"slices"
	"sync"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
)

// ErrNoValidDocument reports that no valid document with the requested property was found.
var ErrNoValidDocument = errors.New("found no valid document")

// A Builder builds the documents of one schema. It is not safe for concurrent use.
type Builder struct {
	Schema        *schema.Schema
	Constraints   []schema.Constraint // those of Schema, followed by its Keys as constraints on the root
	Types         []TypeInfo          // by TypeID
	Roots         []Tag
	FeasibleRoots []Tag

	prefixes map[string]string // by namespace
	compiler simpletype.Compiler
	domains  map[*schema.SimpleType]*sample.Domain
}

// TypeInfo is the precomputed data of one type.
type TypeInfo struct {
	ChildTags [][]Tag                               // by symbol
	Automaton func() (d *automata.DFA, sorted bool) // memoizes [schema.Type.Automaton]

	tagCost      Cost          // of the element with its required attributes
	subtreeCost  Cost          // of its smallest subtree
	cheapestWord automata.Word // computed on first use
}

// New returns a Builder for s, which must not change afterwards.
func New(s *schema.Schema) *Builder {
	builder := &Builder{
		Schema:      s,
		Constraints: listConstraints(s),
		Types:       make([]TypeInfo, len(s.Types)),
		prefixes:    s.Prefixes(),
		domains:     map[*schema.SimpleType]*sample.Domain{},
	}
	for id := range builder.Types {
		t := &s.Types[id]
		builder.Types[id] = TypeInfo{
			ChildTags: builder.listSiblingTags(t.Children), Automaton: sync.OnceValues(t.Automaton),
			tagCost: builder.computeTagCost(t), subtreeCost: Infeasible,
		}
	}
	builder.computeSubtreeCosts()
	builder.Roots = slices.Concat(builder.listSiblingTags(s.Roots)...)
	builder.FeasibleRoots = builder.FilterFeasible(builder.Roots)
	return builder
}

// MinSubtreeSize returns the number of elements and attributes in the smallest subtree of a type, and
// reports whether the builder can build any subtree of that type.
func (builder *Builder) MinSubtreeSize(id schema.TypeID) (int, bool) {
	cost := builder.Types[id].subtreeCost
	return int(cost), cost < Infeasible
}

// GetDomain returns the domain of t, which is cached by address.
func (builder *Builder) GetDomain(t *schema.SimpleType) *sample.Domain {
	if builder.domains[t] == nil {
		builder.domains[t] = sample.NewDomain(&builder.compiler, *t)
	}
	return builder.domains[t]
}
