package commandline

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/shard"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// A Destination is the storage that schemas and evidence are written to.
type Destination struct {
	// ReadExisting returns the content at an output path, or nil if there is none.
	ReadExisting func(path string) ([]byte, error)
	// CheckInputs returns an error if one of outputPaths is an input of the command.
	CheckInputs func(outputPaths ...string) error
	// Replace writes files and removes stalePaths. It may normalize the names in files.
	Replace func(files []schema.File, stalePaths ...string) error
}

// NewLocalDestination returns the local file system, for a command that reads inputs.
func NewLocalDestination(inputs InputSet) Destination {
	return Destination{ReadExisting: formats.ReadExisting, CheckInputs: inputs.CheckOutputs, Replace: ReplaceFiles}
}

// ReplaceFiles is [formats.Replace], with signals delayed until it returns.
func ReplaceFiles(files []schema.File, stalePaths ...string) error {
	return RunUninterrupted(func() error { return formats.Replace(files, stalePaths...) })
}

// Check runs the checks of [Destination.Write] that need no schema, so that a command can fail fast.
func (d Destination) Check(outputs Outputs) error {
	for _, path := range outputs.Schemas {
		if err := formats.CheckModelPath(path, d.ReadExisting); err != nil {
			return err
		}
	}
	for _, path := range outputs.Evidence {
		if err := d.checkEvidencePath(path); err != nil {
			return err
		}
	}
	return d.checkSchemaPaths(outputs.Schemas)
}

// checkSchemaPaths skips models, which may be updated in place.
func (d Destination) checkSchemaPaths(paths []string) error {
	return d.CheckInputs(slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return strings.EqualFold(filepath.Ext(path), ".json")
	})...)
}

// Write writes all the outputs or none, and returns a short description of the files.
func (d Destination) Write(app *cli.App, outputs Outputs, subject formats.Subject, evidence *corpus.Evidence) (string, error) {
	plan, err := subject.Plan(outputs.schemaArguments...)
	if err != nil {
		return "", suggestAllValues(err)
	}
	stalePaths, existingErr := plan.CheckExisting(d.ReadExisting)
	// If a file fails both checks, the error that it is an input is more useful.
	if err := d.checkSchemaPaths(append(ListPaths(plan.Files), stalePaths...)); err != nil {
		return "", err
	} else if existingErr != nil {
		return "", existingErr
	}
	files := plan.Files
	for _, path := range outputs.Evidence {
		if evidence == nil {
			return "", NewFileError(path, errors.New("only infer writes evidence, which cannot be derived from a schema"))
		}
		if err := d.checkEvidencePath(path); err != nil {
			return "", err
		}
		var encoded bytes.Buffer
		if err := shard.Write(&encoded, evidence); err != nil {
			return "", err
		}
		files = append(files, schema.File{Name: path, Data: encoded.Bytes()})
	}
	if err := d.Replace(files, stalePaths...); err != nil {
		return "", err
	}
	for _, omitted := range plan.Omitted {
		outcome := "was not written"
		if slices.Contains(stalePaths, omitted.Path) {
			outcome += ", and that of an earlier run was removed"
		}
		PrintStatus(app, "note: %s %s: %v", filepath.Base(omitted.Path), outcome, suggestAllValues(omitted.Reason))
	}
	return DescribeFiles(files), nil
}

// suggestAllValues adds a suggested flag to a [dtd.ErrMapKeys]. It returns other errors unchanged.
func suggestAllValues(err error) error {
	if errors.Is(err, dtd.ErrMapKeys) {
		return fmt.Errorf("%w; infer --all-values keeps them", err)
	}
	return err
}
