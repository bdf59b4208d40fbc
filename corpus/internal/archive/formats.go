package archive

import (
	"bufio"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// A format is a compression format, with newDecoder, or an archive format, with walkMembers. One with
// neither is detected only to name it in an error. No XML document matches any of the signatures.
type format struct {
	name             string
	signatures       []string
	signatureOffset  int
	defaultExpansion int
	newDecoder       func(io.Reader) (io.ReadCloser, error)
	walkMembers      memberWalker
}

const (
	maxSignatureEnd = 265       // the end of the tar signature
	maxZstdWindow   = 128 << 20 // the default limit of the zstd program
)

// formats is assigned in init, because walkTarMembers refers to it.
var formats []format

func init() {
	formats = []format{
		{name: "tar", defaultExpansion: DeflateExpansion, signatureOffset: 257, signatures: []string{"ustar\x00", "ustar  \x00"}, walkMembers: walkTarMembers},
		{name: "zip", defaultExpansion: DeflateExpansion, signatures: []string{"PK\x03\x04", "PK\x05\x06"}, walkMembers: walkZipMembers},
		{name: "gzip", defaultExpansion: DeflateExpansion, signatures: []string{"\x1f\x8b"}, newDecoder: newGzipDecoder},
		{name: "bzip2", defaultExpansion: DenseExpansion, signatures: []string{"BZh"}, newDecoder: newBzip2Decoder},
		{name: "xz", defaultExpansion: DenseExpansion, signatures: []string{"\xfd7zXZ\x00"}, newDecoder: newXZDecoder},
		// The second signature is the skippable frame with which pzstd starts its output.
		{name: "zstd", defaultExpansion: DenseExpansion, signatures: []string{"\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"}, newDecoder: newZstdDecoder},
		{name: "7z", signatures: []string{"7z\xbc\xaf\x27\x1c"}},
		{name: "RAR", signatures: []string{"Rar!\x1a\x07"}},
		{name: "LZ4", signatures: []string{"\x04\x22\x4d\x18"}},
		{name: "lzip", signatures: []string{"LZIP\x01"}},
		{name: "compress (.Z)", signatures: []string{"\x1f\x9d"}},
	}
}

func newXZDecoder(compressed io.Reader) (io.ReadCloser, error) {
	decoder, err := xz.NewReader(bufio.NewReader(compressed)) // the decoder reads one byte at a time
	return io.NopCloser(decoder), err
}

func newZstdDecoder(compressed io.Reader) (io.ReadCloser, error) {
	decoder, err := zstd.NewReader(compressed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
	return decoder.IOReadCloser(), err
}

// detectFormat returns the format of a file that starts with header, or nil.
func detectFormat(header []byte) *format {
	for i := range formats {
		rest := header[min(formats[i].signatureOffset, len(header)):]
		for _, signature := range formats[i].signatures {
			if len(rest) >= len(signature) && string(rest[:len(signature)]) == signature {
				return &formats[i]
			}
		}
	}
	return nil
}

// The files in a directory are selected by extension, because reading each signature would be slow.
var (
	compressionExtensions = []string{".gz", ".bz2", ".xz", ".zst"}
	archiveExtensions     = []string{".zip", ".tar", ".tgz", ".tbz2", ".txz", ".tzst"}
)

// TrimCompression returns name without its last extension if that is one of a compression format.
func TrimCompression(name string) string {
	if extension := path.Ext(name); slices.Contains(compressionExtensions, strings.ToLower(extension)) {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// HasArchiveExtension reports whether name has the extension of an archive, such as .zip or .tar.gz.
func HasArchiveExtension(name string) bool {
	return slices.Contains(archiveExtensions, strings.ToLower(path.Ext(TrimCompression(name))))
}
