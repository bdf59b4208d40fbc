package xmlio

import (
	"bytes"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// NextDocument advances to the next document of the input, or after Reset to the first, and reports
// whether there is one. The rest of the current document is checked and skipped.
//
//	for s.Reset(r); s.NextDocument(); {
//		for s.Next() != Done {
//			...
//		}
//		if s.Err() != nil { ... }
//	}
//
// Each later document must begin with an XML declaration. It may have its own byte order mark,
// encoding and DOCTYPE; line numbers continue. See also [Options.Fragments] and [Scanner.Select].
// If Next is called directly after Reset, the input is a single document.
//
// After an error, reading resumes at the next XML declaration, unless the first document exceeds a
// limit, or has no declaration and an error other than truncation. An error in skipped input is
// reported as a document whose first event is Done, so the loop above sees each error once.
func (s *Scanner) NextDocument() bool {
	if s.err != nil && !s.recoverFromError() {
		return false
	}
	if s.isStream {
		for s.Next() != Done {
		}
	}
	s.isStream = true
	var found bool
	if s.selection.selector != nil {
		found = s.seekSelected()
	} else {
		found = s.enterDocument()
	}
	if syntaxErr, ok := s.err.(*SyntaxError); ok {
		s.positions.tagCursor = input.Cursor{Offset: s.positions.tagOffset, Position: input.Position(syntaxErr.Position)}
	}
	return found || s.Err() != nil
}

// AtEOF reports whether Next has reached the end of the input without an error.
func (s *Scanner) AtEOF() bool { return s.state == finished && s.err == nil }

// enterDocument reports whether a prolog is next, and prepares to read it.
func (s *Scanner) enterDocument() bool {
	if s.state == beforeDocument {
		s.state, s.isHTML = inProlog, false
		s.names.reset()
	}
	if s.state != inProlog {
		return false
	}
	s.positions.tagOffset = s.pos
	s.recovery.documentCount++
	return true
}

// readEpilog reads from the end of the root element to the next document or the end of the input.
func (s *Scanner) readEpilog() {
	for s.state = finished; s.err == nil; {
		s.skipSpace()
		switch {
		case s.pos == s.end && (!s.isStream || !s.window.Paused) && s.refillWindow():
		case s.isStream && s.isAtNextDocument():
			s.state = beforeDocument
			s.resetDTD(false)
			s.stopDecoding()
			return
		case s.pos == s.end:
			s.checkInputEnd()
			return
		case !s.skipCommentOrPI():
			s.checkFragmentStart()
			return
		}
	}
}

// isAtNextDocument reports whether an XML declaration in any encoding is next.
func (s *Scanner) isAtNextDocument() bool {
	var buffer [input.MaxDeclarationPrefix]byte
	return s.pos == s.end && s.window.Paused || input.HasDeclarationPrefix(s.peekRawBytes(buffer[:]))
}

// checkFragmentStart handles content after the root element. It is an error unless it begins
// another fragment and the options allow fragments.
func (s *Scanner) checkFragmentStart() {
	const doctype = "<!DOCTYPE"
	next := s.peekBytes(len(input.ByteOrderMark) + len(doctype) + utf8.UTFMax)
	next = bytes.TrimPrefix(next, []byte(input.ByteOrderMark))
	found := "a second root element"
	if bytes.HasPrefix(next, []byte(doctype)) {
		found = "a DOCTYPE after the root element"
	} else if !bytes.HasPrefix(next, []byte("<")) || !chars.HasNameStart(next[1:]) {
		s.fail(s.pos, codeSyntax, "found "+s.describeNextChar()+" after the root element, expected the end of the document")
	}
	if !s.isStream || !s.fragments {
		s.fail(s.pos, codeSecondRoot, "found "+found+", expected the end of the document")
	}
	s.state = beforeDocument
}
