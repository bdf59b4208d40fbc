// Package contexts is the first stage of inference. It detects maps, clusters the contexts that the
// evidence does not distinguish, and removes the structure that too few documents have.
package contexts

import (
	"cmp"
	"context"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Options constrains [Build]. The functions must not be nil.
type Options struct {
	MinSupport int
	// MatchHints returns the indexes of the hints for a path. Nodes with different results are never
	// in one cluster, so a hint affects only its own path.
	MatchHints func(Path) []int
	IsOpen     func(Path) bool // a hint allows any content there
	Isolated   []Path          // each gets a cluster of its own
}

// A Clustering is the result of this stage.
type Clustering struct {
	*Graph
	Evidence *corpus.Evidence
	// Clusters are in order of label. They include the hidden ones, whose rules count in the statistics
	// so that opening one element does not change the rules of others.
	Clusters     []*Cluster
	OpenContent  *Cluster      // any element inside an open one; nil if none is open
	OmittedRoots []RareFeature // by Options.MinSupport
}

// A Cluster is the nodes of one label that are learned as one type.
type Cluster struct {
	Label Label
	Nodes []*Node // in order of path
	// Context is the union of the nodes, without the features in Omitted.
	*corpus.Context
	Total   corpus.Support // the elements, with no document counted twice as far as that is known
	Omitted []RareFeature

	IsMap    bool
	IsOpen   bool
	IsHidden bool // it occurs only inside open elements
}

// Build clusters the contexts of evidence.
func Build(ctx context.Context, evidence *corpus.Evidence, options Options) (*Clustering, error) {
	graph, err := buildGraph(ctx, evidence)
	if err != nil {
		return nil, err
	}
	c, groups := &Clustering{Graph: graph, Evidence: evidence}, partitionNodes(graph.Nodes, options)
	clusters := make([][]*Cluster, len(groups))
	if err := util.ForEachParallel(ctx, len(groups), func(i int) error {
		for _, nodes := range clusterNodes(ctx, groups[i], graph.Maps[groups[i][0].Path[0]]) {
			clusters[i] = append(clusters[i], c.newCluster(nodes, options.MinSupport))
		}
		return ctx.Err()
	}); err != nil {
		return nil, err
	}
	c.omitRareRoots(options.MinSupport)
	// A cluster that only omitted structure leads to must not be a source of generalization.
	reachable := c.findReachable()
	c.Clusters = slices.DeleteFunc(slices.Concat(clusters...), func(cluster *Cluster) bool { return !reachable[cluster] })
	c.markOpen(options.IsOpen)
	return c, nil
}

// partitionNodes returns the groups of nodes that may share a cluster.
func partitionNodes(nodes []*Node, options Options) (groups [][]*Node) {
	compareHints := func(a, b *Node) int { return slices.Compare(options.MatchHints(a.Path), options.MatchHints(b.Path)) }
	for _, group := range util.GroupAdjacent(nodes, haveSameLabel) {
		var shared []*Node
		var isolated [][]*Node
		for _, node := range group {
			if slices.Contains(options.Isolated, node.Path) {
				isolated = append(isolated, []*Node{node})
			} else {
				shared = append(shared, node)
			}
		}
		slices.SortStableFunc(shared, compareHints)
		groups = append(groups, util.GroupAdjacent(shared, func(a, b *Node) bool { return compareHints(a, b) == 0 })...)
		groups = append(groups, isolated...)
	}
	return groups
}

func (c *Clustering) newCluster(nodes []*Node, minSupport int) *Cluster {
	slices.SortFunc(nodes, ComparePaths)
	label, members := nodes[0].Path[0], make([]*corpus.Context, len(nodes))
	cluster := &Cluster{Label: label, Nodes: nodes, IsMap: c.Maps[label]}
	for i, node := range nodes {
		node.Cluster, members[i] = cluster, node.Context
	}
	cluster.Context = mergeContexts(members)
	documentCount := cmp.Or(c.Evidence.Elements[label.Name].Documents, c.Evidence.Documents)
	cluster.Total = rule.CapDocuments(cluster.Support, corpus.Support{Documents: documentCount})
	if minSupport > 1 {
		cluster.omitRareFeatures(minSupport)
	}
	return cluster
}

// findReachable returns the clusters that some root leads to.
func (c *Clustering) findReachable() map[*Cluster]bool {
	reachable := map[*Cluster]bool{}
	for queue := []*Node{c.Document}; len(queue) > 0; queue = queue[1:] {
		for _, child := range queue[0].ChildNodes {
			if !reachable[child.Cluster] {
				reachable[child.Cluster], queue = true, append(queue, child.Cluster.Nodes...)
			}
		}
	}
	return reachable
}

// markOpen replaces the children of each open cluster by c.OpenContent.
func (c *Clustering) markOpen(isOpen func(Path) bool) {
	content := &Node{Path: Path{openContentLabel}, Context: &corpus.Context{}}
	content.ChildNodes = map[Label]*Node{openContentLabel: content}
	content.Cluster = &Cluster{Label: openContentLabel, Nodes: []*Node{content}, Context: content.Context, IsOpen: true}
	for _, cluster := range c.Clusters {
		if isOpen(cluster.Nodes[0].Path) {
			cluster.IsOpen, c.OpenContent = true, content.Cluster
			for _, node := range cluster.Nodes {
				node.ChildNodes = content.ChildNodes
			}
		}
	}
	reachable := c.findReachable()
	for _, cluster := range c.Clusters {
		cluster.IsHidden = !reachable[cluster]
	}
}

// HasWildcard reports whether the cluster allows a child of any name.
func (c *Cluster) HasWildcard() bool { return c.IsOpen || c.IsMap && len(c.Children.Names) > 0 }

// FindChildNodes returns, for each child label of the cluster, the node with the most support.
// isAmbiguous reports whether the nodes of some label are in different clusters.
func (c *Cluster) FindChildNodes() (children map[Label]*Node, isAmbiguous bool) {
	children = map[Label]*Node{}
	for _, node := range c.Nodes {
		for label, child := range node.ChildNodes {
			best := children[label]
			isAmbiguous = isAmbiguous || best != nil && best.Cluster != child.Cluster
			if best == nil || rule.Weight(child.Support) > rule.Weight(best.Support) {
				children[label] = child
			}
		}
	}
	return children, isAmbiguous
}

// ContradictsXSI reports whether some element contradicts attribute, which is xsi:nil or xsi:type.
func (c *Cluster) ContradictsXSI(attribute xmlio.Name) bool { return c.Attributes[attribute] != nil }
