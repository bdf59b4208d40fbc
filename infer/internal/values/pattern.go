package values

import (
	"maps"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/pattern"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// proposePattern proposes a pattern if all the values are codes.
func (s *FieldModel) proposePattern(selector *rule.Selector) {
	members, rare := s.splitRare(s.Masks)
	masks := slices.Collect(maps.Keys(members))
	if slices.ContainsFunc(masks, func(mask string) bool { return !isCode(mask) }) {
		return
	}
	if learned, ok := pattern.Learn(masks); ok {
		candidate := rule.Candidate{Kind: rule.Pattern, Subject: s.Subject, Object: rule.Literal(learned), Trials: s.Trials, Singletons: countSingletons(members)}
		s.pattern = &candidateType{schema.SimpleType{Type: datatype.Token, Pattern: learned}, []*rule.Candidate{selector.AddCandidate(candidate)}, rare}
	}
}

// isCode distinguishes the mask of a code from that of words, whose lengths are arbitrary.
func isCode(mask string) bool {
	return !strings.ContainsRune(mask, corpus.MaskLower) &&
		strings.ContainsAny(mask, string([]byte{corpus.MaskDigit, corpus.MaskLowerHex, corpus.MaskUpperHex}))
}
