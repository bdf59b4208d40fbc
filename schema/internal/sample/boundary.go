package sample

import (
	"encoding/base64"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// These limits keep a facet such as maxLength="2147483647" from exhausting memory.
const (
	maxSampleLength   = 1 << 17 // for ListCandidates and Draw
	MaxBoundaryLength = 1 << 20 // for ListBoundaryValues
)

// ListBoundaryValues returns the enumeration of t, and texts at and just beyond its other facets.
// The texts may have to be valid for another type, so it tries several characters or list items for
// each length.
func ListBoundaryValues(t schema.SimpleType) []string {
	texts := slices.Clone(t.Enumeration)
	if t.Type.IsOrdered() {
		for _, value := range slices.Concat([]string{t.Min.Value, t.Max.Value}, t.Enumeration) {
			texts = append(texts, listNeighbors(t.Type, value)...)
		}
	}
	units := []string{"a", "1", "A"}
	if t.Item != nil {
		items := ListBoundaryValues(*t.Item)
		texts, units = append(texts, items...), nil
		for _, item := range slices.Concat(items[:min(len(items), 4)], CommonValues) {
			units = append(units, item+" ")
		}
	} else if t.Type == xsdtype.HexBinary {
		units = []string{"0A"}
	}
	for _, length := range listBoundaryLengths(t, MaxBoundaryLength) {
		for _, unit := range units {
			if length*len(unit) <= MaxBoundaryLength {
				texts = append(texts, strings.TrimSpace(strings.Repeat(unit, length)))
			}
		}
	}
	for _, text := range listDigitSamples(t, MaxBoundaryLength) {
		texts = append(texts, text, "1."+strings.TrimLeft(text, "-0.")) // the second is for a range that excludes the first
	}
	for _, member := range t.Members {
		texts = append(texts, ListBoundaryValues(member)...)
	}
	return texts
}

var digitRun = regexp.MustCompile(`[0-9]+`)

// listNeighbors returns value and the values of datatype b just above and below it, or nil for "".
func listNeighbors(b xsdtype.Builtin, value string) []string {
	if value == "" {
		return nil
	}
	texts := []string{value}
	if n, ok := parseNumber(value); ok && isNumeric(b) {
		precision, _ := n.FloatPrec()
		for _, scale := range slices.Compact(slices.Sorted(slices.Values([]int{0, 1, 3, precision, precision + 1}))) {
			step := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil))
			texts = append(texts, new(big.Rat).Add(n, step).FloatString(scale), new(big.Rat).Sub(n, step).FloatString(scale))
		}
	} else if !isNumeric(b) {
		// Increment and decrement each field of a date, time or duration.
		for _, span := range slices.Backward(digitRun.FindAllStringIndex(value, -1)) {
			field, _ := strconv.Atoi(value[span[0]:span[1]])
			for _, neighbor := range []int{field + 1, field - 1} {
				text := fmt.Sprintf("%s%0*d%s", value[:span[0]], span[1]-span[0], neighbor, value[span[1]:])
				if neighbor >= 0 && b.Accepts([]byte(text)) {
					texts = append(texts, text)
				}
			}
		}
	}
	return texts
}

// listMidpoint returns the midpoint of a numeric range, which may be too narrow for [listNeighbors].
func listMidpoint(t schema.SimpleType) []string {
	low, hasLow := parseNumber(t.Min.Value)
	high, hasHigh := parseNumber(t.Max.Value)
	if !hasLow || !hasHigh || !isNumeric(t.Type) {
		return nil
	}
	return []string{formatNumber(low.Mul(low.Add(low, high), big.NewRat(1, 2)))}
}

func parseNumber(text string) (*big.Rat, bool) {
	// An exponent beyond the range of a double would expand to too many digits.
	if _, err := strconv.ParseFloat(strings.TrimSpace(text), 64); err != nil && !xsdtype.Decimal.Accepts([]byte(text)) {
		return nil, false
	}
	return new(big.Rat).SetString(strings.TrimSpace(text))
}

func formatNumber(n *big.Rat) string {
	precision, _ := n.FloatPrec()
	return n.FloatString(precision)
}

// listLimitAndSuccessor returns *limit and *limit+1, or nil if limit is nil or exceeds maxLength.
func listLimitAndSuccessor(limit *int, maxLength int) []int {
	if limit == nil || *limit > maxLength {
		return nil
	}
	return []int{*limit, *limit + 1}
}

// listDigitSamples returns numbers at and just beyond the totalDigits and fractionDigits of t.
func listDigitSamples(t schema.SimpleType, maxLength int) (texts []string) {
	for _, count := range listLimitAndSuccessor(t.TotalDigits, maxLength) {
		texts = append(texts, strings.Repeat("1", count), "-"+strings.Repeat("1", count))
	}
	for _, count := range listLimitAndSuccessor(t.FractionDigits, maxLength) {
		if count > 0 {
			texts = append(texts, "0."+strings.Repeat("1", count))
		}
	}
	return texts
}

// listBoundaryLengths returns the lengths at and just beyond the length facets of t.
func listBoundaryLengths(t schema.SimpleType, maxLength int) (lengths []int) {
	if 0 < t.MinLength && t.MinLength <= maxLength {
		lengths = []int{t.MinLength, t.MinLength - 1}
	}
	return append(lengths, listLimitAndSuccessor(t.MaxLength, maxLength)...)
}

// buildTextOfLength returns a text of the given length, in the unit of the length facets of t.
func buildTextOfLength(t schema.SimpleType, length int) string {
	repeatItem := func(item string) string { return strings.Join(slices.Repeat([]string{item}, length), " ") }
	switch item, isList := t.Type.Item(); {
	case t.Item != nil:
		return repeatItem(append(listValidCandidates(*t.Item), "")[0])
	case isList:
		return repeatItem(listExamples(item)[0])
	case t.Type == xsdtype.HexBinary:
		return strings.Repeat("0A", length)
	case t.Type == xsdtype.Base64Binary:
		return base64.StdEncoding.EncodeToString(make([]byte, length))
	}
	return strings.Repeat("a", length)
}
