package xsdtype

import (
	"bytes"
	"strings"
)

// A layout is the format of a date or time datatype. Y, M, D, h, m and s denote fields, and any
// other character is a literal. A time zone may always follow.
type layout string

const (
	dateLayout     layout = "Y-M-D"
	timeLayout     layout = "h:m:s"
	dateTimeLayout        = dateLayout + "T" + timeLayout
)

const (
	// maxFractionDigits is the maximum number of fractional second digits that all supported validators accept.
	// Validators sum them in floating point, where 14 nines can round up to second 60.
	maxFractionDigits = 12

	// maxDurationDigits keeps each duration component within the 32 bits that Xerces uses.
	maxDurationDigits = 9

	// Time zone offsets are in minutes. Jing rejects any below -13:00.
	maxZoneOffsetMinutes         = 14 * 60
	minPortableZoneOffsetMinutes = -13 * 60
)

// A fieldReader reads the fields of a value from left to right, and tracks their minimum validity.
type fieldReader struct {
	rest     []byte
	validity validity
}

func (r *fieldReader) require(ok bool) {
	if !ok {
		r.validity = invalid
	}
}

func (r *fieldReader) markNonPortableIf(condition bool) {
	if condition {
		r.validity = min(r.validity, nonPortable)
	}
}

func (r *fieldReader) accept(c byte) (found bool) {
	r.rest, found = cutByte(r.rest, c)
	return found
}

func (r *fieldReader) readDigits() (digits []byte) {
	digits, r.rest = cutDigits(r.rest)
	return digits
}

// readField reads a two-digit number from minValue to maxValue. On failure it returns minValue.
func (r *fieldReader) readField(minValue, maxValue int) int {
	if len(r.rest) >= 2 && isDigit(r.rest[0]) && isDigit(r.rest[1]) {
		if n := int(r.rest[0]-'0')*10 + int(r.rest[1]-'0'); minValue <= n && n <= maxValue {
			r.rest = r.rest[2:]
			return n
		}
	}
	r.validity = invalid
	return minValue
}

// readYear reads a year and reports whether it is a leap year.
func (r *fieldReader) readYear() (leap bool) {
	negative := r.accept('-')
	digits := r.readDigits()
	r.require(len(digits) == 4 && string(digits) != "0000" || len(digits) > 4 && digits[0] != '0')
	// Validators differ on which negative years are leap years, and a long year is more likely an identifier.
	r.markNonPortableIf(negative || len(digits) > 4)
	year := 0
	for _, digit := range digits[max(len(digits)-4, 0):] { // the leap year cycle divides 10,000
		year = year*10 + int(digit-'0')
	}
	return year%4 == 0 && (year%100 != 0 || year%400 == 0)
}

// readFraction reads the optional fractional seconds.
func (r *fieldReader) readFraction() (digits []byte) {
	if r.accept('.') {
		digits = r.readDigits()
		r.require(len(digits) > 0)
		r.markNonPortableIf(len(digits) > maxFractionDigits)
	}
	return digits
}

// readZone reads an optional time zone, and returns its minutes east of UTC.
func (r *fieldReader) readZone() int {
	var sign byte
	if sign, r.rest = cutSign(r.rest); sign == 0 {
		r.accept('Z')
		return 0
	}
	offset := 60 * r.readField(0, 14)
	r.require(r.accept(':'))
	offset += r.readField(0, 59)
	r.require(offset <= maxZoneOffsetMinutes)
	if sign == '-' {
		offset = -offset
	}
	r.markNonPortableIf(offset < minPortableZoneOffsetMinutes)
	return offset
}

func (l layout) accepts(text []byte) bool { return l.checkValue(text) != invalid }

func (l layout) checkValue(text []byte) validity {
	r := fieldReader{text, portable}
	leap, month, hour, minute := true, 1, 0, 0 // a missing year or month allows any day
	for i := 0; i < len(l) && r.validity != invalid; i++ {
		switch l[i] {
		case 'Y':
			leap = r.readYear()
		case 'M':
			month = r.readField(1, 12)
		case 'D':
			r.readField(1, countDaysInMonth(month, leap))
		case 'h':
			hour = r.readField(0, 24)
		case 'm':
			minute = r.readField(0, 59)
		case 's':
			second, fraction := r.readField(0, 59), r.readFraction()
			r.require(hour < 24 || minute+second+len(bytes.TrimRight(fraction, "0")) == 0)
			r.markNonPortableIf(hour == 24) // Jing rejects it
		default:
			r.require(r.accept(l[i]))
		}
	}
	r.readZone()
	r.require(len(r.rest) == 0)
	return r.validity
}

func countDaysInMonth(month int, leap bool) int {
	if month == 2 && leap {
		return 29
	}
	return [...]int{1: 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}[month]
}

func isDuration(text []byte) bool { return checkDuration(text) != invalid }

func checkDuration(text []byte) validity {
	r := fieldReader{text, portable}
	if r.accept('-'); !r.accept('P') {
		return invalid
	}
	found := r.readDurationComponents("YMD")
	if r.accept('T') {
		found = r.readDurationComponents("HMS")
	}
	r.require(found && len(r.rest) == 0)
	return r.validity
}

// readDurationComponents reads numbers with units, in the order given, and reports whether it found any.
func (r *fieldReader) readDurationComponents(units string) (found bool) {
	for len(r.rest) > 0 && r.rest[0] != 'T' {
		integer, fraction := r.readDigits(), r.readFraction()
		unit := -1
		if len(r.rest) > 0 {
			unit = strings.IndexByte(units, r.rest[0])
		}
		if unit < 0 || len(integer)+len(fraction) == 0 || len(fraction) > 0 && units[unit] != 'S' {
			r.validity = invalid
			break
		}
		r.markNonPortableIf(len(integer) == 0 || len(integer) > maxDurationDigits)
		r.rest, units, found = r.rest[1:], units[unit+1:], true
	}
	return found
}
