// Package merging implements the state merging that RPNI, EDSM and KRPNI share: the prefix tree,
// merges that are rolled back if they contradict the sample, and the red and blue states.
//
// It follows Algorithms 5 to 7 of Björklund, Björklund and Martens, "Learning Algorithms". The
// negative words are in the tree too, so a merge that would accept one is detected as a label
// conflict, and no word has to be run again.
package merging

import (
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// A StatePolicy selects the prefixes of a sample that are states. The others only prevent merges.
type StatePolicy uint8

const (
	PositivePrefixes StatePolicy = iota
	AllPrefixes
)

// A Merger is a prefix tree acceptor (Algorithm 5) whose states are being merged (Algorithm 6).
type Merger struct {
	MergeCount int    // the number of attempted merges
	Red        []Node // in the order of their promotion

	symbolCount automata.Symbol
	cells       []Node // for each node, its flags and then the target of each symbol
	isRed       []bool
	options     passive.Options
	trace       *tracer // nil when off

	// The effects of the last attempted merge.
	undoLog  []undoEntry
	evidence int
	conflict conflict
}

// A conflict is an accepting and a rejecting node that a merge would combine.
type conflict struct{ accepting, rejecting Node }

// A Node is a prefix of the sample, together with the prefixes merged into it.
type Node int32

const (
	None Node = 0 // the target of a missing edge
	Root Node = 1
)

// An Edge is the transitions from a node on the symbols from Low to High.
type Edge struct {
	From      Node
	Low, High automata.Symbol
}

// The flags of a node. They are stored in a cell, so that they are rolled back like edges.
const (
	acceptFlag Node = 1 << iota
	rejectFlag
	stateFlag

	labelFlags = acceptFlag | rejectFlag
)

// A cell is an index into Merger.cells.
type cell int

type undoEntry struct {
	cell cell
	old  Node
}

// New returns the prefix tree of a sample.
func New(sample passive.Sample, policy StatePolicy, options passive.Options) (*Merger, error) {
	if !fitsInMemory(sample) {
		return nil, ErrTooLarge
	}
	m := &Merger{symbolCount: sample.Symbols, options: options}
	m.addNode()
	m.cells[m.getFlagsCell(m.addNode())] = stateFlag
	for word, positive := range samples.All(sample) {
		label, pathFlags := acceptFlag, stateFlag
		if !positive {
			if label = rejectFlag; policy == PositivePrefixes {
				pathFlags = 0
			}
		}
		if err := m.addWord(word, pathFlags, label); err != nil {
			return nil, err
		}
	}
	if options.Trace != nil {
		m.trace = newTracer(m, sample.Alphabet)
	}
	return m, nil
}

// NodeCount returns the number of nodes, including None.
func (m *Merger) NodeCount() Node { return Node(len(m.isRed)) }

func (m *Merger) addNode() Node {
	m.cells, m.isRed = append(m.cells, make([]Node, m.symbolCount+1)...), append(m.isRed, false)
	return m.NodeCount() - 1
}

// addWord adds the path of word, sets pathFlags on its nodes, and sets label on the last one.
func (m *Merger) addWord(word automata.Word, pathFlags, label Node) error {
	node := Root
	for _, symbol := range word {
		if symbol < 0 || symbol >= m.symbolCount {
			return ErrSymbol
		}
		edge := m.getEdgeCell(node, symbol)
		if m.cells[edge] == None {
			added := m.addNode()
			m.cells[edge] = added
		}
		node = m.cells[edge]
		m.cells[m.getFlagsCell(node)] |= pathFlags
	}
	if m.cells[m.getFlagsCell(node)] |= label; m.cells[m.getFlagsCell(node)]&labelFlags == labelFlags {
		return samples.ErrContradiction
	}
	return nil
}

func (m *Merger) getFlagsCell(n Node) cell { return cell(n) * cell(m.symbolCount+1) }
func (m *Merger) getEdgeCell(n Node, on automata.Symbol) cell {
	return m.getFlagsCell(n) + 1 + cell(on)
}

// Next returns the target of the transition from a node on a symbol, or None.
func (m *Merger) Next(from Node, on automata.Symbol) Node { return m.cells[m.getEdgeCell(from, on)] }

// Target returns the node that an edge's last symbol leads to.
func (m *Merger) Target(edge Edge) Node { return m.Next(edge.From, edge.High) }

// IsState reports whether a node is a state of the automaton.
func (m *Merger) IsState(n Node) bool { return m.cells[m.getFlagsCell(n)]&stateFlag != 0 }

// Merge redirects edge to the state into, and folds the subtrees that edge led to into that state.
// None of them may be red. If the result contradicts the sample, Merge rolls back and reports false.
func (m *Merger) Merge(edge Edge, into Node) bool {
	blue := m.Target(edge)
	merged := m.tryMerge(edge, into)
	if merged && m.trace != nil {
		m.trace.printf("merge %v into %v", blue, into)
	}
	return merged
}

// ScoreMerge reports whether a merge is consistent with the sample, and by how much it would reduce
// the number of labeled states. It does not modify the automaton.
func (m *Merger) ScoreMerge(edge Edge, into Node) (evidence int, compatible bool) {
	if !m.tryMerge(edge, into) {
		return 0, false
	}
	if m.rollBackMerge(); m.trace != nil {
		m.trace.printf("  %v into %v: evidence %d", m.Target(edge), into, m.evidence)
	}
	return m.evidence, true
}

func (m *Merger) tryMerge(edge Edge, into Node) bool {
	m.MergeCount++
	m.undoLog, m.evidence = m.undoLog[:0], 0
	for on := edge.Low; on <= edge.High; on++ {
		m.setCell(m.getEdgeCell(edge.From, on), into)
	}
	folded := None
	for _, redirected := range m.undoLog {
		if tree := redirected.old; tree != None && tree != folded {
			if folded = tree; !m.fold(tree, into) {
				if m.rollBackMerge(); m.trace != nil {
					m.trace.printf("  %v into %v: no, it joins accepting %v and rejecting %v", m.Target(edge), into, m.conflict.accepting, m.conflict.rejecting)
				}
				return false
			}
		}
	}
	return true
}

// fold merges the subtree rooted at source into the node into, and reports false on a conflict.
func (m *Merger) fold(source, into Node) bool {
	sourceCell, targetCell := m.getFlagsCell(source), m.getFlagsCell(into)
	sourceFlags, targetFlags := m.cells[sourceCell], m.cells[targetCell]
	if (sourceFlags|targetFlags)&labelFlags == labelFlags {
		if m.conflict = (conflict{source, into}); targetFlags&acceptFlag != 0 {
			m.conflict = conflict{into, source}
		}
		return false
	}
	if sourceFlags&targetFlags&labelFlags != 0 {
		m.evidence++
	}
	if sourceFlags&^targetFlags != 0 {
		m.setCell(targetCell, sourceFlags|targetFlags)
	}
	for offset := cell(1); offset <= cell(m.symbolCount); offset++ {
		child, edge := m.cells[sourceCell+offset], targetCell+offset
		switch {
		case child == None:
		case m.cells[edge] == None:
			m.setCell(edge, child)
		case !m.fold(child, m.cells[edge]):
			return false
		}
	}
	return true
}

func (m *Merger) setCell(c cell, value Node) {
	m.undoLog = append(m.undoLog, undoEntry{c, m.cells[c]})
	m.cells[c] = value
}

func (m *Merger) rollBackMerge() {
	for _, entry := range slices.Backward(m.undoLog) {
		m.cells[entry.cell] = entry.old
	}
}

// DFA returns the current automaton.
func (m *Merger) DFA() *automata.DFA {
	return automata.ImplicitDFA[Node]{
		SymbolCount: m.symbolCount,
		Start:       Root,
		Next: func(from Node, on automata.Symbol) (Node, bool) {
			to := m.Next(from, on)
			return to, m.IsState(to)
		},
		IsAccepting: func(n Node) bool { return m.cells[m.getFlagsCell(n)]&acceptFlag != 0 },
	}.Explore(automata.Unlimited)
}
