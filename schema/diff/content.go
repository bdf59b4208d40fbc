package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/sequences"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
)

// A contentComparison compares the child sequences of a pair of types.
type contentComparison struct {
	*comparison
	*typePair
	*alphabet
	languages [2]*sequences.Language

	// These are indexed by side and symbol.
	minSizes         [2][]int  // 0 until computed
	hasOneSidedChild [2][]bool // a reported change says that only this side allows the child
	hasOneSidedCount [2][]bool // a reported change says that only this side allows some count of it
}

// compareContent first reports the changes to individual children, which are the easiest to read,
// and then any difference in the sequences that those changes do not explain.
func (c *comparison) compareContent(p *typePair) {
	k := contentComparison{comparison: c, typePair: p, alphabet: c.buildAlphabet(p.types)}
	symbolCount := len(k.names)
	for _, side := range sides {
		k.languages[side], k.minSizes[side] = k.buildLanguage(side, p.types[side], p.bounds[side]), make([]int, symbolCount)
		k.hasOneSidedChild[side], k.hasOneSidedCount[side] = make([]bool, symbolCount), make([]bool, symbolCount)
	}
	isSameModel := k.languages[Old].IsSyntacticallyEqual(k.languages[New])
	var hasChildren [2]bool
	for symbol := range automata.Symbol(symbolCount) {
		before, after := k.languages[Old].Range(symbol), k.languages[New].Range(symbol)
		hasChildren = [2]bool{hasChildren[Old] || before.Max > 0, hasChildren[New] || after.Max > 0}
		if before != after {
			k.compareCounts(symbol, [2]sequences.Range{before, after})
		}
		if before.Max > 0 && after.Max > 0 {
			k.checkOverlap(symbol, isSameModel)
			c.compareChild(p.location, k.alphabet, symbol)
		}
	}
	if !isSameModel {
		k.compareSequences()
	}
	switch {
	case hasChildren[Old] && hasChildren[New]:
		c.compareMixedContent(p)
	case k.languages[Old].IsNullable() && k.languages[New].IsNullable():
		c.compareText(p)
	}
}

// newWeight weighs each symbol by the size of its smallest element on side.
func (k *contentComparison) newWeight(side Side) sequences.Weight {
	return func(symbol automata.Symbol) int {
		if declarations := k.declarations[side][symbol]; k.minSizes[side][symbol] == 0 && len(declarations) > 0 {
			k.minSizes[side][symbol] = k.grammars[side].computeMinSize(declarations[0])
		}
		return k.minSizes[side][symbol]
	}
}

func (k *contentComparison) newChildrenEdit(word automata.Word) edit {
	steps := make([]instance.Step, len(word))
	for i, symbol := range word {
		steps[i].Name = k.names[symbol]
	}
	return func(d *instance.Draft) *instance.Draft { return d.SetChildren(steps...) }
}

// findCountViolation reports whether side may allow a count of symbol that is not in allowed, and
// returns an edit that produces one, if known.
func (k *contentComparison) findCountViolation(side Side, symbol automata.Symbol, allowed sequences.Range) (witnessEdit edit, possible bool) {
	language := k.languages[side]
	if language.HasExactRanges() { // the ranges decide it, so the search is deferred until a witness is requested
		possible = !allowed.Contains(language.Range(symbol))
		witnessEdit = func(d *instance.Draft) *instance.Draft {
			word, _ := language.FindCountViolation(symbol, allowed, k.newWeight(side))
			return k.newChildrenEdit(word)(d)
		}
	} else {
		word, outcome := language.FindCountViolation(symbol, allowed, k.newWeight(side))
		if possible = outcome != sequences.NotFound; outcome == sequences.Found {
			witnessEdit = k.newChildrenEdit(word)
		}
	}
	k.hasOneSidedCount[side][symbol] = k.hasOneSidedCount[side][symbol] || possible
	return witnessEdit, possible
}

func (k *contentComparison) compareCounts(symbol automata.Symbol, ranges [2]sequences.Range) {
	description := k.describeSymbol(k.alphabet, symbol)
	for _, side := range sides {
		own, other := ranges[side], ranges[side.other()]
		if own.Max > 0 && other.Max == 0 {
			k.reportOneSidedChild(side, symbol, own)
		}
		if own.Max == 0 || other.Max == 0 {
			continue
		}
		reportCount := func(allowed sequences.Range, t template, text string) {
			if witnessEdit, possible := k.findCountViolation(side, symbol, allowed); possible {
				k.addChange(k.newOneSidedChange(side, witnessEdit, t, text))
			}
		}
		rangeMessage := fmt.Sprintf("%s may now occur %s, not %s", description, describeRange(ranges[New]), describeRange(ranges[Old]))
		if lowerBound := (sequences.Range{Min: other.Min, Max: sequences.Unbounded}); own.Min == 0 && other.Min == 1 {
			reportCount(lowerBound, optionalElementTemplate, description)
		} else if own.Min < other.Min {
			reportCount(lowerBound, countTemplate, rangeMessage)
		}
		if upperBound := (sequences.Range{Max: other.Max}); own.Max == sequences.Unbounded && other.Max == 1 {
			reportCount(upperBound, repeatTemplate, description)
		} else if own.Max > other.Max {
			reportCount(upperBound, countTemplate, rangeMessage)
		}
	}
}

// reportOneSidedChild reports a child that only side allows, with the range own.
func (k *contentComparison) reportOneSidedChild(side Side, symbol automata.Symbol, own sequences.Range) {
	witnessEdit, possible := k.findCountViolation(side, symbol, sequences.Range{})
	if !possible {
		return
	}
	change := k.newOneSidedChange(side, witnessEdit, elementTemplate, k.describeSymbol(k.alphabet, symbol))
	if own.Min == 0 {
		k.hasOneSidedChild[side][symbol], k.hasOneSidedCount[side][symbol] = true, false
	} else if witnessEdit, possible := k.findCountViolation(side.other(), symbol, own); possible {
		change.markValidOnlyIn(side.other(), witnessEdit)
		if side == New {
			change.Message += ", and required"
		}
	}
	k.addChange(change)
}

func describeRange(r sequences.Range) string {
	switch {
	case r.Max == sequences.Unbounded:
		return fmt.Sprint(r.Min, " or more times")
	case r == sequences.Range{Min: 1, Max: 1}:
		return "once"
	case r.Min == r.Max:
		return fmt.Sprint(r.Min, " times")
	}
	return fmt.Sprint(r.Min, " to ", r.Max, " times")
}

func (k *contentComparison) compareSequences() {
	change := k.newChange(codeSequenceChanged, "")
	var clauses []string
	for _, side := range sides {
		switch word, outcome := k.findUnexplainedWord(side); outcome {
		case sequences.Found:
			change.markValidOnlyIn(side, k.newChildrenEdit(word))
			clauses = append(clauses, fmt.Sprintf(elementTemplate[side].format, k.describeWord(word)))
		case sequences.Unknown:
			change.assumeValidOnlyIn(side)
		}
	}
	if change.Message = strings.Join(clauses, ", and "); len(clauses) == 0 {
		change.Message = "the content models are written differently, and are too large to compare"
	}
	if change.Breaking || change.Widening {
		k.addChange(change)
	}
}

// findUnexplainedWord returns a child sequence that only side allows, for a reason other than the
// reported counts. It searches the words whose counts both sides allow, so a child that changed its
// count is still checked for its position. Only a child with no such count is erased.
func (k *contentComparison) findUnexplainedWord(side Side) (automata.Word, sequences.Outcome) {
	own, other := k.languages[side].ReplaceSymbols(k.hasOneSidedChild[side], nil), k.languages[side.other()]
	limits, erased := map[automata.Symbol]sequences.Range{}, slices.Clone(k.hasOneSidedCount[side])
	for symbol := range automata.Symbol(len(k.names)) {
		if erased[symbol] && own.Range(symbol).Overlaps(other.Range(symbol)) {
			limits[symbol], erased[symbol] = other.Range(symbol), false
		}
	}
	word, outcome := own.Restrict(limits).FindCounterexample(other, erased, k.newWeight(side))
	if outcome != sequences.Found && len(limits) > 0 {
		// The limits together may exclude every word, and the other children may still have changed.
		if word, outcome := own.FindCounterexample(other, k.hasOneSidedCount[side], k.newWeight(side)); outcome == sequences.Found {
			return word, outcome
		}
	}
	return word, outcome
}

// describeWord formats word with run-length encoding, as in "the sequence (a ×3, b)".
func (k *contentComparison) describeWord(word automata.Word) string {
	const maxRunCount = 12
	if len(word) == 0 {
		return "having no children"
	}
	var runs []string
	for len(word) > 0 && len(runs) < maxRunCount {
		run, length := k.formatName(k.names[word[0]]), 1
		for length < len(word) && word[length] == word[0] {
			length++
		}
		if length > 1 {
			run += fmt.Sprint(" ×", length)
		}
		runs, word = append(runs, run), word[length:]
	}
	if len(word) > 0 {
		runs = append(runs, "…")
	}
	return "the sequence (" + strings.Join(runs, ", ") + ")"
}

// checkOverlap reports a child whose declaration depends on its position, unless both sides have
// the same content model and match the declarations in the same order.
func (k *contentComparison) checkOverlap(symbol automata.Symbol, isSameModel bool) {
	before, after := k.declarations[Old][symbol], k.declarations[New][symbol]
	agree := isSameModel && slices.EqualFunc(before, after, func(a, b *schema.Element) bool { return a.Name == b.Name })
	if max(len(before), len(after)) > 1 && !agree {
		change := k.newChange(codeSequenceChanged, k.describeSymbol(k.alphabet, symbol)+" has several declarations here, which may now apply at other positions")
		change.assumeValidOnlyIn(Old, New)
		k.addChange(change)
	}
}
