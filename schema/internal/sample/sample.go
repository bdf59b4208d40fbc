// Package sample generates sample values for simple types. Its functions propose candidates, which
// may be valid or invalid, and a [Domain] filters them with a validator.
package sample

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
)

// NewRandom returns a deterministic random number generator.
func NewRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Pick returns a random element of options.
func Pick[T any](r *rand.Rand, options []T) T { return options[r.IntN(len(options))] }

// ListCandidates returns distinct texts on both sides of the limits of t, simplest first: its
// enumeration, matches of its patterns, its bounds and their neighbors, examples of its datatype, and
// lengths and digit counts at and beyond the limit. Common validators agree on which are valid.
func ListCandidates(t schema.SimpleType) []string {
	texts := slices.Concat(t.Enumeration, listPatternSamples(t))
	switch {
	case t.Item != nil:
		items := listValidCandidates(*t.Item)
		texts = append(texts, ListCandidates(*t.Item)...)
		texts = append(texts, strings.Join(items[:min(len(items), 2)], " "))
	case len(t.Members) > 0:
		for _, member := range t.Members {
			texts = append(texts, listValidCandidates(member)...)
		}
		for _, member := range t.Members {
			texts = append(texts, ListCandidates(member)...)
		}
	default:
		texts = slices.Concat(texts, listNeighbors(t.Type, t.Min.Value), listNeighbors(t.Type, t.Max.Value),
			listExamples(t.Type), listDigitSamples(t, maxSampleLength), listMidpoint(t))
	}
	for _, length := range listBoundaryLengths(t, maxSampleLength) {
		texts = append(texts, buildTextOfLength(t, length))
	}
	seen := make(map[string]bool, len(texts))
	return slices.DeleteFunc(append(texts, "text", "?", "two words", "1.5", ""), func(text string) bool {
		isDuplicate := seen[text]
		seen[text] = true
		return isDuplicate
	})
}

// listValidCandidates returns the non-empty candidates that t accepts.
func listValidCandidates(t schema.SimpleType) []string {
	validator, err := simpletype.Compile(t)
	return slices.DeleteFunc(ListCandidates(t), func(text string) bool {
		return err != nil || text == "" || !validator.Accepts([]byte(text), nil)
	})
}

// ListLexicalVariants returns texts that denote the same value as text in some datatypes.
// Validators disagree on some of them.
func ListLexicalVariants(text string) []string {
	return []string{"0" + text, "+" + text, text + ".0", text + "e0", " " + text}
}
