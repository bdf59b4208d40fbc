// Package svg draws content models as railroad diagrams, and automata as rows of states. The
// drawings have classes and no colors, so that a page's style sheet decides how they look.
package svg

import (
	"html"
	"strconv"
	"strings"
)

// A canvas accumulates an SVG image. All its lines form one path, drawn under its shapes.
type canvas struct {
	lines, shapes strings.Builder
}

// maxScaledWidth is the maximum width that stays legible when it is scaled to fit a page.
const maxScaledWidth = 1100

// render returns the SVG element, with description as its accessible label.
func (c *canvas) render(width, height int, description string) string {
	var out strings.Builder
	out.Grow(c.lines.Len() + c.shapes.Len() + len(description) + 100)
	writeFormat(&out, `<svg width="%" height="%" `, width, height)
	if width <= maxScaledWidth {
		writeFormat(&out, `viewBox="0 0 % %" `, width, height)
	}
	out.WriteString(`role="group" aria-label="`)
	for _, part := range []string{html.EscapeString(description), `"><path class="line" d="`, c.lines.String(), `"/>`, c.shapes.String(), "</svg>"} {
		out.WriteString(part)
	}
	return out.String()
}

// writeFormat writes pattern with each % replaced by the next of numbers. It is much faster than fmt.Fprintf.
func writeFormat(out *strings.Builder, pattern string, numbers ...int) {
	var digits [20]byte
	for _, number := range numbers {
		before, after, _ := strings.Cut(pattern, "%")
		out.WriteString(before)
		out.Write(strconv.AppendInt(digits[:0], int64(number), 10))
		pattern = after
	}
	out.WriteString(pattern)
}

// cornerRadius is the radius of a line's corners.
const cornerRadius = 8

// drawPolyline draws horizontal and vertical segments with rounded corners. xy alternates the x and
// y coordinates of the points.
func (c *canvas) drawPolyline(xy ...int) {
	writeFormat(&c.lines, "M% %", xy[0], xy[1])
	toward := func(from, to int) int { return from + max(-cornerRadius, min(cornerRadius, to-from)) }
	for ; len(xy) > 4; xy = xy[2:] {
		x, y := xy[2], xy[3]
		writeFormat(&c.lines, "L% %Q% % % %", toward(x, xy[0]), toward(y, xy[1]), x, y, toward(x, xy[4]), toward(y, xy[5]))
	}
	writeFormat(&c.lines, "L% %", xy[2], xy[3])
}

// drawArrowhead draws a tip at (x, y) that points in the direction (dx, dy), each -1, 0 or 1.
func (c *canvas) drawArrowhead(x, y, dx, dy int) {
	const length, half = 7, 3
	writeFormat(&c.shapes, `<path class="head" d="M% %l% %l% %z"/>`, x, y, -length*dx+half*dy, -length*dy+half*dx, -2*half*dy, -2*half*dx)
}

// drawText centers text on (x, y).
func (c *canvas) drawText(x, y int, text string) {
	writeFormat(&c.shapes, `<text x="%" y="%">`, x, y+4)
	c.shapes.WriteString(html.EscapeString(text))
	c.shapes.WriteString("</text>")
}

// measureText returns the width of text in a monospaced font of 12 pixels.
func measureText(text string) int {
	const firstWide = 0x2E80 // East Asian scripts are double-width
	cells := 0
	for _, r := range text {
		if cells++; r >= firstWide {
			cells++
		}
	}
	return (cells*73 + 9) / 10
}
