package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// A manifest lists the files that xmlearn wrote below a directory, in the format of sha256sum. Those
// files cannot carry a marker, because they are test data or exact copies of documents.
type manifest struct {
	path  string
	lines map[string]string // by the path of each listed file that is unmodified
}

// readManifest reads the manifest called name in directory, and ignores entries outside
// subdirectories. If the file does not exist, it returns an empty manifest and [os.ErrNotExist].
func readManifest(directory, name string, subdirectories ...string) (manifest, error) {
	m := manifest{filepath.Join(directory, name), map[string]string{}}
	if !isRegularFile(m.path) {
		return m, os.ErrNotExist
	}
	content, err := os.ReadFile(m.path)
	if err != nil {
		return m, commandline.NewFileError(m.path, err)
	}
	for line := range strings.Lines(string(content)) {
		_, relativePath, _ := strings.Cut(strings.TrimSpace(line), "  ")
		filePath := filepath.Join(directory, relativePath)
		if !slices.Contains(subdirectories, path.Dir(relativePath)) || !isRegularFile(filePath) {
			continue
		}
		if data, err := os.ReadFile(filePath); err == nil && line == formatManifestLine(relativePath, data) {
			m.lines[filePath] = line
		}
	}
	return m, nil
}

func formatManifestLine(relativePath string, data []byte) string {
	return fmt.Sprintf("%x  %s\n", sha256.Sum256(data), filepath.ToSlash(relativePath))
}

// writeFiles writes files and the updated manifest. It changes nothing if that would overwrite an
// input, or a different file that m does not list. The other listed files are removed if removeOthers
// is set, and otherwise remain listed.
func (m manifest) writeFiles(inputs commandline.InputSet, files []schema.File, removeOthers bool) error {
	var lines, stalePaths []string
	others := maps.Clone(m.lines)
	for _, file := range files {
		relativePath, err := filepath.Rel(filepath.Dir(m.path), file.Name)
		if err != nil {
			return err
		}
		lines = append(lines, formatManifestLine(relativePath, file.Data))
		delete(others, file.Name)
	}
	if removeOthers {
		stalePaths = slices.Sorted(maps.Keys(others))
	} else {
		lines = append(lines, slices.Sorted(maps.Values(others))...)
	}
	if err := inputs.CheckOutputs(slices.Concat(commandline.ListPaths(files), stalePaths, []string{m.path})...); err != nil {
		return err
	}
	for _, file := range files {
		existing, err := formats.ReadExisting(file.Name)
		if err != nil {
			return err
		}
		if _, isListed := m.lines[file.Name]; !isListed && len(existing) > 0 && !bytes.Equal(existing, file.Data) {
			return formats.NewOverwriteError(file.Name, "xmlearn did not write it, or it was modified")
		}
	}
	return commandline.ReplaceFiles(append(slices.Clip(files), schema.File{Name: m.path, Data: []byte(strings.Join(lines, ""))}), stalePaths...)
}

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
