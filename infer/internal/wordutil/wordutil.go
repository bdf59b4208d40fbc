// Package wordutil orders and edits words.
package wordutil

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// Compare compares a and b in shortlex order: by length, then lexicographically.
func Compare(a, b automata.Word) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), slices.Compare(a, b))
}

// ListNeighbors returns the words that differ from w by one insertion, deletion or adjacent transposition.
func ListNeighbors(w automata.Word, symbolCount automata.Symbol) []automata.Word {
	var neighbors []automata.Word
	for i := range len(w) + 1 {
		for on := range symbolCount {
			neighbors = append(neighbors, slices.Concat(w[:i], automata.Word{on}, w[i:]))
		}
		if i < len(w) {
			neighbors = append(neighbors, slices.Concat(w[:i], w[i+1:]))
		}
		if i+1 < len(w) {
			neighbors = append(neighbors, slices.Concat(w[:i], automata.Word{w[i+1], w[i]}, w[i+2:]))
		}
	}
	return neighbors
}
