package hints

import (
	"maps"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/xmlio"
)

// List returns the hints of s in order of line.
func List(s *Set) []*Hint {
	if s == nil {
		return nil
	}
	return s.hints
}

// Match returns the indexes of the hints that affect the type of the elements at path.
func Match(s *Set, path contexts.Path) (indexes []int) {
	for i, h := range List(s) {
		if h.SetsType() && h.Matches(path) || h.SetsChildCount(path) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// IsOpen reports whether a hint allows any content in the elements at path.
func IsOpen(s *Set, path contexts.Path) bool {
	return slices.ContainsFunc(List(s), func(h *Hint) bool { return h.Open != nil && h.Matches(path) })
}

// IsConstrained reports whether a hint sets more of the type at path than its name.
func IsConstrained(s *Set, path contexts.Path) bool {
	return slices.ContainsFunc(List(s), func(h *Hint) bool {
		return h.SetsChildCount(path) || h.Matches(path) && (h.Attribute != "" || h.Open != nil || h.SetsValue())
	})
}

// IsRequired reports whether h has optional = false.
func (h *Hint) IsRequired() bool { return h.Optional != nil && !*h.Optional }

// SetsValue reports whether h sets a simple type.
func (h *Hint) SetsValue() bool { return h.Value != "" || h.Enumeration != nil || h.Values != nil }

// SetsCount reports whether h sets how often an element occurs, and so changes the type of its parent.
func (h *Hint) SetsCount() bool { return h.Attribute == "" && (h.Optional != nil || h.Repeats != nil) }

// SetsType reports whether h changes the type of its element.
func (h *Hint) SetsType() bool {
	return h.Attribute != "" || h.SetsValue() || h.Open != nil || h.Name != ""
}

// Matches reports whether h is about the elements at path, or about an attribute of theirs.
func (h *Hint) Matches(path contexts.Path) bool { return matchSteps(h.Elements, path) }

// SetsChildCount reports whether h sets how often a child of the elements at path occurs.
func (h *Hint) SetsChildCount(path contexts.Path) bool {
	return h.SetsCount() && matchSteps(h.Elements[1:], path)
}

// OccursIn reports whether some document has a node that h's path matches.
func (h *Hint) OccursIn(evidence *corpus.Evidence) bool {
	matchesAttribute := func(name xmlio.Name) bool { return MatchName(h.Attribute, name) }
	for path, observed := range evidence.Contexts {
		if h.Matches(contexts.Path{{Label: path[0]}, {Label: path[1]}, {Label: path[2]}}) &&
			(h.Attribute == "" || slices.ContainsFunc(slices.Collect(maps.Keys(observed.Attributes)), matchesAttribute)) {
			return true
		}
	}
	return false
}

// MatchName reports whether a step of a path matches name. A prefix in step is ignored.
func MatchName(step string, name xmlio.Name) bool {
	if space, local, isQualified := strings.Cut(strings.TrimPrefix(step, "{"), "}"); isQualified {
		return name == xmlio.Name{Space: space, Local: local}
	}
	return name.Local == step[strings.IndexByte(step, ':')+1:]
}

// matchSteps reports whether path begins with steps, both innermost first. The step "*" matches the
// name of a map's keys. No step matches a built-in xsi:type, which a hint cannot change.
func matchSteps(steps []string, path contexts.Path) bool {
	for i, step := range steps {
		if label := path[i]; !MatchName(step, label.Name) && (label.XSIType.Space == xmlio.XSDNamespace || !MatchName(step, label.XSIType)) {
			return false
		}
	}
	return true
}
