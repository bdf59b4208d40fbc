package main

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	beamlog "github.com/apache/beam/sdks/v2/go/pkg/beam/log"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/options/jobopts"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/runners"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/x/beamx"
	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
)

// launch runs the pipeline, and prints the report of the workers.
func launch(c *cli.Context) error {
	if err := setBeamFlags(c); err != nil {
		return err
	}
	if !c.Bool("verbose") && !c.Bool("worker") {
		beamlog.LogLevel = "error"
	}
	beam.Init() // on a cluster's worker, this does the work and never returns

	j, err := newJob(c)
	if err != nil {
		return err
	}
	if err := checkRunner(c); err != nil {
		return err
	}
	scratch := cmp.Or(c.String("scratch"), os.TempDir())
	reportPath := strings.TrimSuffix(scratch, "/") + "/xmlearn-report-" + rand.Text()
	files := &storage{ctx: c.Context}
	defer files.close()
	// Write to the scratch directory first, so that a wrong path fails fast.
	if err := files.write(reportPath, nil); err != nil {
		return commandline.NewFileError(scratch, err)
	}
	defer commandline.RegisterCleanup(func() { _ = files.remove(reportPath) })() // A leftover report is harmless.

	if err := beamx.Run(c.Context, newPipeline(j, reportPath)); err != nil {
		return fmt.Errorf("the pipeline failed: %w", err)
	}
	r, err := loadReport(files, reportPath)
	if err != nil {
		return fmt.Errorf("the workers left no report in %s; can they access that directory? %w", scratch, err)
	}
	return r.print(c.App)
}

// checkRunner rejects a configuration in which the launcher cannot read the report.
func checkRunner(c *cli.Context) error {
	isInProcess := jobopts.IsLoopback() || *jobopts.Endpoint == "" && slices.Contains([]string{"", "prism"}, *runners.Runner)
	switch {
	case *jobopts.Async:
		return commandline.NewUsageError(c, "--async cannot be used, as the exit status comes from the workers")
	case !isInProcess && !c.IsSet("scratch"):
		return commandline.NewUsageError(c, "a cluster needs --scratch DIR, which both the workers and this machine can access")
	}
	return nil
}

// newJob validates the command line before any worker starts.
func newJob(c *cli.Context) (j job, err error) {
	inputs := c.Args().Slice()
	switch {
	case len(inputs) == 0:
		return j, commandline.NewUsageError(c, "no input given: name a file, a directory or a URL")
	case slices.Contains(inputs, ""):
		return j, commandline.NewUsageError(c, "an input is the empty string")
	case slices.Contains(inputs, corpus.StandardInput):
		return j, commandline.NewUsageError(c, "workers cannot read standard input")
	}
	for _, path := range slices.Concat(inputs, c.StringSlice(commandline.OutputFlagName)) {
		if err := checkScheme(path); err != nil {
			return j, commandline.NewFileError(path, err)
		}
	}
	if err := commandline.RejectSchemaInputs(c, inputs); err != nil {
		return j, err
	}
	outputs, err := commandline.ParseOutputs(c)
	if err != nil {
		return j, err
	}
	files := &storage{ctx: c.Context}
	defer files.close()
	if err := newDestination(c, files).Check(outputs); err != nil {
		return j, err
	}
	if _, err := commandline.ParseOptions(c, func(path string) (_ []byte, err error) {
		j.Hints, err = files.read(path)
		return j.Hints, err
	}); err != nil {
		return j, err
	}
	collection, err := commandline.ParseCollection(c)
	if err != nil {
		return j, err
	}
	j.Start = time.Now()
	for _, arg := range os.Args[1:] {
		j.Args = append(j.Args, []byte(arg))
	}
	_, _, err = collection.Read(c.Context) // with no paths, this only checks the globs and the selection
	return j, err
}
