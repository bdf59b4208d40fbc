package rules

import (
	"maps"
	"slices"
	"sync"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A RuleSet is a cluster of contexts with the rules about it.
type RuleSet struct {
	*contexts.Cluster
	// Base is the part of the type that no scored rule decides: Kind, AnyAttributes, the Name from a
	// hint, and the Value of a built-in xsi:type.
	Base           schema.Type
	AttributeRules []Attribute        // in order of name
	TextModel      *values.FieldModel // nil unless the content is simple
	Builder        *content.Builder   // nil if the children may have any order and count

	Generalized map[contexts.Label]*contexts.Node // the children that generalization added
	Excluded    []rule.Operand                    // the attributes and children that it may not add

	getPrivacyContext func() privacy.Context
}

// An Attribute is the rules about one attribute. One in the xsi namespace has only a Name.
type Attribute struct {
	Name     xmlio.Name
	Required *rule.Candidate
	Model    *values.FieldModel
}

const (
	// MaxExpectedCount is the expected number of occurrences of an attribute, or of blank content, from
	// which its absence is significant.
	MaxExpectedCount = 20
	// maxMixedFraction is the fraction of elements with text among their children above which these
	// are inline markup, which has no order.
	maxMixedFraction = 0.1
)

// proposeStructure determines the kind of content of cluster, and proposes the rules about presence
// and order. hasBlankContent is whether any element of the collection contains only white space.
func proposeStructure(selector *rule.Selector, cluster *contexts.Cluster, hasBlankContent bool) *RuleSet {
	r := &RuleSet{Cluster: cluster}
	r.getPrivacyContext = sync.OnceValue(r.buildPrivacyContext)
	r.proposeAttributes(selector)
	hasText := values.CountNonBlank(&r.Text).IsObserved() || r.BlankCDATA
	switch builtin, isBuiltin := r.getBuiltinType(); {
	case isBuiltin:
		r.Base.Kind, r.Base.Value = schema.Simple, builtin
	case len(r.Children.Names) > 0:
		if r.Base.Kind = schema.Elements; hasText || r.Mixed.IsObserved() {
			r.Base.Kind = schema.Mixed
		}
		parentCount := r.Occurrences - r.Nil.Occurrences - r.Text.Seen.Occurrences
		if !r.IsMap && !r.Children.Truncated && float64(r.Mixed.Occurrences) <= maxMixedFraction*float64(parentCount) {
			r.Builder = content.ProposeRules(selector, &r.Children, r.Total)
		}
	case hasText:
		r.Base.Kind, r.TextModel = schema.Simple, r.NewFieldModel(xmlio.Name{}, &r.Text)
	case r.Text.Forms[datatype.FormBlank].IsObserved() || hasBlankContent && rule.Weight(r.Total) < MaxExpectedCount:
		r.Base.Kind = schema.Elements
	}
	if r.IsOpen { // its candidates stay in the selector, like those of hidden clusters
		r.Base, r.Builder, r.TextModel = schema.Type{Kind: schema.Mixed, AnyAttributes: true}, nil, nil
	}
	return r
}

func (r *RuleSet) proposeAttributes(selector *rule.Selector) {
	supports, totalCount := make(map[xmlio.Name]corpus.Support, len(r.Attributes)), 0
	for name, attribute := range r.Attributes {
		supports[name], totalCount = attribute.Seen, totalCount+attribute.Seen.Occurrences
	}
	areNamesData := contexts.AreNamesData(r.Total, supports)
	r.Base.AnyAttributes = areNamesData || slices.ContainsFunc(r.Nodes, func(node *contexts.Node) bool { return node.HasTypedKeys })

	for _, name := range slices.SortedFunc(maps.Keys(supports), xmlio.Name.Compare) {
		switch attribute := r.Attributes[name]; {
		case name == schema.XSINil || name == schema.XSIType: // see [contexts.Cluster.ContradictsXSI]
		case name.Space == xmlio.XSINamespace:
			r.AttributeRules = append(r.AttributeRules, Attribute{Name: name})
		case !areNamesData || !attribute.Absent.IsObserved():
			fieldModel := r.NewFieldModel(name, &attribute.ValueStats)
			required := selector.AddCandidate(rule.Candidate{
				Kind: rule.RequiredAttribute, Subject: fieldModel.Subject, Trials: r.Total, Violations: attribute.Absent,
				RiskFactor: fieldModel.EstimateOmissionRisk(), Coverage: float64(r.Occurrences) / float64(totalCount),
			})
			r.AttributeRules = append(r.AttributeRules, Attribute{name, required, fieldModel})
		}
	}
}

// contextualDatatypes constrain the rest of the document, and the evidence does not record whether
// those constraints hold.
var contextualDatatypes = []datatype.Builtin{datatype.ID, datatype.IDRef, datatype.IDRefs, datatype.Entity, datatype.Entities}

// getBuiltinType returns the type that the cluster's xsi:type prescribes. It reports false if that
// names no built-in datatype or a contextual one, or if content other than blank text contradicts it.
func (r *RuleSet) getBuiltinType() (schema.SimpleType, bool) {
	builtin, isKnown := datatype.Lookup(r.Label.XSIType.Local)
	if !isKnown || r.Label.XSIType.Space != xmlio.XSDNamespace || slices.Contains(contextualDatatypes, builtin) ||
		len(r.Children.Names) > 0 || r.ContradictsXSI(schema.XSIType) {
		return schema.SimpleType{}, false
	}
	return schema.SimpleType{Type: builtin, OrBlank: values.HasBlanks(&r.Text) && !builtin.Accepts(nil)}, true
}

// NewFieldModel returns a field for the observed values of attribute, or of the text if attribute is zero.
func (r *RuleSet) NewFieldModel(attribute xmlio.Name, observed *corpus.ValueStats) *values.FieldModel {
	field, subject := privacy.Field{Element: r.Label.String(), Attribute: attribute.Local, Context: r.getPrivacyContext()}, rule.Text
	if attribute != (xmlio.Name{}) {
		subject = rule.Attribute(attribute)
	}
	return &values.FieldModel{Field: field, Subject: subject, ValueStats: observed, Trials: rule.CapDocuments(observed.Seen, r.Total)}
}

func (r *RuleSet) buildPrivacyContext() privacy.Context {
	result := privacy.Context{IsMapKey: r.Label.IsMapKey()}
	for name := range r.Attributes {
		result.AddAttribute(name.Local)
	}
	for _, node := range r.Nodes {
		if parent := node.Path[1]; !parent.HasXSIType() {
			result.AddParent(parent.String())
		}
	}
	return result
}

// ListFieldModels returns the fields of the attributes, and then that of the text.
func (r *RuleSet) ListFieldModels() (fieldModels []*values.FieldModel) {
	for _, attribute := range r.AttributeRules {
		fieldModels = append(fieldModels, attribute.Model)
	}
	return slices.DeleteFunc(append(fieldModels, r.TextModel), func(fieldModel *values.FieldModel) bool { return fieldModel == nil })
}

// HasImposedType reports whether the user has determined the type of attribute.
func (r *RuleSet) HasImposedType(attribute xmlio.Name) bool {
	index, found := slices.BinarySearchFunc(r.AttributeRules, attribute, func(a Attribute, name xmlio.Name) int { return a.Name.Compare(name) })
	return found && r.AttributeRules[index].Model != nil && r.AttributeRules[index].Model.IsImposed()
}

// impose imposes the rule that matches statement, if it holds.
func (r *RuleSet) impose(statement rule.Statement) {
	if statement.Kind == rule.NoGeneralization {
		r.Excluded = append(r.Excluded, statement.Subject)
	}
	if r.Builder != nil {
		r.Builder.Impose(statement)
	}
	for _, attribute := range r.AttributeRules {
		if attribute.Required.Holds() && attribute.Required.Statement() == statement {
			attribute.Required.Override = rule.Imposed
		}
	}
	for _, fieldModel := range r.ListFieldModels() {
		fieldModel.Impose(statement)
	}
}
