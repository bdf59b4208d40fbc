package rules

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/hints"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A hintApplier applies one hint to the clusters.
type hintApplier struct {
	*hints.Hint
	isNoValues bool
	owners     map[setting]*hints.Hint // shared by all the appliers

	hasSetCount, hasSetType bool
	err                     hints.Errors // the first
}

// A setting is a property that only one hint can determine.
type setting struct {
	target any // a cluster, a fieldModel or a candidate
	name   string
}

// applyHints overrides the candidates before they are scored. A longer path has precedence.
func (s *SelectedRules) applyHints(options Options) error {
	var appliers []*hintApplier
	owners := map[setting]*hints.Hint{}
	for _, hint := range hints.List(options.Hints) {
		appliers = append(appliers, &hintApplier{Hint: hint, isNoValues: options.Privacy == privacy.NoValues, owners: owners})
	}
	for _, a := range slices.SortedStableFunc(slices.Values(appliers), func(a, b *hintApplier) int { return len(b.Elements) - len(a.Elements) }) {
		for _, r := range s.RuleSets {
			a.apply(r)
		}
	}
	var errs hints.Errors
	for _, a := range appliers {
		switch {
		case a.hasSetCount == a.SetsCount() && a.hasSetType == a.SetsType():
			errs = append(errs, a.err...)
		case a.OccursIn(s.Clustering.Evidence):
			errs = append(errs, a.Errorf("has no effect on a root's count, a key of a map, an element with an xsi:type, the inside of an open element, or what is omitted as rare")...)
		default:
			errs = append(errs, a.Errorf("matches nothing in the documents; check its spelling, or add a document that has it")...)
		}
	}
	if errs != nil {
		return errs
	}
	return nil
}

// acquire reports whether the hint is the first to determine the setting name of target.
func (a *hintApplier) acquire(target any, name string) bool {
	owner := a.owners[setting{target, name}]
	if owner == nil {
		a.owners[setting{target, name}] = a.Hint
	} else if len(owner.Elements) == len(a.Elements) {
		a.recordError("sets %s for the same thing as the one on line %d", name, owner.Line)
	}
	return owner == nil
}

func (a *hintApplier) recordError(format string, args ...any) {
	if a.err == nil {
		a.err = a.Errorf(format, args...)
	}
}

// checkViolations fails if there are any violations, of which description says what is wrong.
func (a *hintApplier) checkViolations(violations corpus.Support, description string) {
	if len(violations.Locations) > 0 {
		a.recordError("is contradicted by %s:%d, where %s", violations.Locations[0].File, violations.Locations[0].Line, description)
	} else if violations.IsObserved() {
		a.recordError("is contradicted by a document, where %s", description)
	}
}

func (a *hintApplier) apply(r *RuleSet) {
	path := r.Nodes[0].Path // all the nodes match the same hints
	if a.SetsChildCount(path) && !r.HasWildcard() {
		a.applyToChildren(r)
	}
	switch {
	case !a.SetsType() || !a.Matches(path):
	case a.Attribute == "":
		a.applyToElement(r)
	default:
		a.applyToAttributes(r)
	}
}

// override imposes candidate if the hint's value for the setting name is false, and reports whether
// it is true, so that the caller must disable candidate. violation describes a counterexample.
func (a *hintApplier) override(candidate *rule.Candidate, name string, value *bool, violation string) bool {
	if value == nil || !a.acquire(candidate, name) {
		return false
	}
	if !*value {
		a.checkViolations(candidate.Violations, violation)
		candidate.Override = rule.Imposed
	}
	return *value
}

func (a *hintApplier) applyToChildren(r *RuleSet) {
	found := false
	for i, name := range r.Children.Names {
		if !hints.MatchName(a.Elements[0], name) {
			continue
		}
		if found, a.hasSetCount = true, true; r.Children.Truncated {
			a.recordError("cannot be checked: child counts are not recorded for an element with this many child names")
			return
		}
		if r.Builder == nil {
			r.Builder = content.NewUnordered(&r.Children, r.Total)
		}
		child := automata.Symbol(i)
		if a.override(r.Builder.Required(child), "optional", a.Optional, "it is missing") {
			r.Builder.AllowAbsent(child)
		}
		if a.override(r.Builder.Single(child), "repeats", a.Repeats, "it repeats") {
			r.Builder.AllowRepeats(child)
		}
	}
	if !found && a.IsRequired() && len(a.Elements) > 1 && r.Occurrences > r.Nil.Occurrences {
		a.checkViolations(r.Total, "it is missing")
	}
}

func (a *hintApplier) applyToAttributes(r *RuleSet) {
	found := false
	for _, attribute := range r.AttributeRules {
		if attribute.Model != nil && hints.MatchName(a.Attribute, attribute.Name) {
			found, a.hasSetType = true, true
			a.applyToField(attribute.Model)
			if a.override(attribute.Required, "optional", a.Optional, "it is missing") {
				attribute.Required.Override = rule.Disabled
			}
		}
	}
	if !found && a.IsRequired() && len(a.Elements) > 0 {
		a.checkViolations(r.Total, "it is missing")
	}
}

func (a *hintApplier) applyToElement(r *RuleSet) {
	if a.hasSetType = true; a.Name != "" && a.acquire(r, "name") {
		r.Base.Name = a.Name
	}
	switch hasChildren := len(r.Children.Names) > 0; {
	case !a.SetsValue():
	case r.IsOpen:
		a.recordError("gives a value to an element that another hint opens")
	case hasChildren && a.Value == "text":
		r.Base.Kind = schema.Mixed
	case hasChildren:
		var parents corpus.Support
		for _, present := range content.CountPresence(&r.Children, r.Total) {
			rule.Add(&parents, present)
		}
		if !parents.IsObserved() { // there were too many names to record
			parents = r.Total
		}
		a.checkViolations(parents, "it has children")
	default:
		if r.TextModel == nil {
			r.Base.Kind, r.TextModel = schema.Simple, r.NewFieldModel(xmlio.Name{}, &r.Text)
		}
		a.applyToField(r.TextModel)
	}
}

func (a *hintApplier) applyToField(fieldModel *values.FieldModel) {
	switch {
	case !a.SetsValue() || !a.acquire(fieldModel, "the value"):
	case a.Value != "":
		builtin, _ := datatype.Lookup(a.Value) // "text" gives xs:string
		a.checkViolations(fieldModel.ImposeDatatype(builtin), "the value is not known to be a valid "+a.Value)
	case a.isNoValues:
	case fieldModel.DistinctValues.Overflowed:
		a.recordError("cannot be checked: the documents have more than %d values there, or one of over %d bytes", corpus.MaxDistinctValues, corpus.MaxValueBytes)
	case a.Values == nil && len(fieldModel.DistinctValues.Members) == 0:
		a.recordError("finds no values to list")
	default:
		a.checkViolations(fieldModel.ImposeEnumeration(a.Values), "the value is not in the list, or has white space around it")
	}
}
