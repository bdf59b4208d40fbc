package contexts

import (
	"context"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Node is a context as a schema can distinguish it. It differs from a context of the evidence in
// two ways: the keys of a map share one label, and an element with an xsi:type is identified by that
// alone, since a schema gives each xsi:type one definition.
type Node struct {
	Path Path
	*corpus.Context
	ChildNodes   map[Label]*Node // by the result of [Graph.GetChildLabel]
	HasTypedKeys bool            // the node is a map's keys, and some had an xsi:type
	Cluster      *Cluster

	// childContexts are those of the evidence. ChildNodes cannot be counted by name instead, since
	// children with the same xsi:type are merged.
	childContexts []namedContext
}

type namedContext struct {
	name xmlio.Name
	*corpus.Context
}

// ComparePaths orders nodes by path.
func ComparePaths(a, b *Node) int { return a.Path.Compare(b.Path) }

// HaveSameParent reports whether the parents of a and b have the same label.
func HaveSameParent(a, b *Node) bool { return a.Path[1] == b.Path[1] }

func haveSameLabel(a, b *Node) bool { return a.Path[0] == b.Path[0] }

// A Graph is all the nodes of a collection.
type Graph struct {
	Document *Node   // the parent of the roots
	Nodes    []*Node // in order of path
	Maps     map[Label]bool
}

// buildGraph iterates to a fixed point: the keys of a map may be maps in turn, which only shows
// once they share a label.
func buildGraph(ctx context.Context, evidence *corpus.Evidence) (*Graph, error) {
	g, index := &Graph{Maps: map[Label]bool{}}, NewIndex(evidence)
	keyNames := map[xmlio.Name]bool{}
	for {
		if err := g.buildNodes(ctx, evidence, index); err != nil || !g.markMaps(keyNames) {
			return g, err
		}
	}
}

// buildNodes merges each context of evidence into its node, given the maps found so far.
func (g *Graph) buildNodes(ctx context.Context, evidence *corpus.Evidence, index Index) error {
	g.Document = &Node{ChildNodes: map[Label]*Node{}}
	nodes, members := map[Path]*Node{}, map[*Node][]*corpus.Context{}
	err := index.Walk(ctx, g.Document, func(parent *Node, parentPath, observed corpus.Path) *Node {
		// Paths overlap in two labels, so this child may have been seen only under another ancestor.
		if parent != g.Document && !HasChild(evidence.Contexts[parentPath], observed[0].Name) {
			return nil
		}
		label := g.GetChildLabel(parent, observed[0])
		path := Path{label, parent.Path[0], parent.Path[1]}
		if label.HasXSIType() {
			path = Path{{XSIType: label.XSIType}}
		}
		child := nodes[path]
		if child == nil {
			child = &Node{Path: path, ChildNodes: map[Label]*Node{}}
			nodes[path] = child
		}
		parent.ChildNodes[label] = child
		parent.childContexts = append(parent.childContexts, namedContext{label.Name, evidence.Contexts[observed]})
		child.HasTypedKeys = child.HasTypedKeys || label.IsMapKey() && observed[0].XSIType != xmlio.Name{}
		return child
	}, func(node *Node, observed corpus.Path) {
		members[node] = append(members[node], evidence.Contexts[observed])
	})
	if err != nil {
		return err
	}
	g.Nodes = slices.SortedFunc(maps.Values(nodes), ComparePaths)
	return util.ForEachParallel(ctx, len(g.Nodes), func(i int) error {
		g.Nodes[i].Context = mergeContexts(members[g.Nodes[i]])
		return nil
	})
}

// GetChildLabel returns the label under which parent has a child: its own, or that of a map's keys.
func (g *Graph) GetChildLabel(parent *Node, child corpus.Label) Label {
	if label := parent.Path[0]; g.Maps[label] {
		return Label{Name: schema.AnyName, MapName: label.LocalName(), KeyDepth: min(label.KeyDepth+1, maxKeyDepth)}
	}
	return Label{Label: child}
}

// FindCluster returns the cluster of the node at path, or nil.
func (g *Graph) FindCluster(path Path) *Cluster {
	if index, found := slices.BinarySearchFunc(g.Nodes, &Node{Path: path}, ComparePaths); found {
		return g.Nodes[index].Cluster
	}
	return nil
}

// An Index has the paths of some evidence, in order, by their parent and grandparent.
type Index map[[2]corpus.Label][]corpus.Path

// NewIndex indexes the paths of evidence.
func NewIndex(evidence *corpus.Evidence) Index {
	index := Index{}
	for _, path := range slices.SortedFunc(maps.Keys(evidence.Contexts), corpus.Path.Compare) {
		ancestors := [2]corpus.Label(path[1:])
		index[ancestors] = append(index[ancestors], path)
	}
	return index
}

// Walk traverses the indexed paths and a graph together, breadth first. resolve returns the node
// of a path under parent, or nil to skip it. visit is called once for each pair of node and path.
func (index Index) Walk(ctx context.Context, document *Node, resolve func(parent *Node, parentPath, path corpus.Path) *Node, visit func(*Node, corpus.Path)) error {
	type state struct {
		node *Node
		path corpus.Path
	}
	visited := map[state]bool{}
	for queue := []state{{node: document}}; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
		for _, path := range index[[2]corpus.Label(queue[0].path[:2])] {
			if next := (state{resolve(queue[0].node, queue[0].path, path), path}); next.node != nil && !visited[next] {
				visited[next], queue = true, append(queue, next)
				visit(next.node, path)
			}
		}
	}
	return ctx.Err()
}

// HasChild reports whether some element of parent has a child with the given name.
func HasChild(parent *corpus.Context, name xmlio.Name) bool {
	_, found := slices.BinarySearchFunc(parent.Children.Names, name, xmlio.Name.Compare)
	return found
}

// mergeContexts returns the union of contexts, which the caller must not modify. Merging by halves
// avoids quadratic time where each context has names of its own.
func mergeContexts(contexts []*corpus.Context) *corpus.Context {
	const maxSequentialCount = 16
	if len(contexts) == 1 {
		return contexts[0]
	} else if half := len(contexts) / 2; len(contexts) > maxSequentialCount {
		contexts = []*corpus.Context{mergeContexts(contexts[:half]), mergeContexts(contexts[half:])}
	}
	sum := &corpus.Context{}
	for _, member := range contexts {
		sum.Merge(member)
	}
	return sum
}
