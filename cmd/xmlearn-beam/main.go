// Xmlearn-beam is xmlearn infer as an Apache Beam pipeline, for a collection that is too large for
// one machine. It writes the same files and messages. docs/cluster.md is the reference.
package main

import (
	"flag"
	"io"
	"os"
	"reflect"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus/shard"
)

func main() {
	app := newApp(os.Stdout, os.Stderr, launch)
	commandline.Main(app, func() error { return commandline.Run(app, os.Args[1:]) })
}

func newApp(stdout, stderr io.Writer, action cli.ActionFunc) *cli.App {
	return &cli.App{
		Name:      "xmlearn-beam",
		HelpName:  "xmlearn-beam",
		Usage:     "learn a schema from XML with Apache Beam",
		UsageText: "xmlearn-beam INPUT... [-o PATH]... [--runner NAME]",
		Description: "An INPUT is a file, a directory, an archive or an .evidence file. Any path may be a gs:// or s3:// URL.\n" +
			"Beam's own flags, such as --runner and --endpoint, are accepted too. The default runner is prism, in process.",
		Flags: slices.Concat([]cli.Flag{commandline.OutputFlag(shard.Extension)}, commandline.LearningFlags(), []cli.Flag{
			&cli.StringFlag{Name: "scratch", TakesFile: true, DefaultText: "a temporary directory", Usage: "write the workers' report to `DIR`, which this machine must be able to read"},
			&cli.BoolFlag{Name: "verbose", Usage: "show Beam's log, and the result of each stage"},
		}, commandline.InputFlags(), beamFlags()),
		Action:                    action,
		Writer:                    stdout,
		ErrWriter:                 stderr,
		OnUsageError:              commandline.HandleFlagError,
		ExitErrHandler:            func(*cli.Context, error) {}, // main decides the exit status
		HideHelpCommand:           true,                         // an input may be called help
		DisableSliceFlagSeparator: true,                         // a path may contain a comma
	}
}

// beamFlags mirrors the flags that Beam registers in package flag. They are hidden, because there
// are dozens.
func beamFlags() (flags []cli.Flag) {
	flag.VisitAll(func(f *flag.Flag) {
		switch {
		case isBoolFlag(f):
			flags = append(flags, &cli.BoolFlag{Name: f.Name, Hidden: true})
		case isScalar(f):
			flags = append(flags, &cli.StringFlag{Name: f.Name, Hidden: true})
		default:
			flags = append(flags, &cli.StringSliceFlag{Name: f.Name, Hidden: true, KeepSpace: true})
		}
	})
	return flags
}

// setBeamFlags forwards the values of the [beamFlags] to package flag.
func setBeamFlags(c *cli.Context) error {
	var args []string
	flag.VisitAll(func(f *flag.Flag) {
		if c.IsSet(f.Name) && (isBoolFlag(f) || isScalar(f)) {
			args = append(args, "-"+f.Name+"="+c.String(f.Name))
		}
		for _, value := range c.StringSlice(f.Name) {
			args = append(args, "-"+f.Name, value)
		}
	})
	flag.CommandLine.Init(c.App.Name, flag.ContinueOnError)
	flag.CommandLine.SetOutput(io.Discard)
	if err := flag.CommandLine.Parse(args); err != nil {
		return commandline.NewUsageError(c, "%w", err)
	}
	return nil
}

// isScalar reports whether f keeps only its last value.
func isScalar(f *flag.Flag) bool {
	getter, ok := f.Value.(flag.Getter)
	return ok && reflect.ValueOf(getter.Get()).Kind() != reflect.Slice
}

func isBoolFlag(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}
