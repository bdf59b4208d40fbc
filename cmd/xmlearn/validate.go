package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"

	"github.com/dustin/go-humanize/english"
	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/check"
	"github.com/xmlearn/xmlearn/schema/findings"
	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/report"
	"github.com/xmlearn/xmlearn/schema/validate"
)

const schemaHelp = "SCHEMA is an .xsd file, a .dtd file, or a model: the .json file that infer writes."

var findingFormats = []string{"html", "json", "junit", "sarif", "text"}

func validateCommand() *cli.Command {
	return &cli.Command{
		Name:      "validate",
		Usage:     "Check documents against a schema",
		UsageText: "xmlearn validate -s schema/schema.json new-feed/\nxmlearn validate -s SCHEMA [--format FORMAT] INPUT...",
		Description: inputHelp + "\n" + schemaHelp + "\n" +
			"The exit status is 0 if all documents are valid, 1 if any is not, and 2 on an error.",
		Flags: append([]cli.Flag{
			filesFromFlag(),
			&cli.StringFlag{Name: "schema", Aliases: []string{"s"}, TakesFile: true, Usage: "check against `SCHEMA`"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print findings in `FORMAT`: " + english.WordSeries(findingFormats, "or")},
			&cli.IntFlag{Name: "max-findings", Value: math.MaxInt, DefaultText: "no limit", Usage: "show at most `N` findings; all are still counted"},
			&cli.BoolFlag{Name: "quiet", Aliases: []string{"q"}, Usage: "print no text report and no summary"},
		}, commandline.InputFlags()...),
		Action: runValidate,
	}
}

func runValidate(c *cli.Context) error {
	schemaPath := c.String("schema")
	switch {
	case !slices.Contains(findingFormats, c.String("format")):
		return commandline.NewUsageError(c, "--format is %q; expected %s", c.String("format"), english.WordSeries(findingFormats, "or"))
	case c.Int("max-findings") < 0:
		return commandline.NewUsageError(c, "--max-findings is %d; expected 0 or more", c.Int("max-findings"))
	case schemaPath == "":
		return commandline.NewUsageError(c, "no schema given: name one with -s")
	}
	paths, err := parseInputPaths(c)
	if err != nil {
		return err
	}
	if index := slices.IndexFunc(paths, commandline.IsEvidence); index >= 0 {
		return commandline.NewUsageError(c, "%s holds evidence, and only documents can be checked", paths[index])
	}
	collection, err := commandline.ParseCollection(c, paths...)
	if err != nil {
		return err
	}
	s, err := formats.Load(schemaPath)
	if err != nil {
		return err
	}
	validator, err := validate.Compile(s)
	if err != nil {
		return commandline.NewFileError(schemaPath, err)
	}
	w, err := newFindingsWriter(c)
	if err != nil {
		return err
	}
	var summary findings.Summary
	totals, err := runPass(c, collection, func() (totals corpus.Totals, err error) {
		summary, totals, err = check.Validate(c.Context, validator, collection, w)
		return totals, err
	})
	if err != nil {
		return err
	}
	summary.ToolVersion = c.App.Version
	if err := w.Finish(summary); err != nil {
		return err
	}
	commandline.PrintBadFiles(c.App, totals)
	return reportValidationStatus(c, summary)
}

func newFindingsWriter(c *cli.Context) (findings.Writer, error) {
	out, format, maxFindings := c.App.Writer, c.String("format"), c.Int("max-findings")
	if format == "html" {
		return report.NewFindingsWriter(out, c.String("schema"), maxFindings), nil
	} else if format == "text" && c.Bool("quiet") {
		out = io.Discard
	}
	return findings.NewWriter(out, format, maxFindings, func(heading string) string {
		return commandline.Colorize(os.Stdout, commandline.Bold, heading)
	})
}

// reportValidationStatus prints summary, and returns the error that determines the exit status.
func reportValidationStatus(c *cli.Context, summary findings.Summary) (err error) {
	verdict := "all valid"
	if summary.FindingCount > 0 {
		verdict, err = fmt.Sprintf("%d invalid, with %s", summary.InvalidCount, commandline.FormatCount(summary.FindingCount, "finding")), commandline.ErrInvalid
	}
	if summary.DocumentCount > 0 && !c.Bool("quiet") {
		commandline.PrintStatus(c.App, "Checked %s: %s.", commandline.FormatCount(summary.DocumentCount, "document"), verdict)
	}
	if len(summary.Unreadable) > 0 {
		return fmt.Errorf("%s could not be read", commandline.FormatCount(len(summary.Unreadable), "file"))
	}
	return err
}
