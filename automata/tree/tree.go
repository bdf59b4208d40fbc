// Package tree implements ranked trees, contexts, and deterministic bottom-up tree automata.
package tree

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// A Tree is a ranked tree: a symbol always has the same number of children. It is immutable,
// so subtrees may be shared.
type Tree struct {
	Symbol   automata.Symbol
	Children []*Tree
}

// New returns the tree with the given root and children.
func New(symbol automata.Symbol, children ...*Tree) *Tree { return &Tree{symbol, children} }

// A Context is a tree with one hole, linked from the hole up to the root. The nil Context is the
// hole alone.
type Context struct {
	Symbol   automata.Symbol // of the hole's parent
	Children []*Tree         // of the hole's parent, with nil for the hole
	Outer    *Context        // the context of the hole's parent
}

// FillHole returns the tree that results from putting t in the hole.
func (c *Context) FillHole(t *Tree) *Tree {
	for ; c != nil; c = c.Outer {
		children := slices.Clone(c.Children)
		children[slices.Index(children, nil)] = t
		t = New(c.Symbol, children...)
	}
	return t
}
