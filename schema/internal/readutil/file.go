// Package readutil contains the file access and schema construction that the DTD and XSD readers share.
package readutil

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
)

// maxFileBytes is several times the size of the largest published schemas. It avoids loading a data
// file that was passed as a schema by mistake.
const maxFileBytes = 64 << 20

// ErrRemote reports a schema location that is not a local file.
var ErrRemote = errors.New("not a local file; schemas are never fetched from the network")

// ResolveLocation returns the path of location, which appears in the file at basePath. The location
// is a relative path, an absolute path or a file: URL.
func ResolveLocation(basePath, location string) (string, error) {
	path, isRemote := location, false
	if u, err := url.Parse(location); err == nil && filepath.VolumeName(location) == "" {
		path, isRemote = u.Opaque+u.Path, u.Scheme != "" && u.Scheme != "file" || u.Host != "" && u.Host != "localhost"
	}
	if isRemote || strings.HasPrefix(path, `\\`) || strings.HasPrefix(path, "//") { // the prefixes of a UNC path
		return "", fmt.Errorf("%s: %w", location, ErrRemote)
	}
	if path = filepath.FromSlash(path); filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(filepath.Dir(basePath), path), nil
}

// ReadFile returns the contents of the schema file at path. Its errors start with path.
func ReadFile(path string) (data []byte, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular(): // a pipe or a device may be unbounded
		err = errors.New("not a regular file")
	case info.Size() > maxFileBytes:
		err = fmt.Errorf("file size exceeds the limit of %d MB", maxFileBytes>>20)
	default:
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, WrapFileError(path, err)
	}
	return data, nil
}

// WrapFileError wraps err as "path: cause", without the operation name of an [fs.PathError].
func WrapFileError(path string, err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
