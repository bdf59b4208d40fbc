// Package regex parses the regular expressions of XML Schema, matches values against them, and
// compiles them to automata. An expression always matches a whole value.
package regex

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxGoCount is the largest repetition count and nesting depth that package regexp/syntax accepts.
	maxGoCount = 1000
	// maxCount and maxTranslatedBytes limit the cost of unrolling larger counts.
	maxCount           = 100_000
	maxTranslatedBytes = 1 << 24
)

// Parse parses an XML Schema pattern. The result has no anchors or captures.
func Parse(pattern string) (*syntax.Regexp, error) {
	_, parsed, err := parsePattern(pattern)
	return parsed, err
}

// Translate rewrites an XML Schema pattern in the syntax of package regexp, without anchors.
func Translate(pattern string) (string, error) {
	translated, _, err := parsePattern(pattern)
	return translated, err
}

func parsePattern(pattern string) (string, *syntax.Regexp, error) {
	p := parser{rest: pattern}
	translated := p.parseBranches()
	if p.require(p.rest == "", "unexpected ) without a matching ("); p.errorMessage != "" {
		return "", nil, fmt.Errorf("pattern %q: %s", pattern, p.errorMessage)
	}
	parsed, err := syntax.Parse(translated, syntax.Perl)
	if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
		err = fmt.Errorf("pattern %q: too large (%s)", pattern, syntaxErr.Code)
	}
	return translated, parsed, err
}

// A parser is a recursive descent parser for the grammar in appendix F of XML Schema Part 2. Its
// methods return Go syntax. The first error discards the remaining input.
type parser struct {
	rest         string
	depth        int
	errorMessage string
}

// require records message as the error unless ok, and returns ok.
func (p *parser) require(ok bool, message string) bool {
	if !ok && p.errorMessage == "" {
		p.rest, p.errorMessage = "", message
	}
	return ok
}

func (p *parser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) readRune() rune {
	p.require(p.rest != "", "unexpected end of pattern")
	r, size := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[size:]
	return r
}

func (p *parser) increaseDepth() {
	p.depth++
	p.require(p.depth < maxGoCount, "nesting depth exceeds the limit of 999")
}

func (p *parser) parseBranches() string {
	var out strings.Builder
	for p.rest != "" && p.rest[0] != ')' && p.require(out.Len() < maxTranslatedBytes, "too large") {
		if p.accept("|") {
			out.WriteByte('|')
		} else {
			out.WriteString(p.parseQuantifier(p.parseAtom()))
		}
	}
	return out.String()
}

func (p *parser) parseAtom() string {
	switch r := p.readRune(); r {
	case '(':
		p.increaseDepth()
		group := p.parseBranches()
		p.require(p.accept(")"), "a ( is never closed: expected )")
		p.depth--
		return "(?:" + group + ")"
	case '[':
		return p.parseClass().String()
	case '\\':
		return p.parseEscape().String()
	case '.':
		return `[^\n\r]`
	default:
		p.require(!strings.ContainsRune("?*+]", r), "unexpected "+string(r)+": expected a character, class or group")
		return regexp.QuoteMeta(string(r))
	}
}

var quantityPattern = regexp.MustCompile(`^(\d+)(,?)(\d*)\}`)

// parseQuantifier applies the quantifier that follows, if any, to atom.
func (p *parser) parseQuantifier(atom string) string {
	for _, operator := range []string{"?", "*", "+"} {
		if p.accept(operator) {
			return atom + operator
		}
	}
	if !p.accept("{") {
		return atom
	}
	match := quantityPattern.FindStringSubmatch(p.rest)
	if !p.require(match != nil, "invalid quantifier: expected {n}, {n,} or {n,m}") {
		return ""
	}
	p.accept(match[0])
	low, _ := strconv.Atoi(match[1]) // an overflow gives the largest int
	high := low
	if match[3] != "" {
		high, _ = strconv.Atoi(match[3])
	}
	if !p.require(low <= high, "invalid quantifier {"+match[0]+": the minimum exceeds the maximum") ||
		!p.require(high <= maxCount && high/maxGoCount*len(atom) < maxTranslatedBytes, "quantifier {"+match[0]+" is too large") {
		return ""
	}
	var out strings.Builder
	for ; high > maxGoCount; low, high = max(low-maxGoCount, 0), high-maxGoCount {
		fmt.Fprintf(&out, "%s{%d,%d}", atom, min(low, maxGoCount), maxGoCount)
	}
	if match[2] != "" && match[3] == "" {
		return fmt.Sprintf("%s%s{%d,}", &out, atom, low)
	}
	return fmt.Sprintf("%s%s{%d,%d}", &out, atom, low, high)
}

// parseClass parses a character class after its [.
func (p *parser) parseClass() CharSet {
	p.increaseDepth()
	negated := p.accept("^")
	var ranges CharSet
	for p.rest != "" && p.rest[0] != ']' && !strings.HasPrefix(p.rest, "-[") {
		ranges = append(ranges, p.parseClassRange()...)
	}
	p.require(len(ranges) > 0, "empty character class")
	excluded := ranges
	if !negated {
		excluded = ranges.complement()
	}
	if p.accept("-[") {
		excluded = append(excluded, p.parseClass()...)
	}
	p.require(p.accept("]"), "a [ is never closed: expected ]")
	p.depth--
	return excluded.complement()
}

func (p *parser) parseClassRange() CharSet {
	first := p.parseClassMember()
	if !first.isSingleton() || strings.HasPrefix(p.rest, "-[") || strings.HasPrefix(p.rest, "-]") || strings.HasPrefix(p.rest, "--[") || !p.accept("-") {
		return first
	}
	last := p.parseClassMember()
	if !p.require(last.isSingleton() && first[0] <= last[0], "invalid range: expected two characters in ascending order") {
		return nil
	}
	return CharSet{first[0], last[0]}
}

func (p *parser) parseClassMember() CharSet {
	r := p.readRune()
	if r == '\\' {
		return p.parseEscape()
	}
	p.require(r != '[', `unexpected [ in a character class: expected \[`)
	return CharSet{r, r}
}

// parseEscape parses an escape after its backslash.
func (p *parser) parseEscape() (set CharSet) {
	r := p.readRune()
	switch index := strings.IndexRune("nrt", r); {
	case index >= 0:
		return newCharSet("\n\r\t"[index : index+1])
	case strings.ContainsRune(`\|.?*+(){}-[]^`, r):
		return CharSet{r, r}
	case r == 'p' || r == 'P':
		p.require(p.accept("{") && strings.Contains(p.rest, "}"), `expected {name} after \`+string(r))
		var name string
		name, p.rest, _ = strings.Cut(p.rest, "}")
		set = lookupProperty(name)
		p.require(set != nil, "unknown Unicode category or block "+name)
	default:
		set = lookupEscape(unicode.ToLower(r))
		p.require(set != nil && r < utf8.RuneSelf, `unknown escape \`+string(r))
	}
	if unicode.IsUpper(r) {
		return set.complement()
	}
	return set
}
