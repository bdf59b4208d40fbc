package formats

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
)

// Replace writes a temporary file beside each file, and renames them only once all are written.
// No reader sees half a file, and a full disk leaves the old set as it was. The libraries for
// this either work on one file at a time or not on Windows.
// It then removes stalePaths. Unlike [Save], it does not check what it replaces.
func Replace(files []schema.File, stalePaths ...string) error {
	temporaryFiles := make([]temporaryFile, len(files))
	for i, file := range files {
		temporaryFiles[i] = newTemporaryFile(file.Name)
		defer os.Remove(temporaryFiles[i].path) // fails harmlessly after the rename
		if err := temporaryFiles[i].write(file.Data); err != nil {
			return readutil.WrapFileError(file.Name, err)
		}
	}
	for _, d := range temporaryFiles {
		if err := os.Rename(d.path, d.target); err != nil {
			return err
		}
	}
	for _, path := range stalePaths {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return readutil.WrapFileError(path, err)
		}
	}
	return nil
}

// A temporaryFile is a hidden file in its target's directory, since renaming does not cross file systems.
type temporaryFile struct {
	path, target string
}

// newTemporaryFile resolves a symbolic link, so that the link is preserved.
func newTemporaryFile(target string) temporaryFile {
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	return temporaryFile{filepath.Join(filepath.Dir(target), ".xmlearn-"+rand.Text()), target}
}

// write creates the file with the permissions of its target.
func (d temporaryFile) write(data []byte) error {
	old, err := os.Stat(d.target)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return errors.New("it exists and is not a regular file")
	}
	if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(d.path, data, 0o666); err != nil || !exists {
		return err
	}
	return os.Chmod(d.path, old.Mode().Perm())
}
