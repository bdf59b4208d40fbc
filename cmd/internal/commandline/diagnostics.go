package commandline

import (
	"path/filepath"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"
	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

// printDiagnostics prints the details of result that the flags ask for, and its warnings.
func printDiagnostics(c *cli.Context, result *infer.Result, outputs Outputs) {
	for _, stage := range result.Stages {
		printStage(c, stage)
	}
	if c.Bool("explain") {
		for _, reason := range result.Reasons {
			PrintStatus(c.App, "%s: %s", result.Schema.Types[reason.Type].Name, reason)
		}
	}
	for _, omission := range result.Omissions {
		suffix := ""
		if omission.IsAtEndTag() {
			suffix = " (at its end tag)"
		}
		for _, location := range omission.Locations {
			PrintStatus(c.App, "%s:%d: omitted: %s %s%s", location.File, location.Line, omission.Element, omission.Description, suffix)
		}
		if unlistedCount := omission.Documents - len(omission.Locations); unlistedCount > 0 {
			PrintStatus(c.App, "and up to %s, which validate lists: omitted: %s %s", FormatCount(unlistedCount, "more document"), omission.Element, omission.Description)
		}
	}
	for _, verdict := range result.Verdicts {
		switch finding := verdict.Finding; {
		case finding == nil:
			PrintStatus(c.App, "%s: still accepted: %s", verdict.File, verdict.Reason)
		case verdict.Reason == "":
			PrintStatus(c.App, "%s:%d:%d: rejected: %s: %s", verdict.File, finding.Line, finding.Column, finding.Path, finding.Message)
		default:
			PrintStatus(c.App, "%s:%d:%d: rejected by a new rule: %s", verdict.File, finding.Line, finding.Column, verdict.Reason)
		}
	}
	if fields := result.Withheld; len(fields) > 0 {
		const maxListedCount = 3
		if len(fields) > maxListedCount && !c.Bool("explain") {
			fields = append(fields[:maxListedCount:maxListedCount], "...")
		}
		PrintStatus(c.App, "Withheld %s of values that may be private (%s); --all-values or a hint writes them.",
			FormatCount(len(result.Withheld), "closed set"), strings.Join(fields, ", "))
	}
	duplicateIndex := findDuplicateWarning(result, outputs)
	for i, warning := range result.Warnings {
		if i != duplicateIndex {
			PrintStatus(c.App, "note: %s", warning)
		}
	}
}

// findDuplicateWarning returns the index of the warning that a root contradicts its xsi attributes,
// if [Destination.Write] will give that as the reason for not writing an XSD. Otherwise it returns -1.
func findDuplicateWarning(result *infer.Result, outputs Outputs) int {
	isAboutRootXSI := func(message string) bool {
		return strings.Contains(message, "root element") && strings.Contains(message, "xsi:nil")
	}
	index := slices.IndexFunc(result.Warnings, isAboutRootXSI)
	if index >= 0 && findExtension(outputs.Schemas, ".xsd") >= 0 {
		if err := xsd.Check(result.Schema); err != nil && isAboutRootXSI(err.Error()) {
			return index
		}
	}
	return -1
}

func printStage(c *cli.Context, stage infer.Stage) {
	if c.Bool("verbose") {
		PrintStatus(c.App, "%-10s %8.1f ms  %s", stage.Name, stage.Duration.Seconds()*1000, stage.Summary)
	}
}

// formatNextSteps suggests how to use the schemas at paths.
func formatNextSteps(paths []string) string {
	prefix := "Next, "
	if index := findExtension(paths, ".html"); index >= 0 {
		prefix += "open " + paths[index] + ", or "
	}
	for _, extension := range []string{".json", ".xsd", ".dtd"} {
		if index := findExtension(paths, extension); index >= 0 {
			return prefix + "check new documents with: xmlearn validate -s " + shellescape.Quote(paths[index]) + " INPUT"
		}
	}
	return prefix + "add -o schema/ to save every format, with the model that validate reads."
}

// findExtension returns the index of the first of paths that has extension in any letter case, or -1.
func findExtension(paths []string, extension string) int {
	return slices.IndexFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Ext(path), extension) })
}
