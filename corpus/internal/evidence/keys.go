package evidence

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/xmlio"
)

// Limits per document, which bound the memory for key inference.
const (
	// MaxFieldValues is the number of distinct values above which a field is disqualified.
	MaxFieldValues = 1 << 15
	// MaxFields is the number of fields above which all of them are disqualified, since each may
	// refer to every other.
	MaxFields = 500
)

// A Field is one attribute of all non-root elements with the same name.
type Field struct {
	Element, Attribute xmlio.Name
}

// Compare orders fields by element, then by attribute.
func (f Field) Compare(other Field) int {
	return cmp.Or(f.Element.Compare(other.Element), f.Attribute.Compare(other.Attribute))
}

// KeyStats records whether a field may be a key, and which keys it may refer to. Values are
// compared as strings, without leading and trailing white space.
//
// It is zero for a disqualified field: one that is neither key nor reference, exceeded a limit, or
// had a value that is blank, longer than [MaxValueBytes], more than one token, or a DTD default.
type KeyStats struct {
	Seen Support // all its values

	Unique   bool    // no document had a duplicate value
	Multiple Support // if Unique, its values in documents with at least two, located at the second

	// RefersTo is the sorted list of other Unique fields whose values included all of this field's,
	// in every document.
	RefersTo []Field
}

func (e *Evidence) mergeFields(other map[Field]KeyStats) {
	if e.Fields == nil {
		e.Fields = make(map[Field]KeyStats, len(other))
	}
	for field, stats := range other {
		if existing, exists := e.Fields[field]; exists {
			stats = mergeKeyStats(existing, stats)
		}
		e.Fields[field] = stats
	}
	// One operand may have disqualified a key that only the other operand's fields refer to.
	isNotKey := func(field Field) bool { return !e.Fields[field].Unique }
	for field, stats := range e.Fields {
		if slices.ContainsFunc(stats.RefersTo, isNotKey) {
			stats.RefersTo = slices.DeleteFunc(slices.Clone(stats.RefersTo), isNotKey)
		}
		// A worker stops counting support for a disproved constraint at a point that depends on
		// document order, so that support is dropped.
		if !stats.Unique {
			if stats.Multiple = (Support{}); len(stats.RefersTo) == 0 {
				stats = KeyStats{}
			}
		}
		e.Fields[field] = stats
	}
}

func mergeKeyStats(a, b KeyStats) KeyStats {
	merged := KeyStats{Seen: a.Seen.Plus(b.Seen), Unique: a.Unique && b.Unique, Multiple: a.Multiple.Plus(b.Multiple)}
	for _, key := range a.RefersTo {
		if _, isInBoth := slices.BinarySearchFunc(b.RefersTo, key, Field.Compare); isInBoth {
			merged.RefersTo = append(merged.RefersTo, key)
		}
	}
	return merged
}
