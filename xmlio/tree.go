package xmlio

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

// A Tree is an unranked tree, like a document: a node may have any number of children. The caller
// defines the labels, none of which may be [Apply].
type Tree struct {
	Label    automata.Symbol
	Children []*Tree
}

// Apply is the only binary symbol of the ranked encoding; all others are leaves. Its first argument
// is an element with a prefix of its children, and its second is the next child.
const Apply automata.Symbol = 0

// Encode returns the curried encoding of t, in which labels are leaves and children are added
// one at a time: a(b, c) becomes Apply(Apply(a, b), c).
func Encode(t *Tree) *tree.Tree {
	encoded := tree.New(t.Label)
	for _, child := range t.Children {
		encoded = tree.New(Apply, encoded, Encode(child))
	}
	return encoded
}

// Decode is the inverse of [Encode].
func Decode(encoded *tree.Tree) *Tree {
	t := &Tree{}
	for ; encoded.Symbol == Apply; encoded = encoded.Children[0] {
		t.Children = append(t.Children, Decode(encoded.Children[1]))
	}
	t.Label = encoded.Symbol
	slices.Reverse(t.Children)
	return t
}
