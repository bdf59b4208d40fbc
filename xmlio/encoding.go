package xmlio

import (
	"bytes"
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// An Encoding is a character encoding. The zero value means unspecified.
type Encoding input.Encoding

// LookupEncoding returns the encoding whose IANA name or WHATWG label, such as cp1252, is name.
func LookupEncoding(name string) (Encoding, bool) {
	enc, ok := input.LookupEncoding(name)
	return Encoding(enc), ok
}

// detectEncoding skips any byte order mark, and reports whether the first bytes or the options fix
// the encoding. If so, the declared encoding is ignored: editors do not update the declaration when
// they save a file in another encoding.
func (s *Scanner) detectEncoding() (isFixed bool) {
	if s.window.Encoding == "" {
		var buffer [4]byte
		enc := input.DetectEncoding(s.peekRawBytes(buffer[:]), s.forcedEncoding)
		if isFixed = enc != (input.Encoding{}); isFixed {
			s.startDecoding(enc)
		}
	}
	if string(s.peekBytes(len(input.ByteOrderMark))) == input.ByteOrderMark {
		s.skipByteOrderMark()
	}
	return isFixed || s.window.Encoding != ""
}

// applyDeclaredEncoding decodes the rest of the input in the encoding name, declared at data[offset].
func (s *Scanner) applyDeclaredEncoding(name []byte, offset int) {
	if bytes.EqualFold(name, []byte("UTF-8")) {
		return
	}
	switch enc, known := input.LookupEncoding(string(name)); {
	case !known:
		s.fail(offset, codeEncoding, fmt.Sprintf("found the unknown encoding %q, expected one such as UTF-8 or ISO-8859-1", name))
	case string(enc.Encode(input.DeclarationPrefix)) != input.DeclarationPrefix:
		s.fail(offset, codeEncoding, "the document declares the encoding "+string(name)+", but the declaration itself is not written in it")
	default:
		s.startDecoding(enc)
	}
}

func (s *Scanner) startDecoding(enc input.Encoding) {
	s.window.StartDecoding(s.pos, enc)
	s.setData(s.window.Text, s.pos)
}

// stopDecoding reads the source directly again, if the decoder has paused at s.pos.
func (s *Scanner) stopDecoding() {
	// The next document is likely to unread everything after its declaration, so read little more.
	const declarationSize = 128
	if s.window.Paused && s.pos == s.end {
		s.window.StopDecoding()
		s.slideWindow(declarationSize)
	}
}
