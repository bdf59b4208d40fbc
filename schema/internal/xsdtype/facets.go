package xsdtype

import (
	"bytes"
	"fmt"
	"iter"
	"unicode/utf8"
)

// Primitive returns the datatype that b restricts, or b. Values of two primitives are never equal.
// For a built-in list, it is the primitive of the item type.
func (b Builtin) Primitive() Builtin {
	switch {
	case b == Integer || NonPositiveInteger <= b && b <= UnsignedByte:
		return Decimal
	case b == Token || AnySimpleType <= b && b <= Entities:
		return String
	}
	return b
}

// Item returns the datatype of the items, if b is one of the built-in lists.
func (b Builtin) Item() (item Builtin, isList bool) {
	switch b {
	case NMTokens:
		return NMToken, true
	case IDRefs:
		return IDRef, true
	case Entities:
		return Entity, true
	}
	return b, false
}

// Items yields the items of a list.
func Items(list []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for item, rest := cutToken(trimSpace(list)); len(item) > 0 && yield(item); {
			item, rest = cutToken(rest)
		}
	}
}

// Length measures a valid, normalized value as the length facets do: a list in items, binary data
// in bytes, and anything else in characters.
func (b Builtin) Length(value []byte) int {
	spaceCount := bytes.Count(value, []byte{' '})
	switch _, isList := b.Item(); {
	case isList:
		return spaceCount + 1
	case b == HexBinary:
		return len(value) / 2
	case b == Base64Binary:
		return (len(value) - spaceCount - bytes.Count(value, []byte{'='})) * 3 / 4
	}
	return utf8.RuneCount(value)
}

// CountDigits returns the totalDigits and fractionDigits of a valid decimal, which exclude leading
// and trailing zeros.
func CountDigits(decimal []byte) (total, fraction int) {
	n := parseReduced(trimSpace(decimal))
	return len(n.integer) + len(n.fraction), len(n.fraction)
}

// AppendIdentity appends to dst a key that two valid values of any datatypes share if and only if
// they are equal. The key has no zero byte, so zero can separate several keys.
func (b Builtin) AppendIdentity(dst, value []byte, scratch *[]byte) []byte {
	dst, value = append(dst, 1+byte(b.Primitive())), b.Canonical(value, scratch)
	switch {
	case b == HexBinary:
		return append(dst, bytes.ToUpper(value)...)
	case b == Base64Binary:
		return append(dst, bytes.ReplaceAll(value, []byte{' '}, nil)...)
	case b == Duration:
		d := parseDuration(value)
		return fmt.Append(dst, d.months, d.seconds)
	case definitions[b].layout != "":
		return fmt.Append(dst, definitions[b].layout.parseInstant(value))
	}
	return append(dst, value...)
}
