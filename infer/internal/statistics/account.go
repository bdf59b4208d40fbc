package statistics

import (
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/infer/internal/values"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An accountBuilder builds one account.
type accountBuilder struct {
	*Summary
	account   *stats.Account
	typeIDs   map[*contexts.Node]schema.TypeID
	locations []*rareLocation // of the rare structures, if the account has examples
}

// BuildAccount returns the account without examples.
func (s *Summary) BuildAccount(warnings []string) *stats.Account {
	return s.newAccountBuilder(warnings, false).account
}

func (s *Summary) newAccountBuilder(warnings []string, hasExamples bool) *accountBuilder {
	a := &accountBuilder{Summary: s, typeIDs: map[*contexts.Node]schema.TypeID{}}
	a.account = &stats.Account{Documents: s.clustering.Evidence.Documents, Warnings: warnings, Examples: hasExamples}
	if !s.options.HasOracle { // the estimate does not include what an oracle allowed
		a.account.RejectionEstimate = s.RejectionEstimate.String()
	}
	a.assignTypes(s.clustering.Document, s.schema.Roots)
	nodesByType := map[schema.TypeID][]*contexts.Node{}
	for _, node := range s.clustering.Nodes {
		if id, found := a.typeIDs[node]; found {
			nodesByType[id] = append(nodesByType[id], node)
		}
	}
	for id := range schema.TypeID(len(s.schema.Types)) {
		a.account.Types = append(a.account.Types, a.countUsage(&s.schema.Types[id], nodesByType[id]))
	}
	a.addRules()
	a.addRareStructures()
	return a
}

// assignTypes records the type of each descendant of parent, whose children have the given declarations.
func (a *accountBuilder) assignTypes(parent *contexts.Node, declarations []schema.Element) {
	for _, label := range slices.SortedFunc(maps.Keys(parent.ChildNodes), contexts.Label.Compare) {
		child := parent.ChildNodes[label]
		_, id := types.FindType(declarations, label.Label)
		if _, isAssigned := a.typeIDs[child]; !isAssigned && id != schema.NoType {
			a.typeIDs[child] = id
			a.assignTypes(child, a.schema.Types[id].Children)
		}
	}
}

func (a *accountBuilder) countUsage(t *schema.Type, nodes []*contexts.Node) stats.TypeUsage {
	usage := stats.TypeUsage{Support: a.countElements(nodes).toSupport(), Children: map[xmlio.Name]int{}, Attributes: map[xmlio.Name]*stats.ValueUsage{}}
	for _, attribute := range t.Attributes {
		usage.Attributes[attribute.Name] = newValueUsage()
	}
	if t.Kind == schema.Simple || t.Kind == schema.Mixed {
		usage.Text = newValueUsage()
	}
	for _, node := range nodes {
		for _, attribute := range t.Attributes {
			if seen := node.Attributes[attribute.Name]; seen != nil {
				addValues(usage.Attributes[attribute.Name], &seen.ValueStats, attribute.Value)
			}
		}
		switch t.Kind {
		case schema.Simple:
			addValues(usage.Text, &node.Text, t.Value)
		case schema.Mixed:
			usage.Text.Occurrences += node.Mixed.Occurrences + values.CountNonBlank(&node.Text).Occurrences
		}
		if len(t.Children) > 0 && !node.Cluster.HasWildcard() {
			for i, present := range content.CountPresence(&node.Children, node.Support) {
				usage.Children[node.Children.Names[i]] += present.Occurrences
			}
		}
	}
	return usage
}

func newValueUsage() *stats.ValueUsage {
	return &stats.ValueUsage{Datatypes: map[string]int{}, Members: map[string]int{}}
}

func addValues(sum *stats.ValueUsage, seen *corpus.ValueStats, declared schema.SimpleType) {
	sum.Occurrences += seen.Seen.Occurrences
	for form := range datatype.FormCount {
		name := form
		if form == datatype.FormBit { // 0 and 1 are inferred as integers
			name = datatype.FormInteger
		}
		if count := seen.Forms[form].Occurrences; count > 0 {
			sum.Datatypes[name.String()] += count
		}
	}
	for value, support := range seen.DistinctValues.Members {
		if token := string(declared.Type.Normalize([]byte(value), nil)); slices.Contains(declared.Enumeration, token) {
			sum.Members[token] += support.Occurrences
		}
	}
}
