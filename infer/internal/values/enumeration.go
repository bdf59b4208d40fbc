package values

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// A vocabulary is the values of some fields that have one name and many values in common. A status
// that occurs on one element is likely on another too.
type vocabulary struct {
	fieldModels []*FieldModel
	members     map[string]corpus.Support
	trials      corpus.Support
}

// maxVocabularyCount bounds the vocabularies of one name that a field is compared with.
const maxVocabularyCount = 64

func proposeEnumerations(selector *rule.Selector, fields []*FieldModel) {
	fields = slices.SortedStableFunc(slices.Values(fields), func(a, b *FieldModel) int { return cmp.Compare(rule.Weight(b.Trials), rule.Weight(a.Trials)) })
	var all []*vocabulary
	// A sensitive field shares no values with the others, whose enumeration may be written.
	type group struct {
		name        string
		isSensitive bool
	}
	byName := map[group][]*vocabulary{}
	for _, s := range fields {
		members, _ := s.splitRare(s.DistinctValues)
		if !s.isEnumerable(slices.Collect(maps.Keys(members))) {
			continue
		}
		key := group{s.Name(), s.IsSensitive()}
		index := slices.IndexFunc(byName[key], func(v *vocabulary) bool { return v.overlaps(members) })
		if index >= 0 {
			byName[key][index].add(s, members)
			continue
		}
		own := &vocabulary{members: map[string]corpus.Support{}}
		own.add(s, members)
		if all = append(all, own); len(byName[key]) < maxVocabularyCount {
			byName[key] = append(byName[key], own)
		}
	}
	for _, v := range all {
		v.propose(selector)
	}
}

// overlaps reports whether at least half of the smaller of members and v is in the other.
func (v *vocabulary) overlaps(members map[string]corpus.Support) bool {
	commonCount := 0
	for member := range members {
		if v.members[member].IsObserved() {
			commonCount++
		}
	}
	return 2*commonCount >= min(len(members), len(v.members))
}

func (v *vocabulary) add(s *FieldModel, members map[string]corpus.Support) {
	v.fieldModels = append(v.fieldModels, s)
	rule.Add(&v.trials, s.Trials)
	for member, support := range members {
		v.members[member] = v.members[member].Plus(support)
	}
}

// isEnumerable reports whether some distinct values of the field can be the members of an enumeration.
func (s *FieldModel) isEnumerable(values []string) bool {
	if len(values) == 0 || slices.ContainsFunc(values, isUnnormalized) {
		return false
	}
	if s.Attribute == "lang" { // translations keep arriving, however stable the set has been
		return false
	}
	// Text that never varies is a setting that all the documents share, and shows no set of keywords.
	return len(values) > 1 || s.Attribute != "" || privacy.FindBooleanPair(values) != nil
}

// identifierPattern matches what a programmer might choose: "open", "not_found", "readOnly", "EUR".
var identifierPattern = regexp.MustCompile(`^(?:[a-z]+(?:[A-Z][a-z]+)*|[A-Z]+)(?:[-_]?[A-Za-z0-9]{1,12}){0,3}$`)

// hasKeywordValues reports whether the field has a few identifiers, and is not named like a key.
func (s *FieldModel) hasKeywordValues() bool {
	values := s.ListTokens()
	return s.isEnumerable(values) && (privacy.FindBooleanPair(values) != nil ||
		!slices.ContainsFunc(values, func(value string) bool { return !identifierPattern.MatchString(value) }) && !s.IsSensitive())
}

// An enumeration needs this many documents, or else this many occurrences.
const (
	minDocumentCount   = 5
	minOccurrenceCount = 200
)

// estimateRisk is low for what looks most like an enumeration: an attribute with a few plain words.
// Long lists, numbered words and text are more often names of things, and more of those will come.
func (v *vocabulary) estimateRisk(members []string) float64 {
	risk := max(1, float64(len(members))/4)
	if slices.ContainsFunc(members, func(member string) bool { return strings.ContainsAny(member, "0123456789") }) {
		risk *= 3
	}
	if v.fieldModels[0].Attribute == "" {
		risk *= 2
	}
	return risk
}

func (v *vocabulary) propose(selector *rule.Selector) {
	members := slices.Sorted(maps.Keys(v.members))
	candidate := rule.Candidate{Kind: rule.Enumeration, Subject: v.fieldModels[0].Subject, Trials: rule.CapDocuments(v.trials, corpus.Support{Documents: selector.Documents})}
	switch pair := privacy.FindBooleanPair(members); {
	case pair != nil:
		members, candidate.Kind = pair, rule.BooleanPair
	case candidate.Trials.Documents < minDocumentCount && candidate.Trials.Occurrences < minOccurrenceCount:
		return
	case len(members) == 1:
		candidate.PeerGroup, candidate.RiskFactor = 1, v.estimateRisk(members)
	default:
		candidate.Singletons, candidate.RiskFactor = countSingletons(v.members), v.estimateRisk(members)
	}
	candidate.Object = rule.Literal(strings.Join(members, ", "))
	added := selector.AddCandidate(candidate)
	for _, s := range v.fieldModels {
		omitted := countRejected(s.ValueStats, func(member string) bool { return slices.Contains(members, member) })
		s.enumeration = &candidateType{schema.SimpleType{Type: datatype.Token, Enumeration: members}, []*rule.Candidate{added}, omitted}
	}
}
