// Package discovery lists the files of a collection: it walks directories, follows links and
// applies the include and exclude globs.
package discovery

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
)

// StandardInput is the path that denotes standard input.
const StandardInput = "-"

// A walker is the state of one Walk. Its methods return false once visit has returned false.
type walker struct {
	fileSystem
	filter  *Filter
	visit   func(archive.File) bool
	visited map[uint64]struct{} // hashes of the real paths of files and directories

	cachedDirectory, cachedRealPath string
}

// Walk calls visit for each file at or below inputPaths in fsys, or in the operating system if fsys
// is nil. It stops and returns false if visit does. Files are visited as they are found, so that
// reading starts immediately and memory holds no list of all names. An unreadable path is visited as
// a file whose Open fails.
func Walk(fsys fs.FS, inputPaths []string, filter *Filter, visit func(archive.File) bool) bool {
	w := walker{fileSystem: newFileSystem(fsys), filter: filter, visit: visit, visited: map[uint64]struct{}{}}
	return !slices.ContainsFunc(inputPaths, func(inputPath string) bool { return !w.walkInput(inputPath) })
}

func (w *walker) walkInput(inputPath string) bool {
	if inputPath == StandardInput {
		open := func() (io.ReadCloser, error) { return io.NopCloser(os.Stdin), nil }
		return !w.markVisited(inputPath) || w.visit(archive.File{Name: inputPath, Open: open})
	}
	// Cleaning must not turn "" into the current directory, or "./-" into standard input.
	if cleaned := w.join(inputPath); inputPath != "" && cleaned != StandardInput {
		inputPath = cleaned
	}
	realPath, info, err := w.resolveInput(inputPath)
	switch {
	case err != nil:
		return w.visit(archive.NewFailingFile(inputPath, err))
	case info.IsDir():
		return w.walkDirectory(inputPath, realPath, "")
	}
	return w.visitFile(inputPath, realPath, info.Mode(), info.Size())
}

// resolveInput returns the real path and the metadata of inputPath. It caches the real path of the
// parent directory, because long lists of inputs are usually grouped by directory.
func (w *walker) resolveInput(inputPath string) (realPath string, info fs.FileInfo, err error) {
	if info, err = w.lstat(inputPath); err != nil || !info.Mode().IsRegular() {
		info, err = w.stat(inputPath)
		return w.resolveLinks(inputPath), info, err
	}
	directory, name := filepath.Split(inputPath)
	if directory != w.cachedDirectory || w.cachedRealPath == "" {
		w.cachedDirectory, w.cachedRealPath = directory, w.resolveLinks(w.join(directory, "."))
	}
	return w.join(w.cachedRealPath, name), info, nil
}

// walkDirectory visits the files below directory. relativePath, which the globs match, is its path
// relative to the input.
func (w *walker) walkDirectory(directory, realPath, relativePath string) bool {
	if !w.markVisited(realPath) {
		return true
	}
	entries, err := w.readDirectory(directory)
	if err != nil {
		return w.visit(archive.NewFailingFile(directory, err))
	}
	for _, entry := range entries {
		if !w.walkEntry(w.join(directory, entry.name), w.join(realPath, entry.name), path.Join(relativePath, entry.name), entry.mode) {
			return false
		}
	}
	return true
}

// A directoryEntry is a third of the size of an [fs.DirEntry], which matters for a million files.
type directoryEntry struct {
	name string
	mode fs.FileMode
}

// readDirectory returns the entries of directory, sorted by name.
func (w *walker) readDirectory(directory string) (entries []directoryEntry, err error) {
	file, err := w.open(directory, fs.ModeDir)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, ok := file.(fs.ReadDirFile)
	if !ok {
		return nil, errors.New("cannot list the directory: expected an fs.ReadDirFile")
	}
	for err == nil {
		var batch []fs.DirEntry
		batch, err = reader.ReadDir(1024)
		for _, entry := range batch {
			entries = append(entries, directoryEntry{entry.Name(), entry.Type()})
		}
	}
	if err != io.EOF {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b directoryEntry) int { return strings.Compare(a.name, b.name) })
	return entries, nil
}

// walkEntry skips pipes and devices, which may never reach end of file.
func (w *walker) walkEntry(name, realPath, relativePath string, mode fs.FileMode) bool {
	if mode&fs.ModeSymlink != 0 {
		mode = 0 // a dangling link is reported as a regular file that fails to open
		if info, err := w.stat(name); err == nil {
			mode, realPath = info.Mode().Type(), w.resolveLinks(name)
		}
	}
	if mode.IsDir() {
		return w.filter.isExcluded(relativePath) || w.walkDirectory(name, realPath, relativePath)
	}
	return !mode.IsRegular() || !w.filter.SelectFile(relativePath) || w.visitFile(name, realPath, mode, 0)
}

func (w *walker) visitFile(name, realPath string, mode fs.FileMode, size int64) bool {
	open := func() (io.ReadCloser, error) { return w.open(name, mode) }
	return !w.markVisited(realPath) || w.visit(archive.File{Name: name, Size: size, Open: open})
}

// markVisited adds realPath to w.visited, and reports whether it is new.
func (w *walker) markVisited(realPath string) bool {
	previousCount := len(w.visited)
	w.visited[xxh3.HashString(realPath)] = struct{}{}
	return len(w.visited) > previousCount
}
