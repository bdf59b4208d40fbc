// Package selection restricts a scanner to the elements that an XPath expression matches.
//
// Unlike in XPath, an unprefixed name matches in any namespace, since default namespaces are common.
package selection

import (
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"

	"github.com/antchfx/xpath"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A Selection is a compiled expression. It is safe for concurrent use.
type Selection struct {
	expression string
	namespaces map[string]string
	steps      []step // nil if the expression must be evaluated on a tree
	callsName  bool   // it calls name(), which needs the prefixes that the tree omits
}

// Compile parses expression, whose prefixes are bound by namespaces.
func Compile(expression string, namespaces map[string]string) (*Selection, error) {
	s := &Selection{expression: expression, namespaces: map[string]string{"xml": xmlio.XMLNamespace}}
	maps.Copy(s.namespaces, namespaces)
	if _, err := s.compileXPath(); err != nil {
		return nil, fmt.Errorf("invalid selection %q: %w", expression, err)
	}
	withoutLiterals := regexp.MustCompile(`"[^"]*"|'[^']*'`).ReplaceAllString(expression, `""`)
	for _, call := range regexp.MustCompile(`([\pL\pN_.-]+)\s*\(`).FindAllStringSubmatch(withoutLiterals, -1) {
		if call[1] == "comment" || call[1] == "processing-instruction" {
			return nil, fmt.Errorf("invalid selection %q: the node test %s() is unsupported", expression, call[1])
		}
		s.callsName = s.callsName || call[1] == "name"
	}
	s.steps = parseSimplePaths(expression, s.namespaces)
	return s, nil
}

// compileXPath must be called for each input, because an [xpath.Expr] is stateful. It rewrites
// p:* as *[namespace-uri()="..."], because the library matches nothing with p:*.
func (s *Selection) compileXPath() (*xpath.Expr, error) {
	literalOrWildcard := regexp.MustCompile(`"[^"]*"|'[^']*'|[\pL_][\pL\pN_.-]*:\*`)
	rewritten := literalOrWildcard.ReplaceAllStringFunc(s.expression, func(token string) string {
		prefix, isWildcard := strings.CutSuffix(token, ":*")
		if namespace, isBound := s.namespaces[prefix]; isWildcard && isBound {
			return `*[namespace-uri()="` + namespace + `"]`
		}
		return token
	})
	return xpath.CompileWithNS(rewritten, s.namespaces)
}

// ResetScanner resets scanner to input, so that each outermost match is one document.
func (s *Selection) ResetScanner(scanner *xmlio.Scanner, input io.Reader) error {
	if s.steps == nil {
		return s.resetWithTrees(scanner, input)
	}
	scanner.Select(newPathMatcher(s.steps))
	scanner.Reset(input)
	return nil
}
