package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/infer/learn"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/generate"
)

func generateCommand() *cli.Command {
	return &cli.Command{
		Name:      "generate",
		Usage:     "Write valid documents that cover a schema, or near misses",
		UsageText: "xmlearn generate -s feed.xsd -o samples/\nxmlearn generate -s SCHEMA -o DIR [--invalid] [--seed N]",
		Description: schemaHelp + "\n" +
			"It may also be an automaton that learn wrote, whose characteristic set is then written.\n" +
			"With --invalid, each file and its violation are listed on standard output.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "schema", Aliases: []string{"s"}, TakesFile: true, Usage: "write documents for `SCHEMA`"},
			&cli.StringFlag{Name: commandline.OutputFlagName, Aliases: []string{"o"}, TakesFile: true, Usage: "write them into the directory `DIR`"},
			&cli.BoolFlag{Name: "invalid", Usage: "write near misses, each with one stated violation"},
			&cli.Uint64Flag{Name: "seed", Value: 1, Usage: "seed the random generator with `N`; the same seed gives the same files"},
		},
		Action: runGenerate,
	}
}

func runGenerate(c *cli.Context) error {
	schemaPath, directory := c.String("schema"), c.String(commandline.OutputFlagName)
	switch {
	case schemaPath == "":
		return commandline.NewUsageError(c, "no schema given: name one with -s")
	case directory == "":
		return commandline.NewUsageError(c, "no directory given: name one with -o")
	case c.Args().Present():
		return commandline.NewUsageError(c, "generate takes no input, but was given %q", c.Args().First())
	case learn.IsAutomatonFile(schemaPath):
		return generateCharacteristic(c, schemaPath, directory)
	}
	s, schemaPaths, err := formats.LoadWithPaths(schemaPath)
	if err != nil {
		return err
	}
	var documents []generate.Document
	var gaps []generate.Gap
	noun := "valid document"
	if c.Bool("invalid") {
		noun = "invalid document"
		documents, err = generate.New(s).NearMisses(c.Uint64("seed"))
	} else {
		documents, gaps, err = generate.New(s).Cover(c.Uint64("seed"))
	}
	if err != nil {
		return commandline.NewFileError(schemaPath, err)
	}
	for _, gap := range gaps {
		commandline.PrintStatus(c.App, "note: %v", gap)
	}
	if len(documents) == 0 {
		return commandline.NewFileError(schemaPath, fmt.Errorf("found no %s to write", noun))
	}

	files := nameDocuments(directory, documents)
	if err := writeTestData(commandline.InputSet{Paths: schemaPaths}, directory, files); err != nil {
		return err
	}
	var lines []outputLine
	for i, document := range documents {
		if v := document.Violation; v != nil {
			lines = append(lines, outputLine{text: fmt.Sprintf("%s: %s: %s [%s]", files[i].Name, v.Path, v.Description, v.Code)})
		}
	}
	if err := printLines(c.App.Writer, lines); err != nil {
		return err
	}
	names, _ := fs.Glob(os.DirFS(directory), "*.xml") // The only error is a malformed pattern.
	if otherCount := len(names) - len(files); otherCount > 0 {
		commandline.PrintStatus(c.App, "note: %s also holds %s that this run did not write", directory, commandline.FormatCount(otherCount, ".xml file"))
	}
	commandline.PrintStatus(c.App, "Wrote %s to %s.", commandline.FormatCount(len(documents), noun), directory)
	return nil
}

// writeTestData writes files into directory, and keeps the other files of earlier runs.
func writeTestData(inputs commandline.InputSet, directory string, files []schema.File) error {
	m, err := readManifest(directory, commandline.GenerateManifestName, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return m.writeFiles(inputs, files, false)
}

// nameDocuments gives documents portable file names that sort in order.
func nameDocuments(directory string, documents []generate.Document) []schema.File {
	sanitize := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '-'
	}
	width := len(strconv.Itoa(len(documents)))
	files := make([]schema.File, len(documents))
	for i, document := range documents {
		name := fmt.Sprintf("%0*d-%.56s.xml", width, i+1, strings.Map(sanitize, document.Name))
		files[i] = schema.File{Name: filepath.Join(directory, name), Data: document.Data}
	}
	return files
}
