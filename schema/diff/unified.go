package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// contextLineCount is the number of unchanged lines before and after a change, as in diff -u.
const contextLineCount = 3

type diffLine struct {
	marker     byte // ' ', '-' or '+'
	text       string
	start, end [2]int // by side: the number of lines before this one, and up to and including it
}

// Unified returns the lines of a unified diff between the canonical texts of the schemas, without
// a file header. It is empty if there is no change.
func (r *Result) Unified() (output []string) {
	if len(r.Changes) == 0 {
		return nil
	}
	names := newNameTable(r.grammars)
	formatSide := func(side Side) string { return r.formatEntities(side) + formatCanonical(r.grammars[side], names) }
	lines := computeLineDiff(formatSide(Old), formatSide(New))
	isChanged := func(l diffLine) bool { return l.marker != ' ' }
	for end := 0; ; {
		offset := slices.IndexFunc(lines[end:], isChanged)
		if offset < 0 {
			return output
		}
		first, last := end+offset, end+offset // the changed lines of this hunk
		for i := first; i < len(lines) && i <= last+2*contextLineCount+1; i++ {
			if isChanged(lines[i]) {
				last = i
			}
		}
		start := max(first-contextLineCount, end)
		end = min(last+contextLineCount+1, len(lines))
		output = appendHunk(output, lines[start:end], findBlockTitle(lines[:first+1]))
	}
}

func computeLineDiff(before, after string) (lines []diffLine) {
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // a timeout would make the output nondeterministic
	a, b, texts := differ.DiffLinesToRunes(before, after)
	markers := map[diffmatchpatch.Operation]byte{diffmatchpatch.DiffDelete: '-', diffmatchpatch.DiffEqual: ' ', diffmatchpatch.DiffInsert: '+'}
	var lineCounts [2]int
	for _, d := range differ.DiffCharsToLines(differ.DiffMainRunes(a, b, false), texts) {
		for text := range strings.Lines(d.Text) {
			start := lineCounts
			if d.Type != diffmatchpatch.DiffInsert {
				lineCounts[Old]++
			}
			if d.Type != diffmatchpatch.DiffDelete {
				lineCounts[New]++
			}
			lines = append(lines, diffLine{markers[d.Type], strings.TrimSuffix(text, "\n"), start, lineCounts})
		}
	}
	return lines
}

// findBlockTitle returns a space and the title of the block that contains the last of lines, or "".
func findBlockTitle(lines []diffLine) string {
	for i := len(lines) - 1; i > 0; i-- {
		if lines[i-1].text == "" && lines[i].text != "" {
			return " " + lines[i].text
		}
	}
	return ""
}

func appendHunk(output []string, lines []diffLine, title string) []string {
	start, end := lines[0].start, lines[len(lines)-1].end
	formatRange := func(side Side) string { return fmt.Sprint(min(start[side]+1, end[side]), ",", end[side]-start[side]) }
	output = append(output, fmt.Sprintf("@@ -%s +%s @@%s", formatRange(Old), formatRange(New), title))
	for _, l := range lines {
		output = append(output, string(l.marker)+l.text)
	}
	return output
}
