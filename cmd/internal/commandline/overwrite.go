package commandline

import (
	"bytes"
	"errors"
	"io/fs"
	"iter"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/shard"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// An InputSet is the local files that a command reads, which its outputs must not replace.
type InputSet struct {
	Paths       []string // files, and "-" for standard input
	collections []*corpus.Collection
}

// AddCollection adds the files at paths and, for a directory, those that --include and --exclude select.
func (s *InputSet) AddCollection(c *cli.Context, paths ...string) {
	s.collections = append(s.collections, &corpus.Collection{Paths: paths, Include: c.StringSlice("include"), Exclude: c.StringSlice("exclude")})
}

// CheckOutputs returns an error if one of outputPaths is the same file as an input, by any name or
// link. It searches the input directories only if an output exists.
func (s InputSet) CheckOutputs(outputPaths ...string) error {
	type output struct {
		path string
		info fs.FileInfo
	}
	outputsBySize := map[int64][]output{}
	for _, path := range outputPaths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			outputsBySize[info.Size()] = append(outputsBySize[info.Size()], output{path, info})
		}
	}
	if len(outputsBySize) == 0 {
		return nil
	}
	sequences := []iter.Seq[string]{slices.Values(s.Paths)}
	for _, collection := range s.collections {
		sequences = append(sequences, collection.FileNames())
	}
	for _, inputPaths := range sequences {
		for inputPath := range inputPaths {
			info, err := statInput(inputPath)
			if err != nil {
				continue // reading the input reports it
			}
			for _, candidate := range outputsBySize[info.Size()] {
				if os.SameFile(info, candidate.info) {
					return formats.NewOverwriteError(candidate.path, "it is the input "+inputPath)
				}
			}
		}
	}
	return nil
}

func statInput(path string) (fs.FileInfo, error) {
	if path == corpus.StandardInput {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

// ListPaths returns the names of files.
func ListPaths(files []schema.File) (paths []string) {
	for _, file := range files {
		paths = append(paths, file.Name)
	}
	return paths
}

// checkEvidencePath returns an error if the existing file at path is not evidence of any version.
func (d Destination) checkEvidencePath(path string) error {
	existing, err := d.ReadExisting(path)
	if err != nil || len(existing) == 0 {
		return err
	}
	firstLine, _, _ := bytes.Cut(existing, []byte("\n"))
	if _, err := shard.Read(bytes.NewReader(firstLine)); errors.Is(err, shard.ErrNotEvidence) {
		return formats.NewOverwriteError(path, "it is not an xmlearn evidence file")
	}
	return nil
}
