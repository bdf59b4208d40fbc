package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/learn"
	"github.com/xmlearn/xmlearn/infer/pac"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// samplingFlags are the flags that make the teacher test conjectures by sampling.
var samplingFlags = []string{"epsilon", "delta", "seed", "max-size"}

func formatAlgorithmNames() string { return strings.Join(slices.Concat(learn.ListAlgorithms()), ", ") }

func learnCommand() *cli.Command {
	return &cli.Command{
		Name:  "learn",
		Usage: "Run one of the learning algorithms by itself",
		UsageText: "xmlearn learn --algorithm lstar --target '(a|b)*b(a|b)' --trace\n" +
			"xmlearn learn --algorithm gold|rpni|edsm|krpni SAMPLE\n" +
			"xmlearn learn --algorithm lstar|nlstar|tree --target TARGET\n" +
			"xmlearn learn --algorithm lstar|nlstar|tree --oracle COMMAND --alphabet SYMBOLS",
		Description: "A SAMPLE is in Abbadingo format, or has a label and a word on each line, as in \"+ abb\".\n" +
			"A TARGET is a regular expression or an automaton's .json file; for tree, it may be a model.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "algorithm", Aliases: []string{"a"}, Usage: "run `NAME`: " + formatAlgorithmNames()},
			&cli.StringSliceFlag{Name: commandline.OutputFlagName, Aliases: []string{"o"}, KeepSpace: true, TakesFile: true, Usage: "write the automaton to `PATH`, with the extension .json or .dot"},
			&cli.StringFlag{Name: "test", TakesFile: true, Usage: "measure the accuracy on the sample in `FILE`"},
			&cli.BoolFlag{Name: "trace", Usage: "print the tables and merges, step by step"},
			&cli.StringFlag{Name: "format", Value: "text", Usage: "print the result in `FORMAT`: text or json"},
			&cli.StringFlag{Name: "alphabet", Usage: "add `SYMBOLS` to the alphabet: 'ab', '[a-z]', 'head body', or for tree 'f/2 g/1 a'"},
			&cli.StringFlag{Name: "target", Usage: "learn the language of `TARGET`"},
			&cli.Float64Flag{Name: "epsilon", Value: 0.01, Usage: "test conjectures by sampling, to an error rate of at most `E`"},
			&cli.Float64Flag{Name: "delta", Value: 0.01, Usage: "allow a higher error rate with probability at most `D`"},
			&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "seed the random examples with `N`"},
			&cli.IntFlag{Name: "max-size", Value: 16, Usage: "sample words of up to `N` symbols, or trees of about as many nodes"},
		}, oracleFlags("query `COMMAND`: {} is the path of a file with a word or a tree, and exit status 0 accepts it")...),
		Action: runLearn,
	}
}

func runLearn(c *cli.Context) error {
	if err := checkLearnFlags(c); err != nil {
		return err
	}
	options := learn.Options{
		Algorithm: c.String("algorithm"), Alphabet: c.String("alphabet"), Target: c.String("target"),
		SamplePath: c.Args().First(), TestPath: c.String("test"), Stdin: c.App.Reader,
		WithJSON: c.String("format") == "json", WithText: c.String("format") == "text" && !c.IsSet(commandline.OutputFlagName),
	}
	for _, path := range c.StringSlice(commandline.OutputFlagName) {
		if err := checkAutomatonOutput(c, path); err != nil {
			return err
		}
		options.WithJSON, options.WithDOT = options.WithJSON || !isDOTPath(path), options.WithDOT || isDOTPath(path)
	}
	if c.IsSet("oracle") || slices.ContainsFunc(samplingFlags, c.IsSet) {
		options.Sampling = &pac.Sampler{Epsilon: c.Float64("epsilon"), Delta: c.Float64("delta"), Seed: c.Uint64("seed"), MaxSize: c.Int("max-size")}
	}
	if c.IsSet("max-queries") && !c.IsSet("oracle") { // an oracle limits its own runs
		options.MaxQueries = c.Int("max-queries")
	}
	if c.Bool("trace") {
		options.Trace = func(line string) { commandline.PrintStatus(c.App, "%s", line) }
	}
	result, err := runLearner(c, options)
	if _, isOptionError := errors.AsType[learn.OptionError](err); isOptionError {
		return commandline.NewUsageError(c, "--%w", err)
	} else if errors.Is(err, active.ErrBudget) {
		return fmt.Errorf("%w; --max-queries allows more", err)
	} else if err != nil {
		return err
	}
	return reportLearnResult(c, result)
}

// runLearner calls [learn.Run], with the oracle that the flags name, if any.
func runLearner(c *cli.Context, options learn.Options) (learn.Result, error) {
	if !c.IsSet("oracle") {
		return learn.Run(c.Context, options)
	}
	running, err := startOracle(c, ".txt")
	if err != nil {
		return learn.Result{}, err
	}
	options.Oracle = running.Program
	result, err := learn.Run(c.Context, options)
	return result, running.finish(err)
}

// checkLearnFlags rejects invalid values, and the flags and arguments that the algorithm would ignore.
func checkLearnFlags(c *cli.Context) error {
	name, format := c.String("algorithm"), c.String("format")
	passiveNames, activeNames := learn.ListAlgorithms()
	switch {
	case name == "":
		return commandline.NewUsageError(c, "no algorithm given: name one of %s with --algorithm", formatAlgorithmNames())
	case format != "text" && format != "json":
		return commandline.NewUsageError(c, "unknown format %q: expected text or json", format)
	case c.IsSet("test") && c.String("test") == "":
		return commandline.NewUsageError(c, "--test is empty: expected a file")
	case slices.Contains(passiveNames, name):
		return checkPassiveFlags(c, name)
	case slices.Contains(activeNames, name):
		return checkActiveFlags(c, name)
	}
	return commandline.NewUsageError(c, "unknown algorithm %q: expected one of %s", name, formatAlgorithmNames())
}

func checkPassiveFlags(c *cli.Context, name string) error {
	for _, flag := range append([]string{"target", "oracle", "max-queries", "query-timeout"}, samplingFlags...) {
		if c.IsSet(flag) {
			return commandline.NewUsageError(c, "%s learns from a sample, and takes no --%s", name, flag)
		}
	}
	if c.NArg() != 1 {
		return commandline.NewUsageError(c, "%s takes one sample: name a file, or - for standard input", name)
	}
	if c.Args().First() == corpus.StandardInput && c.String("test") == corpus.StandardInput {
		return commandline.NewUsageError(c, "standard input can be the sample or the test, but not both")
	}
	return nil
}

func checkActiveFlags(c *cli.Context, name string) error {
	switch {
	case c.Args().Present():
		return commandline.NewUsageError(c, "%s queries a teacher and takes no sample, but was given %q", name, c.Args().First())
	case c.IsSet("target") == c.IsSet("oracle"):
		return commandline.NewUsageError(c, "%s needs one teacher: either --target or --oracle", name)
	case c.IsSet("target") && c.String("target") == "":
		return commandline.NewUsageError(c, "--target is empty; the empty word is written ()")
	case c.IsSet("oracle") && c.String("alphabet") == "":
		return commandline.NewUsageError(c, "--oracle needs --alphabet, which lists the symbols of the queries")
	case c.IsSet("query-timeout") && !c.IsSet("oracle"):
		return commandline.NewUsageError(c, "--query-timeout needs --oracle")
	case c.Int("max-queries") < 1:
		return commandline.NewUsageError(c, "--max-queries must be positive")
	}
	return nil
}

func isDOTPath(path string) bool { return strings.EqualFold(filepath.Ext(path), ".dot") }

// checkAutomatonOutput returns an error if path has an unknown extension, is an input, or is an
// existing .json file that is not an automaton.
func checkAutomatonOutput(c *cli.Context, path string) error {
	if !isDOTPath(path) && !strings.EqualFold(filepath.Ext(path), ".json") {
		return commandline.NewUsageError(c, "unknown output format for %q: expected the extension .json or .dot", path)
	}
	inputs := commandline.InputSet{Paths: slices.Concat(c.Args().Slice(), []string{c.String("test"), c.String("target")}, splitOracleCommand(c))}
	if err := inputs.CheckOutputs(path); err != nil || isDOTPath(path) {
		return err
	}
	existing, err := formats.ReadExisting(path)
	if len(existing) > 0 && !learn.IsAutomatonFile(path) {
		return formats.NewOverwriteError(path, "it is not an xmlearn automaton")
	}
	return err
}
