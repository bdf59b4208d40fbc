package report

import (
	"html/template"
	"strconv"
	"strings"
)

// HTML renders the section.
func (s *typeSection) HTML() template.HTML {
	var b htmlBuilder
	b.out.Grow(2048 + len(s.Railroad) + len(s.Automaton.SVG))
	b.add(`<section id="%" tabindex="-1"><h1>%</h1><p class="faint">%</p>`, s.Anchor, s.Name, s.Summary)
	if s.Parents != nil {
		b.add(`<p class="links">Found in `)
		b.wrap("<code>", "</code> ", s.Parents...)
		b.add("</p>")
	}
	if s.Railroad != "" {
		b.wrap("<h2>Content</h2><figure>", "</figure>", s.Railroad)
	}
	if s.Children != nil {
		b.addChildTable(s.Children)
	}
	if s.Values != nil {
		b.add("<h2>Attributes and text</h2>")
		b.addValueTable(s.Values, s.Usage != nil)
	}
	if s.Rare != nil {
		b.wrap("<h2>Rare structure</h2>", "", renderRareTable(s.Rare))
	}
	if s.Rules != nil {
		b.add("<h2>Why it is restricted</h2>")
		b.addRuleTable(s.Rules, false)
	}
	switch {
	case s.Automaton.SVG != "":
		if b.wrap("<h2>Automaton</h2><figure>", "</figure>", s.Automaton.SVG); s.Automaton.IsSorted {
			b.add(`<p class="faint">An any-order group is drawn in a single order.</p>`)
		}
	case s.Railroad != "":
		b.add(`<h2>Automaton</h2><p class="faint">Too large to draw here. Use <code>-o schema.dot</code> for larger automata.</p>`)
	}
	b.add("</section>\n")
	return b.html()
}

func (b *htmlBuilder) addFrequency(s *frequency) {
	if s == nil {
		b.add("<td></td>")
		return
	}
	b.add(`<td><meter max="100" value="%"></meter>%</td>`, strconv.Itoa(s.Percent), s.Label)
}

func (b *htmlBuilder) addChildTable(rows []childRow) {
	b.startTable("children", "Child", "Elements that have it")
	for _, row := range rows {
		b.add("<tr><td>")
		b.wrap("<code>", "</code> ", row.Links...)
		b.add("</td>")
		b.addFrequency(row.Frequency)
		b.add("</tr>")
	}
	b.add(endTable)
}

func (b *htmlBuilder) addValueTable(rows []valueRow, hasUsage bool) {
	if hasUsage {
		b.startTable("values", "Name", "Allowed", "Elements that have it", "Values look like")
	} else {
		b.startTable("values", "Name", "Allowed")
	}
	for _, row := range rows {
		b.add(`<tr><td><code class="name">%</code>`, row.Name)
		b.addIfNotEmpty("<small>%</small>", row.Use)
		if b.add("</td><td>%", row.Datatype); row.Enumeration != nil {
			b.add(", one of")
			b.addValueList(row.Enumeration)
		}
		if b.add("</td>"); hasUsage {
			b.addFrequency(row.Frequency)
			b.add("<td>%</td>", row.Observed)
		}
		if b.add("</tr>"); row.Examples != nil {
			b.add(`<tr class="examples"><td><small>such as</small></td><td colspan="3">`)
			b.addValueList(row.Examples)
			b.add("</td></tr>")
		}
	}
	b.add(endTable)
}

func (b *htmlBuilder) addValueList(values []valueCount) {
	b.add(`<ul class="chips">`)
	for _, v := range values {
		b.add(`<li><code class="data">%</code> %</li>`, v.Value, v.Count)
	}
	b.add("</ul>")
}

func renderRareTable(rows []rareRow) template.HTML {
	var b htmlBuilder
	b.startTable("rare", "What", "Documents", "To omit it")
	for _, row := range rows {
		b.wrap("<tr><td><code>", "</code> ", row.Link)
		b.add("%", row.Description)
		if len(row.Contexts) > 0 {
			b.add("<small>counted at %</small>", strings.Join(row.Contexts, ", "))
		}
		for _, location := range row.Locations {
			b.add(`<small class="data">%</small>`, location)
		}
		if unlisted := row.Documents - len(row.Locations); len(row.Locations) > 0 && unlisted > 0 {
			b.add("<small>and %</small>", formatCountRange(unlisted, min(row.DocumentOvercount, unlisted), "more document"))
		}
		if b.add("</td><td>% of %</td>", formatRange(row.Documents, row.DocumentOvercount), formatRange(row.Trials, row.TrialOvercount)); row.IsOmitted {
			b.add("<td>omitted, so the schema may reject it</td></tr>")
		} else {
			b.add(`<td><code class="hint">--min-support %</code></td></tr>`, strconv.Itoa(row.MinSupport()))
		}
	}
	b.add(endTable)
	return b.html()
}

func renderWeakTable(rows []ruleRow) template.HTML {
	var b htmlBuilder
	b.addRuleTable(rows, true)
	return b.html()
}

// addRuleTable shows each rule's type if inOverview is set, and otherwise marks the weak rules.
func (b *htmlBuilder) addRuleTable(rows []ruleRow, inOverview bool) {
	b.startTable("rules", "Rule", "Held in", "Hint that removes it")
	for _, row := range rows {
		if b.add("<tr><td>"); inOverview {
			b.wrap("<code>", "</code>: ", row.Link)
		}
		if b.add("%", row.Text); row.Weak && !inOverview {
			b.add(" <mark>weak</mark>")
		}
		b.add("</td><td>%", row.Support)
		b.addIfNotEmpty("<small>%</small>", row.Remark)
		if b.add("</td><td>"); row.Hint != nil {
			b.add(`<code class="hint">%</code><small>%</small>`, row.Hint.String(), row.Hint.Effect)
		}
		b.add("</td></tr>")
	}
	b.add(endTable)
}
