package xsdtype

import (
	"bytes"
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
)

// IsOrdered reports whether values of b can have bounds.
func (b Builtin) IsOrdered() bool {
	p := b.Primitive()
	return p == Decimal || p == Double || p == Float || p == Duration || definitions[p].layout != ""
}

// Compare orders two values of b as [cmp.Compare] does. It reports false if either is invalid, if
// b is unordered, or if x and y are incomparable: NaN and 1, P1M and P30D, or two times within 14
// hours of which only one has a time zone.
func (b Builtin) Compare(x, y []byte) (order int, isComparable bool) {
	if x, y = trimSpace(x), trimSpace(y); !b.IsOrdered() || !b.Accepts(x) || !b.Accepts(y) {
		return 0, false
	}
	switch b.Primitive() {
	case Decimal:
		m, n := parseReduced(x), parseReduced(y)
		return m.compare(&n), true
	case Double, Float:
		f, _ := b.parseFloat(x)
		g, _ := b.parseFloat(y)
		return cmp.Compare(f, g), math.IsNaN(f) == math.IsNaN(g)
	case Duration:
		return compareDurations(parseDuration(x), parseDuration(y))
	}
	l := definitions[b].layout
	return l.parseInstant(x).compare(l.parseInstant(y))
}

func (b Builtin) parseFloat(numeral []byte) (f float64, bitSize int) {
	bitSize = 64
	if b == Float {
		bitSize = 32
	}
	f, _ = strconv.ParseFloat(string(numeral), bitSize) // an overflow gives infinity, as in XSD
	return f, bitSize
}

// An instant is the start of the interval that a date or time value denotes.
type instant struct {
	seconds  int64  // as if a value without a zone were in UTC
	fraction []byte // without trailing zeros
	hasZone  bool
}

// maxFieldValue caps years and duration components, so that their seconds fit in 64 bits.
const maxFieldValue = 1e10

func parseCapped(digits []byte) (n int) {
	for _, digit := range digits {
		n = min(n*10+int(digit-'0'), maxFieldValue)
	}
	return n
}

// parseInstant parses a value that l accepts.
func (l layout) parseInstant(text []byte) (result instant) {
	const fieldNames = "YMDhms"
	fields := [len(fieldNames)]int{1972, 1, 1} // a leap year, for --02-29
	r := fieldReader{text, portable}
	for i := range len(l) {
		switch field := strings.IndexByte(fieldNames, l[i]); {
		case field < 0:
			r.accept(l[i])
		case l[i] == 'Y' && r.accept('-'):
			fields[field] = -parseCapped(r.readDigits())
		default:
			fields[field] = parseCapped(r.readDigits())
		}
	}
	if l == timeLayout {
		fields[3] %= 24 // without a day, 24:00:00 is 00:00:00
	}
	result.fraction, result.hasZone = bytes.TrimRight(r.readFraction(), "0"), len(r.rest) > 0
	result.seconds = time.Date(fields[0], time.Month(fields[1]), fields[2], fields[3], fields[4]-r.readZone(), fields[5], 0, time.UTC).Unix()
	return result
}

func (a instant) compare(b instant) (order int, isComparable bool) {
	compareShifted := func(offset int64) int {
		return cmp.Or(cmp.Compare(a.seconds+offset, b.seconds), bytes.Compare(a.fraction, b.fraction))
	}
	return compareShifted(0), a.hasZone == b.hasZone || compareShifted(-60*maxZoneOffsetMinutes) == compareShifted(60*maxZoneOffsetMinutes)
}

// A duration has two parts, as a month has no fixed length.
type duration struct {
	months  int
	seconds *big.Rat
}

var unitSeconds = map[byte]int64{'D': 24 * 60 * 60, 'H': 60 * 60, 'M': 60, 'S': 1}

// parseDuration reads a valid duration.
func parseDuration(text []byte) duration {
	d, r := duration{seconds: new(big.Rat)}, fieldReader{text, portable}
	negative, inTime := r.accept('-'), false
	for r.accept('P'); len(r.rest) > 0; r.rest = r.rest[1:] {
		inTime = r.accept('T') || inTime
		integer, fraction := parseCapped(r.readDigits()), r.readFraction()
		switch unit := r.rest[0]; {
		case unit == 'Y':
			d.months += 12 * integer
		case unit == 'M' && !inTime:
			d.months += integer
		default:
			part, _ := new(big.Rat).SetString("0." + string(fraction[:min(len(fraction), maxDigits)]) + "0")
			d.seconds.Add(d.seconds, part.Add(part, big.NewRat(int64(integer)*unitSeconds[unit], 1)))
		}
	}
	if negative {
		return duration{-d.months, d.seconds.Neg(d.seconds)}
	}
	return d
}

// compareDurations adds a and b to the four reference dates of XML Schema Part 2, section 3.2.6.2.
// They are comparable if all four give the same order.
func compareDurations(a, b duration) (order int, isComparable bool) {
	for i, start := range [...]struct{ year, month int }{{1696, 9}, {1697, 2}, {1903, 3}, {1903, 7}} {
		addToStart := func(d duration) *big.Rat {
			seconds := big.NewRat(time.Date(start.year, time.Month(start.month+d.months), 1, 0, 0, 0, 0, time.UTC).Unix(), 1)
			return seconds.Add(seconds, d.seconds)
		}
		current := addToStart(a).Cmp(addToStart(b))
		if i > 0 && current != order {
			return 0, false
		}
		order = current
	}
	return order, true
}
