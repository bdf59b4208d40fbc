package xmlio

import "bytes"

// An attlist holds the attributes that the internal subset declares for one element name.
type attlist struct {
	isTokenized map[*rawName]bool // has every attribute, and is false for those of type CDATA
	defaults    []attributeDefault
}

type attributeDefault struct {
	name *rawName
	attr Attr
}

// readAttlistDeclaration reads what follows "<!ATTLIST".
func (s *Scanner) readAttlistDeclaration() {
	s.expectSpace()
	element := s.readQName("an element name")
	for s.err == nil && s.skipSpace() && s.peekByte() != '>' {
		s.readAttributeDefinition(element)
	}
	s.expectString(">")
}

func (s *Scanner) readAttributeDefinition(element *rawName) {
	offset := s.pos
	name := s.readQName("an attribute name or '>'")
	s.expectSpace()
	var declaration AttributeDeclaration
	s.readAttributeType(&declaration)
	isTokenized := declaration.Type != "CDATA"
	s.expectSpace()
	declaration.Presence = s.acceptAny("#REQUIRED", "#IMPLIED", "#FIXED")
	attr := Attr{Defaulted: declaration.Presence == "" || declaration.Presence == "#FIXED"}
	if attr.Defaulted {
		if declaration.Presence == "#FIXED" {
			s.expectSpace()
		}
		s.valueBuffer = s.valueBuffer[:0]
		attr.Value, attr.Unresolved = s.readValue()
	}
	if s.err != nil || s.dtd.Suspended {
		return
	}

	if element.attlist == nil {
		element.attlist = &attlist{isTokenized: map[*rawName]bool{}}
		s.attlistNames = append(s.attlistNames, element)
	}
	list := element.attlist
	if _, isDeclared := list.isTokenized[name]; isDeclared {
		return // the first declaration is binding
	}
	list.isTokenized[name] = isTokenized
	s.countName(offset)
	if attr.Defaulted {
		if isTokenized {
			attr.Value = s.collapseSpaces(attr.Value)
		}
		attr.Value = bytes.Clone(attr.Value)
		list.defaults = append(list.defaults, attributeDefault{name, attr})
	}
	if s.external != nil {
		declaration.Location, declaration.Element, declaration.Name = s.external.location, element.text, name.text
		declaration.Default = string(attr.Value)
		s.external.Attributes = append(s.external.Attributes, declaration)
	}
}

func (s *Scanner) readAttributeType(declaration *AttributeDeclaration) {
	addToken := func(token []byte) {
		if s.external != nil {
			declaration.Tokens = append(declaration.Tokens, string(token))
		}
	}
	declaration.Type = s.acceptAny("CDATA", "IDREFS", "IDREF", "ID", "ENTITY", "ENTITIES", "NMTOKENS", "NMTOKEN", "NOTATION")
	switch {
	case declaration.Type == "NOTATION":
		s.expectSpace()
		s.expectString("(")
		s.readAlternatives((*Scanner).readName, "a notation name", addToken)
	case declaration.Type != "":
	case s.acceptByte('('):
		s.readAlternatives((*Scanner).readNameToken, "a name token", addToken)
	default:
		s.failExpected("an attribute type such as CDATA")
	}
}

// applyAttlist normalizes the tokenized attributes of the tag at data[offset] and adds the defaults
// in list. It reports whether an added default is a namespace declaration.
func (s *Scanner) applyAttlist(list *attlist, offset int) (hasBindings bool) {
	for i, raw := range s.rawAttrs {
		if attr := &s.attrs[i]; hasExtraSpaces(attr.Value) && list.isTokenized[raw.name] {
			attr.Value = s.collapseSpaces(attr.Value)
		}
	}
	for _, d := range list.defaults {
		if d.name.tagEpoch != s.names.tagEpoch {
			s.attrs = append(s.attrs, d.attr)
			s.rawAttrs = append(s.rawAttrs, rawAttr{d.name, offset})
			s.countExpansion(len(d.attr.Value)+1, offset) // even an empty default takes time
			hasBindings = hasBindings || d.name.declaredPrefix != nil
		}
	}
	return hasBindings
}

func hasExtraSpaces(value []byte) bool {
	return len(value) > 0 && (value[0] == ' ' || value[len(value)-1] == ' ' || bytes.Contains(value, []byte("  ")))
}

// collapseSpaces returns value without leading, trailing or repeated spaces.
func (s *Scanner) collapseSpaces(value []byte) []byte {
	start := len(s.valueBuffer)
	value = bytes.Trim(value, " ")
	for i, c := range value {
		if c != ' ' || value[i-1] != ' ' {
			s.valueBuffer = append(s.valueBuffer, c)
		}
	}
	return s.valueBuffer[start:]
}
