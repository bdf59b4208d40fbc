package xsdtype

import (
	"bytes"
	"cmp"
)

// maxDigits is the maximum number of digits that libxml2 supports in an integer or a decimal.
const maxDigits = 24

// A number is a parsed numeral: -12.50e+3 has the integer part 12 and the fraction 50.
type number struct {
	integer, fraction []byte
	sign              byte // '+', '-' or 0
	hasPoint          bool
	hasExponent       bool
	hasExponentSign   bool
}

func parseNumber(text []byte) (n number, ok bool) {
	n.sign, text = cutSign(text)
	n.integer, text = cutDigits(text)
	if text, n.hasPoint = cutByte(text, '.'); n.hasPoint {
		n.fraction, text = cutDigits(text)
	}
	if len(text) > 0 && (text[0] == 'e' || text[0] == 'E') {
		sign, unsigned := cutSign(text[1:])
		if digits, rest := cutDigits(unsigned); len(digits) > 0 {
			n.hasExponent, n.hasExponentSign, text = true, sign != 0, rest
		}
	}
	return n, len(text) == 0 && len(n.integer)+len(n.fraction) > 0
}

func (n *number) classify() Form {
	switch {
	case n.sign == '+' || len(n.integer) > 1 && n.integer[0] == '0':
		return FormText
	case n.hasExponent && (n.hasPoint || n.hasExponentSign):
		return FormDouble
	case n.hasExponent || len(n.integer)+len(n.fraction) > maxDigits:
		return FormText
	case n.hasPoint && len(n.integer) == maxDigits: // libxml2 stops reading before the point
		return FormText
	case n.hasPoint, n.sign == '-' && string(n.integer) == "0": // so that each integer has one lexical form
		return FormDecimal
	case n.sign == 0 && len(n.integer) == 1 && n.integer[0] <= '1':
		return FormBit
	}
	return FormInteger
}

// reduce removes redundant signs and leading and trailing zeros. Zero is left with no digits.
func (n *number) reduce() {
	n.integer, n.fraction = bytes.TrimLeft(n.integer, "0"), bytes.TrimRight(n.fraction, "0")
	if n.sign == '+' || len(n.integer)+len(n.fraction) == 0 {
		n.sign = 0
	}
}

// parseReduced parses and reduces a valid numeral.
func parseReduced(numeral []byte) number {
	n, _ := parseNumber(numeral)
	n.reduce()
	return n
}

// compare orders two reduced decimals of any length.
func (n *number) compare(other *number) int {
	magnitude := cmp.Or(cmp.Compare(len(n.integer), len(other.integer)), bytes.Compare(n.integer, other.integer), bytes.Compare(n.fraction, other.fraction))
	if n.sign != other.sign {
		magnitude = 1
	}
	if n.sign == '-' {
		return -magnitude
	}
	return magnitude
}

// newIntegerCheck returns a predicate for the integers from minValue to maxValue. "" is no bound.
func newIntegerCheck(minValue, maxValue string) func([]byte) bool {
	low, high := parseReduced([]byte(minValue)), parseReduced([]byte(maxValue))
	return func(text []byte) bool {
		n, ok := parseNumber(text)
		if !ok || n.hasPoint || n.hasExponent {
			return false
		}
		n.reduce()
		return (minValue == "" || n.compare(&low) >= 0) && (maxValue == "" || n.compare(&high) <= 0)
	}
}

func isDecimal(text []byte) bool {
	n, ok := parseNumber(text)
	return ok && !n.hasExponent
}

func isFloat(text []byte) bool {
	_, ok := parseNumber(text)
	return ok || string(text) == "INF" || string(text) == "-INF" || string(text) == "NaN"
}

func isBoolean(text []byte) bool {
	return string(text) == "true" || string(text) == "false" || string(text) == "1" || string(text) == "0"
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func cutDigits(text []byte) (digits, rest []byte) {
	n := 0
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return text[:n], text[n:]
}

func cutSign(text []byte) (sign byte, rest []byte) {
	if len(text) > 0 && (text[0] == '+' || text[0] == '-') {
		return text[0], text[1:]
	}
	return 0, text
}

func cutByte(text []byte, c byte) (rest []byte, found bool) {
	if len(text) > 0 && text[0] == c {
		return text[1:], true
	}
	return text, false
}
