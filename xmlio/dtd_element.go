package xmlio

const (
	// maxGroupDepth bounds the stack of a caller that recurses over a content model.
	maxGroupDepth = 256
	// maxParticleCount bounds memory when entities multiply names. DocBook has about 25,000.
	maxParticleCount = 1_000_000
)

// readElementDeclaration reads what follows "<!ELEMENT". The declaration does not affect events, so
// its content model is built only in an external subset.
func (s *Scanner) readElementDeclaration() {
	s.expectSpace()
	name := s.readName("an element name")
	s.expectSpace()
	var content Particle
	keyword := s.acceptAny("EMPTY", "ANY")
	if keyword == "" {
		if !s.acceptByte('(') {
			s.failExpected("EMPTY, ANY or '('")
		}
		s.skipSpace()
		if keyword = s.acceptAny("#PCDATA"); keyword != "" {
			content = s.readMixedContent()
		} else {
			content = s.readElementContent()
		}
	}
	if s.expectDeclarationEnd(); s.err == nil && s.external != nil {
		s.external.Elements = append(s.external.Elements, ElementDeclaration{s.external.location, string(name), keyword, content})
	}
}

// readMixedContent reads what follows "(#PCDATA".
func (s *Scanner) readMixedContent() Particle {
	group := Particle{Choice: true, Quantifier: "*"}
	if s.skipSpace(); s.acceptByte(')') {
		s.acceptByte('*')
		return group
	}
	s.expectString("|")
	s.readAlternatives((*Scanner).readName, "an element name", func(name []byte) {
		if s.external != nil {
			s.addParticle(&group, Particle{Name: string(name)})
		}
	})
	s.expectString("*")
	return group
}

// readAlternatives reads items separated by '|', passes each to add, and then reads ')'.
func (s *Scanner) readAlternatives(read func(*Scanner, string) []byte, expected string, add func([]byte)) {
	for hasMore := true; hasMore && s.err == nil; hasMore = s.acceptByte('|') {
		s.skipSpace()
		add(read(s, expected))
		s.skipSpace()
	}
	if !s.acceptByte(')') {
		s.failExpected("'|' or ')'")
	}
}

// readElementContent reads a content model from after its first '('. It is iterative, so deep
// nesting cannot overflow the stack.
func (s *Scanner) readElementContent() Particle {
	const unknown = 0
	separators := []byte{unknown} // one for each open group
	groups := []Particle{{}}      // parallel to separators, but only in an external subset
	for s.err == nil {
		if s.skipSpace(); s.acceptByte('(') {
			if separators = append(separators, unknown); s.external != nil {
				if groups = append(groups, Particle{}); len(groups) >= maxGroupDepth {
					s.failLimit(s.pos, codeDepthLimit, maxGroupDepth, "nested groups in a content model")
				}
			}
			continue
		}
		name := s.readName("an element name or '('")
		if quantifier := s.acceptAny("?", "*", "+"); s.external != nil {
			s.addParticle(&groups[len(groups)-1], Particle{Name: string(name), Quantifier: quantifier})
		}
		for s.skipSpace(); s.acceptByte(')'); s.skipSpace() {
			group := &groups[len(groups)-1]
			group.Choice, group.Quantifier = separators[len(separators)-1] == '|', s.acceptAny("?", "*", "+")
			if separators = separators[:len(separators)-1]; len(separators) == 0 {
				return *group
			} else if s.external != nil {
				groups = groups[:len(groups)-1]
				s.addParticle(&groups[len(groups)-1], *group)
			}
		}
		switch separator, c := &separators[len(separators)-1], s.peekByte(); {
		case *separator == c || *separator == unknown && (c == ',' || c == '|'):
			*separator = c
			s.pos++
		case *separator == unknown:
			s.failExpected("',', '|' or ')'")
		default:
			s.failExpected("'" + string(*separator) + "' or ')'")
		}
	}
	return Particle{}
}

func (s *Scanner) addParticle(group *Particle, particle Particle) {
	group.Parts = append(group.Parts, particle)
	if s.external.particleCount++; s.external.particleCount > maxParticleCount {
		s.failLimit(s.pos, codeNamesLimit, maxParticleCount, "names and groups in content models")
	}
}
