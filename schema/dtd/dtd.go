// Package dtd reads and writes document type definitions.
//
// A DTD identifies elements by qualified name (prefix:local), and gives each one content model and
// one attribute list. So the writer declares each qualified name with the union of all its types,
// and adds a comment that starts with "Wider" where that accepts more than the schema.
package dtd

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

const (
	header = `<?xml version="1.0" encoding="UTF-8"?>
<!-- A DTD cannot state the root element, namespaces, datatypes, patterns or keys. -->
`
	lineWidth = 100

	// The parameter entities that list all names, which replace wildcards.
	anyElementEntity   = "any-element"
	anyAttributeEntity = "any-attribute"
)

// Write returns the most restrictive DTD that accepts everything that s does, with the prefixes that
// its documents used. A name without an observed prefix gets one from [schema.Schema.Prefixes].
func Write(s *schema.Schema) []byte {
	w := writer{declarationTable: newDeclarationTable(s)}
	for _, d := range w.declarations {
		w.writeDeclaration(d)
	}
	out := bytes.NewBufferString(header)
	if w.usesAnyElement {
		names := writeutil.MapSlice(w.declarations, func(d *declaration) string { return d.name })
		out.WriteString("\n" + wrapLines("<!ENTITY % "+anyElementEntity+` "`+strings.Join(names, " | ")+`">`))
	}
	if w.usesAnyAttribute {
		out.WriteString("\n<!ENTITY % " + anyAttributeEntity + ` "`)
		for _, name := range w.allAttributes {
			out.WriteString("\n  " + attribute{}.formatDefinition(name, false))
		}
		out.WriteString("\">\n")
	}
	writeEntities(out, s.Entities)
	return append(out.Bytes(), w.body.Bytes()...)
}

type writer struct {
	*declarationTable
	body                             bytes.Buffer
	usesAnyElement, usesAnyAttribute bool

	wideningReasons map[string]bool // why the current declaration accepts more than the schema
}

func (w *writer) writeDeclaration(d *declaration) {
	w.wideningReasons = map[string]bool{}
	if slices.ContainsFunc(d.uses, func(u typeUse) bool { return u.Type != d.uses[0].Type }) {
		w.wideningReasons["it has several types"] = true
	}
	content, definitions := w.formatContent(d), w.formatAttributes(d)

	w.body.WriteString("\n")
	if len(w.wideningReasons) > 0 {
		reasons := strings.Join(slices.Sorted(maps.Keys(w.wideningReasons)), "; ")
		w.body.WriteString(wrapLines("<!-- Wider than the model: " + reasons + ". -->"))
	}
	w.body.WriteString(wrapLines("<!ELEMENT " + d.name + " " + content + ">"))
	if len(definitions) == 1 {
		w.body.WriteString(wrapLines("<!ATTLIST " + d.name + " " + definitions[0] + ">"))
	} else if len(definitions) > 1 {
		w.body.WriteString("<!ATTLIST " + d.name + "\n")
		definitions[len(definitions)-1] += ">"
		for _, definition := range definitions {
			w.body.WriteString(wrapLines("  " + definition))
		}
	}
}

// wrapLines breaks text at spaces so that it fits lineWidth, and appends a newline.
func wrapLines(text string) string {
	var out strings.Builder
	column := 0
	for i, word := range strings.Split(text, " ") {
		width := utf8.RuneCountInString(word)
		if i > 0 {
			separator := " "
			if column++; column+width > lineWidth && word != "-->" {
				separator, column = "\n    ", 4
			}
			out.WriteString(separator)
		}
		out.WriteString(word)
		column += width
	}
	return out.String() + "\n"
}
