package merging

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
)

// A tracer formats the steps of a run. It names a node by its word in the prefix tree.
type tracer struct {
	emit        func(line string)
	alphabet    notation.Alphabet
	parentEdges []Edge // by node, before any merge
}

func newTracer(m *Merger, alphabet notation.Alphabet) *tracer {
	t := &tracer{m.options.Trace, alphabet, make([]Edge, m.NodeCount())}
	for from := Root; from < m.NodeCount(); from++ {
		for on := range m.symbolCount {
			t.parentEdges[m.Next(from, on)] = Edge{from, on, on}
		}
	}
	return t
}

// printf emits one line. It formats each Node in args as its word.
func (t *tracer) printf(format string, args ...any) {
	values := slices.Clone(args)
	for i, arg := range args {
		if node, ok := arg.(Node); ok {
			var word automata.Word
			for ; node != Root; node = t.parentEdges[node].From {
				word = append(word, t.parentEdges[node].Low)
			}
			slices.Reverse(word)
			values[i] = t.alphabet.FormatWord(word)
		}
	}
	t.emit(fmt.Sprintf(format, values...))
}
