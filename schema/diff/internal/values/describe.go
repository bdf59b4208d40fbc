package values

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/xmlearn/xmlearn/schema"
)

// Describe returns a description of t, such as "int (at least 1, at most 99)". It lists at most
// maxListed members of each enumeration.
func Describe(t schema.SimpleType, maxListed int) string {
	switch {
	case t.AcceptsAll():
		return "any text"
	case reflect.DeepEqual(t, EmptyString):
		return "empty"
	case reflect.DeepEqual(t, Blank):
		return "white space"
	}
	description := t.Type.String()
	if t.Item != nil {
		description = "list of " + Describe(*t.Item, maxListed)
	} else if len(t.Members) > 0 {
		var members []string
		for _, member := range t.Members {
			members = append(members, Describe(member, maxListed))
		}
		description = strings.Join(members, " or ")
	}
	if facets := describeFacets(t, maxListed); len(facets) > 0 {
		description += " (" + strings.Join(facets, ", ") + ")"
	}
	if t.OrBlank {
		description += " or " + Describe(Blank, maxListed)
	}
	return description
}

func describeFacets(t schema.SimpleType, maxListed int) (facets []string) {
	if len(t.Enumeration) > 0 {
		facets = append(facets, FormatList(slices.Sorted(slices.Values(t.Enumeration)), "or", maxListed))
	}
	for _, pattern := range slices.Sorted(slices.Values(t.AllPatterns())) {
		facets = append(facets, "matching "+pattern)
	}
	addBound := func(b schema.Bound, inclusive, exclusive string) {
		if b.Exclusive {
			facets = append(facets, exclusive+" "+b.Value)
		} else if b.Value != "" {
			facets = append(facets, inclusive+" "+b.Value)
		}
	}
	addBound(t.Min, "at least", "above")
	addBound(t.Max, "at most", "below")
	addLimit := func(format string, n *int) {
		if n != nil {
			facets = append(facets, fmt.Sprintf(format, *n))
		}
	}
	if t.MinLength > 0 {
		addLimit("length at least %d", &t.MinLength)
	}
	addLimit("length at most %d", t.MaxLength)
	addLimit("at most %d digits", t.TotalDigits)
	addLimit("at most %d after the point", t.FractionDigits)
	return facets
}

// FormatList quotes and joins the first maxListed texts, as in `"a", "b" and 3 more`.
func FormatList(texts []string, conjunction string, maxListed int) string {
	var quoted []string
	for _, text := range texts[:min(len(texts), maxListed)] {
		quoted = append(quoted, strconv.Quote(text))
	}
	if len(texts) > maxListed {
		quoted = append(quoted, fmt.Sprint(len(texts)-maxListed, " more"))
	}
	return english.WordSeries(quoted, conjunction)
}
