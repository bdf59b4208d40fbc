package corpus

import (
	"bytes"
	"errors"
	"io"
	"io/fs"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A Source is an unopened file. It may be compressed, an archive, or several concatenated documents.
type Source struct {
	Name string // unique in its collection
	Size int64  // in bytes, or 0 if unknown
	Open func() (io.ReadCloser, error)
}

// FromReader returns a source that reads r, and so can be opened only once.
func FromReader(name string, r io.Reader) Source {
	return Source{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}
}

// FromBytes returns a source that reads content.
func FromBytes(name string, content []byte) Source {
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
	return Source{name, int64(len(content)), open}
}

// FromString is like [FromBytes].
func FromString(name, content string) Source { return FromBytes(name, []byte(content)) }

// A BadFile is a file that could not be read, or an ill-formed document.
type BadFile struct {
	Name string
	Err  error // an *xmlio.SyntaxError if the error has a position
}

// Error returns "name:line:column: message", or "name: message" for an error without a position.
func (b *BadFile) Error() string {
	if pathError, ok := errors.AsType[*fs.PathError](b.Err); ok {
		return b.Name + ": " + pathError.Err.Error()
	}
	if _, hasPosition := errors.AsType[*xmlio.SyntaxError](b.Err); hasPosition {
		return b.Name + ":" + b.Err.Error()
	}
	return b.Name + ": " + b.Err.Error()
}

func (b *BadFile) Unwrap() error { return b.Err }
