package report

import (
	"html"
	"html/template"
	"strings"
)

// An htmlBuilder builds the parts of a page that repeat per type, rule or attribute, where html/template
// would triple the rendering time. It escapes everything except constants and [template.HTML].
type htmlBuilder struct{ out strings.Builder }

// An htmlFormat is constant HTML. Each % placeholder must be between tags or in a quoted attribute.
type htmlFormat string

// add writes format, with each % replaced by the next of texts, escaped.
func (b *htmlBuilder) add(format htmlFormat, texts ...string) {
	rest := string(format)
	for _, text := range texts {
		before, after, _ := strings.Cut(rest, "%")
		b.out.WriteString(before)
		b.out.WriteString(html.EscapeString(text))
		rest = after
	}
	b.out.WriteString(rest)
}

// addIfNotEmpty writes format with text, unless text is empty.
func (b *htmlBuilder) addIfNotEmpty(format htmlFormat, text string) {
	if text != "" {
		b.add(format, text)
	}
}

// wrap writes each of fragments between open and end.
func (b *htmlBuilder) wrap(open, end htmlFormat, fragments ...template.HTML) {
	for _, fragment := range fragments {
		b.add(open)
		b.out.WriteString(string(fragment))
		b.add(end)
	}
}

// startTable must be followed by rows and [endTable].
func (b *htmlBuilder) startTable(class string, headings ...string) {
	b.add(`<table class="%"><thead><tr>`, class)
	for _, heading := range headings {
		b.add("<th>%</th>", heading)
	}
	b.add("</tr></thead><tbody>")
}

const endTable htmlFormat = "</tbody></table>"

func (b *htmlBuilder) html() template.HTML { return template.HTML(b.out.String()) }

func formatHTML(format htmlFormat, texts ...string) template.HTML {
	var b htmlBuilder
	b.add(format, texts...)
	return b.html()
}
