package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// A Domain is the set of texts that a simple type accepts. It finds members by validating the
// results of [ListCandidates] and [Draw].
type Domain struct {
	Type     schema.SimpleType
	Simplest string // the simplest member, unless IsEmpty
	IsEmpty  bool   // no member was found

	validator  *simpletype.Validator // nil if Type does not compile
	candidates []string              // computed on first use
}

// maxDrawCount limits the rejection sampling for one member.
const maxDrawCount = 300

// NewDomain returns the domain of t. It is empty if t does not compile.
func NewDomain(compiler *simpletype.Compiler, t schema.SimpleType) *Domain {
	d := &Domain{Type: t, Simplest: listExamples(t.Type)[0]}
	d.validator, _ = compiler.Compile(t)
	if !d.Contains(d.Simplest) || len(t.Enumeration) > 0 || !t.IsAtomic() {
		simplest, found := d.FindMember(func(text string) bool { return text != "" })
		d.Simplest, d.IsEmpty = simplest, !found && !d.Contains("")
	}
	return d
}

// Contains reports whether text is valid.
func (d *Domain) Contains(text string) bool {
	return d.validator != nil && d.validator.Accepts([]byte(text), nil)
}

// Candidates returns the cached result of [ListCandidates].
func (d *Domain) Candidates() []string {
	if d.candidates == nil {
		d.candidates = ListCandidates(d.Type)
	}
	return d.candidates
}

// FindMember returns the simplest member that satisfies predicate.
func (d *Domain) FindMember(predicate func(string) bool) (member string, found bool) {
	for _, text := range d.Candidates() {
		if d.Contains(text) && d.IsPortable(text) && predicate(text) {
			return text, true
		}
	}
	return d.DrawMember(NewRandom(0), predicate)
}

// DrawMember returns a random member that satisfies predicate. It is non-portable only if no draw is portable.
func (d *Domain) DrawMember(r *rand.Rand, predicate func(string) bool) (member string, found bool) {
	for range maxDrawCount {
		if text := Draw(r, d.Type); d.Contains(text) && predicate(text) {
			if member, found = text, true; d.IsPortable(text) {
				break
			}
		}
	}
	return member, found
}

// IsPortable reports whether all common validators accept the URIs in a valid text.
func (d *Domain) IsPortable(text string) bool {
	return !d.Type.Uses(xsdtype.AnyURI) || len(d.Type.Enumeration) > 0 ||
		!slices.ContainsFunc(d.ListAtoms(text, xsdtype.AnyURI), func(uri string) bool { return !xsdtype.IsPortableURI([]byte(uri)) })
}

// ListAtoms returns the atomic values in text that have the given datatype, or nil if text is invalid.
func (d *Domain) ListAtoms(text string, datatype xsdtype.Builtin) (atoms []string) {
	if d.Contains(text) {
		d.validator.VisitAtoms([]byte(text), nil, func(b xsdtype.Builtin, atom []byte) {
			if b == datatype {
				atoms = append(atoms, string(xsdtype.Token.Normalize(atom, nil)))
			}
		})
	}
	return atoms
}

// ComputeIdentity returns a key that is the same for equal values.
func (d *Domain) ComputeIdentity(text string) string {
	if !d.Contains(text) {
		return text
	}
	return string(d.validator.AppendIdentity(nil, []byte(text), nil))
}

// ListInvalidValues returns one candidate for each facet that is the first violated by some candidate.
func (d *Domain) ListInvalidValues() (texts []string) {
	seen := map[simpletype.Facet]bool{simpletype.NoFacet: true}
	for _, text := range d.Candidates() {
		if facet := d.validator.Check([]byte(text), nil); !seen[facet] {
			texts, seen[facet] = append(texts, text), true
		}
	}
	return texts
}
