package discovery

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
)

// A fileSystem has the operations that a walker needs. An [fs.FS] cannot represent the operating
// system's, because it has no absolute paths and no "..".
type fileSystem interface {
	join(elements ...string) string
	stat(name string) (fs.FileInfo, error)
	lstat(name string) (fs.FileInfo, error)
	open(name string, mode fs.FileMode) (fs.File, error)
	resolveLinks(name string) string // returns the real path, which is the same for all links to a file
}

func newFileSystem(fsys fs.FS) fileSystem {
	if fsys != nil {
		return virtualFS{fsys}
	}
	// On an error, a relative and an absolute path to the same file count as two files.
	workingDirectory, _ := os.Getwd()
	workingDirectory, _ = filepath.EvalSymlinks(workingDirectory)
	return osFS{workingDirectory}
}

// GetFileSize returns the size of a file from [Walk], which omits the stat call for directory entries.
func GetFileSize(fsys fs.FS, file archive.File) (size int64, isKnown bool) {
	if file.Size > 0 {
		return file.Size, true
	}
	stat := os.Stat
	if fsys != nil {
		stat = virtualFS{fsys}.stat
	}
	if info, err := stat(file.Name); err == nil && info.Mode().IsRegular() {
		return info.Size(), true
	}
	return 0, false
}

type osFS struct{ workingDirectory string }

func (osFS) join(elements ...string) string         { return filepath.Join(elements...) }
func (osFS) stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }
func (osFS) lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }

func (osFS) open(name string, mode fs.FileMode) (fs.File, error) {
	if !mode.IsRegular() {
		return os.Open(name)
	}
	// O_NONBLOCK has no effect on a regular file, and saves the four system calls that set and clear it.
	return os.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (o osFS) resolveLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(o.workingDirectory, name)
}

type virtualFS struct{ fs.FS }

func (virtualFS) join(elements ...string) string                     { return path.Join(elements...) }
func (v virtualFS) stat(name string) (fs.FileInfo, error)            { return fs.Stat(v.FS, name) }
func (v virtualFS) lstat(name string) (fs.FileInfo, error)           { return fs.Lstat(v.FS, name) }
func (v virtualFS) open(name string, _ fs.FileMode) (fs.File, error) { return v.Open(name) }

// resolveLinks resolves only the last path element, since the walker has resolved the others.
func (v virtualFS) resolveLinks(name string) string {
	if target, err := fs.ReadLink(v.FS, name); err == nil && !path.IsAbs(target) {
		return path.Join(path.Dir(name), target)
	}
	return name
}
