package report

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A schemaPage is the data of schema.html.
type schemaPage struct {
	Title   string
	Account *stats.Account
	Metrics []metric
	Limit   string // MaxTypeCount, if the schema exceeds it
	Roots   []template.HTML

	Rare       collapsibleTable
	Weak       collapsibleTable
	Namespaces []namespace
	Keys       []string
	Outline    template.HTML
	Types      []*typeSection
	Trees      *treeDiagram

	schema *schema.Schema
	names  nameFormatter
}

// A collapsibleTable shows its first rows, and the rest on demand.
type collapsibleTable struct {
	Count int
	HTML  template.HTML
}

func newCollapsibleTable[Row rareRow | ruleRow](rows []Row, table func([]Row) template.HTML) collapsibleTable {
	const shown = 8
	if len(rows) <= shown {
		return collapsibleTable{len(rows), table(rows)}
	}
	var b htmlBuilder
	b.wrap("", "<details>", table(rows[:shown]))
	b.add("<summary>% more</summary>", formatNumber(len(rows)-shown))
	b.wrap("", "</details>", table(rows[shown:]))
	return collapsibleTable{len(rows), b.html()}
}

type rareRow struct {
	stats.RareStructure
	Link template.HTML
}

type ruleRow struct {
	stats.Rule
	Link            template.HTML
	Support, Remark string // such as "24 documents" and "62 times"
}

func newRuleRow(rule stats.Rule, link template.HTML) ruleRow {
	row := ruleRow{Rule: rule, Link: link, Support: formatCountRange(rule.Documents, rule.DocumentOvercount, "document")}
	switch {
	case rule.Imposed:
		row.Support, row.Remark = "imposed", "by a hint, an invalid document or the oracle"
	case rule.Singletons > 0:
		row.Remark = formatRange(rule.Singletons, rule.SingletonOvercount) + " had a unique value or structure"
	case rule.Adjacent:
		row.Remark = "adjacent " + formatCountRange(rule.Occurrences, rule.OccurrenceOvercount, "time")
	case rule.Occurrences != rule.Documents-rule.DocumentOvercount:
		row.Remark = formatCountRange(rule.Occurrences, rule.OccurrenceOvercount, "time")
	}
	return row
}

type namespace struct{ Prefix, Space string }

func newSchemaPage(s *schema.Schema, account *stats.Account) *schemaPage {
	p := &schemaPage{Account: account, schema: s, names: nameFormatter{prefixes: s.Prefixes()}}
	if len(s.Roots) > 0 {
		p.names.defaultNamespace = s.Roots[0].Name.Space
	}
	p.addRoots()
	p.addVocabulary()
	if len(s.Types) > MaxTypeCount {
		return &schemaPage{Title: p.Title, Metrics: p.Metrics, Limit: formatNumber(MaxTypeCount)}
	}
	p.addTypes()
	p.addKeys()
	p.addOutline()
	if account != nil {
		p.Metrics = slices.Insert(p.Metrics, 0, newMetric(account.Documents, "document"))
		p.addRareStructures()
		p.addRules()
	}
	if s.Trees != nil {
		p.Trees = drawTreeAutomaton(s.Trees)
	}
	return p
}

// A metric is a headline number.
type metric struct {
	Count int
	Label string // such as "documents"
}

func newMetric(count int, noun string) metric {
	return metric{count, english.PluralWord(count, noun, noun+"s")}
}

// formatLinks returns a link to each type that e can have, or its plain name if it has none.
func (p *schemaPage) formatLinks(e schema.Element) (links []template.HTML) {
	for label, id := range p.labeledTypes(e) {
		links = append(links, formatLink(&p.schema.Types[id], label))
	}
	if links == nil {
		return []template.HTML{formatHTML("%", p.names.formatElement(e.Name))}
	}
	return links
}

func (p *schemaPage) addRoots() {
	const maxListedCount = 3
	var names []string
	for _, root := range p.schema.Roots {
		p.Roots, names = append(p.Roots, p.formatLinks(root)...), append(names, p.names.formatElement(root.Name))
	}
	if p.Title = strings.Join(names[:min(len(names), maxListedCount)], ", "); len(names) > maxListedCount {
		p.Title += " and " + formatNumber(len(names)-maxListedCount) + " more"
	}
}

// addVocabulary counts the names, and lists their namespaces.
func (p *schemaPage) addVocabulary() {
	elements, attributes, spaces := map[xmlio.Name]bool{}, map[xmlio.Name]bool{}, map[string]bool{}
	for e := range p.schema.Elements() {
		if !e.IsWildcard() {
			elements[e.Name], spaces[e.Name.Space] = true, true
		}
	}
	for _, t := range p.schema.Types {
		for _, attribute := range t.Attributes {
			attributes[attribute.Name], spaces[attribute.Name.Space] = true, true
		}
	}
	delete(spaces, "")
	for _, space := range slices.Sorted(maps.Keys(spaces)) {
		prefix := p.names.prefixes[space]
		if space == p.names.defaultNamespace {
			prefix = "(default)"
		}
		p.Namespaces = append(p.Namespaces, namespace{prefix, space})
	}
	p.Metrics = []metric{newMetric(len(elements), "element name"), newMetric(len(attributes), "attribute name"), newMetric(len(p.schema.Types), "type")}
}

func (p *schemaPage) addKeys() {
	field := func(f schema.Field) string {
		return p.names.formatElement(f.Element) + "/@" + p.names.formatAttribute(f.Attribute)
	}
	for _, key := range p.schema.Keys {
		p.Keys = append(p.Keys, field(key.Field)+" is unique in its document")
		for _, reference := range key.References {
			p.Keys = append(p.Keys, field(reference)+" refers to "+field(key.Field))
		}
	}
	for _, c := range p.schema.Constraints {
		var fields []string
		for _, paths := range c.Fields {
			fields = append(fields, schema.FormatPaths(paths, p.names.formatAttribute))
		}
		predicate := map[schema.ConstraintKind]string{schema.Unique: "is unique", schema.RequiredKey: "is required and unique"}[c.Kind]
		if c.Kind == schema.KeyRef {
			predicate = "refers to " + p.schema.Constraints[c.Refers].Name
		}
		p.Keys = append(p.Keys, c.Name+": "+strings.Join(fields, ", ")+" of "+schema.FormatPaths(c.Selector, p.names.formatAttribute)+" "+predicate)
	}
}

// addRareStructures sorts the rare structures by ascending document frequency.
func (p *schemaPage) addRareStructures() {
	var rows []rareRow
	for _, structure := range p.Account.RareStructures {
		row := rareRow{structure, formatHTML("%", structure.Element)}
		if structure.Type != schema.NoType {
			section := p.Types[structure.Type]
			row.Link = section.link
			section.Rare = append(section.Rare, row)
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b rareRow) int { return cmp.Compare(a.Documents*b.Trials, b.Documents*a.Trials) })
	p.Rare = newCollapsibleTable(rows, renderRareTable)
}

// addRules lists weak rules first in each section, and by ascending support in the overview.
func (p *schemaPage) addRules() {
	var rows []ruleRow
	for _, section := range p.Types {
		var strong []ruleRow
		for _, rule := range section.Usage.Rules {
			if row := newRuleRow(rule, section.link); rule.Weak {
				section.Rules = append(section.Rules, row)
			} else {
				strong = append(strong, row)
			}
		}
		rows, section.Rules = append(rows, section.Rules...), append(section.Rules, strong...)
	}
	slices.SortStableFunc(rows, func(a, b ruleRow) int {
		return cmp.Or(cmp.Compare(a.Documents, b.Documents), cmp.Compare(a.Occurrences, b.Occurrences))
	})
	p.Weak = newCollapsibleTable(rows, renderWeakTable)
}
