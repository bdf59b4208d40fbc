package discovery

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
)

// A Filter selects files by their slash-separated paths relative to a directory or an archive.
// Its methods are safe for concurrent use.
type Filter struct {
	include, exclude []string // valid globs, in lower case

	mutex         sync.Mutex
	SkippedCounts map[string]int // files that no include glob matched, by extension
}

// NewFilter returns a filter for the given globs, or an error if one is malformed.
func NewFilter(include, exclude []string) (*Filter, error) {
	globs := slices.Concat(include, exclude)
	for i, glob := range globs {
		if !doublestar.ValidatePattern(glob) {
			return nil, fmt.Errorf("the glob %q is malformed", glob)
		}
		globs[i] = path.Clean(strings.ToLower(glob))
	}
	f := &Filter{include: slices.Clip(globs[:len(include)]), exclude: globs[len(include):], SkippedCounts: map[string]int{}}
	// If all globs select archives, as *.zip does, the default still selects their members.
	if !slices.ContainsFunc(include, func(glob string) bool { return !archive.HasArchiveExtension(glob) }) {
		f.include = append(f.include, "*.xml")
	}
	return f, nil
}

// SelectFile reports whether filePath is to be read, and updates f.SkippedCounts.
func (f *Filter) SelectFile(filePath string) bool {
	// macOS and Office create ._* and ~$* files with the extension of the file that they accompany.
	if name := path.Base(filePath); strings.HasPrefix(name, "._") || strings.HasPrefix(name, "~$") || f.isExcluded(filePath) {
		return false
	}
	decompressedPath := archive.TrimCompression(filePath)
	if matchGlobs(f.include, filePath) || decompressedPath != filePath && matchGlobs(f.include, decompressedPath) {
		return true
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.SkippedCounts[strings.ToLower(path.Ext(decompressedPath)+filePath[len(decompressedPath):])]++
	return false
}

// isExcluded reports whether an exclude glob matches filePath or one of its ancestor directories.
func (f *Filter) isExcluded(filePath string) bool {
	for ; len(f.exclude) > 0 && filePath != path.Dir(filePath); filePath = path.Dir(filePath) {
		if matchGlobs(f.exclude, filePath) {
			return true
		}
	}
	return false
}

// matchGlobs reports whether any glob matches filePath. A glob without a slash matches the base name.
func matchGlobs(globs []string, filePath string) bool {
	filePath = strings.ToLower(filePath)
	return slices.ContainsFunc(globs, func(glob string) bool {
		if !strings.Contains(glob, "/") {
			return doublestar.MatchUnvalidated(glob, path.Base(filePath))
		}
		return doublestar.MatchUnvalidated(glob, filePath)
	})
}
