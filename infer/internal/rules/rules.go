// Package rules is the stage that proposes the rules about each cluster, applies hints and
// refinements to them, and has a [rule.Selector] score them all together.
package rules

import (
	"context"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/hints"
	"github.com/xmlearn/xmlearn/infer/internal/keys"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// Options is the user's input to [Select].
type Options struct {
	CostRatio   float64 // see [rule.Selector]
	Privacy     privacy.Mode
	MinSupport  int
	Hints       *hints.Set
	Refinements []Refinement
}

// A Refinement is a rule that an invalid document calls for, in the cluster of the node at Path.
type Refinement struct {
	Path contexts.Path
	rule.Statement
}

// SelectedRules holds the rules that this stage selected for each cluster.
type SelectedRules struct {
	Clustering *contexts.Clustering
	RuleSets   []*RuleSet // of the visible clusters in order of label, and then the open content
	Keys       []keys.Candidate
	Selector   *rule.Selector
	Privacy    privacy.Policy
}

// Select scores the rules about clustering. Hints that cannot be applied give [hints.Errors].
func Select(ctx context.Context, clustering *contexts.Clustering, options Options) (*SelectedRules, error) {
	s := &SelectedRules{Clustering: clustering, Selector: &rule.Selector{Documents: clustering.Evidence.Documents, CostRatio: options.CostRatio}}
	hasBlankContent := slices.ContainsFunc(clustering.Clusters, func(c *contexts.Cluster) bool { return c.Text.Forms[datatype.FormBlank].IsObserved() })
	for _, cluster := range clustering.Clusters {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if r := proposeStructure(s.Selector, cluster, hasBlankContent); !r.IsHidden {
			s.RuleSets = append(s.RuleSets, r)
		}
	}
	if err := s.applyHints(options); err != nil {
		return nil, err
	}
	s.Privacy = privacy.Policy{Mode: options.Privacy, Names: s.collectLocalNames()}
	var fieldModels []*values.FieldModel
	for _, r := range s.RuleSets {
		fieldModels = append(fieldModels, r.ListFieldModels()...)
	}
	if err := values.ProposeRules(ctx, s.Selector, fieldModels, values.Policy{Privacy: s.Privacy, MinSupport: options.MinSupport}); err != nil {
		return nil, err
	}
	s.Keys = keys.ProposeRules(s.Selector, clustering.Evidence)
	s.Selector.ScorePending()
	s.applyRefinements(options.Refinements)

	// The groups of children depend on which rules about order were selected.
	for _, r := range s.RuleSets {
		if err := ctx.Err(); err != nil {
			return nil, err
		} else if r.Builder != nil {
			r.Builder.ProposeGroupRules(s.Selector)
		}
	}
	s.Selector.ScorePending()
	s.applyRefinements(options.Refinements)
	s.generalizeChildren()
	if clustering.OpenContent != nil {
		s.RuleSets = append(s.RuleSets, proposeStructure(s.Selector, clustering.OpenContent, false))
	}
	return s, nil
}

// ListBuilders returns the Builder of each of s.RuleSets, which may be nil.
func (s *SelectedRules) ListBuilders() (builders []*content.Builder) {
	for _, r := range s.RuleSets {
		builders = append(builders, r.Builder)
	}
	return builders
}

// collectLocalNames returns the names of the elements and attributes, without map keys.
func (s *SelectedRules) collectLocalNames() map[string]bool {
	names := map[string]bool{}
	for _, r := range s.RuleSets {
		if !r.Label.IsMapKey() {
			names[r.Label.LocalName()] = true
		}
		for _, attribute := range r.AttributeRules {
			names[attribute.Name.Local] = true
		}
	}
	return names
}

// applyRefinements imposes refinements on the candidates that have been proposed so far.
func (s *SelectedRules) applyRefinements(refinements []Refinement) {
	for _, refinement := range refinements {
		target := s.Clustering.FindCluster(refinement.Path)
		if index := slices.IndexFunc(s.RuleSets, func(r *RuleSet) bool { return r.Cluster == target }); index >= 0 {
			s.RuleSets[index].impose(refinement.Statement)
			for _, key := range s.Keys {
				key.Impose(target.Label.Name, refinement.Statement)
			}
		}
	}
}

// generalizeChildren runs [content.Generalize]. An added child has the type that it has in its source.
func (s *SelectedRules) generalizeChildren() {
	var builders []*content.Builder
	owners := map[*content.Builder]*RuleSet{}
	for _, r := range s.RuleSets {
		if r.Builder != nil {
			builders, owners[r.Builder] = append(builders, r.Builder), r
		}
	}
	for builder, generalizations := range content.Generalize(builders) {
		added := map[contexts.Label]*contexts.Node{}
		for _, generalization := range generalizations {
			children, _ := owners[generalization.Source].FindChildNodes()
			maps.DeleteFunc(children, func(label contexts.Label, _ *contexts.Node) bool { return label.Name != generalization.Name })
			maps.Copy(added, children)
		}
		owners[builder].Generalized = added
	}
}
