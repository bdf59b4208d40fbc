package schema

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema/datatype"
)

// IsRestricted reports whether v has an enumeration, a pattern or another facet.
func (v SimpleType) IsRestricted() bool {
	return len(v.Enumeration) > 0 || v.Pattern != "" || v.HasFacets()
}

// HasFacets reports whether v has a facet that is never learned: Patterns, bounds, lengths or digits.
func (v SimpleType) HasFacets() bool {
	return len(v.Patterns) > 0 || v.Min.Value != "" || v.Max.Value != "" ||
		v.MinLength > 0 || v.MaxLength != nil || v.TotalDigits != nil || v.FractionDigits != nil
}

// IsAtomic reports whether v has neither Item nor Members.
func (v SimpleType) IsAtomic() bool { return v.Item == nil && len(v.Members) == 0 }

// AcceptsAll reports whether v has no restriction, and so allows every string.
func (v SimpleType) AcceptsAll() bool {
	return v.Type.AcceptsAll() && v.IsAtomic() && !v.IsRestricted()
}

// Uses reports whether v, its items or its members have one of the datatypes.
func (v SimpleType) Uses(datatypes ...datatype.Builtin) bool {
	return slices.Contains(datatypes, v.Type) || v.Item != nil && v.Item.Uses(datatypes...) ||
		slices.ContainsFunc(v.Members, func(member SimpleType) bool { return member.Uses(datatypes...) })
}

// AllPatterns returns Patterns, and then Pattern if there is one.
func (v SimpleType) AllPatterns() []string {
	if v.Pattern == "" {
		return v.Patterns
	}
	return append(slices.Clip(v.Patterns), v.Pattern)
}
