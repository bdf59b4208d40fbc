package svg

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/drawing"
)

const (
	stateRadius   = 14
	laneSpacing   = 22
	maxLabelBytes = 32 // further symbols of an edge are only counted
)

// DrawAutomaton draws the states reachable from start in one row, with forward edges above it and
// back edges below it.
func DrawAutomaton(start automata.State, arrows *drawing.EdgeSet, isAccepting func(automata.State) bool) string {
	const startArrowLength = 30
	states := sortReversePostorder(start, arrows)
	rank := map[automata.State]int{}
	for i, state := range states {
		rank[state] = i
	}
	var adjacent, forward, backward []*edge
	spans := make([]int, len(states)) // the label width of the edge from each state to the next
	for ends, symbols := range arrows.Symbols() {
		e := &edge{from: rank[ends.From], to: rank[ends.To], symbols: symbols, label: abbreviateSymbols(symbols)}
		switch {
		case e.to == e.from+1:
			adjacent, spans[e.from] = append(adjacent, e), measureText(e.label)
		case e.to > e.from:
			forward = append(forward, e)
		default:
			backward = append(backward, e)
		}
	}
	centers, width := make([]int, len(states)), startArrowLength+stateRadius
	for i := range states {
		centers[i], width = width, width+spans[i]+2*stateRadius+28
	}
	lanesAbove, rightAbove := assignLanes(forward, centers)
	lanesBelow, rightBelow := assignLanes(backward, centers)

	var c canvas
	y := stateRadius + lanesAbove*laneSpacing + 18
	for _, e := range adjacent {
		c.drawPolyline(centers[e.from]+stateRadius, y, centers[e.to]-stateRadius, y)
		c.drawArrowhead(centers[e.to]-stateRadius, y, 1, 0)
		c.drawLabel((centers[e.from]+centers[e.to])/2-2, y-9, e)
	}
	for _, e := range forward {
		c.drawLaneEdge(e, centers[e.from]+cornerRadius, centers[e.to]-cornerRadius, y, -1)
	}
	for _, e := range backward {
		c.drawLaneEdge(e, centers[e.from]+cornerRadius, centers[e.to]-cornerRadius, y, 1)
	}
	c.drawPolyline(8, y, startArrowLength, y)
	c.drawArrowhead(startArrowLength, y, 1, 0)
	for i, state := range states {
		writeFormat(&c.shapes, `<circle cx="%" cy="%" r="%"/>`, centers[i], y, stateRadius)
		if isAccepting(state) {
			writeFormat(&c.shapes, `<circle cx="%" cy="%" r="%"/>`, centers[i], y, stateRadius-3)
		}
		c.drawText(centers[i], y, strconv.Itoa(int(state)))
	}
	return c.render(max(width, rightAbove, rightBelow), y+stateRadius+lanesBelow*laneSpacing+20, "automaton")
}

// An edge joins two states, given by their indexes in the row.
type edge struct {
	from, to int
	symbols  []string
	label    string

	lane, labelX int
}

// sortReversePostorder returns the states in reverse postorder, in which only cycles have back edges.
func sortReversePostorder(start automata.State, arrows *drawing.EdgeSet) (order []automata.State) {
	next, seen := map[automata.State][]automata.State{}, map[automata.State]bool{}
	for ends := range arrows.Symbols() {
		next[ends.From] = append(next[ends.From], ends.To)
	}
	var visit func(states []automata.State)
	visit = func(states []automata.State) {
		for _, state := range slices.Backward(states) {
			if !seen[state] {
				seen[state] = true
				visit(next[state])
				order = append(order, state)
			}
		}
	}
	visit([]automata.State{start})
	slices.Reverse(order)
	return order
}

// assignLanes gives each edge, shortest first, the nearest horizontal lane that fits it and its label.
// It returns the number of lanes, and their maximum x coordinate.
func assignLanes(arrows []*edge, centers []int) (lanes, right int) {
	type interval struct{ left, right int }
	length := func(e *edge) int { return max(e.to-e.from, e.from-e.to) }
	slices.SortStableFunc(arrows, func(a, b *edge) int { return cmp.Compare(length(a), length(b)) })
	var occupied [][]interval
	for _, e := range arrows {
		half := measureText(e.label)/2 + 4
		left, end := centers[min(e.from, e.to)], centers[max(e.from, e.to)]
		// Place the label near the target state.
		if e.labelX = max(half, (left+end)/2); e.to > e.from {
			e.labelX = max(e.labelX, end-half-12)
		}
		own := interval{min(left, e.labelX-half), max(end, e.labelX+half)}
		overlaps := func(other interval) bool { return own.left <= other.right && other.left <= own.right }
		for e.lane < len(occupied) && slices.ContainsFunc(occupied[e.lane], overlaps) {
			e.lane++
		}
		if e.lane == len(occupied) {
			occupied = append(occupied, nil)
		}
		occupied[e.lane], right = append(occupied[e.lane], own), max(right, own.right)
	}
	return len(occupied), right
}

// drawLaneEdge draws an edge along its lane. side is -1 above the row of states, and 1 below it.
func (c *canvas) drawLaneEdge(e *edge, fromX, toX, y, side int) {
	borderY, lineY := y+side*(stateRadius-2), y+side*(stateRadius+(e.lane+1)*laneSpacing-4)
	c.drawPolyline(fromX, borderY, fromX, lineY, toX, lineY, toX, borderY)
	c.drawArrowhead(toX, borderY, 0, -side)
	c.drawLabel(e.labelX, lineY+side*9, e)
}

// drawLabel writes the label of e, with a tooltip that lists all symbols if it is abbreviated.
func (c *canvas) drawLabel(x, y int, e *edge) {
	if all := strings.Join(e.symbols, ", "); all != e.label {
		c.shapes.WriteString("<g><title>" + html.EscapeString(all) + "</title>")
		defer c.shapes.WriteString("</g>")
	}
	c.drawText(x, y, e.label)
}

func abbreviateSymbols(symbols []string) string {
	label := symbols[0]
	for i, symbol := range symbols[1:] {
		if len(label)+len(symbol) > maxLabelBytes {
			return fmt.Sprintf("%s and %d more", label, len(symbols)-1-i)
		}
		label += ", " + symbol
	}
	return label
}
