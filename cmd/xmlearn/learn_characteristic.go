package main

import (
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/infer/learn"
	"github.com/xmlearn/xmlearn/schema"
)

// generateCharacteristic implements the generate command for the automaton file at path.
func generateCharacteristic(c *cli.Context, path, directory string) (err error) {
	if c.Bool("invalid") {
		return commandline.NewUsageError(c, "--invalid needs a schema; a characteristic set has both positive and negative words")
	}
	files := []schema.File{{Name: filepath.Join(directory, "characteristic.txt")}, {Name: filepath.Join(directory, "characteristic-krpni.txt")}}
	var wordCounts [2]int
	for i, forIntervals := range []bool{false, true} {
		if files[i].Data, wordCounts[i], err = learn.BuildCharacteristicSet(path, forIntervals); err != nil {
			return commandline.NewFileError(path, err)
		}
	}
	if err := writeTestData(commandline.InputSet{Paths: []string{path}}, directory, files); err != nil {
		return err
	}
	commandline.PrintStatus(c.App, "Wrote %s to %s, and the %d that KRPNI needs to %s.", commandline.FormatCount(wordCounts[0], "word"), files[0].Name, wordCounts[1], files[1].Name)
	return nil
}
