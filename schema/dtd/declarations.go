package dtd

import (
	"cmp"
	"maps"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A declaration merges all elements of the schema that have one qualified name.
type declaration struct {
	name               string
	uses               []typeUse
	boundPrefixes      map[string]bool // the prefixes that it may declare with xmlns
	hasOnlyComments    bool            // see [schema.PrefixUsage]
	hasStandaloneSpace bool
	sortKey            int // the lowest TypeID of the elements that are declared with this name
}

// A typeUse is one type that an element may have.
type typeUse struct {
	*schema.Type
	isNillable bool
	isVariant  bool // xsi:type selects the type

	hasWidenedAttributes bool // a wildcard replaces the attributes that the schema lists
}

// A declarationTable indexes a schema by qualified name.
type declarationTable struct {
	schema        *schema.Schema
	prefixes      map[string]string
	prefixUsages  map[nameKey]schema.PrefixUsage
	declarations  []*declaration
	allAttributes []string // sorted qualified names

	byName    map[string]*declaration
	addedUses map[useKey]bool
}

// A nameKey is the expanded name of an element or an attribute.
type nameKey struct {
	name        xmlio.Name
	isAttribute bool
}

type useKey struct {
	*declaration
	typeUse
}

func newDeclarationTable(s *schema.Schema) *declarationTable {
	table := &declarationTable{
		schema: s, prefixes: s.Prefixes(), prefixUsages: map[nameKey]schema.PrefixUsage{},
		byName: map[string]*declaration{}, addedUses: map[useKey]bool{},
	}
	for _, usage := range lookup.ListNamedPrefixUsages(s) {
		table.prefixUsages[nameKey{usage.Name, usage.Attribute}] = usage
	}
	wildcard := &declaration{}
	for e := range s.Elements() {
		if e.IsWildcard() {
			table.addElement(wildcard, e)
		}
		for _, d := range table.declareName(e.Name) {
			table.addElement(d, e)
		}
	}
	if len(wildcard.uses) > 0 && len(s.PrefixUsages) > 0 {
		table.distributeWildcardTypes(wildcard.uses)
	}
	slices.SortStableFunc(table.declarations, func(a, b *declaration) int { return cmp.Compare(a.sortKey, b.sortKey) })
	for key := range table.prefixUsages {
		if key.isAttribute {
			table.allAttributes = append(table.allAttributes, table.listQualifiedNames(key)...)
		}
	}
	slices.Sort(table.allAttributes)
	table.allAttributes = slices.Compact(table.allAttributes)
	table.bindGeneratedPrefixes()
	return table
}

// listQualifiedNames returns key with each of its observed prefixes, or else with a generated one.
func (table *declarationTable) listQualifiedNames(key nameKey) []string {
	prefixes := table.prefixUsages[key].Prefixes
	if len(prefixes) == 0 {
		prefixes = []string{table.prefixes[key.name.Space]}
	}
	return writeutil.MapSlice(prefixes, func(prefix string) string { return xmlio.QName{Name: key.name, Prefix: prefix}.String() })
}

// declareName returns the declaration for each qualified form of the element name, and creates those
// that are missing. [schema.AnyName] has none.
func (table *declarationTable) declareName(name xmlio.Name) []*declaration {
	if name == schema.AnyName {
		return nil
	}
	usage := table.prefixUsages[nameKey{name: name}]
	return writeutil.MapSlice(table.listQualifiedNames(nameKey{name: name}), func(qualified string) *declaration {
		d := table.byName[qualified]
		if d == nil {
			d = &declaration{name: qualified, boundPrefixes: map[string]bool{}, sortKey: len(table.schema.Types)}
			table.byName[qualified], table.declarations = d, append(table.declarations, d)
		}
		d.hasOnlyComments = d.hasOnlyComments || usage.OnlyComments
		d.hasStandaloneSpace = d.hasStandaloneSpace || usage.StandaloneWhitespace
		for _, prefix := range usage.Declares {
			d.boundPrefixes[prefix] = true
		}
		return d
	})
}

func (table *declarationTable) addElement(d *declaration, e schema.Element) {
	isVariant := e.Type == schema.NoType // otherwise the first type is the default one
	for id := range e.Types() {
		table.addUse(d, typeUse{Type: &table.schema.Types[id], isNillable: e.Nillable, isVariant: isVariant})
		d.sortKey, isVariant = min(d.sortKey, int(id)), true
	}
}

func (table *declarationTable) addUse(d *declaration, u typeUse) {
	if !table.addedUses[useKey{d, u}] {
		table.addedUses[useKey{d, u}], d.uses = true, append(d.uses, u)
	}
}

// bindGeneratedPrefixes allows an xmlns attribute for each prefix that no document used, on the
// elements that need it and on the roots.
func (table *declarationTable) bindGeneratedPrefixes() {
	generated := map[string]bool{}
	bindPrefix := func(d *declaration, key nameKey) {
		if namespace := key.name.Space; len(table.prefixUsages[key].Prefixes) == 0 && namespace != "" && namespace != xmlio.XMLNamespace {
			d.boundPrefixes[table.prefixes[namespace]], generated[table.prefixes[namespace]] = true, true
		}
	}
	for e := range table.schema.Elements() {
		for _, d := range table.declareName(e.Name) {
			bindPrefix(d, nameKey{name: e.Name})
		}
	}
	for _, d := range table.declarations {
		for _, u := range d.uses {
			for _, a := range u.listAttributes() {
				bindPrefix(d, nameKey{a.Name, true})
			}
		}
	}
	for _, root := range table.schema.Roots {
		for _, d := range table.declareName(root.Name) {
			maps.Copy(d.boundPrefixes, generated)
		}
	}
}
