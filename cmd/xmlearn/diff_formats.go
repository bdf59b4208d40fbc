package main

import (
	jsonv1 "encoding/json"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/report"
)

var diffFormats = map[string]func(*diffReport, io.Writer) error{
	"text":    (*diffReport).writeText,
	"json":    (*diffReport).writeJSON,
	"unified": (*diffReport).writeUnified,
	"html":    (*diffReport).writeHTML,
}

const diffFormatNames = "text, json, unified or html"

const (
	// minMergedPaths is the number of paths with the same change from which they share one line. In a
	// DTD, one edit to a parameter entity may change hundreds of elements.
	minMergedPaths = 4
	// maxInsignificantLines keeps sampling error from burying the significant changes. JSON lists all.
	maxInsignificantLines = 10
)

func (r *diffReport) writeText(w io.Writer) error {
	if r.schemas == nil {
		return printLines(w, r.formatDrift())
	}
	return printLines(w, r.formatSchemaChanges())
}

// formatSchemaChanges lists the breaking changes first.
func (r *diffReport) formatSchemaChanges() []outputLine {
	sentences, pathsBySentence := make([]string, len(r.Changes)), map[string][]string{}
	for i, change := range r.Changes {
		if len(change.Also) > 0 {
			change.Message += " (also at " + abbreviatePaths(change.Also) + ")"
		}
		sentences[i] = fmt.Sprintf("%s; %s [%s]", change.Message, describeEffect(change.Change), change.Code)
		pathsBySentence[sentences[i]] = append(pathsBySentence[sentences[i]], change.Path)
	}
	var breaking, compatible []outputLine
	for i, change := range r.Changes {
		if paths := pathsBySentence[sentences[i]]; len(paths) >= minMergedPaths {
			if paths[0] != change.Path {
				continue
			}
			change.Path = abbreviatePaths(paths)
		}
		if heading := change.Path + ": " + sentences[i]; change.Breaking {
			breaking = change.appendLines(breaking, commandline.Red, heading)
		} else {
			compatible = change.appendLines(compatible, commandline.Plain, heading)
		}
	}
	return append(breaking, compatible...)
}

func (r *diffReport) formatDrift() (lines []outputLine) {
	for _, change := range r.Changes {
		lines = change.appendLines(lines, commandline.Plain, fmt.Sprintf("%s: %s [%s]", change.Path, change.Message, change.Code))
	}
	if len(r.Insignificant) > 0 {
		lines = append(lines, outputLine{text: "Differences within sampling error:"})
	}
	for i, change := range r.Insignificant {
		if i == maxInsignificantLines {
			return append(lines, outputLine{text: fmt.Sprintf("  and %d more", len(r.Insignificant)-i)})
		}
		lines = append(lines, outputLine{text: fmt.Sprintf("  %s: %s (p = %.2g) [%s]", change.Path, change.Message, *change.PValue, change.Code)})
	}
	return lines
}

// appendLines appends heading and the indented details of c to lines.
func (c reportedChange) appendLines(lines []outputLine, color commandline.Color, heading string) []outputLine {
	lines = append(lines, outputLine{color, heading})
	for _, detail := range c.listDetails() {
		lines = append(lines, outputLine{color, "  " + detail})
	}
	return lines
}

// listDetails returns one line for the first finding, if there is one, and one per witness.
func (c reportedChange) listDetails() (details []string) {
	if c.First != nil {
		details = append(details, fmt.Sprintf("first at %s:%d:%d: %s", c.First.File, c.First.Line, c.First.Column, c.First.Message))
	}
	for _, path := range c.WitnessPaths {
		details = append(details, "see "+path)
	}
	return details
}

func abbreviatePaths(paths []string) string {
	if len(paths) <= minMergedPaths {
		return strings.Join(paths, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(paths[:minMergedPaths-1], ", "), len(paths)-minMergedPaths+1)
}

func describeEffect(c diff.Change) string {
	switch {
	case c.Breaking && c.Undecided:
		return "may break old documents (not decided exactly)"
	case c.Breaking:
		return "breaks old documents"
	case c.Code == "default-changed":
		return "old documents stay valid, but those that rely on the default get another value"
	case c.Undecided:
		return "old documents stay valid (whether it allows more is not decided exactly)"
	}
	return "old documents stay valid"
}

func (r *diffReport) writeJSON(w io.Writer) error {
	// The legacy option makes the omitempty tag of [diff.Change] omit false.
	line, err := json.Marshal(r, jsontext.AllowInvalidUTF8(true), jsonv1.OmitEmptyWithLegacySemantics(true))
	if err != nil {
		return err
	}
	return printLines(w, []outputLine{{text: string(line)}})
}

func (r *diffReport) writeUnified(w io.Writer) error {
	hunks := r.schemas.Unified()
	if len(hunks) == 0 {
		return nil
	}
	colorsByPrefix := map[string]commandline.Color{"-": commandline.Red, "+": commandline.Green}
	lines := []outputLine{{commandline.Bold, "--- " + r.names[diff.Old]}, {commandline.Bold, "+++ " + r.names[diff.New]}}
	for _, line := range hunks {
		lines = append(lines, outputLine{colorsByPrefix[line[:min(1, len(line))]], line})
	}
	return printLines(w, lines)
}

func (r *diffReport) writeHTML(w io.Writer) error {
	changes := slices.Concat(r.Changes, r.Insignificant)
	page := report.Comparison{Names: r.names, Relation: r.Relation, Schemas: r.schemas, InsignificantCount: len(r.Insignificant)}
	for _, change := range changes {
		page.Changes = append(page.Changes, change.Change)
	}
	page.Annotate = func(index int) (remark string, details []string) {
		change := changes[index]
		if index >= len(r.Changes) {
			return fmt.Sprintf("p = %.2g", *change.PValue), nil
		} else if change.Undecided || change.Code == "default-changed" {
			remark = describeEffect(change.Change)
		}
		if len(change.Also) > 0 {
			details = []string{"also at " + strings.Join(change.Also, ", ")}
		}
		return remark, append(details, change.listDetails()...)
	}
	return report.WriteComparison(w, page)
}
