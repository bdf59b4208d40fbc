package statistics

import (
	"slices"

	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/schema/stats"
)

// A rule is weak if it has fewer trials than both of these. One that a quarter of all documents
// violate still holds in nine documents 7% of the time.
const (
	minStrongDocuments   = 10
	minStrongOccurrences = 200
)

func (a *accountBuilder) addRules() {
	byStep := map[string][]*clusterSummary{}
	for _, c := range a.clusters {
		byStep[formatStep(c.Label)] = append(byStep[formatStep(c.Label)], c)
	}
	for _, reasons := range util.GroupAdjacent(a.Reasons, func(a, b Reason) bool { return a.Type == b.Type }) {
		target, usage := newHintTarget(a.byType[reasons[0].Type], byStep), &a.account.Types[reasons[0].Type]
		for _, reason := range reasons {
			r := stats.Rule{
				Text: reason.Rule, Imposed: reason.Imposed, Adjacent: reason.statement.Kind == rule.Order,
				Support:    nodeCount{interval{reason.MinDocuments, reason.Documents}, interval{reason.MinOccurrences, reason.Occurrences}}.toSupport(),
				Singletons: reason.singletons.Documents, SingletonOvercount: reason.singletons.DocumentOvercount,
			}
			documentCount := min(reason.selectedOn.Documents, a.account.Documents)
			r.Weak = !r.Imposed && (r.Singletons > 0 || documentCount < minStrongDocuments && reason.selectedOn.Occurrences < minStrongOccurrences)
			if !r.Imposed && !a.options.HasOracle { // an oracle overrides hints
				r.Hint = target.suggestHint(reason.statement, a.options.HasHints)
			}
			usage.Rules = append(usage.Rules, r)
		}
	}
}

// formatStep returns the step for label in the path of a hint.
func formatStep(label contexts.Label) string {
	if label.IsMapKey() {
		return "*"
	}
	return label.LocalName()
}

// A hintTarget is the hint path for the elements of one type.
type hintTarget struct {
	path    string
	matched []*clusterSummary // the type's own clusters, and any others that path matches
}

// newHintTarget adds the parent to the path where that excludes other types. All of the type must
// have that parent: a path that splits a cluster might no longer match the subject of the rule.
func newHintTarget(own []*clusterSummary, byStep map[string][]*clusterSummary) hintTarget {
	step, parent := formatStep(own[0].Label), formatStep(own[0].Nodes[0].Path[1])
	hasParent := func(node *contexts.Node) bool { return formatStep(node.Path[1]) == parent }
	hasOtherParent := func(c *clusterSummary) bool {
		return slices.ContainsFunc(c.Nodes, func(node *contexts.Node) bool { return !hasParent(node) })
	}
	isUnique := len(byStep[step]) == len(own) && step != "*"
	if isUnique || parent == "" || slices.ContainsFunc(own, hasOtherParent) {
		return hintTarget{step, byStep[step]}
	}
	matched := slices.DeleteFunc(slices.Clone(byStep[step]), func(c *clusterSummary) bool { return !slices.ContainsFunc(c.Nodes, hasParent) })
	return hintTarget{parent + "/" + step, matched}
}

// suggestHint returns the narrowest hint that disables a rule, or nil if it might conflict with existing
// hints. Its path has local names, which match in every namespace.
func (t hintTarget) suggestHint(statement rule.Statement, hasHints bool) *stats.Hint {
	subject := statement.Subject.String()
	path := t.path + "/" + subject
	switch statement.Kind {
	case rule.RequiredChild, rule.RequiredAttribute:
		return &stats.Hint{Path: path, Setting: "optional = true", Effect: subject + " may be missing"}
	case rule.SingleChild:
		return &stats.Hint{Path: path, Setting: "repeats = true", Effect: subject + " may repeat"}
	case rule.Datatype, rule.IntegerLiteral, rule.BooleanPair, rule.Enumeration, rule.Pattern, rule.Unique, rule.Reference:
		attribute := ""
		if statement.Subject.IsAttribute() {
			attribute = statement.Subject.Names()[0].Local
		} else if path = t.path; slices.ContainsFunc(t.matched, func(c *clusterSummary) bool { return c.IsOpen }) {
			return nil
		}
		if statement.Kind == rule.IntegerLiteral && t.hasOnlyIntegers(attribute) {
			return &stats.Hint{Path: path, Setting: `value = "decimal"`, Effect: subject + " may have a fraction"}
		}
		return &stats.Hint{Path: path, Setting: `value = "text"`, Effect: subject + " may be anything"}
	}
	if hasHints { // any of them may be about the content that open = true would hide
		return nil
	}
	return &stats.Hint{Path: t.path, Setting: "open = true", Effect: "all checks inside are dropped"}
}

// hasOnlyIntegers reports whether the attribute with a local name, or the text for "", is an integer
// wherever the path matches.
func (t hintTarget) hasOnlyIntegers(attribute string) bool {
	return !slices.ContainsFunc(t.matched, func(c *clusterSummary) bool {
		fieldModels := slices.DeleteFunc(slices.Clone(c.fieldModels), func(fieldModel fieldSummary) bool { return fieldModel.Attribute != attribute })
		return attribute == "" && len(fieldModels) == 0 || slices.ContainsFunc(fieldModels, func(fieldModel fieldSummary) bool { return fieldModel.FindDatatype() != datatype.Integer })
	})
}
