package svg

import (
	"html"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
)

// A Terminal is a child in a railroad diagram.
type Terminal struct {
	Name string
	Link string // the id of the link target, if any
}

const (
	terminalHeight = 24
	gap            = 2 * cornerRadius // between neighbors, and beside a branch
	branchGap      = 8
	pageWidth      = 740 // a longer sequence wraps
	maxBranchCount = 7   // a longer choice is drawn as a frame
)

// A box is the layout of a subexpression. Its entry on the left and exit on the right share a baseline.
type box struct {
	width, above, below int
	draw                func(c *canvas, x, y int)
}

// DrawRailroad draws an expression whose symbols are indexes into terminals.
func DrawRailroad(e *automata.Expr, terminals []Terminal) string {
	const margin = 8
	rows := wrapRows(railroadLayout(terminals).layOutFactors(e))
	var c canvas
	width, y := 0, margin+rows[0].above
	writeFormat(&c.lines, "M% %v16", margin, y-8)
	c.drawPolyline(margin, y, margin+gap, y)
	for i, row := range rows {
		row.draw(&c, margin+gap, y)
		end := margin + gap + row.width + gap
		if width = max(width, end+margin); i == len(rows)-1 {
			c.drawPolyline(end-gap, y, end, y)
			writeFormat(&c.lines, "M% %v16", end, y-8)
			y += row.below
			break
		}
		between := y + row.below + gap
		next := between + gap + rows[i+1].above
		c.drawPolyline(end-gap, y, end, y, end, between, margin, between, margin, next, margin+gap, next)
		y = next
	}
	return c.render(width, y+margin, e.Format(railroadLayout(terminals).formatSymbol))
}

// wrapRows joins boxes into rows that fit the page.
func wrapRows(boxes []box) (rows []box) {
	for len(boxes) > 0 {
		count, width := 1, boxes[0].width
		for ; count < len(boxes) && width+gap+boxes[count].width <= pageWidth; count++ {
			width += gap + boxes[count].width
		}
		rows, boxes = append(rows, layOutSequence(boxes[:count])), boxes[count:]
	}
	return rows
}

type railroadLayout []Terminal

func (r railroadLayout) formatSymbol(symbol automata.Symbol) string { return r[symbol].Name }

// layOutFactors returns one box per factor of a sequence, or else the single box of e.
func (r railroadLayout) layOutFactors(e *automata.Expr) []box {
	if e.Op == automata.OpSequence && !e.IsEpsilon() {
		return r.layOutEach(e.Subs)
	}
	return []box{r.layOutExpr(e)}
}

func (r railroadLayout) layOutEach(parts []*automata.Expr) (boxes []box) {
	for _, part := range parts {
		boxes = append(boxes, r.layOutExpr(part))
	}
	return boxes
}

func (r railroadLayout) layOutExpr(e *automata.Expr) box {
	isCompound := func(sub *automata.Expr) bool { body, _, _ := sub.Repetition(); return body.Op != automata.OpSymbol }
	switch {
	case e.Op == automata.OpSymbol:
		return layOutTerminal(r[e.Symbol])
	case e.Op == automata.OpSequence:
		return layOutSequence(r.layOutEach(e.Subs))
	case e.Op == automata.OpRepeat:
		return layOutRepeat(r.layOutExpr(e.Subs[0]), e)
	case e.Op == automata.OpAnyOrder:
		return r.layOutFrame("in any order", e.Subs)
	case len(e.Subs) == 0:
		return layOutTerminal(Terminal{Name: "nothing is valid"})
	case len(e.Subs) > maxBranchCount && !slices.ContainsFunc(e.Subs, isCompound):
		return r.layOutFrame("one of", e.Subs)
	}
	return layOutChoice(r.layOutEach(e.Subs))
}

func layOutTerminal(s Terminal) box {
	width := measureText(s.Name) + 20
	return box{width, terminalHeight / 2, terminalHeight / 2, func(c *canvas, x, y int) {
		if s.Link != "" {
			c.shapes.WriteString(`<a href="#` + html.EscapeString(s.Link) + `">`)
			defer c.shapes.WriteString("</a>")
		}
		writeFormat(&c.shapes, `<rect x="%" y="%" width="%" height="%" rx="6"/>`, x, y-terminalHeight/2, width, terminalHeight)
		c.drawText(x+width/2, y, s.Name)
	}}
}

func layOutSequence(boxes []box) (all box) {
	for _, t := range boxes {
		all.width, all.above, all.below = all.width+gap+t.width, max(all.above, t.above), max(all.below, t.below)
	}
	all.width = max(0, all.width-gap)
	all.draw = func(c *canvas, x, y int) {
		for i, t := range boxes {
			if i > 0 {
				c.drawPolyline(x-gap, y, x, y)
			}
			t.draw(c, x, y)
			x += t.width + gap
		}
	}
	return all
}

// layOutChoice puts the first branch on the baseline, and the others below it.
func layOutChoice(branches []box) box {
	all, offsets := box{above: branches[0].above}, make([]int, len(branches))
	for i, branch := range branches {
		if i > 0 {
			offsets[i] = all.below + branchGap + branch.above
		}
		all.width, all.below = max(all.width, branch.width+2*gap), offsets[i]+branch.below
	}
	all.draw = func(c *canvas, x, y int) {
		end := x + all.width
		for i, branch := range branches {
			lineY := y + offsets[i]
			c.drawPolyline(x, y, x+cornerRadius, y, x+cornerRadius, lineY, x+gap, lineY)
			branch.draw(c, x+gap, lineY)
			c.drawPolyline(x+gap+branch.width, lineY, end-cornerRadius, lineY, end-cornerRadius, y, end, y)
		}
	}
	return all
}

// layOutRepeat adds a loop to body if repeat allows several occurrences, and a bypass if it allows none.
func layOutRepeat(body box, repeat *automata.Expr) box {
	if repeat.Max != 1 {
		count := ""
		if repeat.Min > 1 || repeat.Max != automata.Unbounded {
			quantifier := automata.Expr{Op: automata.OpRepeat, Min: repeat.Min, Max: repeat.Max, Subs: []*automata.Expr{automata.Atom(0)}}
			count = quantifier.Format(func(automata.Symbol) string { return "" })
		}
		body = addLoop(body, count)
	}
	if repeat.Min == 0 {
		return addBypass(body)
	}
	return body
}

func addBypass(body box) box {
	width, rise := body.width+2*gap, max(body.above+branchGap, gap)
	return box{width, rise, body.below, func(c *canvas, x, y int) {
		end := x + width
		c.drawPolyline(x, y, x+cornerRadius, y, x+cornerRadius, y-rise, end-cornerRadius, y-rise, end-cornerRadius, y, end, y)
		c.drawPolyline(x, y, x+gap, y)
		body.draw(c, x+gap, y)
		c.drawPolyline(end-gap, y, end, y)
	}}
}

func addLoop(body box, count string) box {
	width, drop := max(body.width, measureText(count))+2*cornerRadius, max(body.below+branchGap, gap)
	below := drop + 3
	if count != "" {
		below += gap
	}
	return box{width, body.above, below, func(c *canvas, x, y int) {
		end := x + width
		c.drawPolyline(x, y, x+cornerRadius, y)
		body.draw(c, x+cornerRadius, y)
		c.drawPolyline(x+cornerRadius+body.width, y, end, y)
		c.drawPolyline(end-cornerRadius, y, end, y, end, y+drop, x, y+drop, x, y, x+cornerRadius, y)
		c.drawArrowhead(x+width/2-4, y+drop, -1, 0)
		if count != "" {
			c.drawText(x+width/2, y+drop+12, count)
		}
	}}
}

// layOutFrame lists members with their quantifiers in a captioned frame, where lines would be unreadable.
func (r railroadLayout) layOutFrame(caption string, members []*automata.Expr) box {
	const padding, rowHeight, maxWidth = 10, terminalHeight + 6, pageWidth - 10*gap
	type placedBox struct {
		box
		x, y int
	}
	var placed []placedBox
	x, y, width := padding, rowHeight+terminalHeight/2, measureText(caption)+2*padding
	for _, member := range members {
		body, _, _ := member.Repetition()
		t := layOutTerminal(Terminal{member.Format(r.formatSymbol), r[body.Symbol].Link})
		if x > padding && x+t.width > maxWidth {
			x, y = padding, y+rowHeight
		}
		placed = append(placed, placedBox{t, x, y})
		x, width = x+t.width+6, max(width, x+t.width+padding)
	}
	height, above := y+terminalHeight/2+padding, rowHeight/2
	return box{width, above, height - above, func(c *canvas, x, y int) {
		writeFormat(&c.shapes, `<rect class="frame" x="%" y="%" width="%" height="%" rx="8"/>`, x, y-above, width, height)
		c.drawText(x+padding+measureText(caption)/2, y, caption)
		for _, b := range placed {
			b.draw(c, x+b.x, y-above+b.y)
		}
	}}
}
