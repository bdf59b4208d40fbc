package xsdtype

import (
	"bytes"
	"strconv"
)

// Normalize applies the white space rule of b: preserve for xs:string and xs:anySimpleType, replace
// for xs:normalizedString, and collapse for the others.
//
// The result is a subslice of value if possible, and is otherwise built in scratch, which the
// caller reuses to avoid allocations. scratch may be nil.
func (b Builtin) Normalize(value []byte, scratch *[]byte) []byte {
	if b == String || b == AnySimpleType {
		return value
	}
	collapse := b != NormalizedString
	if collapse {
		value = trimSpace(value)
	}
	if isNormalized(value, collapse) {
		return value
	}
	if scratch == nil {
		scratch = new([]byte)
	}
	normalized := (*scratch)[:0]
	for i, c := range value {
		if !isSpace(c) {
			normalized = append(normalized, c)
		} else if !collapse || !isSpace(value[i-1]) {
			normalized = append(normalized, ' ')
		}
	}
	*scratch = normalized
	return normalized
}

func isNormalized(value []byte, collapse bool) bool {
	for i, c := range value {
		if isSpace(c) && (c != ' ' || collapse && value[i-1] == ' ') {
			return false
		}
	}
	return true
}

// Canonical is like [Builtin.Normalize], but also gives equal numbers and booleans equal bytes:
// +01 and 1 are one integer. Dates, durations and binary values are only normalized, and so is a
// value that b does not accept.
func (b Builtin) Canonical(value []byte, scratch *[]byte) []byte {
	if scratch == nil {
		scratch = new([]byte)
	}
	value = b.Normalize(value, scratch)
	switch {
	case b == Boolean && (string(value) == "0" || string(value) == "1"):
		*scratch = strconv.AppendBool((*scratch)[:0], value[0] == '1')
	case b.Primitive() == Decimal && b.Accepts(value):
		*scratch = appendDecimal((*scratch)[:0], value)
	case (b == Double || b == Float) && b.Accepts(value):
		f, bitSize := b.parseFloat(value)
		*scratch = strconv.AppendFloat((*scratch)[:0], f, 'g', -1, bitSize)
	default:
		return value
	}
	return *scratch
}

func appendDecimal(dst, numeral []byte) []byte {
	n := parseReduced(numeral)
	if n.sign != 0 {
		dst = append(dst, n.sign)
	}
	if dst = append(dst, n.integer...); len(n.integer) == 0 {
		dst = append(dst, '0')
	}
	if len(n.fraction) > 0 {
		dst = append(append(dst, '.'), n.fraction...)
	}
	return dst
}

// IsBlank reports whether value is empty or contains only XML white space.
func IsBlank(value []byte) bool { return len(trimSpace(value)) == 0 }

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

func trimSpace(text []byte) []byte {
	for len(text) > 0 && isSpace(text[0]) {
		text = text[1:]
	}
	for len(text) > 0 && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// cutToken splits trimmed text around its first run of white space.
func cutToken(text []byte) (token, rest []byte) {
	if end := bytes.IndexAny(text, " \n\t\r"); end >= 0 {
		return text[:end], trimSpace(text[end:])
	}
	return text, nil
}
