package sequences

import (
	"cmp"
	"container/heap"
	"encoding/binary"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema/internal/counter"
)

const (
	// maxStepCount bounds a search to about a tenth of a second.
	maxStepCount = 1 << 18
	// maxOptimizationSteps is the step count after which a search that has found a rejected prefix
	// only tries to complete such prefixes, and no longer looks for a word of lower weight.
	maxOptimizationSteps = 1 << 12

	noCounter = -1
)

// A mergedCounter replaces the counters of one class that the monitor does not distinguish.
type mergedCounter struct {
	class    counter.Class
	isGlobal bool
	allowed  Range          // the sum over members
	members  []classCounter // by increasing weight
}

// pickSymbol returns the symbol to use after count others: first the required ones, then the rest.
func (c *mergedCounter) pickSymbol(count int64) automata.Symbol {
	for _, m := range c.members {
		if count -= m.allowed.Min; count < 0 {
			return m.symbols[0]
		}
	}
	for _, m := range c.members {
		// An unbounded counter saturates, so only an unbounded member is safe to repeat.
		if count -= m.allowed.Max - m.allowed.Min; count < 0 && (c.allowed.Max < Unbounded || m.allowed.Max == Unbounded) {
			return m.symbols[0]
		}
	}
	return c.members[0].symbols[0]
}

// A transition represents the symbols that neither the language nor the monitor distinguishes, by
// the one of least weight.
type transition struct {
	symbol       automata.Symbol
	counterIndex int
}

// A searchState is a state of the product of a counter automaton and a monitor.
type searchState struct {
	dfaState, monitorState automata.State
	countedClass           counter.Class // of the last symbol if it has a counter, or else Unused
	counts                 string        // four bytes per counter, reset once its class is unreachable
}

func (s searchState) getCount(counterIndex int) int64 {
	return int64(binary.BigEndian.Uint32([]byte(s.counts[4*counterIndex : 4*counterIndex+4])))
}

// A pathNode is a word, stored as its last symbol and a link to its prefix.
type pathNode struct {
	searchState
	weight, serialNumber int
	symbol               automata.Symbol
	prefix               *pathNode
}

func (n *pathNode) buildWord() (word automata.Word) {
	for ; n.prefix != nil; n = n.prefix {
		word = append(word, n.symbol)
	}
	slices.Reverse(word)
	return word
}

type search struct {
	*Language
	monitor     monitor
	transitions []transition
	merged      []mergedCounter
}

// findRejectedWord returns a minimum-weight word of l that m rejects, by Dijkstra's algorithm on
// their product.
func (l *Language) findRejectedWord(m monitor, weight Weight) (automata.Word, Outcome) {
	if !l.compile() {
		return nil, Unknown
	}
	s := search{Language: l, monitor: m}
	s.buildTransitions(weight)
	queue, visited := &pathHeap{{counts: string(make([]byte, 4*len(s.merged)))}}, map[searchState]bool{}
	hasRejectedPrefix, outcome := false, NotFound
	for stepCount := 0; queue.Len() > 0; {
		node := heap.Pop(queue).(*pathNode)
		if visited[node.searchState] {
			continue
		}
		if hasRejectedPrefix && stepCount > maxOptimizationSteps && node.monitorState != automata.Dead {
			outcome = Unknown
			continue
		}
		visited[node.searchState] = true
		unmet := s.listUnmetCounters(node.searchState)
		if len(unmet) == 0 && l.dfa.IsAccepting(node.dfaState) && (node.monitorState == automata.Dead || !m.isAccepting(node.monitorState)) {
			return node.buildWord(), Found
		}
		if stepCount > maxStepCount {
			return nil, Unknown
		}
		for _, t := range s.transitions {
			if to, symbol, ok := s.applyTransition(node.searchState, t, unmet); ok && !visited[to] {
				stepCount++
				hasRejectedPrefix = hasRejectedPrefix || to.monitorState == automata.Dead
				heap.Push(queue, &pathNode{to, node.weight + weight(symbol), stepCount, symbol, node})
			}
		}
	}
	return nil, outcome
}

// buildTransitions sets s.merged and s.transitions.
func (s *search) buildTransitions(weight Weight) {
	type signature struct {
		class                      counter.Class
		monitorClass, counterIndex int
	}
	compareWeights := func(a, b automata.Symbol) int { return cmp.Compare(weight(a), weight(b)) }
	counterOf, mergedIndexes := slices.Repeat([]int{noCounter}, s.symbolCount), map[signature]int{}
	for _, c := range slices.SortedStableFunc(slices.Values(s.counters), func(a, b classCounter) int { return compareWeights(a.symbols[0], b.symbols[0]) }) {
		key := signature{class: c.class, monitorClass: s.monitor.classify(c.symbols[0])}
		index, known := mergedIndexes[key]
		if canMerge := len(c.symbols) == 1; !canMerge || !known {
			index, s.merged = len(s.merged), append(s.merged, mergedCounter{class: c.class, isGlobal: c.isGlobal})
			if canMerge {
				mergedIndexes[key] = index
			}
		}
		merged := &s.merged[index]
		merged.allowed, merged.members = merged.allowed.add(c.allowed), append(merged.members, c)
		for _, symbol := range c.symbols {
			counterOf[symbol] = index
		}
	}

	transitionIndexes := map[signature]int{}
	for symbol := range automata.Symbol(s.symbolCount) {
		if s.classOf[symbol] == counter.Unused {
			continue
		}
		key := signature{s.classOf[symbol], s.monitor.classify(symbol), counterOf[symbol]}
		if index, known := transitionIndexes[key]; !known {
			transitionIndexes[key], s.transitions = len(s.transitions), append(s.transitions, transition{symbol, key.counterIndex})
		} else if compareWeights(symbol, s.transitions[index].symbol) < 0 {
			s.transitions[index].symbol = symbol
		}
	}
}

// listUnmetCounters returns the indexes of the counters that are active and below their minimum.
func (s *search) listUnmetCounters(state searchState) (unmet []int) {
	for i, c := range s.merged {
		if state.getCount(i) < c.allowed.Min && (c.class == state.countedClass || c.isGlobal && s.reachable[state.dfaState][c.class]) {
			unmet = append(unmet, i)
		}
	}
	return unmet
}

// applyTransition returns the successor of from and the symbol read. ok is false if t is invalid
// or pruned. unmet is the result of listUnmetCounters for from.
func (s *search) applyTransition(from searchState, t transition, unmet []int) (to searchState, symbol automata.Symbol, ok bool) {
	class := s.classOf[t.symbol]
	symbol, to = t.symbol, searchState{dfaState: s.dfa.Next(from.dfaState, class), monitorState: automata.Dead}
	if to.dfaState == automata.Dead {
		return to, symbol, false
	}
	counts := []byte(from.counts)
	if t.counterIndex != noCounter {
		c, count := &s.merged[t.counterIndex], from.getCount(t.counterIndex)
		// Once the monitor has rejected the prefix, only the shortest completion of a group is needed.
		firstUnmet := slices.IndexFunc(unmet, func(i int) bool { return s.merged[i].class == class })
		isRedundant := to.dfaState == from.dfaState && (firstUnmet < 0 || unmet[firstUnmet] != t.counterIndex)
		if count >= c.allowed.Max || from.monitorState == automata.Dead && isRedundant {
			return to, symbol, false
		}
		if len(c.members) > 1 {
			symbol = c.pickSymbol(count)
		}
		binary.BigEndian.PutUint32(counts[4*t.counterIndex:], uint32(c.allowed.increment(count)))
		to.countedClass = class
	}
	// Resetting the counters of finished groups keeps them from multiplying the number of states.
	for i, c := range s.merged {
		if !s.reachable[to.dfaState][c.class] {
			if slices.Contains(unmet, i) && int64(binary.BigEndian.Uint32(counts[4*i:])) < c.allowed.Min {
				return to, symbol, false
			}
			clear(counts[4*i : 4*i+4])
		}
	}
	if to.counts = string(counts); from.monitorState != automata.Dead {
		to.monitorState = s.monitor.next(from.monitorState, symbol)
	}
	return to, symbol, true
}

// A pathHeap is a min-heap by weight, with ties in order of insertion.
type pathHeap []*pathNode

func (h pathHeap) Len() int      { return len(h) }
func (h pathHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h pathHeap) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(h[i].weight, h[j].weight), cmp.Compare(h[i].serialNumber, h[j].serialNumber)) < 0
}
func (h *pathHeap) Push(node any) { *h = append(*h, node.(*pathNode)) }
func (h *pathHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
