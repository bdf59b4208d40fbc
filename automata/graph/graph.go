// Package graph finds the components of directed graphs whose nodes are small integers.
package graph

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// A Graph holds the successors of each node.
type Graph []*bitset.BitSet

// New returns a graph with nodeCount nodes and no edges.
func New(nodeCount int) Graph {
	g := make(Graph, nodeCount)
	for node := range g {
		g[node] = bitset.New(uint(nodeCount))
	}
	return g
}

// Nodes returns the set of all nodes.
func (g Graph) Nodes() *bitset.BitSet { return bitset.New(uint(len(g))).SetAll() }

// StrongComponents returns the strongly connected components of the subgraph induced by nodes, in
// topological order. Ties are broken by the lowest node.
func (g Graph) StrongComponents(nodes *bitset.BitSet) []*bitset.BitSet {
	// Kosaraju's algorithm. Searching the reversed graph from the lowest node finishes each
	// component right after those that must come before it.
	reversed := g.transpose(nodes)
	var finished []uint
	unvisited := nodes.Clone()
	for node := range nodes.EachSet() {
		reversed.searchDepthFirst(node, unvisited, func(done uint) { finished = append(finished, done) })
	}
	slices.Reverse(finished)
	components := g.partitionByReachability(finished, nodes)
	slices.Reverse(components)
	return components
}

// WeakComponents returns the weakly connected components of the subgraph induced by nodes, ordered
// by their lowest node.
func (g Graph) WeakComponents(nodes *bitset.BitSet) []*bitset.BitSet {
	undirected := g.transpose(nodes)
	for node := range nodes.EachSet() {
		undirected[node].InPlaceUnion(g[node])
	}
	return undirected.partitionByReachability(slices.Collect(nodes.EachSet()), nodes)
}

// partitionByReachability returns, for each of starts in order, the nodes that it reaches and that
// no earlier start reaches.
func (g Graph) partitionByReachability(starts []uint, nodes *bitset.BitSet) []*bitset.BitSet {
	var components []*bitset.BitSet
	unvisited := nodes.Clone()
	for _, start := range starts {
		if unvisited.Test(start) {
			component := bitset.New(uint(len(g)))
			g.searchDepthFirst(start, unvisited, func(done uint) { component.Set(done) })
			components = append(components, component)
		}
	}
	return components
}

func (g Graph) searchDepthFirst(node uint, unvisited *bitset.BitSet, finish func(uint)) {
	if !unvisited.Test(node) {
		return
	}
	unvisited.Clear(node)
	for next := range g[node].EachSet() {
		g.searchDepthFirst(next, unvisited, finish)
	}
	finish(node)
}

func (g Graph) transpose(nodes *bitset.BitSet) Graph {
	reversed := make(Graph, len(g))
	for node := range nodes.EachSet() {
		reversed[node] = bitset.New(uint(len(g)))
	}
	for from := range nodes.EachSet() {
		for to := range g[from].EachSet() {
			if nodes.Test(to) {
				reversed[to].Set(from)
			}
		}
	}
	return reversed
}
