package types

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
)

// nameTypes names each type after its element. Where an element has several types, all but the
// most used are qualified by the parent under which they first occur: "name", "author.name".
func (g *Grammar) nameTypes() {
	all := g.Schema.Types
	order, useCounts := make([]schema.TypeID, len(all)), make([]int, len(all))
	baseNames, parentNames := make([]string, len(all)), make([]string, len(all))
	for id, t := range slices.Backward(all) {
		label := g.Definitions[id][0].Label
		order[id], baseNames[id] = schema.TypeID(id), label.LocalName()+strings.Repeat(".entry", label.KeyDepth)
		for _, child := range t.Children {
			for childID := range child.Types() {
				parentNames[childID] = baseNames[id]
			}
		}
	}
	for element := range g.Schema.Elements() {
		for id := range element.Types() {
			useCounts[id]++
		}
	}
	// So far only a hint has set Name, and such a name has precedence.
	slices.SortStableFunc(order, func(a, b schema.TypeID) int {
		return cmp.Or(cmp.Compare(all[b].Name, all[a].Name), useCounts[b]-useCounts[a])
	})
	isTaken := map[string]bool{}
	for _, id := range order {
		name := cmp.Or(all[id].Name, baseNames[id])
		if isTaken[name] && parentNames[id] != "" {
			name = parentNames[id] + "." + name
		}
		for stem, number := name, 2; isTaken[name]; number++ {
			name = stem + "." + strconv.Itoa(number)
		}
		all[id].Name, isTaken[name] = name, true
	}
}
