package shard

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An encoder assigns indexes to names and files on first use. It visits all maps in key order, so
// that the indexes are deterministic.
type encoder struct {
	fileRecord
	nameIndexes map[xmlio.Name]int
	fileIndexes map[string]int
}

func encodeEvidence(source *evidence.Evidence) *fileRecord {
	e := &encoder{Documents: source.Documents, nameIndexes: map[xmlio.Name]int{}, fileIndexes: map[string]int{}}
	e.Contexts = encodeMap(source.Contexts, evidence.Path.Compare, e.encodeContext)
	e.Elements = encodeMap(source.Elements, xmlio.Name.Compare, func(name xmlio.Name, support evidence.Support) elementRecord {
		return elementRecord{e.encodeName(name), e.encodeSupport(support)}
	})
	e.PrefixUsages = encodeMap(source.PrefixUsages, comparePrefixUsages, func(usage evidence.PrefixUsage, _ bool) prefixUsageRecord {
		return prefixUsageRecord{uint8(usage.Kind), e.encodeName(usage.Name), usage.Prefix}
	})
	e.Fields = encodeMap(source.Fields, evidence.Field.Compare, func(field evidence.Field, stats evidence.KeyStats) fieldRecord {
		return fieldRecord{e.encodeField(field), e.encodeSupport(stats.Seen), stats.Unique, e.encodeSupport(stats.Multiple), mapSlice(stats.RefersTo, e.encodeField)}
	})
	return &e.fileRecord
}

func comparePrefixUsages(a, b evidence.PrefixUsage) int {
	return cmp.Or(xmlio.Name.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Prefix, b.Prefix))
}

// encodeMap returns encode(key, value) for each entry of m, in the key order of compare.
func encodeMap[K comparable, V, Record any](m map[K]V, compare func(K, K) int, encode func(K, V) Record) []Record {
	return mapSlice(slices.SortedFunc(maps.Keys(m), compare), func(key K) Record { return encode(key, m[key]) })
}

func mapSlice[In, Out any](inputs []In, convert func(In) Out) (outputs []Out) {
	for _, input := range inputs {
		outputs = append(outputs, convert(input))
	}
	return outputs
}

func (e *encoder) encodeName(name xmlio.Name) int {
	if _, exists := e.nameIndexes[name]; !exists {
		e.nameIndexes[name], e.Names = len(e.Names), append(e.Names, [2]string{name.Space, name.Local})
	}
	return e.nameIndexes[name]
}

func (e *encoder) encodeField(field evidence.Field) [2]int {
	return [2]int{e.encodeName(field.Element), e.encodeName(field.Attribute)}
}

func (e *encoder) encodeSupport(support evidence.Support) supportRecord {
	if !support.IsObserved() {
		return nil
	}
	record := supportRecord{support.Documents, support.Occurrences}
	for _, location := range support.Locations {
		if _, exists := e.fileIndexes[location.File]; !exists {
			e.fileIndexes[location.File], e.Files = len(e.Files), append(e.Files, []byte(location.File))
		}
		record = append(record, e.fileIndexes[location.File], location.Start.Line, location.Start.Column, location.Line)
	}
	return record
}

func (e *encoder) encodeContext(path evidence.Path, context *evidence.Context) contextRecord {
	record := contextRecord{
		Support: e.encodeSupport(context.Support), Nillable: context.Nillable, Nil: e.encodeSupport(context.Nil),
		Children: mapSlice(context.Children.Names, e.encodeName), Summary: encodeSummary(context.Children.Summary),
		Text: e.encodeValues(&context.Text), Mixed: e.encodeSupport(context.Mixed), BlankCDATA: context.BlankCDATA,
	}
	for i, label := range path {
		record.Path[i] = [2]int{e.encodeName(label.Name), e.encodeName(label.XSIType)}
	}
	record.Attributes = encodeMap(context.Attributes, xmlio.Name.Compare, func(name xmlio.Name, attribute *evidence.Attribute) attributeRecord {
		return attributeRecord{e.encodeName(name), e.encodeValues(&attribute.ValueStats), e.encodeSupport(attribute.Absent)}
	})
	record.Sample = encodeMap(context.Children.Sample, cmp.Compare, func(sequence evidence.Sequence, support evidence.Support) sequenceRecord {
		return sequenceRecord{[]rune(sequence), e.encodeSupport(support)}
	})
	return record
}

func encodeSummary(summary *evidence.Summary) *summaryRecord {
	if summary == nil {
		return nil
	}
	record := &summaryRecord{}
	for bigram, occurrences := range summary.Bigrams {
		record.Bigrams = append(record.Bigrams, [3]int{int(bigram.Before), int(bigram.After), occurrences})
	}
	for count, occurrences := range summary.Counts {
		record.Counts = append(record.Counts, [3]int{int(count.Child), count.Count, occurrences})
	}
	compareRows := func(a, b [3]int) int { return slices.Compare(a[:], b[:]) }
	slices.SortFunc(record.Bigrams, compareRows)
	slices.SortFunc(record.Counts, compareRows)
	return record
}

func (e *encoder) encodeValues(stats *evidence.ValueStats) valuesRecord {
	if !stats.Seen.IsObserved() {
		return valuesRecord{}
	}
	record := valuesRecord{e.encodeSupport(stats.Seen), map[string]supportRecord{}, e.encodeSet(stats.DistinctValues), e.encodeSet(stats.Masks)}
	for form := range datatype.FormCount {
		if stats.Forms[form].IsObserved() {
			record.Forms[form.String()] = e.encodeSupport(stats.Forms[form])
		}
	}
	return record
}

func (e *encoder) encodeSet(set evidence.StringSet) setRecord {
	record := setRecord{set.Overflowed, map[string]supportRecord{}}
	for _, member := range slices.Sorted(maps.Keys(set.Members)) {
		record.Members[member] = e.encodeSupport(set.Members[member])
	}
	return record
}
