package selection

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"

	"github.com/antchfx/xmlquery"
	"github.com/antchfx/xpath"

	"github.com/xmlearn/xmlearn/xmlio"
)

// maxInputBytes bounds an input that is parsed into trees, which take about 20 times its size.
const maxInputBytes = 256 << 20

// resetWithTrees builds a tree of each document in input and records the matches. It then resets
// scanner for a second pass that replays them, so that positions refer to the original input.
func (s *Selection) resetWithTrees(scanner *xmlio.Scanner, input io.Reader) error {
	content, err := io.ReadAll(io.LimitReader(input, maxInputBytes+1))
	if err != nil {
		return err
	}
	if len(content) > maxInputBytes {
		return fmt.Errorf("file size exceeds the limit of %d MB for a selection that needs a tree; a simple path such as //record has no limit", maxInputBytes>>20)
	}
	expression, _ := s.compileXPath() // Compile has checked the error
	var selector replaySelector
	scanner.Select(nil)
	for scanner.Reset(bytes.NewReader(content)); scanner.NextDocument(); {
		document, hasPrefixes := readTree(scanner)
		if hasPrefixes && s.callsName {
			return errors.New("name() in the selection is unsupported for a document with prefixed names; use local-name() and namespace-uri()")
		}
		matches := map[*xmlquery.Node]bool{}
		if scanner.Err() == nil {
			if err := collectMatches(expression, document, matches); err != nil {
				return err
			}
		}
		selector.recordChildren(document, matches)
	}
	scanner.Select(&selector)
	scanner.Reset(bytes.NewReader(content))
	return nil
}

func readTree(scanner *xmlio.Scanner) (document *xmlquery.Node, hasPrefixes bool) {
	document = &xmlquery.Node{Type: xmlquery.DocumentNode}
	for parent, event := document, scanner.Next(); event != xmlio.Done; event = scanner.Next() {
		if text := scanner.Text().Data; len(text) > 0 {
			xmlquery.AddChild(parent, &xmlquery.Node{Type: xmlquery.TextNode, Data: string(text)})
		}
		if event == xmlio.End {
			parent = parent.Parent
			continue
		}
		name := scanner.QName(scanner.Name())
		hasPrefixes = hasPrefixes || name.Prefix != "" || scanner.HasPrefixedAttr()
		element := &xmlquery.Node{Type: xmlquery.ElementNode, Data: name.Local, NamespaceURI: name.Space}
		for _, attr := range scanner.Attrs() {
			name := scanner.QName(attr.Name)
			element.Attr = append(element.Attr, xmlquery.Attr{Name: xml.Name{Local: name.Local}, Value: string(attr.Value), NamespaceURI: name.Space})
		}
		xmlquery.AddChild(parent, element)
		parent = element
	}
	return document, hasPrefixes
}

// collectMatches adds the elements of document that expression selects to matches.
func collectMatches(expression *xpath.Expr, document *xmlquery.Node, matches map[*xmlquery.Node]bool) (err error) {
	defer func() {
		if cause := recover(); cause != nil { // the library panics on an argument of the wrong type
			err = fmt.Errorf("cannot evaluate the selection: %v", cause)
		}
	}()
	for iterator := expression.Select(xmlquery.CreateXPathNavigator(document)); iterator.MoveNext(); {
		navigator := iterator.Current().(*xmlquery.NodeNavigator)
		if navigator.NodeType() != xpath.ElementNode {
			return errors.New("the selection matches an attribute, a text or the whole document; expected elements only")
		}
		matches[navigator.Current()] = true
	}
	return nil
}

// A replaySelector is an [xmlio.Selector] that holds the result of each future Match call, in order.
type replaySelector []bool

// recordChildren appends the results for the descendants of parent that are not inside a match.
func (r *replaySelector) recordChildren(parent *xmlquery.Node, matches map[*xmlquery.Node]bool) {
	for child := parent.FirstChild; child != nil; child = child.NextSibling {
		if child.Type != xmlquery.ElementNode {
			continue
		}
		if *r = append(*r, matches[child]); !matches[child] {
			r.recordChildren(child, matches)
		}
	}
}

func (r *replaySelector) Match(*xmlio.Scanner, int) (isMatch bool) {
	isMatch, *r = (*r)[0], (*r)[1:]
	return isMatch
}

// Fork returns nil, because the number of results that a chunk consumes is unknown in advance.
func (r *replaySelector) Fork() xmlio.Selector { return nil }
