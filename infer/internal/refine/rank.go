package refine

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A proposal is an action that might reject a document. The highest rank is tried first.
type proposal struct {
	action
	rank        float64
	description string
}

// The rank of a scored rule is its net gain, so the first is the one that was nearest to being
// selected. These rank the other actions.
const (
	noGeneralizationRank = math.MaxFloat64 // restores what the documents showed
	groupPenalty         = -1e5            // added for a rule about several children, where one would do
	unscoredRank         = -1e6
	isolationRank        = -2e6
)

// A proposer finds the actions for one document.
type proposer struct {
	*types.Grammar
	document  *corpus.Evidence
	proposals map[action]proposal

	hasNewStructure, hasNewValues bool
}

// proposeActions returns the actions that might reject document, in order of rank, and the reason to
// report if none does. The result is incomplete if ctx is canceled.
func proposeActions(ctx context.Context, grammar *types.Grammar, document *corpus.Evidence) (proposals []proposal, failureReason string) {
	p := &proposer{Grammar: grammar, document: document, proposals: map[action]proposal{}}
	if err := contexts.NewIndex(document).Walk(ctx, p.Clustering.Document, p.findChild, p.examineNode); err != nil {
		return nil, ""
	}
	proposals = slices.SortedFunc(maps.Values(p.proposals), func(a, b proposal) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), a.Path.Compare(b.Path), cmp.Compare(a.description, b.description))
	})
	switch {
	case p.hasNewStructure:
		return proposals, "it differs from the valid documents in a way that no short content model can express"
	case p.hasNewValues:
		return proposals, "its structure is that of valid documents, and no datatype, pattern or enumeration that the privacy policy allows rejects its values"
	}
	return proposals, "valid documents have each of its attributes, values and pairs of adjacent children in the same contexts; only their combination, or a count above two, is new"
}

// findChild returns the node whose type the schema gives to the element at path under parent, or nil.
func (p *proposer) findChild(parent *contexts.Node, _, path corpus.Path) *contexts.Node {
	label := p.Clustering.GetChildLabel(parent, path[0])
	if child := parent.ChildNodes[label]; child != nil || parent.Cluster == nil {
		return child
	}
	children, _ := parent.Cluster.FindChildNodes()
	return cmp.Or(children[label], p.ByCluster[parent.Cluster].ExtraChildren[label])
}

// examineNode proposes the actions at node that the document's elements at path might violate.
func (p *proposer) examineNode(node *contexts.Node, path corpus.Path) {
	d, observed := p.ByCluster[node.Cluster], p.document.Contexts[path]
	for name := range observed.Attributes {
		if d.Attributes[name] == nil {
			p.addRules(node, &rule.Candidate{Kind: rule.NoGeneralization, Subject: rule.Attribute(name)})
		}
	}
	for _, name := range observed.Children.Names {
		if d.ExtraChildren[contexts.Label{Name: name}] != nil {
			p.addRules(node, &rule.Candidate{Kind: rule.NoGeneralization, Subject: rule.Elements(name)})
		}
	}
	for _, a := range d.AttributeRules {
		attribute := observed.Attributes[a.Name]
		if a.Required.Holds() && !a.Required.IsSelected() && (attribute == nil || attribute.Absent.IsObserved()) {
			p.addRules(node, a.Required)
		}
		if attribute != nil {
			p.examineValues(node, a.Model, &attribute.ValueStats)
		}
	}
	p.examineValues(node, d.TextModel, &observed.Text)
	for _, key := range p.Keys {
		p.addRules(node, key.ListRejectingRules(d.Label.Name, p.document)...)
	}
	if !hasNewStructure(node.Context, observed) {
		return
	}
	if p.hasNewStructure = true; d.Builder != nil {
		p.addRules(node, d.Builder.ListRejectingRules(&observed.Children)...)
	}
	if isolation := (action{Path: node.Path, isIsolation: true}); len(d.Nodes) > 1 {
		p.proposals[isolation] = proposal{isolation, isolationRank, d.Label.String() + " in " + cmp.Or(node.Path[1].String(), "the root") + " has a type of its own"}
	}
}

func (p *proposer) examineValues(node *contexts.Node, fieldModel *values.FieldModel, observed *corpus.ValueStats) {
	if fieldModel != nil && fieldModel.HasNewValue(observed) {
		p.hasNewValues = true
		p.addRules(node, fieldModel.ListRejectingRules(observed)...)
	}
}

func (p *proposer) addRules(node *contexts.Node, candidates ...*rule.Candidate) {
	if len(candidates) == 0 {
		return
	}
	displayNames := p.Clustering.FindDisplayNames(node.Cluster)
	for _, candidate := range candidates {
		rank := candidate.NetGain()
		switch {
		case candidate.Kind == rule.NoGeneralization:
			rank = noGeneralizationRank
		case rank == 0:
			rank = unscoredRank - float64(candidate.Kind)
		case candidate.Kind == rule.OneOf || candidate.Kind == rule.OneKindOf || candidate.Kind == rule.TwoOf:
			rank += groupPenalty
		}
		a := action{Path: node.Path, Statement: candidate.Statement()}
		p.proposals[a] = proposal{a, rank, "in " + node.Path[0].String() + ", " + a.Format(displayNames)}
	}
}

// hasNewStructure reports whether some elements of other have or lack what no element of known did.
func hasNewStructure(known, other *corpus.Context) bool {
	for name, attribute := range known.Attributes {
		if observed := other.Attributes[name]; !attribute.Absent.IsObserved() && (observed == nil || observed.Absent.IsObserved()) {
			return true
		}
	}
	hasUntypedText := func(c *corpus.Context) bool {
		return c.Mixed.IsObserved() || c.Text.Forms[datatype.FormText].IsObserved()
	}
	isUnknown := func(name xmlio.Name) bool { return known.Attributes[name] == nil }
	return slices.ContainsFunc(slices.Collect(maps.Keys(other.Attributes)), isUnknown) || hasUntypedText(other) && !hasUntypedText(known) ||
		content.HasNewStructure(&known.Children, &other.Children)
}
