package xsdtype

import (
	"bytes"
	"regexp"
)

const (
	uriEscape    = `%[0-9A-Fa-f]{2}`
	uriScheme    = `[A-Za-z][A-Za-z0-9+.-]*:`
	uriTail      = `([^%#]|` + uriEscape + `)*`
	uriPath      = `/([^%#?\[\]]|` + uriEscape + `)*`
	uriIPv6      = `//(([^%#?/\[\]]|` + uriEscape + `)*@)?\[[0-9A-Fa-f:.]+\](:[0-9]*)?`
	uriSegment   = `([^%#?/:\[\]]|` + uriEscape + `)*`
	uriQuery     = `(\?` + uriTail + `)?`
	uriOpaque    = `([^%#/]|` + uriEscape + `)` + uriTail
	uriAbsolute  = uriScheme + `((` + uriIPv6 + `)?(` + uriPath + `)?` + uriQuery + `|` + uriOpaque + `)`
	uriReference = `(` + uriAbsolute + `|(` + uriIPv6 + `|` + uriSegment + `)(` + uriPath + `)?` + uriQuery + `)`
)

// URIPattern is the lexical space of xs:anyURI in the syntax of package regexp: the URI references
// of RFC 2396, RFC 2732 and RFC 3986, in which characters that XLink escapes may occur unescaped.
const URIPattern = uriReference + `(#` + uriTail + `)?`

var matchURI = regexp.MustCompile(`^(?:` + URIPattern + `)$`).Match

// isURI matches URIPattern. Only the rare text with a bracket needs the regular expression.
func isURI(text []byte) bool {
	inFirstSegment, inFragment := true, false
	for i, c := range text {
		switch c {
		case '[', ']':
			return matchURI(text)
		case '%':
			if i+2 >= len(text) || !isHex(text[i+1:i+3]) {
				return false
			}
		case '#':
			if inFragment {
				return false
			}
			inFirstSegment, inFragment = false, true
		case ':':
			if inFirstSegment && !isURIScheme(text[:i]) {
				return false
			}
			inFirstSegment = false
		case '/', '?':
			inFirstSegment = false
		}
	}
	return true
}

func isURIScheme(text []byte) bool {
	for i, c := range text {
		if !isLetter(c) && (i == 0 || !isDigit(c) && c != '+' && c != '-' && c != '.') {
			return false
		}
	}
	return len(text) > 0
}

// matchNonPortableURI finds an empty scheme-specific part, an empty authority without a path, and
// an authority that is not [userinfo@]host[:port].
var matchNonPortableURI = regexp.MustCompile(`^` + uriScheme + `($|[#?])|^(` + uriScheme + `)?//($|[#?]|` +
	`[^/?#]*@[^/?#]*@|([^/?#@]*@)?[^/?#@]*:([^/?#@]*[^0-9/?#@][^/?#@]*|[0-9]{6,})?($|[/?#]))`).Match

// IsPortableURI reports whether value is a valid xs:anyURI under each of the RFCs, so that
// libxml2, Xerces and Jing all accept it.
func IsPortableURI(value []byte) bool {
	value = trimSpace(value)
	return isURI(value) && !bytes.ContainsAny(value, "[]") && !matchNonPortableURI(value)
}
