package xmlio

import (
	"bytes"
	"errors"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
	"github.com/xmlearn/xmlearn/xmlio/internal/dtd"
	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// An Opener resolves systemID relative to the file basePath, and returns its path and contents.
type Opener func(basePath, systemID string) (path string, data []byte, err error)

// maxDTDBytes bounds the text of a DTD's files and parameter entities, counted at each reference.
// DocBook 4.5 needs about 2 MB.
const maxDTDBytes = 32 << 20

// An externalSubset is the state of ReadDTD. An external subset allows parameter entity references
// inside a declaration, so each declaration is first expanded, then parsed as in the internal subset.
type externalSubset struct {
	Declarations
	open          Opener
	location      Location // of the current declaration
	sectionDepth  int      // the number of open INCLUDE sections
	particleCount int      // in the whole DTD
	buffer        []byte   // reused by expandUntil
}

// ReadDTD parses data, the contents of the DTD file at path. It reads other files only through
// open. Every error is a [*PlacedError].
func ReadDTD(path string, data []byte, open Opener) (*Declarations, error) {
	s := (Options{Limits: Limits{EntityExpansion: maxDTDBytes}}).NewScanner()
	s.Reset(nil)
	s.setData(chars.Pad(nil), 0) // the window remains empty, because every file is an entity
	s.external = &externalSubset{open: open, location: Location{path, 1}}
	file := &dtd.Entity{}
	s.loadEntity(file, path, data)
	s.pushEntity(file, 0)
	s.readExternalSubset()
	if syntaxErr, ok := errors.AsType[*SyntaxError](s.err); ok {
		s.err = &PlacedError{s.external.location, syntaxErr.Message}
	}
	if s.err != nil {
		return nil, s.err
	}
	return &s.external.Declarations, nil
}

// loadEntity sets the text of e to data, the file at path, decoded and without its text declaration.
func (s *Scanner) loadEntity(e *dtd.Entity, path string, data []byte) {
	file := new(Options).NewScanner()
	file.Reset(bytes.NewReader(data))
	file.external = s.external
	if isEncodingFixed := file.detectEncoding(); file.isAtXMLDeclaration() {
		file.readWithRetry(func(s *Scanner) { s.readXMLDeclaration(isEncodingFixed) })
	}
	for file.refillWindow() {
	}
	file.checkInputEnd()
	if syntaxErr, ok := errors.AsType[*SyntaxError](file.err); ok {
		s.err = &PlacedError{Location{path, syntaxErr.Line}, syntaxErr.Message}
		return
	}
	start := input.Cursor{Position: file.locateOffset(file.pos)}
	e.Text, e.File = chars.Pad(file.data[file.pos:file.end]), &dtd.File{Path: path, Start: start, Cursor: start}
}

// pushExternalEntity is pushEntity for an external parameter entity, which it loads on first use.
func (s *Scanner) pushExternalEntity(e *dtd.Entity, offset int) {
	if e.File == nil {
		if path, data, err := s.external.open(e.DeclaredIn, e.SystemID); err != nil {
			s.fail(offset, codeEntity, "cannot read the entity "+e.Reference+" from "+err.Error())
		} else {
			s.loadEntity(e, path, data)
		}
	}
	s.pushEntity(e, offset)
}

func (s *Scanner) readExternalSubset() {
	for s.err == nil && s.inEntity() {
		s.skipSpace()
		if file := s.entities.top().File; file != nil { // an internal entity has the location of its reference
			s.external.location = Location{file.Path, file.FindLine(s.data, s.pos)}
		}
		switch {
		case s.pos == s.end:
			s.popEntity()
		case s.hasPrefix("%"):
			s.readWithRetry((*Scanner).readParameterReference)
		case s.hasPrefix("<!["):
			s.readConditionalSection()
		case s.hasPrefix("]]>") && s.external.sectionDepth > 0:
			s.pos += len("]]>")
			s.external.sectionDepth--
		case s.hasPrefix("<!DOCTYPE"):
			s.fail(s.pos, codeSyntax, "found a DOCTYPE, expected only the declarations between its '[' and ']'")
		case s.hasPrefix("<!") && !s.hasPrefix("<!--"):
			s.readExpandedDeclaration()
		case !s.skipCommentOrPI():
			s.failExpected("a declaration")
		}
	}
	if s.external.sectionDepth > 0 {
		s.fail(0, codeTruncated, "the file ends inside a conditional section")
	}
}

// readExpandedDeclaration expands the parameter entities in a declaration, and parses the result.
func (s *Scanner) readExpandedDeclaration() {
	text := s.expandUntil('>', "a declaration")
	s.entities.expandedBytes -= int64(len(text)) // already counted
	s.pushEntity(&dtd.Entity{Text: chars.Pad(text)}, s.pos)
	if s.readWithRetry((*Scanner).readDeclaration); s.err == nil {
		s.popEntity()
	}
}

// expandUntil returns the text through the next unquoted terminator, with each parameter entity
// expanded between two spaces. markupKind describes the text for error messages.
func (s *Scanner) expandUntil(terminator byte, markupKind string) []byte {
	text, entityDepth := s.external.buffer[:0], len(s.entities.frames)
	for s.err == nil {
		start, isNested := s.pos, len(s.entities.frames) > entityDepth
		switch c := s.peekByte(); {
		case start == s.end && isNested:
			s.popEntity()
			text = append(text, ' ')
		case start == s.end:
			s.failIncomplete()
		case c == '%' && chars.HasNameStart(s.data[start+1:]):
			s.readParameterReference()
			text = append(text, ' ')
		case chars.IsQuote(c):
			s.readLiteral("a value")
			text = append(text, s.data[start:s.pos]...)
		case c == terminator && isNested:
			s.fail(start, codeEntity, markupKind+" must end in the entity where it begins")
		default:
			s.pos++
			if text = append(text, c); c == terminator {
				s.external.buffer = text
				return text
			}
		}
	}
	if s.err == errIncomplete {
		s.err = nil
		s.failEntityEnd(markupKind)
	}
	return nil
}

// readConditionalSection reads the start of an INCLUDE section, or all of an IGNORE section.
func (s *Scanner) readConditionalSection() {
	s.pos += len("<![")
	keyword := bytes.Trim(s.expandUntil('[', "a conditional section"), " \t\n[")
	switch string(keyword) {
	case "INCLUDE":
		s.external.sectionDepth++
	case "IGNORE":
		for depth := 1; depth > 0; {
			ignored, _, found := bytes.Cut(s.data[s.pos:s.end], []byte("]]>"))
			if !found {
				s.failEntityEnd("a conditional section")
				return
			}
			s.pos += len(ignored) + len("]]>")
			depth += bytes.Count(ignored, []byte("<![")) - 1
		}
	default:
		s.fail(s.pos, codeSyntax, "found '"+string(keyword)+"' after '<![', expected INCLUDE or IGNORE")
	}
}
