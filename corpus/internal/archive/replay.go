package archive

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"slices"
)

// maxRecordedBytes bounds the copy of a tar file that is not seekable. A link's target precedes
// the link, so it is read in a second pass.
const maxRecordedBytes = 32 << 20

// A recorder keeps a copy of the bytes written to it, until they exceed maxRecordedBytes.
type recorder struct {
	chunks    [][]byte
	byteCount int
	isStopped bool
}

func (r *recorder) Write(p []byte) (int, error) {
	if r.byteCount += len(p); r.isStopped || r.byteCount > maxRecordedBytes {
		r.stop()
	} else {
		r.chunks = append(r.chunks, bytes.Clone(p))
	}
	return len(p), nil
}

func (r *recorder) stop() { r.chunks, r.isStopped = nil, true }

func (r *recorder) replay() (io.Reader, error) {
	if r.isStopped {
		return nil, fmt.Errorf("cannot read a link in a tar file of over %d MB from a pipe or another archive; save the tar file to disk", maxRecordedBytes>>20)
	}
	return bytes.NewReader(slices.Concat(r.chunks...)), nil
}

// prepareReplay sets c.replay, before any byte is consumed. stopRecording releases the copy.
func (c *Content) prepareReplay() (stopRecording func()) {
	if section := c.getSectionReader(); section != nil {
		c.replay = func() (io.Reader, error) { return io.NewSectionReader(section.Outer()), nil }
		return func() {}
	}
	r := &recorder{}
	c.Reader, c.replay = io.TeeReader(c.Reader, r), r.replay
	return r.stop
}

// reopen returns the content from its start. The first pass has already bounded its expansion.
func (c *Content) reopen() (*Content, error) {
	source, err := c.replay()
	if err != nil {
		return nil, err
	}
	reopened := &Content{Reader: source, replay: c.replay}
	if err := reopened.decompressLayers(math.MaxInt); err != nil {
		reopened.Close()
		return nil, err
	}
	return reopened, nil
}
