package relaxng

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/schema"
)

// lineWidth is the column at which lines wrap. Closing brackets may exceed it.
const lineWidth = 98

// WriteCompact returns the schema in the compact syntax of RELAX NG.
func WriteCompact(s *schema.Schema) []byte {
	g := translate(s)
	var w printer
	if g.defaultNamespace != "" {
		w.writeLine("default namespace = " + quoteLiteral(g.defaultNamespace))
	}
	for _, b := range g.bindings {
		w.writeLine("namespace " + b.prefix + " = " + quoteLiteral(b.namespace))
	}
	if w.out.Len() > 0 {
		w.writeLine("")
	}
	w.writeDefinition("start", g.start)
	for _, d := range g.definitions {
		w.writeLine("")
		if d.comment != "" {
			w.writeLine("# " + d.comment)
		}
		w.writeDefinition(escapeIdentifier(d.name), d.body)
	}
	if len(g.comments) > 0 {
		w.writeLine("\n# " + strings.Join(g.comments, "\n# "))
	}
	return w.out.Bytes()
}

// A printer writes each pattern on one line if it fits, and otherwise breaks its outermost level.
type printer struct {
	out         bytes.Buffer
	column      int
	isMeasuring bool // it never breaks a line, and stops once it exceeds lineWidth
}

func (w *printer) write(s string) {
	w.out.WriteString(s)
	w.column += utf8.RuneCountInString(s)
}

func (w *printer) writeLine(s string) {
	w.write(s)
	w.startLine(0)
}

func (w *printer) startLine(indent int) {
	w.out.WriteString("\n" + strings.Repeat(" ", indent))
	w.column = indent
}

// fitsOnLine reports whether p and padding more columns fit on the current line.
func (w *printer) fitsOnLine(padding int, p *pattern) bool {
	if w.isMeasuring {
		return true
	}
	measurer := printer{column: w.column + padding, isMeasuring: true}
	measurer.writePattern(p, 0)
	return measurer.column <= lineWidth
}

func (w *printer) writeDefinition(name string, body *pattern) {
	w.write(name + " =")
	if body.kind == element || w.fitsOnLine(1, body) {
		w.write(" ")
		w.writePattern(body, 0)
	} else {
		w.startLine(2)
		w.writePattern(body, 2)
	}
	w.startLine(0)
}

var (
	suffixes   = map[kind]string{optional: "?", zeroOrMore: "*", oneOrMore: "+"}
	separators = map[kind]string{group: ",", choice: "|", interleave: "&"}
)

// writePattern writes p, with continuation lines indented by indent columns.
func (w *printer) writePattern(p *pattern, indent int) {
	switch p.kind {
	case element, attribute:
		w.write(string(p.kind) + " " + p.name)
		w.writeExcept(p.except, indent+4)
		w.writeBlock(p.parts[0], indent)
	case mixed, list:
		w.write(string(p.kind))
		w.writeBlock(p.parts[0], indent)
	case group, choice, interleave:
		w.writeParts(p, indent, w.fitsOnLine(0, p))
	case optional, zeroOrMore, oneOrMore:
		if body := p.parts[0]; suffixes[body.kind] != "" {
			w.writeParenthesized(body)
		} else {
			w.writeOperand(body, indent)
		}
		w.write(suffixes[p.kind])
	default:
		w.write(formatLeaf(p))
	}
}

func (w *printer) writeExcept(names []string, indent int) {
	if len(names) == 0 {
		return
	}
	w.write(" - (" + names[0])
	for _, name := range names[1:] {
		if !w.isMeasuring && w.column+len(" | ")+len(name) > lineWidth {
			w.startLine(indent - 1)
		}
		w.write(" | " + name)
	}
	w.write(")")
}

func (w *printer) writeBlock(body *pattern, indent int) {
	if w.fitsOnLine(len(" {  }"), body) {
		w.write(" { ")
		w.writePattern(body, indent)
		w.write(" }")
		return
	}
	w.write(" {")
	w.startLine(indent + 2)
	if body.kind == group { // one part per line, so that a new attribute changes only one line
		w.writeParts(body, indent+2, false)
	} else {
		w.writePattern(body, indent+2)
	}
	w.startLine(indent)
	w.write("}")
}

// writeParts writes the parts of p with their separators. Unless isSingleLine is set, a choice of
// leaf patterns packs them into lines, and every other part gets its own line.
func (w *printer) writeParts(p *pattern, indent int, isSingleLine bool) {
	isPacked := !isSingleLine && p.kind == choice && !slices.ContainsFunc(p.parts, func(part *pattern) bool { return len(part.parts) > 0 })
	w.writeOperand(p.parts[0], indent)
	for _, part := range p.parts[1:] {
		if w.isMeasuring && w.column > lineWidth {
			return
		}
		if p.kind == group {
			w.write(",")
		}
		if isSingleLine || isPacked && w.fitsOnLine(len(" | "), part) {
			w.write(" ")
		} else {
			w.startLine(indent)
		}
		if p.kind == group {
			w.writeOperand(part, indent)
		} else {
			w.write(separators[p.kind] + " ")
			w.writeOperand(part, indent+2)
		}
	}
}

// writeOperand parenthesizes a group, choice or interleave, as their operators have no precedence.
func (w *printer) writeOperand(p *pattern, indent int) {
	if separators[p.kind] != "" {
		w.writeParenthesized(p)
	} else {
		w.writePattern(p, indent)
	}
}

func (w *printer) writeParenthesized(p *pattern) {
	w.write("(")
	w.writePattern(p, w.column)
	w.write(")")
}

// formatLeaf returns the text of a pattern that has no parts.
func formatLeaf(p *pattern) string {
	switch {
	case p.kind == ref:
		return escapeIdentifier(p.name)
	case p.kind == data && len(p.facets) > 0:
		var params strings.Builder
		for _, facet := range p.facets {
			params.WriteString(facet.Name + " = " + quoteLiteral(facet.Value) + " ")
		}
		return "xsd:" + p.name + " { " + params.String() + "}"
	case p.kind == data:
		return "xsd:" + p.name
	case p.kind != value:
		return string(p.kind)
	case p.name == "token":
		return quoteLiteral(p.literal)
	case p.name == "string":
		return "string " + quoteLiteral(p.literal)
	}
	return "xsd:" + p.name + " " + quoteLiteral(p.literal)
}

var keywords = strings.Fields(`attribute default datatypes div element empty external grammar include
	inherit list mixed namespace notAllowed parent start string text token`)

// escapeIdentifier escapes a definition name that is a keyword. Element and attribute names need no escape.
func escapeIdentifier(name string) string {
	if slices.Contains(keywords, name) {
		return `\` + name
	}
	return name
}

// quoteLiteral returns a literal for s. Escapes are expanded before a schema is parsed, so they cannot
// represent the delimiter, and text that resembles an escape is split and concatenated with ~.
func quoteLiteral(s string) string {
	delimiter := `"`
	if strings.Contains(s, `"`) && !strings.Contains(s, "'") {
		delimiter = "'"
	}
	var body strings.Builder
	for i, r := range s {
		switch {
		case string(r) == delimiter:
			body.WriteString(`" ~ '"' ~ "`)
		case r == '\\' && strings.HasPrefix(s[i+1:], "x"):
			body.WriteString(`\` + delimiter + " ~ " + delimiter)
		case unicode.IsPrint(r):
			body.WriteRune(r)
		default:
			fmt.Fprintf(&body, `\x{%X}`, r)
		}
	}
	return delimiter + body.String() + delimiter
}
