package xmlio

import (
	"bytes"
	"fmt"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
)

const xmlnsNamespace = "http://www.w3.org/2000/xmlns/"

// A prefix is a namespace prefix and its current binding. The prefix "" binds the default namespace.
type prefix struct {
	name, space   string // space is "" if the prefix is unbound
	documentEpoch uint64 // the last document that counted it toward Limits.Names
	tagEpoch      uint64 // the last selected tag that listed it among its bindings
}

// A shadowedBinding is restored at the end of the element that overrides it.
type shadowedBinding struct {
	prefix *prefix
	space  string
}

// A nameKind affects unprefixed names: the default namespace applies only to elements.
type nameKind uint8

const (
	elementName nameKind = iota
	attributeName
)

// A resolution caches the NameID of a rawName in one namespace scope.
type resolution struct {
	scopeEpoch uint64
	id         NameID
}

func (t *nameTable) internPrefix(name string) *prefix {
	p := t.prefixes[name]
	if p == nil {
		p = &prefix{name: name}
		t.prefixes[name] = p
	}
	return p
}

// internNamespace returns value as a string, without allocating if it was seen recently.
func (t *nameTable) internNamespace(value []byte) string {
	const cacheSize = 1024 // far more than any vocabulary has
	space, ok := t.namespaces[string(value)]
	if !ok {
		if len(t.namespaces) == cacheSize {
			clear(t.namespaces)
		}
		space = string(value)
		t.namespaces[space] = space
	}
	return space
}

func (t *nameTable) bindPrefix(p *prefix, space string) {
	if p.space != space {
		t.shadowed = append(t.shadowed, shadowedBinding{p, p.space})
		p.space = space
		t.scopeEpoch++
	}
}

// restoreBindings undoes bindings until only shadowedCount remain shadowed.
func (t *nameTable) restoreBindings(shadowedCount int) {
	for len(t.shadowed) > shadowedCount {
		last := t.shadowed[len(t.shadowed)-1]
		t.shadowed = t.shadowed[:len(t.shadowed)-1]
		last.prefix.space = last.space
		t.scopeEpoch++
	}
}

// declareNamespaces moves the current tag's xmlns attributes to its bindings.
func (s *Scanner) declareNamespaces() {
	kept := 0
	for i, raw := range s.rawAttrs {
		p := raw.name.declaredPrefix
		if p == nil {
			s.attrs[kept], s.rawAttrs[kept] = s.attrs[i], raw
			kept++
			continue
		}
		binding := Binding{p.name, s.names.internNamespace(s.attrs[i].Value)}
		if violation := binding.findViolation(); violation != "" {
			s.fail(raw.offset, codeNamespace, fmt.Sprintf("found %s=%q, but %s", raw.name.text, binding.Space, violation))
		}
		s.countNameOnce(&p.documentEpoch, raw.offset)
		s.names.bindPrefix(p, binding.Space)
		s.bindings = append(s.bindings, binding)
	}
	s.attrs, s.rawAttrs = s.attrs[:kept], s.rawAttrs[:kept]
}

// findViolation returns the namespace constraint that b violates, or "".
func (b Binding) findViolation() string {
	switch {
	case b.Prefix == "xmlns" || b.Space == xmlnsNamespace:
		return "the prefix xmlns and its namespace cannot be declared"
	case (b.Prefix == "xml") != (b.Space == XMLNamespace):
		return "the prefix xml and the namespace " + XMLNamespace + " can be bound only to each other"
	case b.Prefix != "" && b.Space == "":
		return "only the default namespace can be empty"
	}
	return ""
}

// resolveName returns the NameID in the current scope of raw, which is at data[offset].
func (s *Scanner) resolveName(raw *rawName, kind nameKind, offset int) NameID {
	if raw.resolutions[kind].scopeEpoch != s.names.scopeEpoch {
		s.updateResolution(raw, kind, offset)
	}
	return raw.resolutions[kind].id
}

func (s *Scanner) updateResolution(raw *rawName, kind nameKind, offset int) {
	name := QName{Name{raw.prefix.space, raw.local}, raw.prefix.name}
	if name.Prefix == "" && kind == attributeName {
		name.Space = ""
	}
	if name.Prefix != "" && name.Space == "" {
		s.fail(offset, codeNamespace, fmt.Sprintf("found %s, but no xmlns:%s declares its prefix", raw.text, name.Prefix))
		return
	}
	cached := &raw.resolutions[kind]
	if cached.scopeEpoch == 0 || s.names.entries[cached.id].Space != name.Space {
		cached.id = s.names.internName(name)
	}
	cached.scopeEpoch = s.names.scopeEpoch
	s.countNameOnce(&s.names.entries[cached.id].documentEpoch, offset)
}

// resolveAttributes sets the Name of each attribute, and rejects two that differ only in prefix.
func (s *Scanner) resolveAttributes() {
	for i, raw := range s.rawAttrs {
		id := s.resolveName(raw.name, attributeName, raw.offset)
		s.attrs[i].Name = id
		if raw.name.prefix.name == "" || s.err != nil {
			continue
		}
		s.hasPrefixedAttr = true
		entry := &s.names.entries[s.names.entries[id].canonicalID]
		if entry.tagEpoch == s.names.tagEpoch {
			s.fail(raw.offset, codeDuplicateAttribute, "found the attribute "+entry.Name.String()+" twice in one tag, under two prefixes")
		}
		entry.tagEpoch = s.names.tagEpoch
	}
}

// LookupPrefix returns the namespace that prefix is bound to, and whether it is declared. The
// prefix "" always is. At an End, the element's own declarations no longer apply.
func (s *Scanner) LookupPrefix(prefix string) (namespace string, declared bool) {
	if p := s.names.prefixes[prefix]; p != nil {
		namespace = p.space
	}
	return namespace, namespace != "" || prefix == ""
}

// Resolve expands value, a QName such as the value of xsi:type, in the scope of the current Start.
// It ignores surrounding white space, and reports false if value is not a QName or its prefix is
// undeclared.
func (s *Scanner) Resolve(value []byte) (Name, bool) {
	prefix, local, ok := chars.SplitQName(bytes.Trim(value, " \t\r\n"))
	if space, declared := s.LookupPrefix(string(prefix)); ok && declared {
		return Name{space, string(local)}, true
	}
	return Name{}, false
}
