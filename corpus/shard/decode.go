package shard

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A decoder records its first error and continues with zero values. The gzip checksum has already
// excluded accidental corruption; these checks stop a crafted file from causing a panic.
type decoder struct {
	names     []xmlio.Name
	fileNames []string
	err       error
}

// require records an error with the given message unless condition is true.
func (d *decoder) require(condition bool, format string, args ...any) {
	if !condition && d.err == nil {
		d.err = fmt.Errorf(format, args...)
	}
}

// checkIndex reports whether minIndex <= index < length, and otherwise records an error.
func (d *decoder) checkIndex(kind string, index, minIndex, length int) bool {
	isValid := minIndex <= index && index < length
	if !isValid && d.err == nil {
		d.err = fmt.Errorf("%s index %d is out of range: expected %d to %d", kind, index, minIndex, length-1)
	}
	return isValid
}

func decodeEvidence(file *fileRecord) (*evidence.Evidence, error) {
	d := &decoder{
		names:     mapSlice(file.Names, func(name [2]string) xmlio.Name { return xmlio.Name{Space: name[0], Local: name[1]} }),
		fileNames: mapSlice(file.Files, func(name []byte) string { return string(name) }),
	}
	e := &evidence.Evidence{
		Documents: file.Documents, Contexts: map[evidence.Path]*evidence.Context{}, Elements: map[xmlio.Name]evidence.Support{},
		PrefixUsages: map[evidence.PrefixUsage]bool{}, Fields: map[evidence.Field]evidence.KeyStats{},
	}
	for _, record := range file.Contexts {
		var path evidence.Path
		for i, label := range record.Path {
			path[i] = evidence.Label{Name: d.decodeName(label[0]), XSIType: d.decodeName(label[1])}
		}
		e.Contexts[path] = d.decodeContext(&record)
	}
	for _, record := range file.Elements {
		e.Elements[d.decodeName(record.Name)] = d.decodeSupport(record.Support)
	}
	for _, record := range file.PrefixUsages {
		e.PrefixUsages[evidence.PrefixUsage{Kind: evidence.UsageKind(record.Kind), Name: d.decodeName(record.Name), Prefix: record.Prefix}] = true
	}
	for _, record := range file.Fields {
		e.Fields[d.decodeField(record.Field)] = evidence.KeyStats{
			Seen: d.decodeSupport(record.Seen), Unique: record.Unique,
			Multiple: d.decodeSupport(record.Multiple), RefersTo: mapSlice(record.RefersTo, d.decodeField),
		}
	}
	d.checkContextGraph(e)
	return e, d.err
}

// checkContextGraph checks that e has one root per document, and a context for each child name.
func (d *decoder) checkContextGraph(e *evidence.Evidence) {
	untypedPaths, rootCount := map[evidence.Path]bool{}, 0 // paths without the innermost xsi:type
	for path, context := range e.Contexts {
		untypedPaths[evidence.Path{{Name: path[0].Name}, path[1], path[2]}] = true
		if path[1] == (evidence.Label{}) {
			rootCount += context.Documents
		}
	}
	d.require(rootCount == e.Documents, "found %d root elements, expected the document count %d", rootCount, e.Documents)
	for path, context := range e.Contexts {
		for _, child := range context.Children.Names {
			d.require(untypedPaths[path.Child(evidence.Label{Name: child})], "child %q of %q has no context", child.Local, path[0].Name.Local)
		}
	}
}

func (d *decoder) decodeName(index int) xmlio.Name {
	if !d.checkIndex("name", index, 0, len(d.names)) {
		return xmlio.Name{}
	}
	return d.names[index]
}

func (d *decoder) decodeField(indexes [2]int) evidence.Field {
	return evidence.Field{Element: d.decodeName(indexes[0]), Attribute: d.decodeName(indexes[1])}
}

func (d *decoder) decodeSupport(record supportRecord) (support evidence.Support) {
	if len(record) == 0 {
		return support
	}
	if len(record)%4 != 2 || record[0] <= 0 || record[0] > record[1] {
		d.err = cmp.Or(d.err, fmt.Errorf("invalid support %v: expected 0 < documents <= occurrences, then four numbers per location", record))
		return support
	}
	support.Documents, support.Occurrences = record[0], record[1]
	for location := range slices.Chunk(record[2:], 4) {
		if d.checkIndex("file", location[0], 0, len(d.fileNames)) {
			document := &evidence.Document{File: d.fileNames[location[0]], Start: xmlio.Position{Line: location[1], Column: location[2]}}
			support.Locations = append(support.Locations, evidence.Location{Document: document, Line: location[3]})
		}
	}
	return support
}

func (d *decoder) decodeContext(record *contextRecord) *evidence.Context {
	context := &evidence.Context{
		Support: d.decodeSupport(record.Support), Attributes: map[xmlio.Name]*evidence.Attribute{},
		Nillable: record.Nillable, Nil: d.decodeSupport(record.Nil), Children: d.decodeChildren(record),
		Text: d.decodeValues(record.Text), Mixed: d.decodeSupport(record.Mixed), BlankCDATA: record.BlankCDATA,
	}
	d.require(context.IsObserved(), "context %v has no occurrences", record.Path)
	for _, attribute := range record.Attributes {
		context.Attributes[d.decodeName(attribute.Name)] = &evidence.Attribute{ValueStats: d.decodeValues(attribute.Values), Absent: d.decodeSupport(attribute.Absent)}
	}
	return context
}

func (d *decoder) decodeChildren(record *contextRecord) evidence.Children {
	children := evidence.Children{Names: mapSlice(record.Children, d.decodeName), Sample: map[evidence.Sequence]evidence.Support{}}
	d.require(slices.IsSortedFunc(children.Names, xmlio.Name.Compare), "the child names of context %v are not sorted", record.Path)
	decodeChild := func(index int, minIndex rune) rune {
		d.checkIndex("child", index, int(minIndex), len(record.Children))
		return rune(index)
	}
	children.Truncated = len(record.Children) > 0 && len(record.Sample) == 0 && record.Summary == nil
	for _, sequence := range record.Sample {
		indexes := mapSlice(sequence.Children, func(index rune) rune { return decodeChild(int(index), 0) })
		children.Sample[evidence.Sequence(indexes)] = d.decodeSupport(sequence.Support)
	}
	if record.Summary != nil {
		children.Summary = evidence.NewSummary()
		for _, row := range record.Summary.Bigrams {
			children.Summary.Bigrams[evidence.Bigram{Before: decodeChild(row[0], evidence.Boundary), After: decodeChild(row[1], evidence.Boundary)}] = row[2]
		}
		for _, row := range record.Summary.Counts {
			children.Summary.Counts[evidence.ChildCount{Child: decodeChild(row[0], 0), Count: row[1]}] = row[2]
		}
	}
	return children
}

func (d *decoder) decodeValues(record valuesRecord) evidence.ValueStats {
	stats := evidence.ValueStats{Seen: d.decodeSupport(record.Seen), DistinctValues: d.decodeSet(record.DistinctValues), Masks: d.decodeSet(record.Masks)}
	for form := range datatype.FormCount {
		if stats.Forms[form] = d.decodeSupport(record.Forms[form.String()]); stats.Forms[form].IsObserved() {
			delete(record.Forms, form.String())
		}
	}
	d.require(len(record.Forms) == 0, "unknown or empty value forms: %v", record.Forms)
	return stats
}

func (d *decoder) decodeSet(record setRecord) evidence.StringSet {
	set := evidence.StringSet{Overflowed: record.Overflowed, Members: map[string]evidence.Support{}}
	for member, support := range record.Members {
		set.Members[member] = d.decodeSupport(support)
	}
	return set
}
