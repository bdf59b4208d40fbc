package statistics

import (
	"maps"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/stats"
)

// A structure is rare if at most maxRareCount documents have it, and at most one in rarityRatio of
// those that could.
const (
	maxRareCount = 10
	rarityRatio  = 20
)

// getMinSupport returns the least number of documents, out of trialCount, in which a structure is not rare.
func (a *accountBuilder) getMinSupport(trialCount int) int {
	return max(min(maxRareCount, trialCount/rarityRatio)+1, a.options.MinSupport)
}

func (a *accountBuilder) addRareStructures() {
	for _, root := range a.clustering.OmittedRoots {
		a.addRareStructure(schema.NoType, nil, root)
	}
	roots := a.clustering.Document.ChildNodes
	mostFrequent := slices.MaxFunc(slices.Collect(maps.Values(roots)), func(a, b *contexts.Node) int { return a.Documents - b.Documents })
	for _, label := range a.clustering.FindRareRoots(a.getMinSupport(a.account.Documents)) {
		if roots[label].Documents < mostFrequent.Documents {
			a.addRareStructure(a.typeIDs[roots[label]], nil, a.clustering.GetRootFeature(label))
		}
	}
	isExamined := map[*clusterSummary]bool{}
	for id, clusters := range a.byType {
		for _, c := range clusters {
			if !isExamined[c] && !c.IsOpen {
				isExamined[c] = true
				for _, rare := range a.findRareFeatures(c) {
					a.addRareStructure(schema.TypeID(id), c.Cluster, rare)
				}
			}
		}
	}
}

// findRareFeatures returns what a higher minimum support would omit from c.
func (a *accountBuilder) findRareFeatures(c *clusterSummary) []contexts.RareFeature {
	minSupport := a.getMinSupport(c.Total.Documents)
	if minSupport < 2 {
		return nil
	}
	observed := *c.Context
	if a.options.MinSupport > 1 { // only the nodes still have the omitted features
		observed = corpus.Context{}
		for _, node := range c.Nodes {
			observed.Merge(node.Context)
		}
	}
	if c.hasAnyAttributes { // their names are data
		observed.Attributes = nil
	}
	_, features := c.Prune(&observed, minSupport)
	features = slices.DeleteFunc(features, func(rare contexts.RareFeature) bool {
		return !c.isOrdered && rare.Kind == rule.HasBigram && rare.Documents >= a.options.MinSupport // inline markup has no usual order
	})

	selector := &rule.Selector{Documents: a.account.Documents, CostRatio: a.costRatio}
	var fieldModels []*values.FieldModel
	for _, fieldModel := range c.fieldModels {
		if !fieldModel.isImposed {
			fieldModels = append(fieldModels, fieldModel.CloneEvidence())
		}
	}
	values.ProposeDatatypes(selector, fieldModels, values.Policy{MinSupport: minSupport})
	selector.ScorePending()
	for _, fieldModel := range fieldModels {
		if usual, _, invalid := fieldModel.SelectType(); invalid.IsObserved() {
			features = append(features, contexts.RareFeature{Kind: rule.HasInvalidValue, Subject: fieldModel.Subject, Object: rule.Literal(usual.Type.String()), Support: invalid})
		}
	}
	return features
}

// addRareStructure adds a rare feature of cluster, which is nil for a root.
func (a *accountBuilder) addRareStructure(id schema.TypeID, cluster *contexts.Cluster, rare contexts.RareFeature) {
	omission := newOmission(cluster, rare)
	structure := stats.RareStructure{Type: id, Element: omission.Element, Description: omission.Description, IsOmitted: rare.Documents < a.options.MinSupport}
	count, trials := countFromExact(rare.Support), interval{a.account.Documents, a.account.Documents}
	if cluster != nil {
		elements := a.countElements(cluster.Nodes)
		count, trials = countFromSum(rare.Support).tighten(elements), elements.documents
		// The minimum support is compared with the untightened figure, so RareStructure.MinSupport needs it.
		count.documents.upper = rare.Documents
		if len(a.byType[id]) > 1 {
			structure.Contexts = formatPaths(cluster.Nodes)
		}
	}
	structure.Support, structure.Trials, structure.TrialOvercount = count.toSupport(), trials.upper, trials.upper-trials.lower
	if a.account.Examples {
		for _, location := range rare.Locations {
			a.locations = append(a.locations, &rareLocation{
				Location: location, structureIndex: len(a.account.RareStructures), cluster: cluster, feature: rare.Feature, atEndTag: omission.IsAtEndTag(),
			})
		}
	}
	a.account.RareStructures = append(a.account.RareStructures, structure)
}

// formatPaths returns the distinct paths of nodes, such as order/item/price.
func formatPaths(nodes []*contexts.Node) (paths []string) {
	for _, node := range nodes {
		path := formatStep(node.Path[2]) + "/" + formatStep(node.Path[1]) + "/" + formatStep(node.Path[0])
		paths = append(paths, strings.TrimLeft(path, "/"))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
