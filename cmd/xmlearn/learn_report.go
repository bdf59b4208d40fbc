package main

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/infer/learn"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/terminal"
)

// reportLearnResult prints the notes, writes the output files, and prints the result.
func reportLearnResult(c *cli.Context, result learn.Result) error {
	printLearnNotes(c.App, result)
	var files []schema.File
	for _, path := range c.StringSlice(commandline.OutputFlagName) {
		file := schema.File{Name: path, Data: result.JSON}
		if isDOTPath(path) {
			file.Data = result.DOT
		}
		files = append(files, file)
	}
	if len(files) > 0 {
		if err := commandline.ReplaceFiles(files); err != nil {
			return err
		}
		commandline.PrintStatus(c.App, "Wrote %s.", commandline.DescribeFiles(files))
	}
	if c.String("format") == "text" {
		return printLearnText(c.App.Writer, result)
	}
	line, err := json.Marshal(result, jsontext.PreserveRawStrings(true), jsontext.AllowInvalidUTF8(true))
	if err == nil {
		_, err = fmt.Fprintln(c.App.Writer, terminal.Escape(string(line)))
	}
	return err
}

func printLearnNotes(app *cli.App, result learn.Result) {
	if result.IsPrefixTree {
		commandline.PrintStatus(app, "note: the sample is too sparse for this algorithm, so the result is its prefix tree")
	}
	if result.OracleRejectedAll {
		commandline.PrintStatus(app, "note: the oracle rejected every query: check its command, or sample other examples with --max-size and --epsilon")
		if result.LastOracleOutput != "" {
			commandline.PrintStatus(app, "note: its last output: %s", result.LastOracleOutput)
		}
	}
	if unknown := result.UnknownSymbols; len(unknown) > 0 {
		commandline.PrintStatus(app, "note: the test has %s that the automaton lacks, such as %q", commandline.FormatCount(len(unknown), "symbol"), unknown[0])
	}
}

func printLearnText(w io.Writer, result learn.Result) error {
	out := bufio.NewWriter(w) // keeps its first error for Flush
	for _, line := range result.Text {
		fmt.Fprintln(out, terminal.Escape(line))
	}
	fmt.Fprintln(out, "states:", result.StateCount)
	if result.Expression != "" {
		fmt.Fprintln(out, "expression:", terminal.Escape(result.Expression))
	}
	printCount := func(name string, count *int) {
		if count != nil {
			fmt.Fprintf(out, "%s: %d\n", name, *count)
		}
	}
	printCount("merges tried", result.MergeCount)
	printCount("rows compared", result.ComparisonCount)
	printCount("membership queries", result.QueryCount)
	printCount("conjectures", result.ConjectureCount)
	printCount("samples drawn", result.DrawCount)
	printCount("oracle runs", result.OracleRunCount)
	if result.Accuracy != nil {
		fmt.Fprintf(out, "accuracy: %.6g\n", *result.Accuracy)
	}
	return out.Flush()
}
