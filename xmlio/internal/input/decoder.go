package input

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"sync"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"
)

const (
	// ByteOrderMark is the byte order mark in UTF-8.
	ByteOrderMark = "\uFEFF"
	// DeclarationPrefix is the usual start of an XML declaration.
	DeclarationPrefix = "<?xml "
	// MaxDeclarationPrefix is the length of a byte order mark and DeclarationPrefix in UTF-32.
	MaxDeclarationPrefix = 4 * (1 + len(DeclarationPrefix))

	replacementChar = "\uFFFD"
	decodeBlockSize = 4 << 10
	maxDecodedBytes = 3 // of UTF-8 for one byte of any encoding
)

// An Encoding is a named character encoding. The zero value means unspecified.
type Encoding struct {
	name  string
	codec encoding.Encoding
}

// LookupEncoding returns the encoding whose IANA name or WHATWG label is name.
func LookupEncoding(name string) (enc Encoding, ok bool) {
	codec, _ := ianaindex.IANA.Encoding(name)
	if codec == nil {
		codec, _ = htmlindex.Get(name)
	}
	if codec == nil || codec == encoding.Replacement {
		return Encoding{}, false
	}
	return Encoding{name, codec}, true
}

// Encode returns text in enc without the encoder's byte order mark, or nil if enc cannot express it.
func (enc Encoding) Encode(text string) []byte {
	once, _ := enc.codec.NewEncoder().Bytes([]byte(text))
	twice, err := enc.codec.NewEncoder().Bytes([]byte(text + text))
	if err != nil {
		return nil
	}
	return twice[len(once):]
}

var (
	utf32LE      = Encoding{"UTF-32", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)}
	utf32BE      = Encoding{"UTF-32", utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)}
	utf16LE      = Encoding{"UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)}
	utf16BE      = Encoding{"UTF-16", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)}
	utf8Encoding = Encoding{"UTF-8", unicode.UTF8}
)

// DetectEncoding returns the encoding that the first four bytes of a document imply by appendix F
// of the XML specification, or else fallback.
func DetectEncoding(start []byte, fallback Encoding) Encoding {
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	switch {
	case has("\xFF\xFE\x00\x00"), has("<\x00\x00\x00"):
		return utf32LE
	case has("\x00\x00\xFE\xFF"), has("\x00\x00\x00<"):
		return utf32BE
	case has("\xFF\xFE"), has("<\x00?\x00"):
		return utf16LE
	case has("\xFE\xFF"), has("\x00<\x00?"):
		return utf16BE
	case has(ByteOrderMark):
		return utf8Encoding
	}
	return fallback
}

// A decoder returns errPaused once before each XML declaration.
var errPaused = errors.New("xmlio: decoder paused before an XML declaration")

// A decoder converts a source to UTF-8.
//
// It pauses before anything that resembles an XML declaration, which may begin a document in
// another encoding. The scanner then either stops decoding or, in a CDATA section, continues.
type decoder struct {
	raw         source
	transformer transform.Transformer
	replacement []byte // U+FFFD in the encoding, if that can express it
	unitSize    int    // bytes per ASCII character
	hasPaused   bool   // at the current offset
	decoded     []byte // not yet read
	buffer      [maxDecodedBytes * decodeBlockSize]byte
}

func (d *decoder) reset(raw source, enc Encoding) {
	d.raw, d.transformer, d.hasPaused, d.decoded = raw, enc.codec.NewDecoder(), true, nil
	d.replacement, d.unitSize = enc.Encode(replacementChar), max(1, len(enc.Encode("<")))
}

func (d *decoder) Read(p []byte) (int, error) {
	for len(d.decoded) == 0 {
		if err := d.decodeBlock(); err != nil {
			return 0, err
		}
	}
	n := copy(p, d.decoded)
	d.decoded = d.decoded[n:]
	return n, nil
}

func (d *decoder) decodeBlock() error {
	text := d.raw.Peek(decodeBlockSize)
	isLast, end := len(text) < decodeBlockSize, len(text)
	if !isLast {
		end -= MaxDeclarationPrefix // so that no prefix spans two blocks
	}
	end = min(end, indexDeclaration(text, d.unitSize, d.hasPaused))
	if end == 0 && len(text) > 0 {
		d.hasPaused = true
		return errPaused
	}
	atEOF := isLast && d.raw.Err == io.EOF
	consumed := d.transformText(text[:end], atEOF && end == len(text))
	if consumed == 0 { // the apparent declaration begins inside a character
		consumed = d.transformText(text, atEOF)
	}
	if consumed == 0 {
		return cmp.Or(d.raw.Err, io.ErrNoProgress)
	}
	d.raw.next += consumed
	d.hasPaused = false
	return nil
}

// transformText decodes as much of text as possible. The transformer replaces undecodable bytes
// with U+FFFD; transformText substitutes invalid UTF-8, so that validation stops there.
func (d *decoder) transformText(text []byte, atEOF bool) (consumed int) {
	size, consumed, _ := d.transformer.Transform(d.buffer[:], text, atEOF) // fails only on a short buffer
	d.decoded = d.buffer[:size]
	literalCount := 0
	if len(d.replacement) > 0 {
		literalCount = bytes.Count(text[:consumed], d.replacement)
	}
	if bytes.Count(d.decoded, []byte(replacementChar)) > literalCount {
		d.decoded[bytes.Index(d.decoded, []byte(replacementChar))] = 0xFF
	}
	return consumed
}

// declarationPrefixes returns every byte sequence that can begin an XML declaration.
var declarationPrefixes = sync.OnceValue(func() (prefixes [][]byte) {
	for _, enc := range []Encoding{utf32LE, utf32BE, utf16LE, utf16BE, utf8Encoding} {
		for _, mark := range []string{ByteOrderMark, ""} {
			for _, space := range " \t\r\n" {
				prefixes = append(prefixes, enc.Encode(mark+"<?xml"+string(space)))
			}
		}
	}
	return prefixes
})

// HasDeclarationPrefix reports whether text begins with an XML declaration in UTF-8, -16 or -32.
func HasDeclarationPrefix(text []byte) bool {
	return len(text) > 0 && indexDeclaration(text, 1, false) == 0
}

// indexDeclaration returns the first multiple of unitSize at which an XML declaration begins in
// text, or len(text). If skipStart is set, it ignores one at index 0.
func indexDeclaration(text []byte, unitSize int, skipStart bool) int {
	for from := 0; ; {
		n := bytes.IndexByte(text[from:], '?')
		if n < 0 {
			return len(text)
		}
		questionMark, first := from+n, len(text)
		from = questionMark + 1
		if !bytes.HasPrefix(bytes.TrimLeft(text[from:], "\x00"), []byte("x")) {
			continue
		}
		for _, prefix := range declarationPrefixes() {
			index := questionMark - bytes.IndexByte(prefix, '?')
			if (index > 0 || index == 0 && !skipStart) && index%unitSize == 0 && bytes.HasPrefix(text[index:], prefix) {
				first = min(first, index)
			}
		}
		if first < len(text) {
			return first
		}
	}
}
