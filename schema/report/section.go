package report

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/report/internal/svg"
	"github.com/xmlearn/xmlearn/schema/stats"
)

// A typeSection is the section of the report for one type.
type typeSection struct {
	Name, Anchor string
	Summary      string
	Usage        *stats.TypeUsage // nil without an account
	Parents      []template.HTML
	Railroad     template.HTML
	Children     []childRow // the frequencies and xsi:type variants, which the diagram omits
	Values       []valueRow
	Rare         []rareRow
	Rules        []ruleRow
	Automaton    wordDiagram

	link template.HTML
}

// A frequency is the fraction of a type's elements that have a child, attribute or text.
type frequency struct {
	Label   string // such as "33% · 8"
	Percent int    // out of 100
}

func newFrequency(part, whole int) *frequency {
	if part == 0 {
		return &frequency{Label: "not seen here"}
	}
	return &frequency{formatPercent(part, whole) + " · " + formatNumber(part), max(100*part/max(whole, 1), 1)}
}

type childRow struct {
	Links     []template.HTML
	Frequency *frequency
}

// A valueRow is an attribute, or the text.
type valueRow struct {
	Name, Use, Datatype string
	Enumeration         []valueCount
	Frequency           *frequency
	Observed            string // such as "integer 98%, text 2%"
	Examples            []valueCount
}

type valueCount struct{ Value, Count string }

var kindDescriptions = [...]string{schema.Empty: "Is empty", schema.Simple: "Holds text", schema.Elements: "Holds elements", schema.Mixed: "Holds text and elements"}

func (p *schemaPage) addTypes() {
	for id := range p.schema.Types {
		t := &p.schema.Types[id]
		section := &typeSection{Name: t.Name, Anchor: formatAnchor(t), Summary: kindDescriptions[t.Kind], link: formatLink(t, t.Name)}
		if t.Kind == schema.Elements && len(t.Children) == 0 {
			section.Summary = "Is empty except for white space"
		}
		if p.Account != nil {
			section.Usage = &p.Account.Types[id]
			section.Summary += " · occurs " + formatCount(section.Usage.Occurrences, "time") + " in " + formatCountRange(section.Usage.Documents, section.Usage.DocumentOvercount, "document")
		}
		p.addValues(section, t)
		p.addChildren(section, t)
		p.Types = append(p.Types, section)
	}
	for id, t := range p.schema.Types {
		for _, child := range t.Children {
			for childType := range child.Types() {
				if parents := &p.Types[childType].Parents; len(*parents) == 0 || (*parents)[len(*parents)-1] != p.Types[id].link {
					*parents = append(*parents, p.Types[id].link)
				}
			}
		}
	}
}

func (p *schemaPage) addChildren(section *typeSection, t *schema.Type) {
	if len(t.Children) == 0 {
		return
	}
	terminals := p.listTerminals(t)
	section.Railroad, section.Automaton = template.HTML(svg.DrawRailroad(t.Content, terminals)), drawWordAutomaton(t, terminals)
	for _, child := range listChildrenInContentOrder(t) {
		row := childRow{Links: p.formatLinks(child)}
		if section.Usage != nil && !child.IsWildcard() {
			row.Frequency = newFrequency(section.Usage.Children[child.Name], section.Usage.Occurrences)
		}
		if row.Frequency != nil || len(child.Variants) > 0 {
			section.Children = append(section.Children, row)
		}
	}
}

func (p *schemaPage) addValues(section *typeSection, t *schema.Type) {
	usage := cmp.Or(section.Usage, &stats.TypeUsage{})
	for _, attribute := range t.Attributes {
		row := newValueRow("@"+p.names.formatAttribute(attribute.Name), attribute.Value, usage.Attributes[attribute.Name], usage.Occurrences)
		if row.Use = "optional"; attribute.Required {
			row.Use = "required"
		} else if attribute.Default != nil {
			row.Use = "default " + *attribute.Default
		}
		section.Values = append(section.Values, row)
	}
	if t.AnyAttributes || t.AttributeWildcard != nil {
		section.Values = append(section.Values, valueRow{Name: "@*", Use: "optional", Datatype: "other attributes"})
	}
	if t.Kind == schema.Simple || t.Kind == schema.Mixed {
		section.Values = append(section.Values, newValueRow("text", t.Value, usage.Text, usage.Occurrences))
	}
}

// newValueRow describes declared. usage is nil if there are no statistics.
func newValueRow(name string, declared schema.SimpleType, usage *stats.ValueUsage, elementCount int) valueRow {
	row := valueRow{Name: name, Datatype: describeDatatype(declared)}
	for _, value := range declared.Enumeration {
		listed := valueCount{Value: value}
		if usage != nil && len(usage.Members) > 0 {
			listed.Count = formatNumber(usage.Members[value])
		}
		row.Enumeration = append(row.Enumeration, listed)
	}
	if usage == nil {
		return row
	}
	if row.Frequency = newFrequency(usage.Occurrences, elementCount); row.Enumeration == nil {
		for _, example := range usage.Examples {
			row.Examples = append(row.Examples, valueCount{Value: example})
		}
	}
	var percentages []string
	for _, name := range slices.SortedFunc(maps.Keys(usage.Datatypes), func(a, b string) int {
		return cmp.Or(cmp.Compare(usage.Datatypes[b], usage.Datatypes[a]), cmp.Compare(a, b))
	}) {
		percentages = append(percentages, name+"\u00a0"+formatPercent(usage.Datatypes[name], usage.Occurrences))
	}
	row.Observed = strings.Join(percentages, ", ")
	return row
}
