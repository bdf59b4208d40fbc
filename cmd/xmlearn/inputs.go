package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
)

const inputHelp = "An INPUT is a file, a directory (the .xml files in and below it), an archive, or - for standard input."

func filesFromFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "files-from", KeepSpace: true, Category: commandline.InputsCategory, TakesFile: true, Usage: "read the inputs that `FILE` lists, one per line; - is standard input; may be repeated"}
}

// parseInputPaths returns a command's operands and the paths of --files-from. There is at least one.
func parseInputPaths(c *cli.Context) ([]string, error) {
	paths := c.Args().Slice()
	// An empty path would be the current directory, and is more likely an unset shell variable.
	if slices.Contains(paths, "") {
		return nil, commandline.NewUsageError(c, "an input is the empty string")
	}
	if !c.IsSet("files-from") {
		if len(paths) == 0 {
			return nil, commandline.NewUsageError(c, "no input given: name a file, a directory, or - for standard input")
		}
		return paths, nil
	}
	lists := c.StringSlice("files-from")
	if slices.Contains(lists, corpus.StandardInput) && slices.Contains(paths, corpus.StandardInput) {
		return nil, commandline.NewUsageError(c, "standard input cannot be both the list of files and a document")
	}
	for _, list := range lists {
		listed, err := readPathList(list)
		if err != nil {
			return nil, commandline.NewFileError(list, err)
		}
		paths = append(paths, listed...)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no documents: %s lists no file", strings.Join(lists, " + "))
	}
	return paths, nil
}

// readPathList reads the file list, whose paths end in newlines or, as from find -print0, in NUL.
func readPathList(list string) (paths []string, err error) {
	file := os.Stdin
	if list != corpus.StandardInput {
		if file, err = os.Open(list); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	separators := "\r\n"
	if bytes.IndexByte(text, 0) >= 0 {
		separators = "\x00"
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return strings.ContainsRune(separators, r) }), err
}

// runPass calls pass, which reads collection once, with a progress line, and checks its totals.
func runPass(c *cli.Context, collection *corpus.Collection, pass func() (corpus.Totals, error)) (corpus.Totals, error) {
	stop := showReadProgress(collection)
	totals, err := pass()
	stop()
	return totals, commandline.CheckTotals(c, collection, totals, err)
}

// bufferPipes reads standard input and pipes into memory, so that collection can be read twice.
func bufferPipes(collection *corpus.Collection) (err error) {
	collection.Paths = slices.DeleteFunc(slices.Clone(collection.Paths), func(path string) bool {
		var content []byte
		var readErr error
		if path == corpus.StandardInput {
			content, readErr = io.ReadAll(os.Stdin)
		} else if info, err := os.Stat(path); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			content, readErr = os.ReadFile(path)
		} else {
			return false
		}
		collection.Sources, err = append(collection.Sources, corpus.FromBytes(path, content)), cmp.Or(err, readErr)
		return true
	})
	return err
}
