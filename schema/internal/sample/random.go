package sample

import (
	"encoding/base64"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// Draw returns a random text that is likely to be valid for t.
func Draw(r *rand.Rand, t schema.SimpleType) string {
	if len(t.Enumeration) > 0 {
		return Pick(r, t.Enumeration)
	}
	// A pattern may match much more than the datatype accepts, so some draws use only the datatype.
	if patterns := parsePatterns(t); len(patterns) > 0 && (t.Type.AcceptsAll() && t.IsAtomic() || r.IntN(4) > 0) {
		// Some matches must be long enough for minLength.
		extraRepeats := defaultExtraRepeats + r.IntN(2*min(t.MinLength, maxSampleLength)+1)
		return matchGenerator{r.IntN, extraRepeats}.generateMatch(Pick(r, patterns))
	}
	item, isList := t.Type.Item()
	switch {
	case len(t.Members) > 0:
		return Draw(r, Pick(r, t.Members))
	case t.Item != nil:
		return drawList(r, *t.Item, drawLength(r, t, 1))
	case isList:
		return drawList(r, schema.SimpleType{Type: item}, drawLength(r, t, 1))
	case isNumeric(t.Type):
		return drawNumber(r, t)
	case t.Type == xsdtype.Boolean:
		return Pick(r, listExamples(t.Type))
	case timeLayouts[t.Type] != "" || t.Type == xsdtype.Duration:
		return drawTime(r, t)
	}
	letters := make([]byte, drawLength(r, t, 3))
	for i := range letters {
		letters[i] = byte('a' + r.IntN(26))
	}
	switch t.Type {
	case xsdtype.HexBinary:
		return fmt.Sprintf("%X", letters)
	case xsdtype.Base64Binary:
		return base64.StdEncoding.EncodeToString(letters)
	}
	return string(letters)
}

// drawLength returns a length from typical to twice that, as far as the facets allow.
func drawLength(r *rand.Rand, t schema.SimpleType, typical int) int {
	length := min(max(t.MinLength, typical), maxSampleLength) + r.IntN(typical+1)
	if t.MaxLength != nil {
		return min(length, *t.MaxLength)
	}
	return length
}

func drawList(r *rand.Rand, item schema.SimpleType, length int) string {
	items := make([]string, length)
	for i := range items {
		items[i] = Draw(r, item)
	}
	return strings.Join(items, " ")
}

// drawNumber returns a random offset from a bound toward the valid range, or from zero.
func drawNumber(r *rand.Rand, t schema.SimpleType) string {
	n := big.NewRat(r.Int64N(Pick(r, []int64{10, 100, 10000})), 1)
	if getExampleType(t.Type) != xsdtype.Integer {
		n.Mul(n, big.NewRat(1, Pick(r, []int64{1, 10, 100})))
	}
	if low, ok := parseNumber(t.Min.Value); ok {
		n.Add(low, n)
	} else if high, ok := parseNumber(t.Max.Value); ok {
		n.Sub(high, n)
	} else if r.IntN(4) == 0 {
		n.Neg(n)
	}
	return formatNumber(n)
}

var timeLayouts = map[xsdtype.Builtin]string{
	xsdtype.Date: time.DateOnly, xsdtype.DateTime: "2006-01-02T15:04:05", xsdtype.Time: time.TimeOnly,
	xsdtype.GYear: "2006", xsdtype.GYearMonth: "2006-01", xsdtype.GMonth: "--01", xsdtype.GMonthDay: "--01-02", xsdtype.GDay: "---02",
}

// drawTime does a short random walk from a bound, or else picks a time in the 60 years from 1970.
func drawTime(r *rand.Rand, t schema.SimpleType) string {
	if bound := Pick(r, []schema.Bound{t.Min, t.Max}); bound.Value != "" {
		for range 1 + r.IntN(8) {
			bound.Value = Pick(r, listNeighbors(t.Type, bound.Value))
		}
		return bound.Value
	}
	if t.Type == xsdtype.Duration {
		return fmt.Sprintf("P%dDT%dH", r.IntN(400), r.IntN(24))
	}
	const spanSeconds = 60 * 365 * 24 * 60 * 60
	return time.Unix(r.Int64N(spanSeconds), 0).UTC().Format(timeLayouts[t.Type])
}
