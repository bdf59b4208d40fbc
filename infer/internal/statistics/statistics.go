// Package statistics is the last stage of inference. It reports the support of each rule, what the
// schema omits, and an estimate of its rejection rate. On request it builds the [stats.Account].
package statistics

import (
	"context"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
)

// Options is the options of learning that an account depends on.
type Options struct {
	MinSupport          int
	HasHints, HasOracle bool
}

// A Summary is the result of this stage. It keeps the schema and the evidence for
// [Summary.BuildAccount], but no candidate rule or learner.
type Summary struct {
	Reasons           []Reason // in order of type
	Omissions         []Omission
	Withheld          []string // sorted paths, such as "order/@channel"
	RejectionEstimate RejectionEstimate

	options    Options
	costRatio  float64
	schema     *schema.Schema
	clustering *contexts.Clustering
	clusters   []*clusterSummary
	byType     [][]*clusterSummary
}

// A clusterSummary is what an account needs from a [types.Definition].
type clusterSummary struct {
	*contexts.Cluster
	fieldModels                 []fieldSummary
	isOrdered, hasAnyAttributes bool
}

type fieldSummary struct {
	*values.FieldModel // without candidates
	isImposed          bool
}

// An Omission is rare structure that the schema omits, and so rejects.
type Omission struct {
	Element     string
	Description string // such as "has the child note"
	corpus.Support
	feature rule.Feature
}

// newOmission describes a rare feature of cluster, which is nil for a root.
func newOmission(cluster *contexts.Cluster, rare contexts.RareFeature) Omission {
	element := rare.Subject.String()
	if cluster != nil {
		element = cluster.Label.String()
	}
	return Omission{element, rare.String(), rare.Support, rare.Feature}
}

// IsAtEndTag reports whether the lines in o.Locations are those of the element's end tag, as they are
// for its children and text. For an attribute or a root they are those of its start tag.
func (o Omission) IsAtEndTag() bool {
	return o.feature.Kind != rule.IsRoot && !o.feature.Subject.IsAttribute()
}

// Summarize returns the statistics of grammar.
func Summarize(ctx context.Context, grammar *types.Grammar, options Options) (*Summary, error) {
	s := &Summary{options: options, costRatio: grammar.Selector.CostRatio, schema: grammar.Schema, clustering: grammar.Clustering}
	summaries := map[*contexts.Cluster]*clusterSummary{}
	for _, r := range grammar.RuleSets {
		c := &clusterSummary{Cluster: r.Cluster, isOrdered: r.Builder != nil, hasAnyAttributes: grammar.ByCluster[r.Cluster].Type.AnyAttributes}
		for _, fieldModel := range r.ListFieldModels() {
			c.fieldModels = append(c.fieldModels, fieldSummary{fieldModel.CloneEvidence(), fieldModel.IsImposed()})
		}
		summaries[r.Cluster], s.clusters = c, append(s.clusters, c)
	}
	for _, root := range s.clustering.OmittedRoots {
		s.Omissions = append(s.Omissions, newOmission(nil, root))
	}
	s.byType = make([][]*clusterSummary, len(grammar.Definitions))
	isListed := map[*types.Definition]bool{} // a definition may have several types
	for id, definitions := range grammar.Definitions {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		s.Reasons = append(s.Reasons, s.listReasons(schema.TypeID(id), definitions)...)
		for _, d := range definitions {
			if s.byType[id] = append(s.byType[id], summaries[d.Cluster]); isListed[d] {
				continue
			}
			isListed[d] = true
			for _, rare := range d.Omissions {
				s.Omissions = append(s.Omissions, newOmission(d.Cluster, rare))
			}
			for _, field := range d.Withheld {
				s.Withheld = append(s.Withheld, strings.TrimSuffix(field.Element+"/@"+field.Attribute, "/@"))
			}
		}
	}
	s.Withheld = slices.Compact(slices.Sorted(slices.Values(s.Withheld)))
	s.RejectionEstimate = estimateRejections(grammar.SelectedRules, s.Omissions)
	return s, nil
}
