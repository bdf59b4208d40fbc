package findings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	// maxExamples is the number of findings that a group retains.
	maxExamples = 3
	// maxCauses bounds memory if documents have an unbounded number of unknown names. Further
	// causes share one overflow group per code.
	maxCauses = 10_000
)

// A Group aggregates the findings that have one cause.
type Group struct {
	Cause
	FindingCount, DocumentCount int
	Records                     []Record // the first findings, at most three

	IsOverflow  bool     // it merges the causes of its code that exceed the limit of 10,000
	Path        string   // of the first finding's element, without indexes, such as order/item
	Description string   // such as "<price> is missing"
	Observation string   // Description without a judgment, such as "<note> occurs"
	Counts      string   // such as "3 findings in 2 documents"
	Examples    []string // one line per shown record, then a count of the other findings

	lastFile  string
	lastStart xmlio.Position
}

// NewGroupWriter returns a Writer that groups findings by cause. Its Finish method calls write with
// at most maxFindings groups, most frequent first, and the number of groups beyond that limit.
func NewGroupWriter(maxFindings int, write func(groups []*Group, hiddenCount int, summary Summary) error) Writer {
	return &groupWriter{map[Cause]*Group{}, maxFindings, write}
}

type groupWriter struct {
	groups      map[Cause]*Group
	maxFindings int
	write       func([]*Group, int, Summary) error
}

func (w *groupWriter) Add(record Record) {
	group := w.findOrAddGroup(getCause(record.Finding))
	if group.FindingCount == 0 || group.lastFile != record.File || group.lastStart != record.Start {
		group.DocumentCount++
		group.lastFile, group.lastStart = record.File, record.Start
	}
	group.FindingCount++
	if len(group.Records) < maxExamples {
		group.Records = append(group.Records, record)
	}
}

func (w *groupWriter) findOrAddGroup(cause Cause) *Group {
	if group := w.groups[cause]; group != nil {
		return group
	}
	if len(w.groups) >= maxCauses {
		cause = Cause{Code: cause.Code}
	}
	if w.groups[cause] == nil {
		w.groups[cause] = &Group{Cause: cause, IsOverflow: cause.isOverflow(), Description: cause.describe(), Observation: cause.describeNeutrally()}
	}
	return w.groups[cause]
}

func (*groupWriter) EndFile(string) {}

func (w *groupWriter) Finish(summary Summary) error {
	groups := slices.SortedFunc(maps.Values(w.groups), func(a, b *Group) int {
		return cmp.Or(cmp.Compare(b.FindingCount, a.FindingCount), cmp.Compare(b.DocumentCount, a.DocumentCount), a.compare(b.Cause))
	})
	shown := groups[:min(len(groups), w.maxFindings)]
	for _, group := range shown {
		group.Path = formatSubjectPath(group.Records[0].Finding)
		group.Counts = formatCount(group.FindingCount, "finding") + " in " + formatCount(group.DocumentCount, "document")
		// Under a tight limit, another cause is more informative than another example.
		for _, record := range group.Records[:min(len(group.Records), w.maxFindings/len(shown))] {
			group.Examples = append(group.Examples, formatRecord(record))
		}
		if omittedCount := group.FindingCount - len(group.Examples); omittedCount > 0 {
			group.Examples = append(group.Examples, fmt.Sprintf("and %d more", omittedCount))
		}
	}
	return w.write(shown, len(groups)-len(shown), summary)
}
