package archive

import (
	"fmt"
	"path"
	"strings"

	"github.com/zeebo/xxh3"
)

// maxSymlinkCount bounds the symbolic links in one path, as Linux does.
const maxSymlinkCount = 40

// A linkIndex resolves the links of an archive as a file system would after extraction: a hard
// link is a separate file, and a file that a symbolic link reaches again is read once.
type linkIndex struct {
	entries  map[uint64]indexEntry // by hash of the path, since an archive may have millions
	symlinks map[string]string     // targets, by path
	selected []link
}

type indexEntry struct {
	memberIndex int32 // of the member that has the content, or directoryIndex
	isRead      bool
}

const directoryIndex = -1

// A link is a hard or symbolic link that the globs select.
type link struct {
	name        string
	isSymbolic  bool
	memberIndex int32
	err         error // set if the target cannot be resolved
}

func newLinkIndex() *linkIndex {
	return &linkIndex{entries: map[uint64]indexEntry{}, symlinks: map[string]string{}}
}

// addFile records a regular file and its parent directories.
func (x *linkIndex) addFile(name string, memberIndex int32, isRead bool) {
	x.entries[xxh3.HashString(name)] = indexEntry{memberIndex, isRead}
	delete(x.symlinks, name)
	x.addDirectory(path.Dir(name))
}

func (x *linkIndex) addDirectory(name string) {
	for ; ; name = path.Dir(name) {
		hash := xxh3.HashString(name)
		if _, exists := x.entries[hash]; exists {
			return
		}
		x.entries[hash] = indexEntry{memberIndex: directoryIndex}
	}
}

func (x *linkIndex) addSymlink(name, target string, isSelected bool) {
	x.symlinks[name] = target
	if isSelected {
		x.selected = append(x.selected, link{name: name, isSymbolic: true})
	}
}

// addHardLink records a link to an earlier member.
func (x *linkIndex) addHardLink(name, target string, isSelected bool) {
	if symlinkTarget, isSymlink := x.symlinks[target]; isSymlink {
		x.addSymlink(name, symlinkTarget, isSelected)
		return
	}
	added := link{name: name}
	if entry, exists := x.entries[xxh3.HashString(target)]; exists && entry.memberIndex != directoryIndex {
		added.memberIndex = entry.memberIndex
		x.addFile(name, entry.memberIndex, isSelected)
	} else {
		added.err = fmt.Errorf("hard link target %q is not a file in the archive", target)
	}
	if isSelected {
		x.selected = append(x.selected, added)
	}
}

// resolveLinks returns the selected links that remain to be read or reported. Call it after the
// last member, since a symbolic link may precede its target.
func (x *linkIndex) resolveLinks() (unread []link) {
	for _, l := range x.selected {
		if l.isSymbolic {
			target, resolved := x.resolvePath(l.name)
			hash := xxh3.HashString(target)
			switch entry, exists := x.entries[hash]; {
			case !resolved:
				l.err = fmt.Errorf("symbolic link chain exceeds the limit of %d links", maxSymlinkCount)
			case !exists:
				l.err = fmt.Errorf("symbolic link target %q is not in the archive", x.symlinks[l.name])
			case entry.isRead || entry.memberIndex == directoryIndex:
				continue
			default:
				l.memberIndex, x.entries[hash] = entry.memberIndex, indexEntry{entry.memberIndex, true}
			}
		}
		unread = append(unread, l)
	}
	return unread
}

// resolvePath follows the symbolic links in name. It reports false after maxSymlinkCount of them.
func (x *linkIndex) resolvePath(name string) (resolved string, ok bool) {
	for symlinkCount := 0; name != ""; {
		if path.IsAbs(name) {
			resolved = "/"
		}
		var component string
		component, name, _ = strings.Cut(name, "/")
		name = strings.TrimLeft(name, "/")
		next := path.Join(resolved, component)
		if target, isSymlink := x.symlinks[next]; !isSymlink {
			resolved = next
		} else if symlinkCount++; symlinkCount > maxSymlinkCount {
			return "", false
		} else {
			name = target + "/" + name
		}
	}
	return resolved, true
}
