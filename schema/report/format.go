package report

import (
	"html/template"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

func formatNumber(n int) string { return humanize.Comma(int64(n)) }

// formatCount returns "1 document" or "1,200 documents".
func formatCount(n int, noun string) string { return english.Plural(n, noun, noun+"s") }

// formatRange returns "12" for an exact count, and "9 to 12" for an upper bound with an overcount of 3.
func formatRange(upperBound, overcount int) string {
	if overcount == 0 {
		return formatNumber(upperBound)
	}
	return formatNumber(upperBound-overcount) + " to " + formatNumber(upperBound)
}

// formatCountRange is formatRange with a noun: "1 document" or "9 to 12 documents".
func formatCountRange(upperBound, overcount int, noun string) string {
	if overcount == 0 {
		return formatCount(upperBound, noun)
	}
	return formatRange(upperBound, overcount) + " " + noun + "s"
}

// formatPercent never rounds to 0% or 100%, which would hide the exceptions.
func formatPercent(part, whole int) string {
	switch percentage := 100 * float64(part) / float64(max(whole, 1)); {
	case part > 0 && percentage < 1:
		return "<1%"
	case part < whole && percentage > 99:
		return ">99%"
	default:
		return strconv.Itoa(int(percentage+0.5)) + "%"
	}
}

// A nameFormatter writes names with prefixes, except for elements in the namespace of the first root.
type nameFormatter struct {
	prefixes         map[string]string
	defaultNamespace string
}

func (s nameFormatter) formatAttribute(name xmlio.Name) string {
	return xmlio.QName{Name: name, Prefix: s.prefixes[name.Space]}.String()
}

func (s nameFormatter) formatElement(name xmlio.Name) string {
	switch {
	case name == schema.AnyName:
		return "*"
	case name.Space == s.defaultNamespace:
		return name.Local
	}
	return s.formatAttribute(name)
}

// describeDatatype describes v without its enumeration: "int, minInclusive 1".
func describeDatatype(v schema.SimpleType) string {
	var parts []string
	switch {
	case v.AcceptsAll():
		return "any text"
	case v.Item != nil:
		parts = []string{"list of " + describeMemberType(*v.Item)}
	case len(v.Members) > 0:
		var members []string
		for _, member := range v.Members {
			members = append(members, describeMemberType(member))
		}
		parts = []string{strings.Join(members, " or ")}
	default:
		parts = []string{v.Type.String()}
	}
	for _, pattern := range v.AllPatterns() {
		parts = append(parts, "matching "+pattern)
	}
	for _, facet := range writeutil.ListLimitFacets(v) {
		parts = append(parts, facet.Name+" "+facet.Value)
	}
	if v.OrBlank {
		parts = append(parts, "or blank")
	}
	return strings.Join(parts, ", ")
}

func describeMemberType(v schema.SimpleType) string {
	if len(v.Enumeration) > 0 {
		return "(" + strings.Join(v.Enumeration, " | ") + ")"
	}
	return "(" + describeDatatype(v) + ")"
}

// formatAnchor returns the id of a type's section. It uses the name, so that a bookmark survives relearning.
func formatAnchor(t *schema.Type) string { return "type-" + t.Name }

func formatLink(t *schema.Type, text string) template.HTML {
	return formatHTML(`<a href="#%">%</a>`, formatAnchor(t), text)
}
