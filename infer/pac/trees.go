package pac

import (
	"errors"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/treemat"
)

// NewTreeTeacher returns a teacher of the trees that member accepts, over symbols of the given ranks.
// It draws a size from 1 to MaxSize. A node of size above 1 gets a random symbol of positive rank, and
// divides the remaining size among its children at random. It returns an error if a parameter of s
// is invalid, or if no symbol has rank 0.
func (s *Sampler) NewTreeTeacher(ranks []int, member func(*tree.Tree) (bool, error)) (treemat.Teacher[*tree.Tree, *tree.Context], error) {
	t := &treeTeacher{Sampler: s, ranks: ranks, member: member}
	for symbol, rank := range ranks {
		if rank == 0 {
			t.leaves = append(t.leaves, automata.Symbol(symbol))
		} else {
			t.branches = append(t.branches, automata.Symbol(symbol))
		}
	}
	if len(t.leaves) == 0 {
		return nil, errors.New("alphabet has no symbol of rank 0, so no tree can be built")
	}
	return t, s.validateAndSeed()
}

type treeTeacher struct {
	*Sampler
	ranks            []int
	leaves, branches []automata.Symbol
	member           func(*tree.Tree) (bool, error)
}

func (*treeTeacher) ConvertTree(t *tree.Tree) *tree.Tree { return t }

func (*treeTeacher) ConvertContext(c *tree.Context) *tree.Context { return c }

func (t *treeTeacher) IsMember(subtree *tree.Tree, c *tree.Context) (bool, error) {
	return t.member(c.FillHole(subtree))
}

func (t *treeTeacher) FindCounterexample(conjecture *tree.Automaton) (*tree.Tree, *tree.Context, error) {
	draw := func() *tree.Tree { return t.drawTree(1 + t.random.IntN(t.MaxSize)) }
	example, found, err := findCounterexample(t.Sampler, draw, t.member, conjecture.Accepts)
	if !found {
		return nil, nil, err
	}
	return example, nil, nil
}

func (t *treeTeacher) drawTree(size int) *tree.Tree {
	if size <= 1 || len(t.branches) == 0 {
		return tree.New(t.leaves[t.random.IntN(len(t.leaves))])
	}
	node := tree.New(t.branches[t.random.IntN(len(t.branches))])
	childSizes := make([]int, t.ranks[node.Symbol])
	for range size - 1 {
		childSizes[t.random.IntN(len(childSizes))]++
	}
	for _, childSize := range childSizes {
		node.Children = append(node.Children, t.drawTree(childSize))
	}
	return node
}
