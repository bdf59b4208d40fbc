package archive

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zip"
)

// maxBufferedZipBytes bounds a zip file from a pipe or another archive. It must be buffered in
// memory, because its central directory is at the end.
const maxBufferedZipBytes = 128 << 20

func walkZipMembers(c *Content, isSelected func(string) bool, visit func(File) bool) error {
	reader, err := newZipReader(c)
	if err != nil {
		return err
	}
	members, err := selectZipMembers(reader.File, isSelected)
	if err != nil {
		return err
	}
	// The zip library enforces the declared sizes, so a bomb is rejected before decompression.
	for _, member := range members {
		if err := c.file.budget.chargeBytes(member.Size); err != nil {
			return err
		}
	}
	for _, member := range members {
		// The budget is exhausted here if an earlier member was itself a bomb.
		if err := c.file.budget.chargeBytes(0); err != nil || !visit(member) {
			return err
		}
	}
	return nil
}

func newZipReader(c *Content) (*zip.Reader, error) {
	source := c.getSectionReader()
	if source != nil {
		c.file.budget.compressedBytes.Add(source.Size())
	} else {
		data, err := io.ReadAll(io.LimitReader(c.Reader, maxBufferedZipBytes+1))
		if len(data) > maxBufferedZipBytes {
			err = fmt.Errorf("a zip file from a pipe or another archive exceeds the limit of %d MB; save it to disk", maxBufferedZipBytes>>20)
		}
		if err != nil {
			return nil, err
		}
		source = io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	}
	reader, err := zip.NewReader(source, source.Size())
	if err != nil {
		return nil, wrapDecoderError("zip", err)
	}
	return reader, nil
}

// selectZipMembers returns the selected regular files, followed by the selected symbolic links.
func selectZipMembers(entries []*zip.File, isSelected func(string) bool) (members []File, err error) {
	links := newLinkIndex()
	for i, entry := range entries {
		switch name, mode := cleanMemberPath(entry.Name), entry.Mode(); {
		case mode.IsDir():
			links.addDirectory(name)
		case mode&fs.ModeSymlink != 0:
			target, err := readZipSymlink(entry)
			if err != nil {
				return nil, fmt.Errorf("symbolic link %q: %w", name, err)
			}
			links.addSymlink(name, target, isSelected(name))
		default: // zip stores standard input with the mode of a pipe
			selected := isSelected(name)
			if links.addFile(name, int32(i), selected); selected {
				members = append(members, newZipMember(name, entry))
			}
		}
	}
	for _, l := range links.resolveLinks() {
		if l.err != nil {
			members = append(members, NewFailingFile(l.name, l.err))
		} else {
			members = append(members, newZipMember(l.name, entries[l.memberIndex]))
		}
	}
	return members, nil
}

func newZipMember(name string, entry *zip.File) File {
	open := func() (io.ReadCloser, error) { return openZipEntry(entry) }
	return File{Name: name, Size: int64(min(entry.UncompressedSize64, maxDeclaredSize)), Open: open}
}

func readZipSymlink(entry *zip.File) (target string, err error) {
	const maxPathBytes = 4096
	content, err := openZipEntry(entry)
	if err != nil {
		return "", err
	}
	defer content.Close()
	data, err := io.ReadAll(io.LimitReader(content, maxPathBytes))
	return string(data), err
}

func openZipEntry(entry *zip.File) (io.ReadCloser, error) {
	const encryptedFlag = 1
	if entry.Flags&encryptedFlag != 0 {
		return nil, errors.New("the zip member is encrypted; extract it with its password first")
	}
	decoder, err := entry.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("zip compression method %d is unsupported: expected stored or deflate; extract the member first", entry.Method)
	}
	if err != nil {
		return nil, wrapDecoderError("zip", err)
	}
	return errorWrappingReader{decoder, "zip"}, nil
}
