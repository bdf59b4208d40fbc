package accumulator

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A fieldAccumulator accumulates an [evidence.KeyStats].
type fieldAccumulator struct {
	evidence.Field
	isCommitted    bool // it occurred in a committed document
	isUnique       bool
	refersTo       []*fieldAccumulator
	seen, multiple supportCounter

	isPresent      bool    // in the current document
	isDisqualified bool    // by the current document or an earlier one
	valueHashes    hashSet // of the current document; the collision probability is below 1e-10 at MaxFieldValues
}

// findCandidateField returns the field for attribute in context, or nil if it cannot be a key or a reference.
func (c *Collector) findCandidateField(context *contextAccumulator, attribute xmlio.Name) *fieldAccumulator {
	isRoot, field := context.path[1] == evidence.Label{}, evidence.Field{Element: context.path[0].Name, Attribute: attribute}
	if isRoot || isSchemaLocation(attribute) || c.disqualifiedFields[field] {
		return nil
	}
	return c.getField(field)
}

// getField returns the accumulator for field, creating it if necessary.
func (c *Collector) getField(field evidence.Field) *fieldAccumulator {
	accumulator := getOrCreate(c.fields, field)
	accumulator.Field = field
	return accumulator
}

func (c *Collector) markFieldPresent(field *fieldAccumulator) {
	if !field.isPresent {
		field.isPresent, c.presentFields = true, append(c.presentFields, field)
	}
}

func (f *fieldAccumulator) mayBeUnique() bool { return f.isUnique || !f.isCommitted }

// addFieldValue adds the value of attr to field, and reports whether field is still a candidate.
func (c *Collector) addFieldValue(field *fieldAccumulator, attr *xmlio.Attr) bool {
	token := parseKeyToken(attr.Value)
	// Only some validators apply DTD defaults, so they would disagree about the field's values.
	if token == nil || attr.Unresolved || attr.Defaulted || len(c.presentFields) > evidence.MaxFields {
		return false
	}
	field.valueHashes.add(xxh3.Hash(token))
	if c.countOccurrence(&field.seen); field.seen.pendingCount == 2 && field.mayBeUnique() {
		c.markDirty(&field.multiple)
	}
	isNeitherKeyNorReference := field.valueHashes.size < field.seen.pendingCount && field.isCommitted && len(field.refersTo) == 0
	return !isNeitherKeyNorReference && field.valueHashes.size <= evidence.MaxFieldValues
}

// parseKeyToken trims value. It returns nil unless the result is one token of at most MaxValueBytes.
func parseKeyToken(value []byte) []byte {
	isSpace := func(c byte) bool { return c <= ' ' } // XML allows no other characters in this range
	for len(value) > 0 && isSpace(value[0]) {
		value = value[1:]
	}
	for len(value) > 0 && isSpace(value[len(value)-1]) {
		value = value[:len(value)-1]
	}
	if len(value) == 0 || len(value) > evidence.MaxValueBytes || slices.ContainsFunc(value, isSpace) {
		return nil
	}
	return value
}

// commitFields updates the uniqueness and inclusion constraints at the end of a document.
func (c *Collector) commitFields() {
	fields := c.presentFields
	for _, field := range fields {
		field.isDisqualified = field.isDisqualified || len(fields) > evidence.MaxFields
		field.isUnique = field.mayBeUnique() && !field.isDisqualified && field.valueHashes.size == field.seen.pendingCount
		if field.isUnique && field.seen.pendingCount > 1 {
			field.multiple.pendingCount = field.seen.pendingCount
		}
	}
	for _, field := range fields {
		switch {
		case field.isDisqualified:
			field.refersTo = nil
		case field.isCommitted:
			field.refersTo = slices.DeleteFunc(field.refersTo, func(key *fieldAccumulator) bool { return !field.mayReferTo(key) })
		default:
			for _, key := range fields {
				if field.mayReferTo(key) {
					field.refersTo = append(field.refersTo, key)
				}
			}
		}
	}
	for _, field := range fields {
		field.isCommitted, field.isPresent, field.isDisqualified = true, false, !field.isUnique && len(field.refersTo) == 0
		field.valueHashes.clear()
	}
	c.presentFields = fields[:0]
}

func (f *fieldAccumulator) mayReferTo(key *fieldAccumulator) bool {
	return key != f && key.isUnique && key.valueHashes.containsAll(&f.valueHashes)
}

// exportFields returns the key statistics of the committed documents.
func (c *Collector) exportFields() map[evidence.Field]evidence.KeyStats {
	exported := make(map[evidence.Field]evidence.KeyStats, len(c.fields))
	for _, field := range c.fields {
		if !field.isCommitted {
			continue
		}
		stats := evidence.KeyStats{Seen: c.exportSupport(&field.seen, committed), Unique: field.isUnique, Multiple: c.exportSupport(&field.multiple, committed)}
		for _, key := range field.refersTo {
			stats.RefersTo = append(stats.RefersTo, key.Field)
		}
		slices.SortFunc(stats.RefersTo, evidence.Field.Compare)
		exported[field.Field] = stats
	}
	return exported
}
