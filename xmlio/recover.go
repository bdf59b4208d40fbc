package xmlio

import (
	"bytes"
	"errors"
	"strings"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// A recovery is the state needed to resume a stream of documents after an error.
type recovery struct {
	documentCount     int   // the documents entered so far
	declarationOffset int64 // the input offset of the '?' of the latest XML declaration, or 0
	resumeOffset      int64 // the input offset of the latest recovery
	errorOffset       int   // the window offset of the error
	inheritsEncoding  bool  // the next declaration was decoded in the failed document's encoding
}

// recoverFromError skips to the next XML declaration, and reports whether there is one. A truncated
// message in a log therefore affects no other message.
func (s *Scanner) recoverFromError() bool {
	syntaxErr, ok := errors.AsType[*SyntaxError](s.err)
	if !ok || s.isChunk {
		return false
	}
	// Do not search an endless input that is not XML, or a huge one that exceeds a limit.
	r, w, code := &s.recovery, &s.window, syntaxErr.Code
	if r.documentCount <= 1 && (r.declarationOffset == 0 && code != codeTruncated || strings.HasPrefix(string(code), "limit-")) {
		return false
	}
	start := min(max(r.errorOffset, int(r.declarationOffset-w.Offset)), len(w.Text))
	cursor := input.Cursor{Position: s.locateOffset(start)}
	w.Rewind(start)
	// A false match may fail before any byte is consumed, so never resume at one offset twice.
	found := w.SkipToDeclaration(&cursor, r.resumeOffset)
	if r.resumeOffset = w.Offset; !found {
		return false
	}
	r.inheritsEncoding = w.IsDecodingNarrow() && s.forcedEncoding == input.Encoding{}
	s.setData(w.Text, 0)
	s.resetDocument()
	s.positions.reset(cursor.Position)
	s.state = beforeDocument
	return true
}

// checkInheritedEncoding rejects a document that is being decoded in the encoding of the failed one
// before it, if the encoding declared at data[offset] differs.
func (s *Scanner) checkInheritedEncoding(declared []byte, offset int) {
	s.recovery.inheritsEncoding = false
	if !strings.EqualFold(string(declared), s.window.Encoding) {
		s.fail(offset, codeEncoding, "the document follows a truncated one in "+s.window.Encoding+", and does not declare the same encoding")
	}
}

// checkCDATAForNextDocument detects a document that is truncated inside a CDATA section, which a
// later document's "]]>" then closes. content, at offset start, would otherwise hide the documents
// in between. An embedded document differs: it has another root, or has no unclosed CDATA section,
// or continues after a "]]>" that was split to escape it.
func (s *Scanner) checkCDATAForNextDocument(start int, content []byte) {
	const cdataStart = "<![CDATA["
	if !s.isStream || s.inEntity() || !bytes.Contains(content, []byte(input.DeclarationPrefix)) {
		return
	}
	_, lastDocument, _ := bytes.CutLast(content, []byte(input.DeclarationPrefix))
	if !bytes.Contains(lastDocument, []byte(cdataStart)) || bytes.HasSuffix(content, []byte("]")) {
		return
	}
	if s.pos == s.end {
		s.failIncomplete()
	} else if s.peekByte() != ']' && s.peekByte() != '&' && string(findRootName(lastDocument)) == s.open[0].rawName.text {
		s.failTruncatedMarkup(start-len(cdataStart), "a CDATA section")
	}
}

// findRootName returns the name in the first start tag of text, or nil.
func findRootName(text []byte) []byte {
	for found := true; found; {
		if _, text, found = bytes.Cut(text, []byte("<")); found && chars.HasNameStart(text) {
			return text[:chars.SkipName(text)]
		}
	}
	return nil
}

// failTruncatedMarkup records that another document begins inside the markup at offset start.
// Recovery searches from there, so it finds that document.
func (s *Scanner) failTruncatedMarkup(start int, markupKind string) {
	s.fail(start, codeTruncated, "the document is truncated: another XML declaration comes before the end of "+markupKind)
}
