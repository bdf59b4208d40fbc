package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff"
)

const witnessManifestName = ".witnesses.sha256"

var witnessDirectories = [2]string{diff.Old: "only-old", diff.New: "only-new"}

// writeWitnesses writes the witnesses of r.Changes below directory and records their paths. It
// removes the witnesses of an earlier run, which would be mistaken for those of this run.
func (r *diffReport) writeWitnesses(app *cli.App, directory string) error {
	var files []schema.File
	var missingCount int
	for i := range r.Changes {
		change := &r.Changes[i]
		for side, document := range change.witnesses {
			if document != nil {
				path := filepath.Join(directory, witnessDirectories[side], fmt.Sprintf("%04d-%s.xml", i+1, change.Code))
				files, change.WitnessPaths = append(files, schema.File{Name: path, Data: document}), append(change.WitnessPaths, path)
			}
		}
		if change.WitnessPaths == nil {
			missingCount++
		}
	}
	if missingCount > 0 {
		commandline.PrintStatus(app, "note: found no witness for %s", commandline.FormatCount(missingCount, "change"))
	}
	m, err := readManifest(directory, witnessManifestName, witnessDirectories[:]...)
	if errors.Is(err, fs.ErrNotExist) {
		for _, path := range findLegacyWitnesses(directory) {
			m.lines[path] = ""
		}
	} else if err != nil {
		return err
	}
	if err := m.writeFiles(r.inputs, files, true); err != nil {
		return err
	}
	for _, name := range witnessDirectories {
		if err := os.MkdirAll(filepath.Join(directory, name), 0o777); err != nil {
			return commandline.NewFileError(filepath.Join(directory, name), err)
		}
	}
	return nil
}

// legacyWitnessName matches the names that the first release, which wrote no manifest, gave witnesses.
var legacyWitnessName = regexp.MustCompile(`^(\d{4})-((root|element|attribute|text|enumeration|nil|type|key)-(added|removed)|` +
	`(element|attribute)-(optional|required)|count-(widened|narrowed)|(sequence|value)-changed)\.xml$`)

// maxWitnessGap bounds the number of consecutive changes without a witness. It keeps a name that
// begins with a year from being mistaken for a witness.
const maxWitnessGap = 100

// findLegacyWitnesses recognizes the first release's output: both subdirectories, with files that
// are numbered from 1 and named after change codes.
func findLegacyWitnesses(directory string) (paths []string) {
	pathsByNumber := map[int][]string{}
	for _, name := range witnessDirectories {
		entries, err := os.ReadDir(filepath.Join(directory, name))
		if err != nil {
			return nil
		}
		for _, entry := range entries {
			if match := legacyWitnessName.FindStringSubmatch(entry.Name()); match != nil && entry.Type().IsRegular() {
				number, _ := strconv.Atoi(match[1])
				pathsByNumber[number] = append(pathsByNumber[number], filepath.Join(directory, name, entry.Name()))
			}
		}
	}
	for number, lastFound := 1, 0; number <= lastFound+maxWitnessGap; number++ {
		if found := pathsByNumber[number]; found != nil {
			paths, lastFound = append(paths, found...), number
		}
	}
	return paths
}
