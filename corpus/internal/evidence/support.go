package evidence

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Document identifies a document by its file and start position, since a file may contain many.
type Document struct {
	File  string // "archive.zip!path" for a member of an archive
	Start xmlio.Position
}

// Extension returns the extension of the decompressed file: ".gpx" for a.gpx.gz.
func (d Document) Extension() string { return filepath.Ext(archive.TrimCompression(d.File)) }

// Compare orders documents by file name, then by start position.
func (d Document) Compare(other Document) int {
	if d.File != other.File {
		return cmp.Compare(d.File, other.File)
	}
	return cmp.Or(d.Start.Line-other.Start.Line, d.Start.Column-other.Start.Column)
}

// A Location is a line of a document.
type Location struct {
	*Document // shared among locations, to save memory
	Line      int
}

// MaxLocations is the number of documents that a [Support] lists. Inference distinguishes one
// document from a few, and above this count does not depend on which documents they are.
const MaxLocations = 8

// Support is the frequency of an observation. The zero value means that it never occurred.
type Support struct {
	Documents   int
	Occurrences int
	Locations   []Location // one in each of the first [MaxLocations] documents by name; immutable
}

// IsObserved reports whether the observation occurred at least once.
func (s Support) IsObserved() bool { return s.Occurrences > 0 }

// Plus returns the support of the union of two observations. A document with both is counted once
// if both supports list all their documents, and otherwise twice, so that the count does not
// depend on file names.
func (s Support) Plus(other Support) Support {
	if !s.IsObserved() {
		return other
	}
	if !other.IsObserved() {
		return s
	}
	sum := Support{Documents: s.Documents + other.Documents, Occurrences: s.Occurrences + other.Occurrences}
	var buffer [2 * MaxLocations]Location
	locations := appendUnion(buffer[:0], s.Locations, other.Locations)
	if listsAllDocuments := sum.Documents == len(s.Locations)+len(other.Locations); listsAllDocuments {
		sum.Documents = len(locations)
	}
	switch locations = locations[:min(len(locations), MaxLocations)]; {
	case slices.Equal(locations, s.Locations):
		sum.Locations = s.Locations
	case slices.Equal(locations, other.Locations):
		sum.Locations = other.Locations
	default:
		sum.Locations = slices.Clone(locations)
	}
	return sum
}

// appendUnion appends to union the earliest location in each document of the sorted lists a and b.
func appendUnion(union, a, b []Location) []Location {
	for len(a) > 0 && len(b) > 0 {
		order := 0
		if a[0].Document != b[0].Document {
			order = a[0].Compare(*b[0].Document)
		}
		if order < 0 || order == 0 && a[0].Line <= b[0].Line {
			union = append(union, a[0])
		} else {
			union = append(union, b[0])
		}
		if order <= 0 {
			a = a[1:]
		}
		if order >= 0 {
			b = b[1:]
		}
	}
	return append(append(union, a...), b...)
}

// addSupports adds source to target by key and returns target, which it allocates if it is nil.
func addSupports[K comparable](target, source map[K]Support) map[K]Support {
	for key, support := range source {
		if target == nil {
			target = make(map[K]Support, len(source))
		}
		target[key] = target[key].Plus(support)
	}
	return target
}
