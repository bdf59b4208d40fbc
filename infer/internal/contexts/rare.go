package contexts

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A RareFeature is a feature that few documents have, with its support.
type RareFeature struct {
	rule.Feature
	corpus.Support
}

// FindRareRoots returns, in order, the roots that are rare by [rule.IsRare].
func (c *Clustering) FindRareRoots(minSupport int) []Label {
	roots := c.Document.ChildNodes
	return slices.DeleteFunc(slices.SortedFunc(maps.Keys(roots), Label.Compare), func(label Label) bool {
		return !rule.IsRare(roots[label].Support, corpus.Support{Documents: c.Evidence.Documents}, minSupport)
	})
}

// GetRootFeature returns the documents that have a root. Its node's support may differ, since that
// includes other elements with the same xsi:type.
func (c *Clustering) GetRootFeature(label Label) RareFeature {
	return RareFeature{rule.Feature{Kind: rule.IsRoot, Subject: rule.Elements(label.Name)}, c.Evidence.Contexts[corpus.Path{label.Label}].Support}
}

// omitRareRoots always keeps the most frequent root.
func (c *Clustering) omitRareRoots(minSupport int) {
	roots := c.Document.ChildNodes
	compareSupport := func(a, b Label) int { return cmp.Or(roots[a].Documents-roots[b].Documents, b.Compare(a)) }
	mostFrequent := slices.MaxFunc(slices.Collect(maps.Keys(roots)), compareSupport)
	for _, label := range c.FindRareRoots(minSupport) {
		if label != mostFrequent {
			c.OmittedRoots = append(c.OmittedRoots, c.GetRootFeature(label))
			delete(roots, label)
		}
	}
}

func (c *Cluster) omitRareFeatures(minSupport int) {
	if c.Context, c.Omitted = c.Prune(c.Context, minSupport); c.IsMap || c.Children.Truncated {
		return
	}
	for _, node := range c.Nodes {
		maps.DeleteFunc(node.ChildNodes, func(label Label, _ *Node) bool { return !HasChild(c.Context, label.Name) })
	}
}

// Prune returns a copy of observed, which is evidence about c, without the features that are rare
// for minSupport. It leaves rare values, which matter only where a rule about values is selected.
func (c *Cluster) Prune(observed *corpus.Context, minSupport int) (pruned *corpus.Context, omitted []RareFeature) {
	pruned = &corpus.Context{}
	pruned.Merge(observed)
	omitIfRare := func(feature rule.Feature, support corpus.Support) bool {
		isRare := rule.IsRare(support, c.Total, minSupport)
		if isRare {
			omitted = append(omitted, RareFeature{feature, support})
		}
		return isRare
	}
	for _, name := range slices.SortedFunc(maps.Keys(pruned.Attributes), xmlio.Name.Compare) {
		switch attribute, subject := pruned.Attributes[name], rule.Attribute(name); {
		case name.Space == xmlio.XSINamespace:
		case omitIfRare(rule.Feature{Kind: rule.HasAttribute, Subject: subject}, attribute.Seen):
			delete(pruned.Attributes, name)
		case omitIfRare(rule.Feature{Kind: rule.LacksAttribute, Subject: subject}, attribute.Absent):
			attribute.Absent = corpus.Support{}
		}
	}
	if omitIfRare(rule.Feature{Kind: rule.HasText}, values.CountNonBlank(&pruned.Text).Plus(pruned.Mixed)) {
		clear(pruned.Text.Forms[datatype.FormBlank+1:])
		pruned.Mixed = corpus.Support{}
	}
	if !c.IsMap && !pruned.Children.Truncated {
		pruned.Children = content.Prune(&pruned.Children, c.Total, omitIfRare)
	}
	return pruned, omitted
}
