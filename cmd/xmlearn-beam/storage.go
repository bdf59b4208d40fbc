package main

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/gcs"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/local"
	_ "github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem/s3"
)

var schemes = []string{"gs", "s3"}

// parseScheme returns "" for a local path.
func parseScheme(path string) string {
	if scheme, _, found := strings.Cut(path, "://"); found {
		return scheme
	}
	return ""
}

func isURL(path string) bool { return parseScheme(path) != "" }

// escapeURL percent-encodes an object name, because Beam parses it as a URL.
func escapeURL(path string) string {
	if !isURL(path) {
		return path
	}
	return strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F").Replace(path)
}

func checkScheme(path string) error {
	if isURL(path) && !slices.Contains(schemes, parseScheme(path)) {
		return errors.New("a URL must start with " + strings.Join(schemes, ":// or ") + "://")
	}
	return nil
}

// A storage accesses files through Beam's file systems. It caches them, because creating a client
// costs more than reading a small file.
type storage struct {
	ctx     context.Context
	mutex   sync.Mutex
	systems map[string]filesystem.Interface // by scheme
}

func (s *storage) openFileSystem(path string) (filesystem.Interface, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if system, isOpen := s.systems[parseScheme(path)]; isOpen {
		return system, nil
	}
	system, err := filesystem.New(s.ctx, path)
	if err != nil {
		return nil, err
	}
	if s.systems == nil {
		s.systems = map[string]filesystem.Interface{}
	}
	s.systems[parseScheme(path)] = system
	return system, nil
}

func (s *storage) close() {
	for _, system := range s.systems {
		_ = system.Close() // every file is closed by now, so nothing can be lost
	}
}

func (s *storage) open(path string) (io.ReadCloser, error) {
	system, err := s.openFileSystem(path)
	if err != nil {
		return nil, err
	}
	return system.OpenRead(s.ctx, escapeURL(path))
}

func (s *storage) read(path string) ([]byte, error) {
	file, err := s.open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

func (s *storage) write(path string, content []byte) error {
	system, err := s.openFileSystem(path)
	if err != nil {
		return err
	}
	return filesystem.Write(s.ctx, system, escapeURL(path), content)
}

func (s *storage) remove(path string) error {
	system, err := s.openFileSystem(path)
	if err != nil {
		return err
	}
	remover, ok := system.(filesystem.Remover)
	if !ok {
		return errors.ErrUnsupported
	}
	return remover.Remove(s.ctx, escapeURL(path))
}

func (s *storage) isObject(url string) bool {
	system, err := s.openFileSystem(url)
	if err == nil {
		_, err = system.Size(s.ctx, escapeURL(url))
	}
	return err == nil && !isDirectoryMarker(url)
}

func (s *storage) glob(url string) ([]string, error) {
	system, err := s.openFileSystem(url)
	if err != nil {
		return nil, err
	}
	return system.List(s.ctx, escapeURL(url))
}

// listRecursively returns the objects at any depth in a directory, whose URL ends in a slash.
func (s *storage) listRecursively(directory string) ([]string, error) {
	if parseScheme(directory) == "s3" {
		return listS3(s.ctx, directory)
	}
	return s.glob(directory + "**")
}

// restoreURL undoes the cleaning of a path, which turns "gs://bucket" into "gs:/bucket".
func restoreURL(path string) string {
	scheme, rest, found := strings.Cut(filepath.ToSlash(path), ":/")
	if !found || !slices.Contains(schemes, scheme) {
		return path
	}
	return scheme + "://" + strings.TrimPrefix(rest, "/")
}
