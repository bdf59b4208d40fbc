package contexts

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/hypothesis"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	// minNegLogPValue separates two groups: a p-value of about one in a million. Many features of many
	// pairs are tested, and a split halves the evidence for every rule.
	minNegLogPValue = 14
	// minFeatureFraction is the fraction of a group's elements that must have a feature to separate it.
	minFeatureFraction = 0.9
	// maxClusterCount bounds the clusters of one label.
	maxClusterCount = 32
)

// A feature is a child or an attribute with its name, or a kind of text.
type feature struct {
	kind featureKind
	name xmlio.Name
}

type featureKind uint8

const (
	childFeature featureKind = iota
	attributeFeature
	textFeature
	untypedTextFeature // text of no inferred datatype
)

// A nodeGroup is some nodes, with the support of each feature in them.
type nodeGroup struct {
	nodes    []*Node
	elements corpus.Support
	features map[feature]corpus.Support
}

// clusterNodes partitions the nodes of one label where the evidence distinguishes them: first those
// under each parent, by their grandparents, and then the parents.
func clusterNodes(ctx context.Context, nodes []*Node, isMap bool) (clusters [][]*Node) {
	if len(nodes) == 1 {
		return [][]*Node{nodes}
	}
	var byParent []*nodeGroup
	for _, siblings := range util.GroupAdjacent(nodes, HaveSameParent) {
		groups := make([]*nodeGroup, len(siblings))
		for i, node := range siblings {
			groups[i] = newNodeGroup(node, isMap)
		}
		byParent = append(byParent, mergeSimilar(ctx, groups)...)
	}
	for _, group := range mergeSimilar(ctx, byParent) {
		clusters = append(clusters, group.nodes)
	}
	return clusters
}

func newNodeGroup(node *Node, isMap bool) *nodeGroup {
	g := &nodeGroup{nodes: []*Node{node}, elements: node.Support, features: map[feature]corpus.Support{}}
	for name, attribute := range node.Attributes {
		if name.Space != xmlio.XSINamespace {
			g.addFeature(feature{attributeFeature, name}, attribute.Seen)
		}
	}
	if !isMap {
		for i, present := range content.CountPresence(&node.Children, node.Support) {
			g.addFeature(feature{childFeature, node.Children.Names[i]}, present)
		}
	}
	g.addFeature(feature{kind: textFeature}, values.CountNonBlank(&node.Text).Plus(node.Mixed))
	g.addFeature(feature{kind: untypedTextFeature}, node.Text.Forms[datatype.FormText].Plus(node.Mixed))
	return g
}

func (g *nodeGroup) addFeature(f feature, support corpus.Support) {
	if sum := g.features[f]; support.IsObserved() {
		rule.Add(&sum, support)
		g.features[f] = sum
	}
}

// mergeSimilar merges each group, largest first, into the most similar earlier one, unless they
// differ significantly. The result is incomplete if ctx is canceled.
func mergeSimilar(ctx context.Context, groups []*nodeGroup) (merged []*nodeGroup) {
	slices.SortStableFunc(groups, func(a, b *nodeGroup) int { return cmp.Compare(rule.Weight(b.elements), rule.Weight(a.elements)) })
	for _, g := range groups {
		if ctx.Err() != nil {
			break
		}
		var nearest *nodeGroup
		minDistance := math.Inf(1)
		for _, earlier := range merged {
			if distance := max(g.computeNegLogPValue(earlier), earlier.computeNegLogPValue(g)); distance < minDistance {
				nearest, minDistance = earlier, distance
			}
		}
		if minDistance >= minNegLogPValue && len(merged) < maxClusterCount {
			merged = append(merged, g)
			continue
		}
		nearest.nodes = append(nearest.nodes, g.nodes...)
		rule.Add(&nearest.elements, g.elements)
		for f, support := range g.features {
			nearest.addFeature(f, support)
		}
	}
	return merged
}

// computeNegLogPValue applies Fisher's exact test to each feature that nearly all of g has and other
// never has, and returns the most significant result.
func (g *nodeGroup) computeNegLogPValue(other *nodeGroup) (result float64) {
	size, otherSize, hasCommonFeature := rule.Weight(g.elements), rule.Weight(other.elements), false
	for f, support := range g.features {
		fraction := min(1, float64(support.Occurrences)/float64(g.elements.Occurrences))
		if other.features[f].IsObserved() {
			hasCommonFeature = true
		} else if fraction >= minFeatureFraction {
			result = max(result, -hypothesis.FisherLogP(fraction*size, size, otherSize))
		}
	}
	// Elements without a common feature are of different types, however small the sample.
	if !hasCommonFeature && len(g.features) > 0 && len(other.features) > 0 {
		return max(result, minNegLogPValue)
	}
	return result
}
