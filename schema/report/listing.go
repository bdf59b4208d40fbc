package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/findings"
	"github.com/xmlearn/xmlearn/schema/terminal"
)

// A listing is the data of listing.html, the page of findings or changes.
type listing struct {
	Title    string
	Subject  string // such as "v1.xsd → v2.xsd"
	Verdict  string
	IsFailed bool
	Metrics  []metric
	Notes    []string
	Groups   []entryGroup // an empty group is not shown
	Unified  []string     // the lines of a unified diff
}

type entryGroup struct {
	Heading  string
	IsFailed bool
	Entries  []entry
}

// An entry is one change, or the findings that have one cause.
type entry struct {
	Path, Message, Code string
	Remark              string // such as "3 findings in 2 documents"
	Details             []string
}

// write escapes each line of the page, because it may be printed to a terminal.
func (l *listing) write(w io.Writer) error {
	var page, escaped strings.Builder
	if err := listingTemplate().Execute(&page, l); err != nil {
		return err
	}
	for line := range strings.Lines(page.String()) {
		escaped.WriteString(terminal.Escape(strings.TrimSuffix(line, "\n")) + "\n")
	}
	_, err := io.WriteString(w, escaped.String())
	return err
}

// NewFindingsWriter returns a writer of a page that groups at most maxFindings findings by cause.
func NewFindingsWriter(w io.Writer, schemaName string, maxFindings int) findings.Writer {
	return findings.NewGroupWriter(maxFindings, func(groups []*findings.Group, hiddenCount int, summary findings.Summary) error {
		var causes, unreadable []entry
		for _, group := range groups {
			causes = append(causes, entry{group.Element, group.Description, string(group.Code), group.Counts, group.Examples})
		}
		for _, file := range summary.Unreadable {
			unreadable = append(unreadable, entry{Message: file.Message})
		}
		page := listing{
			Title: "Validation", Subject: "against " + schemaName,
			Verdict: "All documents are valid.", IsFailed: summary.InvalidCount+len(unreadable) > 0,
			Metrics: []metric{{summary.DocumentCount - summary.InvalidCount, "valid"}, {summary.InvalidCount, "invalid"}},
			Groups:  []entryGroup{{"Files that could not be read", true, unreadable}, {"Causes, most frequent first", true, causes}},
		}
		if summary.InvalidCount > 0 {
			page.Verdict = fmt.Sprintf("Invalid: %s of %s.", formatNumber(summary.InvalidCount), formatCount(summary.DocumentCount, "document"))
		} else if len(unreadable) > 0 {
			page.Verdict = formatCount(len(unreadable), "file") + " could not be read."
		}
		if hiddenCount > 0 {
			page.Notes = []string{"--max-findings hides " + formatCount(hiddenCount, "more cause")}
		}
		return page.write(w)
	})
}

// A Comparison is the result of a schema diff or of drift detection.
type Comparison struct {
	Names    [2]string // indexed by [diff.Side]
	Relation diff.Relation
	Schemas  *diff.Result // the source of the notes and the unified diff; nil for drift
	// Changes ends with InsignificantCount changes that are consistent with sampling error.
	Changes            []diff.Change
	InsignificantCount int
	// Annotate, if not nil, returns the text to show below Changes[index].
	Annotate func(index int) (remark string, details []string)
}

var schemaVerdicts = map[diff.Relation]string{
	diff.Equal:        "Equal: both schemas accept the same documents.",
	diff.Wider:        "Wider: the new schema accepts a strict superset of the old schema's documents.",
	diff.Narrower:     "Narrower: the new schema accepts a strict subset of the old schema's documents.",
	diff.Incomparable: "Incomparable: each schema accepts documents that the other rejects.",
}

var driftVerdicts = map[diff.Relation]string{
	diff.Equal:        "Equal: no drift was found.",
	diff.Wider:        "Wider: the new documents deviate from the old side.",
	diff.Narrower:     "Narrower: the old documents deviate from the new side.",
	diff.Incomparable: "Incomparable: the documents of each side deviate from the other side.",
}

// WriteComparison writes a page that lists the changes of c, the breaking ones first.
func WriteComparison(w io.Writer, c Comparison) error {
	page := listing{Title: "Drift", Subject: c.Names[diff.Old] + " → " + c.Names[diff.New], Verdict: driftVerdicts[c.Relation]}
	if c.Schemas != nil {
		page.Title, page.Verdict = "Schema changes", schemaVerdicts[c.Relation]
		page.Notes, page.Unified = c.Schemas.Notes, c.Schemas.Unified()
	}
	var breaking, compatible, insignificant []entry
	for i, change := range c.Changes {
		item := entry{Path: change.Path, Message: change.Message, Code: string(change.Code)}
		if c.Annotate != nil {
			item.Remark, item.Details = c.Annotate(i)
		}
		if change.Undecided {
			page.Verdict = schemaVerdicts[c.Relation] + " Undecided differences are counted as changes."
		}
		switch {
		case i >= len(c.Changes)-c.InsignificantCount:
			insignificant = append(insignificant, item)
		case change.Breaking:
			breaking = append(breaking, item)
		default:
			compatible = append(compatible, item)
		}
	}
	page.IsFailed, page.Metrics = len(breaking) > 0, []metric{{len(breaking), "breaking"}, {len(compatible), "not breaking"}}
	page.Groups = []entryGroup{
		{"Breaking changes", true, breaking}, {"Non-breaking changes", false, compatible}, {"Differences within sampling error", false, insignificant},
	}
	return page.write(w)
}

// classifyDiffLine returns the CSS class of a line of a unified diff.
func classifyDiffLine(line string) string {
	switch {
	case strings.HasPrefix(line, "+"):
		return "added"
	case strings.HasPrefix(line, "-"):
		return "removed"
	case strings.HasPrefix(line, "@@"):
		return "faint"
	}
	return ""
}
