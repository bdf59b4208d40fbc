package contexts

import (
	"regexp"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A map is an element whose child names are data, as in <properties><build.dir>. Its children are
// its keys.

// minKeyCount is the minimum number of distinct child names of a map.
const minKeyCount = 16

// markMaps adds the labels that are maps to g.Maps, and reports whether any is new. It adds
// their keys to keyNames, which the caller keeps between calls.
func (g *Graph) markMaps(keyNames map[xmlio.Name]bool) bool {
	knownCount := len(g.Maps)
	for _, group := range util.GroupAdjacent(g.Nodes, haveSameLabel) {
		label := group[0].Path[0]
		if g.Maps[label] {
			continue
		}
		var parents corpus.Support
		children := map[xmlio.Name]corpus.Support{}
		siblingGroups := util.GroupAdjacent(group, HaveSameParent)
		for _, nodes := range siblingGroups {
			support, names := countChildNames(nodes)
			// The parent explains these names, as a message kind explains those of its <body>.
			if len(siblingGroups) > 1 && support.Documents == 1 && len(names) < minKeyCount && countSingletons(names) == 0 {
				continue
			}
			rule.Add(&parents, support)
			for name, childSupport := range names {
				children[name] = children[name].Plus(childSupport)
			}
		}
		if AreNamesData(parents, children) || areKeysOfOtherMaps(children, keyNames) {
			g.Maps[label] = true
			for name := range children {
				keyNames[name] = true
			}
		}
	}
	return len(g.Maps) > knownCount
}

// areKeysOfOtherMaps reports whether each of names is among keyNames, and occurs in only one document.
func areKeysOfOtherMaps(names map[xmlio.Name]corpus.Support, keyNames map[xmlio.Name]bool) bool {
	for name, support := range names {
		if !keyNames[name] || support.Documents > 1 {
			return false
		}
	}
	return len(names) > 0
}

// countChildNames returns the support of nodes, and that of each child name in them.
func countChildNames(nodes []*Node) (total corpus.Support, names map[xmlio.Name]corpus.Support) {
	names = map[xmlio.Name]corpus.Support{}
	counted := map[namedContext]bool{} // nodes that differ only in their grandparent share their children
	for _, node := range nodes {
		rule.Add(&total, node.Support)
		for _, child := range node.childContexts {
			if !counted[child] {
				counted[child], names[child.name] = true, names[child.name].Plus(child.Support)
			}
		}
	}
	return total, names
}

// countSingletons returns the number of names that occur exactly once.
func countSingletons(names map[xmlio.Name]corpus.Support) (count int) {
	for _, support := range names {
		if support.Occurrences == 1 {
			count++
		}
	}
	return count
}

// serialNumberPattern matches a number that is longer than the field numbers of formats.
var serialNumberPattern = regexp.MustCompile(`[0-9]{5}`)

// areSparseIdentifiers reports whether most names contain a serial number, as "cust100017" does, and
// the average parent has under half of them. Such names are data even if they recur.
func areSparseIdentifiers(parents corpus.Support, names map[xmlio.Name]corpus.Support) bool {
	identifierCount, occurrenceCount := 0, 0
	for name, support := range names {
		if occurrenceCount += support.Occurrences; serialNumberPattern.MatchString(name.Local) {
			identifierCount++
		}
	}
	return 2*identifierCount > len(names) && 2*occurrenceCount < parents.Occurrences*len(names) && len(names) >= minKeyCount/2
}

// AreNamesData reports whether new child or attribute names keep arriving in parents. By the
// Good-Turing estimate, the probability that the next name is new is the fraction of singletons.
func AreNamesData(parents corpus.Support, names map[xmlio.Name]corpus.Support) bool {
	const (
		minParentCount = 4 // fewer may just be long records
		// More names than this are a record's fields only if at most a fifth of them are singletons.
		maxUnrepeatedFields = 1000
	)
	if areSparseIdentifiers(parents, names) {
		return true
	}
	if len(names) < minKeyCount {
		return false
	}
	if len(names) > maxUnrepeatedFields && 5*countSingletons(names) > len(names) {
		return true
	}
	isOftenNew := func(count func(corpus.Support) int) bool {
		singletonCount, totalCount := 0, 0
		for _, support := range names {
			if totalCount += count(support); count(support) == 1 {
				singletonCount++
			}
		}
		return count(parents) >= minParentCount && singletonCount >= max(count(parents), minKeyCount/2) && 2*singletonCount >= totalCount
	}
	return isOftenNew(func(s corpus.Support) int { return s.Documents }) || isOftenNew(func(s corpus.Support) int { return s.Occurrences })
}
