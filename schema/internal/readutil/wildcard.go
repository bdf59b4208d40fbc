package readutil

import (
	"cmp"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
)

// UniteWildcards returns the union of a and b, with the ProcessContents of a. If one is nil, it returns the other.
func UniteWildcards(a, b *schema.Wildcard) *schema.Wildcard {
	return combineWildcards(a, b, func(inA, inB bool) bool { return inA || inB })
}

// IntersectWildcards is like [UniteWildcards] for the intersection.
func IntersectWildcards(a, b *schema.Wildcard) *schema.Wildcard {
	return combineWildcards(a, b, func(inA, inB bool) bool { return inA && inB })
}

func combineWildcards(a, b *schema.Wildcard, admits func(inA, inB bool) bool) *schema.Wildcard {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	combined := &schema.Wildcard{ProcessContents: a.ProcessContents, Only: !admits(!a.Only, !b.Only)}
	for _, namespace := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.Namespaces, b.Namespaces)))) {
		if admits(a.Admits(namespace), b.Admits(namespace)) == combined.Only {
			combined.Namespaces = append(combined.Namespaces, namespace)
		}
	}
	return combined
}
