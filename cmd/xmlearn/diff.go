package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/findings"
	"github.com/xmlearn/xmlearn/schema/formats"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "List the changes between two schemas, and whether they break documents",
		UsageText: "xmlearn diff v1.xsd v2.xsd\nxmlearn diff OLD NEW [--fail-on KIND] [--format FORMAT] [--witnesses DIR]",
		Description: "OLD and NEW are each a SCHEMA, or a collection: any INPUT of infer except evidence.\n" + schemaHelp + "\n" +
			"The exit status is 0 if no change is of the kind that --fail-on names, 1 if one is, and 2 on an error.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "fail-on", Value: "any", Usage: "exit with 1 on changes of this `KIND`: any or breaking"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print changes in `FORMAT`: " + diffFormatNames},
			&cli.StringFlag{Name: "witnesses", TakesFile: true, Usage: "write a document that shows each change to `DIR`/only-old or DIR/only-new"},
		}, commandline.InputFlags()...),
		Action: runDiff,
	}
}

// A diffReport is the result of the diff command, in the shape that --format json prints.
type diffReport struct {
	Relation      diff.Relation    `json:"relation"`
	Changes       []reportedChange `json:"changes"`
	Notes         []string         `json:"notes,omitempty"`
	Insignificant []reportedChange `json:"explained,omitempty"`

	names   [2]string            // the operands
	schemas *diff.Result         // nil if a side is a collection
	inputs  commandline.InputSet // the files that witnesses must not replace
}

type reportedChange struct {
	diff.Change
	WitnessPaths []string `json:"witnesses,omitempty"`

	// These are set only if a side is a collection, and PValue only if both are.
	DocumentCount int              `json:"documents,omitzero"`
	First         *findings.Record `json:"first,omitzero"`
	PValue        *float64         `json:"chance,omitzero"`

	witnesses [2][]byte // indexed by the [diff.Side] that accepts the document
}

func runDiff(c *cli.Context) error {
	write, failOn, directory := diffFormats[c.String("format")], c.String("fail-on"), c.String("witnesses")
	switch {
	case write == nil:
		return commandline.NewUsageError(c, "--format is %q; expected %s", c.String("format"), diffFormatNames)
	case failOn != "any" && failOn != "breaking":
		return commandline.NewUsageError(c, "--fail-on is %q; expected any or breaking", failOn)
	case c.NArg() != 2:
		return commandline.NewUsageError(c, "diff takes two schemas or collections, the old and the new")
	}
	r := &diffReport{names: [2]string(c.Args().Slice())}
	compare := r.compareSchemas
	if slices.ContainsFunc(r.names[:], isCollection) {
		compare = r.detectDrift
	}
	if err := compare(c); err != nil {
		return err
	}
	if directory != "" {
		if err := r.writeWitnesses(c.App, directory); err != nil {
			return err
		}
	}
	if err := write(r, c.App.Writer); err != nil {
		return err
	}
	for _, note := range r.Notes {
		commandline.PrintStatus(c.App, "note: %s", note)
	}
	commandline.PrintStatus(c.App, "%s.", r.formatSummary())
	if slices.ContainsFunc(r.Changes, func(change reportedChange) bool { return change.Breaking || failOn == "any" }) {
		return commandline.ErrInvalid
	}
	return nil
}

func (r *diffReport) loadSchema(path string) (*schema.Schema, error) {
	s, schemaPaths, err := formats.LoadWithPaths(path)
	r.inputs.Paths = append(r.inputs.Paths, schemaPaths...)
	return s, err
}

func (r *diffReport) compareSchemas(c *cli.Context) (err error) {
	var sides [2]*schema.Schema
	for side, path := range r.names {
		if sides[side], err = r.loadSchema(path); err != nil {
			return err
		}
	}
	r.schemas = diff.Compare(sides[diff.Old], sides[diff.New])
	r.Relation, r.Notes = r.schemas.Relation(), r.schemas.Notes
	for _, change := range r.schemas.Changes {
		reported := reportedChange{Change: change}
		for side := diff.Old; side <= diff.New && c.String("witnesses") != ""; side++ {
			if reported.witnesses[side], err = r.schemas.Witness(change, side); err != nil {
				return fmt.Errorf("cannot confirm a witness: %w", err)
			}
		}
		r.Changes = append(r.Changes, reported)
	}
	return nil
}

// formatSummary returns a phrase such as "wider: 2 changes, 0 breaking".
func (r *diffReport) formatSummary() string {
	if r.schemas != nil && r.Relation == diff.Equal {
		if len(r.Changes) > 0 {
			return "equal: both accept the same documents, with " + commandline.FormatCount(len(r.Changes), "changed default")
		}
		return "equal: both accept the same documents"
	}
	var breakingCount int
	var decided []diff.Change
	for _, change := range r.Changes {
		if change.Breaking {
			breakingCount++
		}
		if !change.Undecided {
			decided = append(decided, change.Change)
		}
	}
	summary := fmt.Sprintf("%s: %s, %d breaking", r.Relation, commandline.FormatCount(len(r.Changes), "change"), breakingCount)
	if len(r.Insignificant) > 0 {
		summary += "; " + commandline.FormatCount(len(r.Insignificant), "difference") + " within sampling error"
	} else if r.schemas != nil && diff.RelationOf(decided) != r.Relation {
		summary += fmt.Sprintf(". The relation is conservative, because %d could not be decided exactly", len(r.Changes)-len(decided))
	}
	return summary
}
