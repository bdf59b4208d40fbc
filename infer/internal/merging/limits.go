package merging

import (
	"errors"

	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// The errors of a passive learner, besides [samples.ErrContradiction].
var (
	ErrSymbol   = errors.New("a word has a symbol outside the alphabet")
	ErrTooLarge = errors.New("the sample has too many prefixes for an alphabet of its size")
	ErrBudget   = errors.New("the merge limit was exceeded")
)

// CheckLimits returns an error if mergeCount exceeds options.Budget, or options.Context is canceled.
func CheckLimits(options passive.Options, mergeCount int) error {
	if options.Budget != 0 && mergeCount > options.Budget {
		return ErrBudget
	}
	if options.Context != nil {
		return options.Context.Err()
	}
	return nil
}

// maxCellCount limits the prefix tree to a gigabyte. A node has a cell for every symbol, which makes
// merges fast, but would let a small file with many distinct symbols exhaust memory.
const maxCellCount = 1 << 28

// fitsInMemory reports whether the prefix tree of sample has at most maxCellCount cells, without building it.
func fitsInMemory(sample passive.Sample) bool {
	maxNodeCount, totalLength := maxCellCount/(int(sample.Symbols)+1), 0
	for word := range samples.All(sample) {
		totalLength += len(word)
	}
	if totalLength < maxNodeCount {
		return true
	}
	children := map[Edge]Node{} // words share prefixes, so count the distinct ones
	for word := range samples.All(sample) {
		node := Root
		for _, symbol := range word {
			edge := Edge{node, symbol, symbol}
			if node = children[edge]; node == None {
				if len(children) >= maxNodeCount {
					return false
				}
				node = Root + 1 + Node(len(children))
				children[edge] = node
			}
		}
	}
	return true
}
