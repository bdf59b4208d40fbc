package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// newDestination returns the local files and object-store objects that the outputs are written to.
func newDestination(c *cli.Context, files *storage) commandline.Destination {
	return commandline.Destination{
		ReadExisting: files.readExisting,
		CheckInputs:  func(outputPaths ...string) error { return checkInputs(c, files, outputPaths) },
		Replace:      files.replaceFiles,
	}
}

// checkInputs returns an error if one of outputPaths is an input. It lists the input URLs only if an
// output object exists.
func checkInputs(c *cli.Context, files *storage, outputPaths []string) error {
	localInputs, inputURLs := partition(append(c.Args().Slice(), c.String("hints")), isURL)
	var inputs commandline.InputSet
	inputs.AddCollection(c, localInputs...)
	localOutputs, outputURLs := partition(restoreURLs(outputPaths), isURL)
	if err := inputs.CheckOutputs(localOutputs...); err != nil {
		return err
	}
	if len(inputURLs) == 0 || !slices.ContainsFunc(outputURLs, files.isObject) {
		return nil
	}
	names, _, err := matchFiles(c, files, inputURLs)
	for _, url := range outputURLs {
		if slices.Contains(names, url) {
			return formats.NewOverwriteError(url, "it is an input")
		}
	}
	return err
}

func restoreURLs(paths []string) (restored []string) {
	for _, path := range paths {
		restored = append(restored, restoreURL(path))
	}
	return restored
}

func (s *storage) readExisting(path string) ([]byte, error) {
	if path = restoreURL(path); !isURL(path) {
		return formats.ReadExisting(path)
	} else if !s.isObject(path) {
		return nil, nil
	}
	return s.read(path)
}

// replaceFiles writes the objects one by one, each atomically, and then all the local files or none.
func (s *storage) replaceFiles(files []schema.File, stalePaths ...string) error {
	var local []schema.File
	for i, file := range files {
		if files[i].Name = restoreURL(file.Name); !isURL(files[i].Name) {
			local = append(local, file)
		} else if err := s.write(files[i].Name, file.Data); err != nil {
			return commandline.NewFileError(files[i].Name, err)
		}
	}
	stalePaths, staleURLs := partition(restoreURLs(stalePaths), isURL)
	for _, url := range staleURLs {
		if err := s.remove(url); err != nil {
			return commandline.NewFileError(url, err)
		}
	}
	return commandline.ReplaceFiles(local, stalePaths...)
}
