package main

import (
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus/shard"
	"github.com/xmlearn/xmlearn/infer"
)

const hintsHelp = `The --hints file has a table for each path to correct:

  ["order/@status"]
  optional = true
  values = ["open", "paid", "canceled"]

docs/hints.md has the other settings. Hints add no element or attribute: for that,
add a document that has it to the inputs.`

func inferCommand() *cli.Command {
	return &cli.Command{
		Name:      "infer",
		Usage:     "Learn a schema from documents",
		UsageText: "xmlearn infer feed/ -o schema/\nxmlearn infer INPUT... [-o PATH]...",
		Description: inputHelp + "\n" +
			"It may also be an .evidence file that an earlier run wrote, which replaces that run's documents.\n" +
			"With no -o, the schema is printed as RELAX NG compact.\n\n" + hintsHelp,
		Flags: slices.Concat([]cli.Flag{filesFromFlag(), commandline.OutputFlag(shard.Extension)}, commandline.LearningFlags(), []cli.Flag{
			&cli.BoolFlag{Name: "examples", Usage: "show sample values, and the locations of rare structure, in the .html report"},
			&cli.BoolFlag{Name: "verbose", Usage: "print the result and the duration of each stage"},
			&cli.StringFlag{Name: "learner", Usage: "infer all content models with one learner: `NAME` is " + strings.Join(infer.Learners(), ", ")},
			&cli.StringSliceFlag{Name: "invalid", KeepSpace: true, TakesFile: true, Usage: "make the schema reject the documents of `INPUT`; may be repeated"},
		}, oracleFlags("ask `COMMAND` what is valid: {} is a document's path, and exit 0 means yes"), commandline.InputFlags()),
		Action: runInfer,
	}
}

func runInfer(c *cli.Context) error {
	outputs, err := commandline.ParseOutputs(c)
	if err != nil {
		return err
	}
	if c.Bool("examples") && !outputs.HasReport() {
		return commandline.NewUsageError(c, "--examples is for the report: add -o report.html")
	}
	options, err := commandline.ParseOptions(c, os.ReadFile)
	if err != nil {
		return err
	}
	if c.IsSet("invalid") {
		if options.Invalid, err = readInvalidDocuments(c); err != nil {
			return err
		}
	}
	paths, err := parseInputPaths(c)
	if err != nil {
		return err
	}
	if err := commandline.RejectSchemaInputs(c, paths); err != nil {
		return err
	}
	documentPaths, shardPaths := splitInputPaths(paths)
	documents, err := commandline.ParseCollection(c, documentPaths...)
	if err != nil {
		return err
	}
	if c.IsSet("oracle") && len(shardPaths) > 0 {
		return commandline.NewUsageError(c, "--oracle needs documents as its seeds, and %s holds only evidence", shardPaths[0])
	}
	inputs := commandline.InputSet{Paths: slices.Concat(paths, c.StringSlice("invalid"), c.StringSlice("files-from"), []string{c.String("hints")}, splitOracleCommand(c))}
	// Directories are searched only once, when the names of all the output files are known.
	if err := commandline.NewLocalDestination(inputs).Check(outputs); err != nil {
		return err
	}
	inputs.AddCollection(c, slices.Concat(paths, c.StringSlice("invalid"))...)
	if c.IsSet("oracle") || c.Bool("examples") {
		if err := bufferPipes(documents); err != nil {
			return err
		}
	}
	evidence, skippedCount, err := collectEvidence(c, documents, shardPaths)
	if err != nil {
		return err
	}
	job := commandline.InferJob{
		Evidence: evidence, SkippedCount: skippedCount, Outputs: outputs, Destination: commandline.NewLocalDestination(inputs),
		Learn: func() (*infer.Result, int, error) { return learnSchema(c, documents, evidence, options) },
	}
	if c.Bool("examples") {
		job.Examples = documents
	}
	return job.Run(c)
}
