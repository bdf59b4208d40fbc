package report

import (
	"html/template"
	"iter"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
)

// An outlineNode is an element in the navigation tree. A type is expanded once, at its minimum depth.
type outlineNode struct {
	Link         template.HTML
	Count        string // the number of occurrences, if the type is expanded here
	IsRepeated   bool   // the type is listed elsewhere
	Children     []*outlineNode
	OmittedCount int // the repeated children beyond maxRepeatedChildren

	id    schema.TypeID
	depth int
}

const (
	// maxRepeatedChildren bounds the children of one element that are listed elsewhere too. In
	// mixed content, each of a hundred inline elements may contain all the others.
	maxRepeatedChildren = 6
	// maxOutlineDepth limits indentation: a deeper subtree continues at the top level.
	maxOutlineDepth = 16
)

// labeledTypes yields each type that e can have, with a label for e under that type.
func (p *schemaPage) labeledTypes(e schema.Element) iter.Seq2[string, schema.TypeID] {
	return func(yield func(string, schema.TypeID) bool) {
		name := p.names.formatElement(e.Name)
		if e.Type != schema.NoType && !yield(name, e.Type) {
			return
		}
		for _, variant := range e.Variants {
			if !yield(name+" as "+p.names.formatElement(variant.Name), variant.Type) {
				return
			}
		}
	}
}

// listChildrenInContentOrder returns the children of t in order of first occurrence in its content model.
func listChildrenInContentOrder(t *schema.Type) (children []schema.Element) {
	seen := make([]bool, len(t.Children))
	for part := range t.Content.All() {
		if part.Op == automata.OpSymbol && !seen[part.Symbol] {
			seen[part.Symbol], children = true, append(children, t.Children[part.Symbol])
		}
	}
	return children
}

// formatOccurrences returns the type's occurrence count, marked as a total if it has several parents.
func (s *typeSection) formatOccurrences() string {
	switch {
	case s.Usage == nil:
		return ""
	case len(s.Parents) > 1:
		return "in all " + formatNumber(s.Usage.Occurrences)
	}
	return formatNumber(s.Usage.Occurrences)
}

func (p *schemaPage) addOutline() {
	type labeledType struct {
		label string
		id    schema.TypeID
	}
	listed, expanded := map[labeledType]bool{}, map[schema.TypeID]bool{}
	top := &outlineNode{}
	var queue []*outlineNode
	addChildren := func(parent *outlineNode, children []schema.Element) {
		repeatedCount := 0
		for _, child := range children {
			for label, id := range p.labeledTypes(child) {
				isRepeated := listed[labeledType{label, id}]
				if isRepeated && repeatedCount >= maxRepeatedChildren {
					parent.OmittedCount++
					continue
				}
				node := &outlineNode{Link: formatLink(&p.schema.Types[id], label), IsRepeated: isRepeated, id: id, depth: parent.depth + 1}
				if listed[labeledType{label, id}] = true; isRepeated {
					repeatedCount++
				}
				if !expanded[id] {
					expanded[id], queue = true, append(queue, node)
					node.Count = p.Types[id].formatOccurrences()
				}
				parent.Children = append(parent.Children, node)
			}
		}
	}
	for addChildren(top, p.schema.Roots); len(queue) > 0; queue = queue[1:] {
		node := queue[0]
		if node.depth == maxOutlineDepth && len(p.schema.Types[node.id].Children) > 0 {
			node.IsRepeated, node = true, &outlineNode{Link: node.Link, id: node.id, depth: 1}
			top.Children = append(top.Children, node)
		}
		addChildren(node, listChildrenInContentOrder(&p.schema.Types[node.id]))
	}
	var b htmlBuilder
	b.addOutlineNodes(top.Children)
	p.Outline = b.html()
}

func (b *htmlBuilder) addOutlineNodes(nodes []*outlineNode) {
	b.add("<ul>")
	for _, node := range nodes {
		if node.IsRepeated {
			b.wrap(`<li class="repeated"><div>`, "", node.Link)
		} else {
			b.wrap("<li><div>", "", node.Link)
		}
		b.addIfNotEmpty("<small>%</small>", node.Count)
		if b.add("</div>"); node.Children != nil {
			b.addOutlineNodes(node.Children)
		}
		if node.OmittedCount > 0 {
			b.add("<p>and % more, listed elsewhere</p>", formatNumber(node.OmittedCount))
		}
		b.add("</li>")
	}
	b.add("</ul>")
}
