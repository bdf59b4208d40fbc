package observation

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/wordutil"
)

// A WordTable is the observation table of L* and NL*. It identifies a word by its row index. The
// empty word has index 0, both as a prefix and as a column.
type WordTable struct {
	*Table[automata.Word, automata.Word]
	SymbolCount automata.Symbol
	Upper       []int // S_pre, the rows above the double line

	teacher        active.Teacher
	firstExtension []int // by word: the index of the first of its consecutive extensions, or 0 if it is not in S_pre
}

// NewWordTable returns the initial table, in which S_pre and S_suff contain only the empty word.
func NewWordTable(teacher active.Teacher, options active.Options) *WordTable {
	var word automata.Word
	member := func(prefix, suffix automata.Word) (bool, error) {
		word = append(append(word[:0], prefix...), suffix...)
		return teacher.IsMember(word)
	}
	w := &WordTable{Table: New(member, options), SymbolCount: teacher.SymbolCount(), teacher: teacher}
	w.AddColumn(nil)
	w.Promote(w.addWord(nil))
	w.traceStep("The first table (lines 1 to 3):", nil)
	return w
}

func (w *WordTable) addWord(word automata.Word) int {
	w.firstExtension = append(w.firstExtension, 0)
	return w.AddPrefix(word)
}

// Extension returns the index of prefix followed by the symbol on. prefix must be in S_pre.
func (w *WordTable) Extension(prefix int, on automata.Symbol) int {
	return w.firstExtension[prefix] + int(on)
}

// IsUpper reports whether prefix is in S_pre.
func (w *WordTable) IsUpper(prefix int) bool { return w.firstExtension[prefix] != 0 }

// Promote adds prefix to S_pre, and its extensions to the table. It does nothing if prefix is in S_pre.
func (w *WordTable) Promote(prefix int) {
	if w.IsUpper(prefix) {
		return
	}
	w.Upper, w.firstExtension[prefix] = append(w.Upper, prefix), len(w.Prefixes)
	for symbol := range w.SymbolCount {
		w.addWord(slices.Concat(w.Prefixes[prefix], automata.Word{symbol}))
	}
}

// RepairClosure promotes prefix, which witnesses that the table is not closed.
func (w *WordTable) RepairClosure(prefix int) {
	w.Promote(prefix)
	w.traceStep("Not closed: {} joins S_pre (lines 6 to 10).", w.Prefixes[prefix])
}

// RepairConsistency adds the column on·suffix, which witnesses that the table is not consistent.
func (w *WordTable) RepairConsistency(on automata.Symbol, suffix automata.Word) {
	column := slices.Concat(automata.Word{on}, suffix)
	w.AddColumn(column)
	w.traceStep("Not consistent: {} joins S_suff (lines 11 to 15).", column)
}

// traceStep traces heading, with word in place of {}, and then the table. The rows are in shortlex
// order, as in the paper.
func (w *WordTable) traceStep(heading string, word automata.Word) {
	if !w.IsTracing() {
		return
	}
	alphabet := notation.Alphabet(w.options.Alphabet)
	var upper, lower []int
	for prefix := range w.Prefixes {
		if w.IsUpper(prefix) {
			upper = append(upper, prefix)
		} else {
			lower = append(lower, prefix)
		}
	}
	w.SortPrefixes(upper)
	w.SortPrefixes(lower)
	w.TraceTable(strings.Replace(heading, "{}", alphabet.FormatWord(word), 1), upper, lower,
		func(prefix int) string { return alphabet.FormatWord(w.Prefixes[prefix]) },
		func(column int) string { return alphabet.FormatWord(w.Columns[column]) })
}

// SortPrefixes sorts row indexes by the shortlex order of their words.
func (w *WordTable) SortPrefixes(prefixes []int) {
	slices.SortFunc(prefixes, func(a, b int) int { return wordutil.Compare(w.Prefixes[a], w.Prefixes[b]) })
}
