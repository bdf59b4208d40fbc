package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
)

// maxPositionCount limits the symbols of an expression with its counts unrolled, because its
// automaton can have an edge for every pair of them.
const maxPositionCount = 2000

// ParseExpr parses a regular expression over a. White space is ignored.
//
//	a  \*  <head>        a symbol: a character, an escaped one, or a longer name
//	[a-z_]  [^ab]  .     one of these symbols, of the others, or of all
//	xy  x|y  (x)         a sequence, a choice, a group
//	x?  x*  x+  x{2,5}   a repetition; also x{2} and x{2,}
//	ε  ∅                 the empty word, which is also (), and the empty language
func (a Alphabet) ParseExpr(text string) (*automata.Expr, error) {
	p := exprParser{alphabet: a}
	return p.parse(text)
}

// ListNames returns the names of the symbols in the expression text, in order of first appearance.
func ListNames(text string) (Alphabet, error) {
	p := exprParser{addsNames: true}
	_, err := p.parse(text)
	return p.alphabet, err
}

type exprParser struct {
	scanner
	alphabet  Alphabet
	addsNames bool // an unknown name extends the alphabet instead of being an error
}

func (p *exprParser) parse(text string) (*automata.Expr, error) {
	p.text, p.rest = text, text
	e := p.checkSize(p.parseChoice())
	if p.rest != "" {
		p.fail("found ) without a matching (")
	}
	if p.err != nil {
		return nil, p.err
	}
	return e, nil
}

// hasMoreBefore reports whether input remains before the token closing. If not, it consumes closing.
func (p *exprParser) hasMoreBefore(closing string) bool {
	if p.accept(closing) {
		return false
	}
	if p.rest == "" {
		p.fail("unexpected end of expression, expected %s", closing)
	}
	return p.err == nil
}

func (p *exprParser) parseChoice() *automata.Expr {
	branches := []*automata.Expr{p.parseSequence()}
	for p.accept("|") {
		branches = append(branches, p.parseSequence())
	}
	return automata.Choice(branches...)
}

func (p *exprParser) parseSequence() *automata.Expr {
	var parts []*automata.Expr
	for !p.peek("|") && !p.peek(")") && p.rest != "" {
		parts = append(parts, p.parseQuantifiers(p.parseAtom()))
	}
	return automata.Sequence(parts...)
}

func (p *exprParser) parseQuantifiers(e *automata.Expr) *automata.Expr {
	for {
		switch {
		case p.accept("?"):
			e = automata.Repeat(e, 0, 1)
		case p.accept("*"):
			e = automata.Repeat(e, 0, automata.Unbounded)
		case p.accept("+"):
			e = automata.Repeat(e, 1, automata.Unbounded)
		case p.peek("{"):
			minCount, maxCount := p.parseCounts()
			e = p.checkSize(automata.Repeat(e, minCount, maxCount))
		default:
			return e
		}
	}
}

var countsPattern = regexp.MustCompile(`^\{(\d{1,9})(,(\d{0,9}))?\}`)

func (p *exprParser) parseCounts() (minCount, maxCount int) {
	match := countsPattern.FindStringSubmatch(p.rest)
	if match == nil {
		p.fail("expected a count such as {2}, {2,} or {2,5}")
		return 1, 1
	}
	minCount, _ = strconv.Atoi(match[1])
	switch maxCount, _ = strconv.Atoi(match[3]); {
	case match[2] == "":
		maxCount = minCount
	case match[3] == "":
		maxCount = automata.Unbounded
	case maxCount < minCount:
		p.fail("invalid count %s: the minimum exceeds the maximum", match[0])
		return 1, 1
	}
	p.rest = p.rest[len(match[0]):]
	return minCount, maxCount
}

func (p *exprParser) checkSize(e *automata.Expr) *automata.Expr {
	if countPositions(e) > maxPositionCount {
		p.fail("the expression has more than %d symbols with its counts unrolled", maxPositionCount)
		return automata.Epsilon()
	}
	return e
}

// countPositions returns the number of symbols in e with its counts unrolled. ∅ counts as one.
func countPositions(e *automata.Expr) int {
	count := 0
	for _, sub := range e.Subs {
		count += countPositions(sub)
	}
	return max(count, 1) * max(e.Min, e.Max, 1)
}

func (p *exprParser) parseAtom() *automata.Expr {
	switch {
	case p.accept("("):
		e := p.parseChoice()
		p.hasMoreBefore(")")
		return e
	case p.accept("["):
		return p.parseClass()
	case p.accept("."):
		return p.buildClass(func(automata.Symbol) bool { return true })
	case p.accept("ε"):
		return automata.Epsilon()
	case p.accept("∅"):
		return automata.Choice()
	case p.accept("<"):
		var name strings.Builder
		for p.hasMoreBefore(">") {
			name.WriteRune(p.parseCharacter("<"))
		}
		return automata.Atom(p.resolveName(name.String()))
	}
	return automata.Atom(p.resolveName(string(p.parseCharacter(operators))))
}

// operators are the characters that are literal only after a backslash. They include the anchors ^
// and $ of other syntaxes, so that those are not silently read as symbols.
const operators = `()[]{}<>|?*+.\^$ε∅`

func (p *exprParser) parseCharacter(reserved string) rune {
	var escaped bool
	p.rest, escaped = strings.CutPrefix(p.rest, `\`)
	r, size := utf8.DecodeRuneInString(p.rest)
	switch {
	case size == 0:
		p.fail("unexpected end of expression, expected a symbol")
	case r == utf8.RuneError && size == 1:
		p.fail("invalid UTF-8")
	case escaped && r < utf8.RuneSelf && unicode.IsLetter(r):
		p.fail(`unsupported escape \%c: list the symbols, as in [0-9]`, r)
	case !escaped && strings.ContainsRune(reserved, r):
		p.fail(`found %c, expected a symbol; write \%[1]c for the character itself`, r)
	default:
		p.rest = p.rest[size:]
	}
	return r
}

func (p *exprParser) parseClass() *automata.Expr {
	negated, listed := p.accept("^"), map[automata.Symbol]bool{}
	for p.hasMoreBefore("]") {
		low := p.parseCharacter("[")
		high := low
		if !p.peek("-]") && p.accept("-") {
			if high = p.parseCharacter("["); high < low {
				p.fail("invalid range %c-%c: the start exceeds the end", low, high)
			}
		}
		for r := low; r <= high && p.err == nil; r++ {
			listed[p.resolveName(string(r))] = true
		}
	}
	return p.buildClass(func(symbol automata.Symbol) bool { return listed[symbol] != negated })
}

func (p *exprParser) buildClass(isMember func(automata.Symbol) bool) *automata.Expr {
	var atoms []*automata.Expr
	for symbol := range automata.Symbol(len(p.alphabet)) {
		if isMember(symbol) {
			atoms = append(atoms, automata.Atom(symbol))
		}
	}
	if len(atoms) == 1 {
		return atoms[0]
	}
	return &automata.Expr{Op: automata.OpChoice, Subs: atoms} // Choice would take quadratic time to look for duplicates
}

func (p *exprParser) resolveName(name string) automata.Symbol {
	if symbol := slices.Index(p.alphabet, name); symbol >= 0 {
		return automata.Symbol(symbol)
	}
	switch {
	case name == "":
		p.fail("empty symbol name")
	case !p.addsNames:
		p.fail("the symbol %q is not in the alphabet", name)
	case len(p.alphabet) == maxPositionCount:
		p.fail("the expression has more than %d different symbols", maxPositionCount)
	default:
		p.alphabet = append(p.alphabet, name)
	}
	return automata.Symbol(len(p.alphabet) - 1)
}
