package corpus

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// generateKeyedDocument generates ids and references to them, with occasional invalid values.
func generateKeyedDocument(g generator) *node {
	ids, targets := 1+g.IntN(40), pick(g, "a", "b", "c", "d")
	return buildList(ids+g.IntN(4), func(i int) *node {
		n := &node{name: newLocalName(targets), attributes: []attribute{{newLocalName("id"), fmt.Sprint(i)}, {newLocalName("code"), fmt.Sprint(" ", i)}}}
		if i >= ids {
			n = &node{name: newLocalName("to-" + targets), attributes: []attribute{{newLocalName("ref"), fmt.Sprint(g.IntN(ids))}}}
		}
		if g.IntN(50) == 0 {
			n.attributes[0].value = g.generateValue()
		}
		return n
	})
}

// computeReferenceFields computes the KeyStats of each field from the definition, ignoring the limits.
func computeReferenceFields(documents []document) map[Field]evidence.KeyStats {
	occurrences := map[Field][][]occurrence{} // by document
	isDisqualified := map[Field]bool{}
	for i, d := range documents {
		var visit func(*node)
		visit = func(parent *node) {
			for _, n := range parent.children {
				for _, a := range n.attributes {
					field, tokens := Field{Element: n.name.Name, Attribute: a.name.Name}, strings.Fields(a.value)
					if occurrences[field] == nil {
						occurrences[field] = make([][]occurrence, len(documents))
					}
					occurrences[field][i] = append(occurrences[field][i], occurrence{strings.Join(tokens, " "), n.start})
					isDisqualified[field] = isDisqualified[field] || len(tokens) != 1 || len(tokens[0]) > MaxValueBytes
				}
				visit(n)
			}
		}
		visit(d.root)
	}
	containsValue := func(in []occurrence, s occurrence) bool {
		return slices.ContainsFunc(in, func(other occurrence) bool { return other.value == s.value })
	}
	holdsForAll := func(field Field, predicate func(document, index int, s occurrence) bool) bool {
		for document, found := range occurrences[field] {
			for index, s := range found {
				if !predicate(document, index, s) {
					return false
				}
			}
		}
		return !isDisqualified[field]
	}
	isUnique := func(field Field) bool {
		return holdsForAll(field, func(document, index int, s occurrence) bool {
			return !containsValue(occurrences[field][document][:index], s)
		})
	}
	fields := map[Field]evidence.KeyStats{}
	for field := range occurrences {
		stats := evidence.KeyStats{Unique: isUnique(field)}
		for key := range occurrences {
			if key != field && isUnique(key) && holdsForAll(field, func(document, _ int, s occurrence) bool { return containsValue(occurrences[key][document], s) }) {
				stats.RefersTo = append(stats.RefersTo, key)
			}
		}
		slices.SortFunc(stats.RefersTo, Field.Compare)
		var seen, later []Location
		multiValueDocumentCount := 0
		for _, found := range occurrences[field] {
			for index, s := range found {
				if seen = append(seen, s.Location); index > 0 {
					later = append(later, s.Location)
				}
			}
			multiValueDocumentCount += min(len(found)/2, 1)
		}
		if stats.Unique {
			stats.Multiple = computeSupport(later)
			stats.Multiple.Occurrences += multiValueDocumentCount
		}
		if stats.Unique || stats.RefersTo != nil {
			stats.Seen = computeSupport(seen)
		}
		fields[field] = stats
	}
	return fields
}

// describeFields lists the keys and references, as "a@id unique" and "b@ref -> a@id".
func describeFields(e *Evidence) string {
	formatField := func(f Field) string { return f.Element.Local + "@" + f.Attribute.Local }
	var facts []string
	for field, stats := range e.Fields {
		if stats.Unique {
			facts = append(facts, formatField(field)+" unique")
		}
		for _, key := range stats.RefersTo {
			facts = append(facts, formatField(field)+" -> "+formatField(key))
		}
	}
	slices.Sort(facts)
	return strings.Join(facts, "; ")
}

func repeatFormat(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestKeysAndReferences(t *testing.T) {
	const linked = `<r id="1"><b to="y"/><b to=" y "/><a id="x"/><c><a id="y"/></c></r>`
	const both, onlyKey = "a@id unique; b@to -> a@id", "a@id unique"
	for name, c := range map[string]struct{ second, expected string }{
		"no fields":                {`<r/>`, both},
		"ids again":                {`<r><a id="x"/></r>`, both},
		"a root of the same name":  {`<a id="x"><a id="x"/></a>`, both},
		"a dangling reference":     {`<r><a id="x"/><b to="y"/></r>`, onlyKey},
		"a reference without keys": {`<r><b to="y"/></r>`, onlyKey},
		"a blank reference":        {`<r><a id="x"/><b to=""/></r>`, onlyKey},
		"a repeated id":            {`<r><a id="x"/><a id="x&#9;"/></r>`, ""},
		"two words":                {`<r><a id="x y"/></r>`, ""},
		"a default":                {`<!DOCTYPE r [<!ATTLIST a id CDATA "x">]><r><a/></r>`, ""},
		"an unread entity":         {`<!DOCTYPE r SYSTEM "r.dtd"><r><a id="x&more;"/></r>`, ""},
		"values at the limit":      {"<r>" + repeatFormat(`<a id="%d"/>`, evidence.MaxFieldValues) + "</r>", both},
		"values above the limit":   {"<r>" + repeatFormat(`<a id="%d"/>`, evidence.MaxFieldValues+1) + "</r>", ""},
		"fields at the limit":      {`<r><a id="x"/><d` + repeatFormat(` n%d=""`, evidence.MaxFields-1) + "/></r>", both},
		"fields above the limit":   {`<r><a id="x"/><d` + repeatFormat(` n%d=""`, evidence.MaxFields) + "/></r>", ""},
	} {
		expectEqual(t, name, c.expected, describeFields(readTexts(t, linked, c.second)))
		expectEqual(t, name+", first", c.expected, describeFields(readTexts(t, c.second, linked)))
		expectEqual(t, name+", merged", c.expected, describeFields(mergeAll(readTexts(t, linked), readTexts(t, c.second))))
	}
}

func TestOnlyDocumentsWithMultipleValuesSupportAKey(t *testing.T) {
	e := readTexts(t, `<r><a id="x"/></r>`, "<r><a id='x'/>\n<a id='y'/><a id='z'/></r>")
	expected := evidence.KeyStats{Seen: Support{Documents: 2, Occurrences: 4, Locations: []Location{newLocation("0", 1), newLocation("1", 1)}}, Unique: true, Multiple: Support{Documents: 1, Occurrences: 3, Locations: []Location{newLocation("1", 2)}}}
	expectEqual(t, "a@id", expected, e.Fields[Field{Element: xmlio.Name{Local: "a"}, Attribute: xmlio.Name{Local: "id"}}])
}
