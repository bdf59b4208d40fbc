package treemat

import (
	"fmt"

	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
)

// maxTracedNodeCount limits the length of a term in the trace.
const maxTracedNodeCount = 40

func (l *learner[T, C]) formatTerm(t *tree.Tree) string {
	term, _ := notation.Alphabet(l.options.Alphabet).FormatTerm(t, maxTracedNodeCount)
	return term
}

// traceStep traces a heading, with c.Fill(t) in place of the %s in format, and then the table. The
// upper rows are T_pre, in the order of their states.
func (l *learner[T, C]) traceStep(format string, t *tree.Tree, c *tree.Context) {
	if !l.table.IsTracing() {
		return
	}
	var upper, lower []int
	for _, class := range l.classes {
		upper, lower = append(upper, class.representative), append(lower, class.others...)
	}
	l.table.TraceTable(fmt.Sprintf(format, l.formatTerm(c.FillHole(t))), upper, lower,
		func(rule int) string { return l.formatTerm(l.trees[rule]) },
		func(column int) string { return l.formatTerm(l.contexts[column].FillHole(nil)) })
}
