// Package probe is the stage that corrects the types by an oracle program. It asks the oracle about
// small edits of documents that the oracle is known to accept.
package probe

import (
	"bytes"
	"maps"
	"slices"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An element is an immutable node of a document, so documents may share it.
type element struct {
	label      corpus.Label
	attributes []attribute
	text       string // before the first child
	children   []*element
	size       int // the number of elements and attributes in the parsed subtree

	prefix string
	tail   string            // the text after it, unless that is blank
	scope  map[string]string // the namespace of each prefix
}

type attribute struct {
	xmlio.QName
	value string
}

// parseDocument returns the root of document.
func parseDocument(document []byte) (*element, error) {
	scanner := new(xmlio.Options).NewScanner()
	scanner.Reset(bytes.NewReader(document))
	open := []*element{{}}
	for event := scanner.Next(); event != xmlio.Done; event = scanner.Next() {
		current, text := open[len(open)-1], scanner.Text()
		switch last := len(current.children) - 1; {
		case last >= 0 && !text.Blank:
			current.children[last].tail = string(text.Data)
		case last < 0 && (!text.Blank || event == xmlio.End):
			current.text = string(text.Data)
		}
		if event == xmlio.Start {
			open = append(open, newElement(scanner, current.scope))
			continue
		}
		open = open[:len(open)-1]
		parent := open[len(open)-1]
		parent.children, parent.size = append(parent.children, current), parent.size+current.size
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	return open[0].children[0], nil
}

func newElement(scanner *xmlio.Scanner, scope map[string]string) *element {
	name := scanner.QName(scanner.Name())
	e := &element{label: corpus.Label{Name: name.Name}, size: 1, prefix: name.Prefix, scope: scope}
	for _, binding := range scanner.Bindings() {
		e.bind(binding.Prefix, binding.Space)
	}
	for _, attr := range scanner.Attrs() {
		name := scanner.QName(attr.Name)
		if name.Name == schema.XSIType {
			e.label.XSIType, _ = scanner.Resolve(attr.Value)
		}
		e.attributes, e.size = append(e.attributes, attribute{name, string(attr.Value)}), e.size+1
	}
	return e
}

func (e *element) bind(prefix, space string) {
	scope := map[string]string{}
	maps.Copy(scope, e.scope)
	scope[prefix], e.scope = space, scope
}

// hasXSINil reports whether the element has xsi:nil, and so may not be what its type describes.
func (e *element) hasXSINil() bool {
	return slices.ContainsFunc(e.attributes, func(a attribute) bool { return a.Name == schema.XSINil })
}

// withAttribute returns a copy of e with a set.
func (e *element) withAttribute(a attribute) *element {
	changed := e.withoutAttribute(a.Name)
	changed.attributes = append(changed.attributes, a)
	if a.Prefix != "" && a.Space != xmlio.XMLNamespace {
		changed.bind(a.Prefix, a.Space)
	}
	return changed
}

// withoutAttribute returns a copy of e without the named attribute.
func (e *element) withoutAttribute(name xmlio.Name) *element {
	changed := *e
	changed.attributes = slices.DeleteFunc(slices.Clone(e.attributes), func(a attribute) bool { return a.Name == name })
	return &changed
}

// withContent returns a copy of e with the given text and children.
func (e *element) withContent(text string, children ...*element) *element {
	changed := *e
	changed.text, changed.children = text, children
	return &changed
}

// serialize returns e as a whole document.
func (e *element) serialize() ([]byte, error) {
	document := etree.NewDocument()
	document.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	e.addTo(&document.Element, nil)
	return document.WriteToBytes()
}

// addTo appends e to parent. It declares the prefixes whose bindings differ from outer, as e may have moved.
func (e *element) addTo(parent *etree.Element, outer map[string]string) {
	output := parent.CreateElement(xmlio.QName{Name: e.label.Name, Prefix: e.prefix}.String())
	if e.scope[""] != outer[""] {
		output.CreateAttr("xmlns", e.scope[""])
	}
	for _, prefix := range slices.Sorted(maps.Keys(e.scope)) {
		if prefix != "" && e.scope[prefix] != outer[prefix] {
			output.CreateAttr("xmlns:"+prefix, e.scope[prefix])
		}
	}
	for _, a := range e.attributes {
		output.CreateAttr(a.String(), a.value)
	}
	output.SetText(e.text)
	for _, child := range e.children {
		if child.addTo(output, e.scope); child.tail != "" {
			output.CreateText(child.tail)
		}
	}
}
