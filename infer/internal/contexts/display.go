package contexts

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/xmlio"
)

// FindDisplayNames qualifies the children and attributes of clusters whose local names collide: by a
// prefix from the documents or, if that is ambiguous too, by the namespace in braces.
func (c *Clustering) FindDisplayNames(clusters ...*Cluster) rule.DisplayNames {
	byLocalName := map[string][]rule.Operand{}
	add := func(operand rule.Operand) {
		if text := operand.String(); !slices.Contains(byLocalName[text], operand) {
			byLocalName[text] = append(byLocalName[text], operand)
		}
	}
	for _, cluster := range clusters {
		for name := range cluster.Attributes {
			add(rule.Attribute(name))
		}
		if !cluster.HasWildcard() {
			for _, name := range cluster.Children.Names {
				add(rule.Elements(name))
			}
		}
	}
	displayNames := rule.DisplayNames{}
	maps.DeleteFunc(byLocalName, func(_ string, operands []rule.Operand) bool { return len(operands) == 1 })
	for _, operands := range byLocalName {
		counts := map[string]int{}
		for _, operand := range operands {
			displayNames[operand] = c.findQName(operand.Names()[0]).String()
			counts[displayNames[operand]]++
		}
		for _, operand := range operands {
			if counts[displayNames[operand]] > 1 {
				displayNames[operand] = operand.Names()[0].String()
			}
		}
	}
	return displayNames
}

// findQName returns name with the least non-empty prefix that it was written with, if any.
func (c *Clustering) findQName(name xmlio.Name) xmlio.QName {
	result := xmlio.QName{Name: name}
	for usage := range c.Evidence.PrefixUsages {
		if usage.Name == name && usage.Kind != corpus.DeclaredPrefix && usage.Prefix != "" {
			result.Prefix = min(cmp.Or(result.Prefix, usage.Prefix), usage.Prefix)
		}
	}
	return result
}
