package archive

import (
	"archive/tar"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
)

const tarBlockSize = 512

// maxSharedTargetBytes bounds a member that several links share, which is held in memory.
const maxSharedTargetBytes = 128 << 20

// A tarReader reads the members of one tar file, or of several that were concatenated.
type tarReader struct {
	*tar.Reader
	source      io.Reader
	memberIndex int32 // of the current member
}

func newTarReader(source io.Reader) *tarReader { return &tarReader{tar.NewReader(source), source, -1} }

// readHeader returns io.EOF only at the end of the source, where a compressor's checksum is verified.
func (t *tarReader) readHeader() (*tar.Header, error) {
	header, err := t.Next()
	for err == io.EOF {
		block := make([]byte, tarBlockSize)
		for f := detectFormat(block); f == nil || f.name != "tar"; f = detectFormat(block) {
			if _, err := io.ReadFull(t.source, block); err == io.ErrUnexpectedEOF {
				return nil, io.EOF
			} else if err != nil {
				return nil, err
			}
		}
		t.Reader = tar.NewReader(io.MultiReader(bytes.NewReader(block), t.source))
		header, err = t.Next()
	}
	if err != nil {
		return nil, wrapDecoderError("tar", err)
	}
	t.memberIndex++
	return header, nil
}

// newMember returns the current member under the given name.
func (t *tarReader) newMember(name string, size int64) File {
	open := func() (io.ReadCloser, error) { return errorWrappingReader{io.NopCloser(t.Reader), "tar"}, nil }
	return File{Name: name, Size: size, Open: open, IsSequential: true}
}

func walkTarMembers(c *Content, isSelected func(string) bool, visit func(File) bool) error {
	members, links := newTarReader(c.Reader), newLinkIndex()
	for {
		header, err := members.readHeader()
		if err == io.EOF {
			return visitTarLinks(c, links.resolveLinks(), visit)
		}
		if err != nil {
			return err
		}
		switch name := cleanMemberPath(header.Name); header.Typeflag {
		case tar.TypeDir:
			links.addDirectory(name)
		case tar.TypeLink:
			links.addHardLink(name, cleanMemberPath(header.Linkname), isSelected(name))
		case tar.TypeSymlink:
			links.addSymlink(name, header.Linkname, isSelected(name))
		case tar.TypeReg, tar.TypeCont, tar.TypeGNUSparse:
			selected := isSelected(name)
			if links.addFile(name, members.memberIndex, selected); !selected {
				continue
			}
			if isSparse(header) { // no decoder has counted its holes
				if err := c.file.budget.chargeBytes(header.Size); err != nil {
					return err
				}
			}
			if !visit(members.newMember(name, header.Size)) {
				return nil
			}
		}
	}
}

func isSparse(header *tar.Header) bool {
	return header.Typeflag == tar.TypeGNUSparse || header.PAXRecords["GNU.sparse.major"] != "" || header.PAXRecords["GNU.sparse.size"] != ""
}

// visitTarLinks reads the targets of links in a second pass over the archive.
func visitTarLinks(c *Content, links []link, visit func(File) bool) (err error) {
	var reopened *Content
	if slices.ContainsFunc(links, func(l link) bool { return l.err == nil }) {
		if reopened, err = c.reopen(); err == nil {
			defer reopened.Close()
		}
	}
	namesByTarget := map[int32][]string{}
	for _, l := range links {
		if linkError := cmp.Or(l.err, err); linkError == nil {
			namesByTarget[l.memberIndex] = append(namesByTarget[l.memberIndex], l.name)
		} else if !visit(NewFailingFile(l.name, linkError)) {
			return nil
		}
	}
	members := newTarReader(reopened) // unused if reopened is nil
	for _, target := range slices.Sorted(maps.Keys(namesByTarget)) {
		var header *tar.Header
		for members.memberIndex < target {
			if header, err = members.readHeader(); err != nil {
				return wrapDecoderError("tar", err)
			}
		}
		names := namesByTarget[target]
		member := members.newMember(names[0], header.Size)
		if len(names) > 1 {
			if header.Size > maxSharedTargetBytes {
				member = NewFailingFile("", fmt.Errorf("a member with several links exceeds the limit of %d MB; extract the archive first", maxSharedTargetBytes>>20))
			} else if member, err = member.CopyToMemory(); err != nil {
				return err
			}
			member.IsSequential = true // so that queued links do not keep many targets in memory
		}
		for _, member.Name = range names {
			if err := c.file.budget.chargeBytes(member.Size); err != nil || !visit(member) {
				return err
			}
		}
	}
	return nil
}
