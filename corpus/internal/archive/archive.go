// Package archive decompresses files and lists the members of zip and tar archives. It streams,
// and writes nothing to disk. It detects formats by signature, since standard input has no extension.
package archive

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"
)

// A File is an unopened file or archive member.
type File struct {
	Name         string
	Size         int64 // in bytes, or 0 if unknown
	Open         func() (io.ReadCloser, error)
	IsSequential bool // it is a member that is readable only until its archive advances to the next

	budget *expansionBudget // of the outermost archive, or nil outside archives
	depth  int              // the number of enclosing archive and compression layers
}

// NewFailingFile returns a file whose Open returns err.
func NewFailingFile(name string, err error) File {
	return File{Name: name, Open: func() (io.ReadCloser, error) { return nil, err }}
}

// RandomAccessFile is an optional interface of the result of File.Open.
type RandomAccessFile interface {
	io.ReaderAt
	Stat() (fs.FileInfo, error)
}

// Content is an open, decompressed file: either an archive or a byte stream.
type Content struct {
	io.Reader
	file         File
	randomAccess RandomAccessFile          // nil if the content can only be streamed
	walkMembers  memberWalker              // nil unless the content is an archive
	replay       func() (io.Reader, error) // for a tar file: returns the raw bytes from the start
	closers      []io.Closer
	buffers      []*bufio.Reader
}

// MaxDepth limits the nesting of archive and compression layers. It is twice the depth of a
// compressed file in a tar.gz in a zip, and stops an archive that contains itself.
const MaxDepth = 8

// Most documents fit in one buffer, so reading the signature costs them no extra system call.
var bufferPool = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 32<<10) }}

// OpenContent opens and decompresses f. maxExpansion limits the ratio of decompressed to compressed
// size; 0 selects the largest default among its layers. A member shares its archive's budget.
func (f File) OpenContent(maxExpansion int) (*Content, error) {
	source, err := f.Open()
	if err != nil {
		return nil, err
	}
	c := &Content{Reader: source, file: f, closers: []io.Closer{source}}
	c.randomAccess, _ = source.(RandomAccessFile)
	if err := c.decompressLayers(maxExpansion); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// decompressLayers wraps c.Reader in decompressors until it yields an archive or uncompressed data.
func (c *Content) decompressLayers(maxExpansion int) error {
	stopRecording := func() {}
	for {
		buffer := bufferPool.Get().(*bufio.Reader)
		buffer.Reset(c.Reader)
		c.Reader, c.buffers = buffer, append(c.buffers, buffer)
		header, err := buffer.Peek(maxSignatureEnd)
		if err != nil && err != io.EOF {
			return err
		}
		format := detectFormat(header)
		if format == nil {
			stopRecording()
			return nil
		}
		if c.replay == nil {
			stopRecording = c.prepareReplay()
		}
		if c.file.depth++; c.file.depth > MaxDepth {
			return fmt.Errorf("archive nesting depth exceeds the limit of %d; extract the outer archives first", MaxDepth)
		}
		if c.file.budget == nil {
			c.file.budget = &expansionBudget{}
			c.Reader = io.TeeReader(c.Reader, &c.file.budget.compressedBytes)
		}
		c.file.budget.raiseMaxRatio(cmp.Or(maxExpansion, format.defaultExpansion))
		if c.walkMembers = format.walkMembers; c.IsArchive() {
			if format.name != "tar" {
				stopRecording()
			}
			return nil
		}
		if format.newDecoder == nil {
			return fmt.Errorf("the %s format is %w; extract the file first", format.name, errUnsupported)
		}
		decoder, err := format.newDecoder(c.Reader)
		if err != nil {
			return wrapDecoderError(format.name, err)
		}
		c.Reader = io.TeeReader(errorWrappingReader{decoder, format.name}, decompressedCounter{c.file.budget})
		c.randomAccess, c.closers = nil, append(c.closers, decoder)
	}
}

// getSectionReader returns the whole content for random access, or nil if it is not a regular file.
func (c *Content) getSectionReader() *io.SectionReader {
	if c.randomAccess != nil {
		if info, err := c.randomAccess.Stat(); err == nil && info.Mode().IsRegular() {
			return io.NewSectionReader(c.randomAccess, 0, info.Size())
		}
	}
	return nil
}

// AsFile returns c as a file that can be opened once.
func (c *Content) AsFile() File {
	file := c.file
	file.Open = func() (io.ReadCloser, error) { return c, nil }
	return file
}

// CopyToMemory reads f.Size bytes of f, and returns a copy of f that is not sequential.
func (f File) CopyToMemory() (File, error) {
	source, err := f.Open()
	if err != nil {
		return f, err
	}
	defer source.Close()
	data := make([]byte, f.Size)
	_, err = io.ReadFull(source, data)
	f.Open, f.IsSequential = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }, false
	return f, err
}

// IsArchive reports whether c must be read with [Content.WalkMembers].
func (c *Content) IsArchive() bool { return c.walkMembers != nil }

// A memberWalker implements [Content.WalkMembers] for one format. It names members by path only.
type memberWalker func(c *Content, isSelected func(path string) bool, visit func(File) bool) error

// WalkMembers calls visit for each selected regular file, in archive order, and then for each
// selected link, until visit returns false. A member is named "archive!path". A duplicate path, as
// in a tar file that was appended to, gets the suffix " (2)", " (3)" and so on.
func (c *Content) WalkMembers(isSelected func(path string) bool, visit func(File) bool) error {
	pathCounts := map[uint64]uint32{} // by hash, since an archive may have millions of paths
	return c.walkMembers(c, isSelected, func(member File) bool {
		hash := xxh3.HashString(member.Name)
		if pathCounts[hash]++; pathCounts[hash] > 1 {
			member.Name += fmt.Sprintf(" (%d)", pathCounts[hash])
		}
		member.Name, member.budget, member.depth = c.file.Name+"!"+member.Name, c.file.budget, c.file.depth
		return visit(member)
	})
}

// cleanMemberPath is path.Clean after replacing the backslashes that some Windows tools write.
func cleanMemberPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Close releases c and invalidates its members.
func (c *Content) Close() error {
	for _, closer := range c.closers {
		closer.Close() // read-only, so an error loses no data
	}
	for _, buffer := range c.buffers {
		buffer.Reset(nil)
		bufferPool.Put(buffer)
	}
	return nil
}
