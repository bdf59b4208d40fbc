package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/zstd"
)

var errCorrupt, errUnsupported = errors.New("corrupt or truncated"), errors.New("unsupported")

// unsupportedFeatures maps a decoder's error text to the feature that it lacks. The xz and bzip2
// libraries export no such errors. xz verifies the header's checksum before it returns these.
var unsupportedFeatures = map[string]struct{ feature, command string }{
	"xz: unsupported filter count":                    {"a filter other than LZMA2", "xz -dc"},
	"xz: invalid filter id":                           {"a filter other than LZMA2", "xz -dc"},
	"bzip2 data invalid: deprecated randomized files": {"randomized blocks", "bzip2 -dc"},
	zstd.ErrWindowSizeExceeded.Error():                {"a window over 128 MB", "zstd -dc --long=31"},
	zstd.ErrDecoderSizeExceeded.Error():               {"a window over 128 MB", "zstd -dc --long=31"},
	zstd.ErrUnknownDictionary.Error():                 {"a dictionary", "zstd -dc -D DICTIONARY"},
}

// wrapDecoderError classifies err as unsupported or corrupt data in the format formatName. It
// returns err unchanged if it comes from the file system or an enclosing layer.
func wrapDecoderError(formatName string, err error) error {
	_, isPathError := errors.AsType[*fs.PathError](err)
	if isPathError || errors.Is(err, errCorrupt) || errors.Is(err, errUnsupported) || errors.Is(err, ErrExpansion) {
		return err
	}
	if cause, found := unsupportedFeatures[err.Error()]; found {
		return fmt.Errorf("%s data with %s is %w; pipe it through %s", formatName, cause.feature, errUnsupported, cause.command)
	}
	return fmt.Errorf("the %s data is %w (%v)", formatName, errCorrupt, err)
}

// An errorWrappingReader applies wrapDecoderError to the read errors of a decoder.
type errorWrappingReader struct {
	io.ReadCloser
	formatName string
}

func (r errorWrappingReader) Read(p []byte) (int, error) {
	n, err := r.ReadCloser.Read(p)
	if err != nil && err != io.EOF {
		err = wrapDecoderError(r.formatName, err)
	}
	return n, err
}
