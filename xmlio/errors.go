package xmlio

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// An ErrorCode classifies a [SyntaxError]. Unlike messages, codes never change. They are:
//
//	empty                no root element
//	truncated            the input ends prematurely
//	not-xml              JSON, HTML or plain text
//	encoding             an unknown encoding, or bytes that are invalid in it
//	illegal-character    a character that XML forbids
//	bare-ampersand       an & that does not begin a reference
//	mismatched-tag       an end tag that does not match the open element
//	duplicate-attribute  an attribute that occurs twice in one tag
//	second-root          a root after the root, with no XML declaration between them
//	namespace            an undeclared or reserved prefix, or a misplaced colon
//	entity               an undeclared, recursive or misplaced entity
//	syntax               any other violation of the grammar
//
// and one for each field of [Limits]: limit-depth, limit-name-length, limit-attributes,
// limit-names, limit-text-length and limit-entity-expansion.
type ErrorCode string

const (
	codeEncoding             ErrorCode = "encoding"
	codeSecondRoot           ErrorCode = "second-root"
	codeDepthLimit           ErrorCode = "limit-depth"
	codeNameLengthLimit      ErrorCode = "limit-name-length"
	codeAttributesLimit      ErrorCode = "limit-attributes"
	codeNamesLimit           ErrorCode = "limit-names"
	codeTextLengthLimit      ErrorCode = "limit-text-length"
	codeEntityExpansionLimit ErrorCode = "limit-entity-expansion"
	codeEmpty                ErrorCode = "empty"
	codeTruncated            ErrorCode = "truncated"
	codeNotXML               ErrorCode = "not-xml"
	codeCharacter            ErrorCode = "illegal-character"
	codeBareAmpersand        ErrorCode = "bare-ampersand"
	codeMismatchedTag        ErrorCode = "mismatched-tag"
	codeDuplicateAttribute   ErrorCode = "duplicate-attribute"
	codeNamespace            ErrorCode = "namespace"
	codeEntity               ErrorCode = "entity"
	codeSyntax               ErrorCode = "syntax"
)

// htmlErrorCodes are the errors that valid HTML causes when it is parsed as XML.
var htmlErrorCodes = []ErrorCode{codeSyntax, codeMismatchedTag, codeEntity, codeBareAmpersand, codeTruncated}

// A SyntaxError reports where and why a document is ill-formed or exceeds a limit.
type SyntaxError struct {
	Position
	Code    ErrorCode
	Message string
}

// Error returns "line:column: message".
func (e *SyntaxError) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Column, e.Message) }

// errIncomplete means that data ended inside a piece of markup. It is never returned to callers:
// prepareRetry either refills the window or replaces it with a SyntaxError.
var errIncomplete = errors.New("xmlio: the window ends inside markup")

// fail records an error at data[offset]. Only the first error is kept, so a parsing method needs to
// check s.err only in loops and before side effects.
func (s *Scanner) fail(offset int, code ErrorCode, message string) {
	if s.err != nil {
		return
	}
	if s.inEntity() && s.entities.top().Reference != "" {
		message += " (in the text of " + s.entities.top().Reference + ")"
	}
	if s.isHTML && slices.Contains(htmlErrorCodes, code) {
		code, message = codeNotXML, "this is an HTML page, not XML: "+message
	}
	s.failAtPosition(Position(s.locateOffset(s.toWindowOffset(offset))), code, message)
	s.recovery.errorOffset = s.toWindowOffset(min(offset, s.pos))
}

func (s *Scanner) failAtPosition(position Position, code ErrorCode, message string) {
	if advice := s.advice[code]; advice != "" {
		message += "; " + advice
	}
	// A user who skips a bad record must be told that the records after it are lost too.
	if (s.fragments || s.selection.selector != nil) && code != codeEmpty && code != codeTruncated {
		message += " (the input is skipped up to the next XML declaration)"
	}
	s.err, s.recovery.errorOffset = &SyntaxError{position, code, message}, s.toWindowOffset(s.pos)
}

// failIncomplete records errIncomplete.
func (s *Scanner) failIncomplete() { s.failUnterminated("") }

// failUnterminated records errIncomplete for markup that only terminator can end.
func (s *Scanner) failUnterminated(terminator string) {
	if s.err == nil {
		s.window.Terminator, s.err = terminator, errIncomplete
	}
}

// failExpected records that the next character does not match the description expected.
func (s *Scanner) failExpected(expected string) {
	next := string(s.data[min(s.end, s.pos):min(s.end, s.pos+len(input.DeclarationPrefix))])
	mayStartDocument := s.isStream && !s.inEntity()
	switch {
	case mayStartDocument && next == input.DeclarationPrefix:
		s.fail(s.pos, codeTruncated, "the document is truncated: found another XML declaration, expected "+expected)
	case next == "" || mayStartDocument && strings.HasPrefix(input.DeclarationPrefix, next) && !s.window.IsExhausted():
		s.failIncomplete()
	default:
		s.fail(s.pos, codeSyntax, "found "+s.describeNextChar()+", expected "+expected)
	}
}

func (s *Scanner) describeNextChar() string {
	r, _ := utf8.DecodeRune(s.data[s.pos:])
	switch r {
	case ' ':
		return "a space"
	case '\n':
		return "the end of the line"
	case '\'':
		return `"'"`
	}
	return strconv.QuoteRune(r)
}

// checkInputEnd records an error if the window ends at a read error or at invalid bytes.
func (s *Scanner) checkInputEnd() {
	next := s.window.Buffered()
	switch r, size := utf8.DecodeRune(next); {
	case !s.window.Invalid:
		if s.err == nil && s.window.Err != io.EOF {
			s.err = s.window.Err
		}
	case r == 0:
		s.fail(s.end, codeCharacter, "found a NUL character, which XML does not allow: the file may be binary, or UTF-16 without a byte order mark")
	case r != utf8.RuneError || size > 1:
		s.fail(s.end, codeCharacter, fmt.Sprintf("found the character %U, which XML does not allow", r))
	case s.window.Encoding != "":
		s.fail(s.end, codeEncoding, "found bytes that are not valid in the document's encoding, "+strings.ToUpper(s.window.Encoding))
	case !utf8.FullRune(next):
		s.fail(s.end, codeTruncated, "the document is truncated: it ends inside a character")
	default:
		s.fail(s.end, codeEncoding, fmt.Sprintf("found the byte 0x%02X, which is not valid UTF-8 here: a document in another encoding must name it in its XML declaration", next[0]))
	}
}

// failEntityEnd records that the innermost entity ends inside markup of the given kind.
func (s *Scanner) failEntityEnd(markupKind string) {
	subject := "the entity"
	if s.entities.top().File != nil {
		subject = "the file"
	}
	s.fail(s.end, codeEntity, subject+" ends inside "+markupKind)
}

// failTruncated records that the input ends prematurely, in the given context.
func (s *Scanner) failTruncated(context string) {
	s.checkInputEnd()
	s.fail(s.end, codeTruncated, "the document is truncated: it ends "+context)
}

// describeMarkup returns the kind of the markup at s.pos.
func (s *Scanner) describeMarkup() string {
	for _, kind := range [...]struct{ prefix, name string }{
		{"<!--", "a comment"},
		{"<![", "a CDATA section"},
		{"<!", "a declaration"},
		{"<?xml ", "the XML declaration"},
		{"<?", "a processing instruction"},
		{"</", "an end tag"},
		{"<", "a tag"},
		{"&", "a reference"},
		{"%", "a reference"},
	} {
		if s.hasPrefix(kind.prefix) {
			return kind.name
		}
	}
	return "markup"
}

const limitFormat = "found more than the limit of %d %s"

// failLimit records that the document exceeds limit, which is measured in unit.
func (s *Scanner) failLimit(offset int, code ErrorCode, limit int, unit string) {
	s.fail(offset, code, fmt.Sprintf(limitFormat, limit, unit))
}

func (s *Scanner) failMarkupLength(offset int) {
	s.failLimit(offset, codeTextLengthLimit, s.limits.TextLength, "bytes in one piece of markup")
}
