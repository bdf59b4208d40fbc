package archive

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// Tape drives, dd and block devices pad a file with zero bytes. The gzip and bzip2 programs accept
// that, but their Go libraries parse the padding as the header of another stream.

// A paddedReader decompresses concatenated streams, each of which zero bytes may follow.
type paddedReader struct {
	compressed *bufio.Reader
	openStream func(*bufio.Reader) (io.Reader, error)
	stream     io.Reader // nil between streams
}

func (p *paddedReader) Read(buffer []byte) (n int, err error) {
	for n == 0 && err == nil && len(buffer) > 0 {
		if p.stream == nil {
			if err := skipZeros(p.compressed); err != nil {
				return 0, err
			}
			stream, err := p.openStream(p.compressed)
			if err != nil {
				return 0, err
			}
			p.stream = stream
		}
		if n, err = p.stream.Read(buffer); err == io.EOF {
			p.stream, err = nil, nil
		}
	}
	return n, err
}

// skipZeros advances r to its next nonzero byte. It returns io.EOF if there is none.
func skipZeros(r *bufio.Reader) error {
	for {
		buffered, err := r.Peek(max(1, r.Buffered()))
		if err != nil {
			return err
		}
		rest := bytes.TrimLeft(buffered, "\x00")
		if _, err := r.Discard(len(buffered) - len(rest)); err != nil || len(rest) > 0 {
			return err
		}
	}
}

func newGzipDecoder(compressed io.Reader) (io.ReadCloser, error) {
	var stream gzip.Reader
	openStream := func(r *bufio.Reader) (io.Reader, error) {
		err := stream.Reset(r)
		stream.Multistream(false)
		return &stream, err
	}
	return io.NopCloser(&paddedReader{compressed: bufio.NewReader(compressed), openStream: openStream}), nil
}

// newBzip2Decoder appends two zero bytes to compressed. The library reads two bytes after each
// stream, and would report one byte of padding as a truncated file.
func newBzip2Decoder(compressed io.Reader) (io.ReadCloser, error) {
	openStream := func(r *bufio.Reader) (io.Reader, error) {
		source := &historyReader{Reader: r}
		return bzip2Stream{bzip2.NewReader(source), source}, nil
	}
	padded := io.MultiReader(compressed, strings.NewReader("\x00\x00"))
	return io.NopCloser(&paddedReader{compressed: bufio.NewReader(padded), openStream: openStream}), nil
}

// A historyReader records the last two bytes that ReadByte returned.
type historyReader struct {
	*bufio.Reader
	lastBytes uint16
}

func (h *historyReader) ReadByte() (byte, error) {
	b, err := h.Reader.ReadByte()
	h.lastBytes = h.lastBytes<<8 | uint16(b)
	return b, err
}

// A bzip2Stream returns io.EOF where zero bytes follow a complete stream.
type bzip2Stream struct {
	decoder io.Reader
	source  *historyReader
}

func (b bzip2Stream) Read(buffer []byte) (int, error) {
	n, err := b.decoder.Read(buffer)
	if err == bzip2.StructuralError("bad magic value in continuation file") && b.source.lastBytes == 0 {
		err = io.EOF
	}
	return n, err
}
