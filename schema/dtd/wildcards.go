package dtd

import (
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
)

// maxDistributedNames limits the names and values that the types of wildcards add to a DTD. Every
// declaration repeats them, so their total is quadratic in the number of observed names.
const maxDistributedNames = 5000

// distributeWildcardTypes adds uses, the types of all wildcards, to the declaration of every observed
// element name, since a wildcard may have matched any of them. Children or attributes that exceed
// maxDistributedNames are replaced by a wildcard.
func (table *declarationTable) distributeWildcardTypes(uses []typeUse) {
	for _, usage := range lookup.ListNamedPrefixUsages(table.schema) {
		if !usage.Attribute {
			table.declareName(usage.Name)
		}
	}
	childCount, attributeSize := 0, 0
	for _, u := range uses {
		childCount += len(u.Children)
		for _, a := range u.Attributes {
			attributeSize += 1 + len(listEnumeratedTokens(a.Value))
		}
	}
	for _, u := range uses {
		widened := *u.Type
		if childCount*len(table.declarations) > maxDistributedNames {
			widened.Kind, widened.Children = schema.Mixed, []schema.Element{{Name: schema.AnyName}}
			widened.Content, u.Type = writeutil.RepeatChoice(0, 0), &widened
		}
		if attributeSize*len(table.declarations) > maxDistributedNames {
			for _, a := range widened.Attributes { // allAttributes is built from prefixUsages
				key := nameKey{a.Name, true}
				table.prefixUsages[key] = schema.PrefixUsage{Prefixes: table.prefixUsages[key].Prefixes}
			}
			widened.Attributes, widened.AnyAttributes = nil, true
			u.Type, u.hasWidenedAttributes = &widened, true
		}
		for _, d := range table.declarations {
			table.addUse(d, u)
		}
	}
}
