package notation

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

// maxTermDepth keeps the parsing of a term, and every traversal of its tree, within the stack limit.
const maxTermDepth = 10_000

var (
	bareName   = regexp.MustCompile(`^[^\pZ\pC(),"•…]+`)
	quotedName = regexp.MustCompile(`^"(\\.|[^"\\])*"`)
)

// FormatLabel returns the name of symbol for use in a term. A name that contains a space, a control
// character or term punctuation is quoted as in Go.
func (a Alphabet) FormatLabel(symbol automata.Symbol) string {
	name := a.Name(symbol)
	if name == "" || bareName.FindString(name) != name {
		return strconv.Quote(name)
	}
	return name
}

// FormatTerm formats t as a term, such as f(a, g(b)). A nil subtree is •, so c.Fill(nil) formats the
// context c. Shared subtrees can make a term exponentially long, so the nodes after the first
// maxNodeCount are elided as "…", and complete is then false.
func (a Alphabet) FormatTerm(t *tree.Tree, maxNodeCount int) (term string, complete bool) {
	var out strings.Builder
	var writeNode func(*tree.Tree)
	writeNode = func(t *tree.Tree) {
		switch maxNodeCount--; {
		case t == nil:
			out.WriteString("•")
		case maxNodeCount < 0:
			out.WriteString("…")
		default:
			out.WriteString(a.FormatLabel(t.Symbol))
			separator := "("
			for _, child := range t.Children {
				out.WriteString(separator)
				writeNode(child)
				separator = ", "
			}
			if len(t.Children) > 0 {
				out.WriteByte(')')
			}
		}
	}
	writeNode(t)
	return out.String(), maxNodeCount >= 0
}

// ParseTerm is the inverse of [Alphabet.FormatTerm]. ranks holds the number of children of each symbol.
func (a Alphabet) ParseTerm(term string, ranks []int) (*tree.Tree, error) {
	p := termParser{scanner{text: term, rest: term}, a, ranks}
	t := p.parseTree(0)
	if p.skipSpace(); p.rest != "" {
		p.fail("expected the end of the tree")
	}
	if p.err != nil {
		return nil, p.err
	}
	return t, nil
}

type termParser struct {
	scanner
	alphabet Alphabet
	ranks    []int
}

func (p *termParser) parseTree(depth int) *tree.Tree {
	if depth > maxTermDepth {
		p.fail("the tree depth exceeds the limit of %d", maxTermDepth)
	}
	t := tree.New(p.parseSymbol())
	for hasMore := p.accept("("); hasMore; {
		t.Children = append(t.Children, p.parseTree(depth+1))
		if hasMore = p.accept(","); !hasMore && !p.accept(")") {
			p.fail("expected , or )")
		}
	}
	if p.err == nil && len(t.Children) != p.ranks[t.Symbol] {
		p.fail("%s has rank %d, not %d", p.alphabet.FormatLabel(t.Symbol), p.ranks[t.Symbol], len(t.Children))
	}
	return t
}

func (p *termParser) parseSymbol() automata.Symbol {
	p.skipSpace()
	token := bareName.FindString(p.rest)
	name := token
	if token == "" {
		var err error
		token = quotedName.FindString(p.rest)
		if name, err = strconv.Unquote(token); err != nil {
			p.fail("expected a symbol")
		}
	}
	symbol := slices.Index(p.alphabet, name)
	if symbol < 0 {
		p.fail("the symbol %q is not in the alphabet", name)
	}
	p.rest = strings.TrimPrefix(p.rest, token)
	return automata.Symbol(symbol)
}
