package xmlio

import (
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/dtd"
)

// readText reads character data up to the next tag. Most texts are a subslice of the window.
func (s *Scanner) readText() {
	data, start := s.data, s.pos
	nonSpace := chars.IndexNonSpace(data, start)
	end := nonSpace
	if data[end] != '<' {
		end = chars.IndexTextDelimiter(data, nonSpace)
	}
	if !s.isTagAt(end) || s.inEntity() || end-start > s.limits.TextLength {
		s.readTextSlow()
		return
	}
	s.text.Data, s.positions.textOffset, s.pos = data[start:end], start, end
	if end > nonSpace {
		s.text.Blank, s.positions.textOffset = false, nonSpace
	}
}

func (s *Scanner) isTagAt(offset int) bool {
	return s.data[offset] == '<' && s.data[offset+1] != '!' && s.data[offset+1] != '?' && offset+1 < s.end
}

// readTextSlow reads a text that contains markup or references, or spans windows or entities.
func (s *Scanner) readTextSlow() {
	s.positions.textOffset = s.toWindowOffset(s.pos)
	for s.err == nil {
		data, start := s.data, s.pos
		nonSpace := chars.IndexNonSpace(data, start)
		end := nonSpace
		if data[end] != '<' {
			if end = chars.IndexTextDelimiter(data, nonSpace); end > nonSpace {
				s.markNonBlank(nonSpace)
			}
		}
		s.pos = end
		s.appendText(data[start:end])
		switch c := data[end]; {
		case s.isTagAt(end):
			return
		case end == s.end:
			s.continueContent()
		case c == '&':
			s.readWithRetry((*Scanner).readReferenceInText)
		case c == ']':
			s.readBracket()
		default:
			s.readWithRetry((*Scanner).readMarkupInText)
		}
	}
}

// markNonBlank records that data[offset] contributes more than white space to the text.
func (s *Scanner) markNonBlank(offset int) {
	if s.text.Blank {
		s.text.Blank = false
		s.positions.textOffset = s.toWindowOffset(offset)
	}
}

// appendText appends segment, a subslice of data, to the text. The first segment is not copied.
func (s *Scanner) appendText(segment []byte) {
	if len(s.text.Data) == 0 && len(segment) <= s.limits.TextLength {
		s.text.Data = segment
		return
	}
	s.appendTextCopy(segment)
}

// appendTextCopy appends a copy of segment to the text.
func (s *Scanner) appendTextCopy(segment []byte) {
	if len(s.text.Data)+len(segment) > s.limits.TextLength {
		if s.err == nil {
			s.failAtPosition(s.TextPosition(), codeTextLengthLimit, fmt.Sprintf(limitFormat, s.limits.TextLength, "bytes in one text"))
		}
		return
	}
	s.detachText()
	if len(s.textBuffer)+len(segment) > cap(s.textBuffer) {
		// append alone grows by a quarter, and would copy a huge text five times.
		s.textBuffer = slices.Grow(s.textBuffer, len(s.textBuffer)+len(segment))
	}
	s.textBuffer = append(s.textBuffer, segment...)
	s.text.Data = s.textBuffer
}

// detachText moves the text to textBuffer, so that it does not alias the window.
func (s *Scanner) detachText() {
	if len(s.textBuffer) == 0 {
		s.textBuffer = append(s.textBuffer, s.text.Data...)
		s.text.Data = s.textBuffer
	}
}

// continueContent handles the end of data inside an element.
func (s *Scanner) continueContent() {
	switch {
	case s.err != nil:
	case s.inEntity() && len(s.open) > s.entities.top().elementDepth:
		s.fail(s.pos, codeEntity, "the entity ends before </"+s.open[len(s.open)-1].rawName.text+">")
	case s.inEntity():
		s.popEntity()
	case s.refillWindow():
	case s.isAtChunkEnd():
		s.err = errChunkEnd
	default:
		s.failTruncated("before " + s.describeEndTag("closes"))
	}
}

// readBracket reads a ']', which is character data unless it begins "]]>".
func (s *Scanner) readBracket() {
	if string(s.peekBytes(len("]]>"))) == "]]>" {
		s.fail(s.pos, codeSyntax, "found ']]>' outside a CDATA section: write it as ]]&gt;")
		return
	}
	s.markNonBlank(s.pos)
	s.appendText(s.data[s.pos : s.pos+1])
	s.pos++
}

// readMarkupInText reads a comment, a processing instruction or a CDATA section. It reads nothing
// if a refill shows that the '<' begins a tag.
func (s *Scanner) readMarkupInText() {
	switch {
	case s.acceptCommentOrPI():
		s.text.HasComment = true
	case s.acceptString("<![CDATA["):
		start := s.pos
		content := s.readUntil("]]>")
		s.checkCDATAForNextDocument(start, content)
		if nonSpace := chars.IndexNonSpace(s.data, start); nonSpace < start+len(content) {
			s.markNonBlank(nonSpace)
		}
		s.appendText(content)
		s.text.CDATA = true
	case s.acceptString("<!"):
		s.failExpected("'--' or '[CDATA[' after '<!'")
	}
}

func (s *Scanner) readReferenceInText() {
	start := s.pos
	char, e := s.resolveReference()
	switch {
	case s.err != nil:
	case e == nil:
		if char > ' ' {
			s.markNonBlank(start)
		}
		var buffer [utf8.UTFMax]byte
		s.appendTextCopy(utf8.AppendRune(buffer[:0], char))
	case e.Kind == dtd.Internal:
		s.text.HasComment = true
		s.pushEntity(e, start)
	default:
		s.text.HasComment, s.text.Unresolved = true, true
		s.recordUnresolved(s.data[start:s.pos])
		s.markNonBlank(start)
	}
}
