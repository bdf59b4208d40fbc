// Package types is the stage that builds the schema. [Define] gives each cluster a type, and
// [BuildGrammar] links the types, adds the keys, merges equivalent types and names them.
package types

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
)

// A Definition is the type of one cluster.
type Definition struct {
	*rules.RuleSet
	// Type has no Children yet. The symbols of its Content are the names of the cluster's children
	// and of ExtraChildren, in order.
	Type          schema.Type
	ExtraChildren map[contexts.Label]*contexts.Node // allowed, though the cluster never had them
	Rules         []*rule.Candidate                 // that Type enforces
	Omissions     []contexts.RareFeature            // of structure, and then of values
	Withheld      []privacy.Field                   // whose enumerations the privacy policy does not allow
}

// Define returns the definition of each rule set of selection. models has their content models.
func Define(selection *rules.SelectedRules, models []content.Model) (definitions []*Definition) {
	for i, r := range selection.RuleSets {
		d := &Definition{RuleSet: r, Type: r.Base, ExtraChildren: r.Generalized, Omissions: slices.Clip(r.Omitted)}
		for _, a := range r.AttributeRules {
			attribute := schema.Attribute{Name: a.Name, Required: a.Required.IsSelected()}
			if attribute.Required {
				d.Rules = append(d.Rules, a.Required)
			}
			if a.Model != nil {
				attribute.Value = d.selectType(a.Model)
			}
			d.Type.Attributes = append(d.Type.Attributes, attribute)
		}
		if r.TextModel != nil {
			d.Type.Value = d.selectType(r.TextModel)
		}
		switch {
		case r.Builder != nil:
			d.Type.Content, d.Rules = models[i].Expr, append(d.Rules, models[i].Rules...)
		case r.HasWildcard():
			d.Type.Content = content.BuildUnorderedExpr(1)
		case len(r.Children.Names) > 0:
			d.Type.Content = content.BuildUnorderedExpr(len(r.Children.Names))
		default:
			d.Type.Content = automata.Epsilon()
		}
		definitions = append(definitions, d)
	}
	for _, group := range util.GroupAdjacent(definitions, func(a, b *Definition) bool { return a.Label == b.Label }) {
		for _, target := range group {
			for _, source := range group {
				target.generalizeAttributes(source)
			}
		}
	}
	return definitions
}

// selectType returns the type of field, and records its rule and what it omits or withholds.
func (d *Definition) selectType(fieldModel *values.FieldModel) schema.SimpleType {
	simpleType, reason, omitted := fieldModel.SelectType()
	if reason != nil {
		d.Rules = append(d.Rules, reason)
	}
	if omitted.IsObserved() {
		d.Omissions = append(d.Omissions, contexts.RareFeature{Kind: rule.HasRareValue, Subject: fieldModel.Subject, Support: omitted})
	}
	if fieldModel.IsWithheld() {
		d.Withheld = append(d.Withheld, fieldModel.Field)
	}
	return simpleType
}

// generalizeAttributes adds the optional attributes of source, unless their absence from d is significant.
func (d *Definition) generalizeAttributes(source *Definition) {
	if d.Type.AnyAttributes { // d may have had the attribute, with other values
		return
	}
	for _, attribute := range source.Type.Attributes {
		observed := source.Attributes[attribute.Name]
		index, found := slices.BinarySearchFunc(d.Type.Attributes, attribute, CompareAttributes)
		if found || observed == nil || !observed.Absent.IsObserved() || source.HasImposedType(attribute.Name) || slices.Contains(d.Excluded, rule.Attribute(attribute.Name)) {
			continue
		}
		if rule.Weight(d.Total)*float64(observed.Seen.Occurrences)/float64(source.Occurrences) < rules.MaxExpectedCount {
			d.Type.Attributes = slices.Insert(d.Type.Attributes, index, attribute)
		}
	}
}

// CompareAttributes orders attributes by name.
func CompareAttributes(a, b schema.Attribute) int { return a.Name.Compare(b.Name) }
