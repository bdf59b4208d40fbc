package statistics

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Reason is a restriction in the schema, with its support.
type Reason struct {
	Type    schema.TypeID
	Rule    string // such as "price is required"
	Imposed bool   // by a hint, an invalid document or the oracle

	// Documents and Occurrences are upper bounds on where the rule could have been violated and was
	// not. A rule about order is counted where its children are adjacent.
	Documents, Occurrences int
	// MinDocuments and MinOccurrences are the lower bounds. A figure is exact if its bounds are equal.
	MinDocuments, MinOccurrences int

	statement  rule.Statement
	singletons stats.Support
	selectedOn corpus.Support // includes the other elements that share an enumeration
}

// String gives the rule and its support: "price is required: in 412 of 412 documents, 1630 times".
// A figure that is not exact is a range: "in 300 to 412 documents".
func (r Reason) String() string {
	if r.Imposed {
		return r.Rule + ": imposed"
	}
	text := r.Rule + ":"
	if r.statement.Kind == rule.Order {
		text += " adjacent"
	}
	switch {
	case r.MinDocuments < r.Documents:
		text += fmt.Sprintf(" in %d to %d documents", r.MinDocuments, r.Documents)
	case r.Documents == 1 && r.Occurrences == 1:
		return text + " in 1 document, 1 of 1 times"
	default:
		text += fmt.Sprintf(" in %d of %[1]d documents", r.Documents)
	}
	switch {
	case r.MinOccurrences < r.Occurrences:
		text += fmt.Sprintf(", %d to %d times", r.MinOccurrences, r.Occurrences)
	case r.MinDocuments < r.Occurrences:
		text += fmt.Sprintf(", %d times", r.Occurrences)
	}
	return text
}

// listReasons returns the reasons of the type id, each with its support in all its definitions.
func (s *Summary) listReasons(id schema.TypeID, definitions []*types.Definition) (reasons []Reason) {
	var indexed []*indexedDefinition
	var clusters []*contexts.Cluster
	var nodes []*contexts.Node
	reasonIndexes := map[rule.Statement]int{}
	for _, definition := range definitions {
		d := newIndexedDefinition(definition)
		indexed, clusters, nodes = append(indexed, d), append(clusters, d.Cluster), append(nodes, d.Nodes...)
		for _, candidate := range d.Rules {
			statement := candidate.Statement()
			index, found := reasonIndexes[statement]
			if !found {
				index, reasonIndexes[statement] = len(reasons), len(reasons)
				reasons = append(reasons, Reason{Type: id, statement: statement, singletons: countFromSum(candidate.Singletons).toSupport()})
			}
			reason := &reasons[index]
			reason.Imposed = reason.Imposed || candidate.IsImposed()
			reason.selectedOn.Documents += candidate.Trials.Documents
			reason.selectedOn.Occurrences += candidate.Trials.Occurrences
			d.trials[index] = s.countTrials(d, candidate)
		}
	}
	if len(reasons) == 0 {
		return nil
	}
	elements, displayNames := s.countElements(nodes), s.clustering.FindDisplayNames(clusters...)
	for index := range reasons {
		reason, count := &reasons[index], indexed[0].trials[index]
		if kind := reason.statement.Kind; kind != rule.Unique && kind != rule.Reference { // a key spans types
			count = sumTrials(indexed, index, reason.statement).tighten(elements)
		}
		reason.Rule = reason.statement.Format(displayNames)
		reason.Documents, reason.MinDocuments = count.documents.upper, count.documents.lower
		reason.Occurrences, reason.MinOccurrences = count.occurrences.upper, count.occurrences.lower
	}
	return reasons
}

// sumTrials adds the trials of one reason over definitions. A definition without the rule contributes
// only to the upper bounds, if the rule may apply to its elements.
func sumTrials(definitions []*indexedDefinition, reasonIndex int, statement rule.Statement) (sum nodeCount) {
	for _, d := range definitions {
		count, hasRule := d.trials[reasonIndex]
		if !hasRule && d.hasSubject(statement) {
			count = nodeCount{interval{0, d.Total.Documents}, interval{0, d.Total.Occurrences}}
		}
		sum = sum.add(count)
	}
	return sum
}

// countTrials counts the elements of d in which candidate could have been violated and was not.
func (s *Summary) countTrials(d *indexedDefinition, candidate *rule.Candidate) nodeCount {
	trials := candidate.Trials
	switch candidate.Kind {
	case rule.Unique, rule.Reference:
		return countFromExact(trials)
	case rule.Enumeration, rule.BooleanPair: // candidate.Trials includes the fieldModels that share its values
		trials = d.fieldModels[candidate.Subject].Trials
	case rule.RequiredChild, rule.SomeOf:
		if d.Nil.IsObserved() {
			trials.Occurrences, trials.Locations = trials.Occurrences-d.Nil.Occurrences, nil
		}
	}
	count := countFromSum(trials)
	switch candidate.Kind {
	case rule.OneOf, rule.OneKindOf, rule.TwoOf:
		if s.options.HasHints { // hints add hypothetical sequences to these
			count.occurrences.lower = min(len(trials.Locations), count.occurrences.lower)
		}
	case rule.SingleChild, rule.FollowedBy, rule.PrecededBy, rule.NeverAdjacent, rule.Order:
		if len(d.Omissions) == 0 {
			count = count.tighten(s.countElements(d.listChildNodes(candidate.Subject)))
		}
	}
	if candidate.Subject.IsAttribute() && candidate.Kind != rule.RequiredAttribute {
		name := candidate.Subject.Names()[0]
		count = count.tighten(s.countInContexts(d.Nodes, func(c *corpus.Context) (seen corpus.Support) {
			if c.Attributes[name] != nil {
				seen = c.Attributes[name].Seen
			}
			return seen
		}))
	}
	// An element that Options.MinSupport omitted may violate the rule, or be missing from its trials.
	for _, omission := range d.Omissions {
		count.documents.lower = max(count.documents.lower-omission.Documents, 0)
		count.occurrences.lower = max(count.occurrences.lower-omission.Occurrences, 0)
		if candidate.Kind < rule.RequiredAttribute {
			count.documents.upper += omission.Documents
			count.occurrences.upper += omission.Occurrences
		}
	}
	return count
}

// An indexedDefinition finds the subject of a rule in constant time, which a wide table needs.
type indexedDefinition struct {
	*types.Definition
	childNodes  map[xmlio.Name][]*contexts.Node
	fieldModels map[rule.Operand]*values.FieldModel
	trials      map[int]nodeCount // by the index of a reason
}

func newIndexedDefinition(definition *types.Definition) *indexedDefinition {
	d := &indexedDefinition{definition, map[xmlio.Name][]*contexts.Node{}, map[rule.Operand]*values.FieldModel{}, map[int]nodeCount{}}
	for _, parent := range d.Nodes {
		for label, child := range parent.ChildNodes {
			d.childNodes[label.Name] = append(d.childNodes[label.Name], child)
		}
	}
	for _, fieldModel := range d.ListFieldModels() {
		d.fieldModels[fieldModel.Subject] = fieldModel
	}
	return d
}

// listChildNodes returns the nodes of the children that subject names, in order of path.
func (d *indexedDefinition) listChildNodes(subject rule.Operand) (nodes []*contexts.Node) {
	for _, name := range subject.Names() {
		nodes = append(nodes, d.childNodes[name]...)
	}
	slices.SortFunc(nodes, contexts.ComparePaths)
	return slices.Compact(nodes)
}

// hasSubject reports whether d has the attribute, the text or a child that statement is about.
func (d *indexedDefinition) hasSubject(statement rule.Statement) bool {
	switch {
	case statement.Subject.IsAttribute():
		return d.fieldModels[statement.Subject] != nil
	case statement.Kind >= rule.Datatype:
		return d.TextModel != nil
	}
	return len(d.listChildNodes(statement.Subject)) > 0
}
