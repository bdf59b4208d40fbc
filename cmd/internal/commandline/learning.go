package commandline

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/infer"
)

// LearningFlags returns the inference flags that xmlearn and xmlearn-beam share.
func LearningFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "fit", Value: "balanced", Usage: "the `FIT`: tight catches more errors, loose rejects fewer valid documents"},
		&cli.BoolFlag{Name: "no-values", Usage: "write no enumeration or pattern"},
		&cli.BoolFlag{Name: "all-values", Usage: "write every closed set of values, and the keys of maps into a DTD, even if they may be private"},
		&cli.StringFlag{Name: "hints", TakesFile: true, Usage: "apply the corrections in a TOML `FILE`"},
		&cli.IntFlag{Name: "min-support", Value: 1, Usage: "omit structure that occurs in fewer than `N` documents, and list them"},
		&cli.BoolFlag{Name: "explain", Usage: "list each restriction with its support"},
		&cli.BoolFlag{Name: "skip-bad", Usage: "learn from the rest if some files are unreadable or ill-formed"},
	}
}

var fitsByName = map[string]infer.Fit{"tight": infer.Tight, "balanced": infer.Balanced, "loose": infer.Loose}

// ParseOptions returns the options that the flags specify. It calls readFile for the --hints file.
func ParseOptions(c *cli.Context, readFile func(path string) ([]byte, error)) (infer.Options, error) {
	fit, isKnownFit := fitsByName[c.String("fit")]
	options := infer.Options{Fit: fit, NoValues: c.Bool("no-values"), AllValues: c.Bool("all-values"), MinSupport: c.Int("min-support")}
	options.Learner = c.String("learner")
	switch {
	case c.IsSet("invalid") && c.IsSet("oracle"):
		return options, NewUsageError(c, "--invalid and --oracle are mutually exclusive")
	case options.NoValues && options.AllValues:
		return options, NewUsageError(c, "--no-values and --all-values are mutually exclusive")
	case c.IsSet("learner") && !slices.Contains(infer.Learners(), options.Learner):
		return options, fmt.Errorf("--learner is %q; expected one of %s", options.Learner, strings.Join(infer.Learners(), ", "))
	case !isKnownFit:
		return options, fmt.Errorf("--fit is %q; expected tight, balanced or loose", c.String("fit"))
	case options.MinSupport < 1:
		return options, fmt.Errorf("--min-support is %d; expected a number of documents, at least 1", options.MinSupport)
	case !c.IsSet("hints"):
		return options, nil
	}
	hints, err := readFile(c.String("hints"))
	if err != nil {
		return options, err
	}
	if options.Hints, err = infer.ReadHints(bytes.NewReader(hints)); err != nil {
		return options, printHintErrors(c, err)
	}
	return options, nil
}

// printHintErrors prints each of the [infer.HintErrors] in err with its line. It returns other errors unchanged.
func printHintErrors(c *cli.Context, err error) error {
	hintErrors, ok := errors.AsType[infer.HintErrors](err)
	if !ok {
		return err
	}
	for _, hint := range hintErrors {
		PrintStatus(c.App, "%s:%d: %s", c.String("hints"), hint.Line, hint.Message)
	}
	return fmt.Errorf("%s, so nothing was written", FormatCount(len(hintErrors), "bad hint"))
}
