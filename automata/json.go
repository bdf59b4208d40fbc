package automata

import "fmt"

// A JSONState is a state of a word automaton as model files and automaton files store it.
type JSONState struct {
	Accepting bool       `json:"accepting,omitzero"`
	Next      [][2]int32 `json:"next,omitempty"` // pairs of a symbol and a target state
}

// EncodeStates returns the states of n in their stored form.
func (n *NFA) EncodeStates() []JSONState {
	states := make([]JSONState, n.StateCount())
	for from, edges := range n.Edges {
		states[from].Accepting = n.Accepting[from]
		for _, edge := range edges {
			states[from].Next = append(states[from].Next, [2]int32{int32(edge.Symbol), int32(edge.To)})
		}
	}
	return states
}

// DecodeNFA is the inverse of [NFA.EncodeStates]. It returns an error if a symbol or a state is out of range.
func DecodeNFA(symbolCount Symbol, initial []State, states []JSONState) (*NFA, error) {
	n := &NFA{symbolCount, initial, make([][]Edge, len(states)), make([]bool, len(states))}
	for _, state := range initial {
		if state < 0 || state >= n.StateCount() {
			return nil, fmt.Errorf("initial state %d is out of range [0, %d)", state, n.StateCount())
		}
	}
	for from, state := range states {
		n.Accepting[from] = state.Accepting
		for _, pair := range state.Next {
			edge := Edge{Symbol(pair[0]), State(pair[1])}
			if edge.Symbol < 0 || edge.Symbol >= symbolCount {
				return nil, fmt.Errorf("state %d: symbol %d is out of range [0, %d)", from, edge.Symbol, symbolCount)
			}
			if edge.To < 0 || edge.To >= n.StateCount() {
				return nil, fmt.Errorf("state %d: target state %d is out of range [0, %d)", from, edge.To, n.StateCount())
			}
			n.Edges[from] = append(n.Edges[from], edge)
		}
	}
	return n, nil
}
