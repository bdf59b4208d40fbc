package reader

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A syntaxRule lists the attributes and children that an element of XML Schema may have, in addition
// to id and xs:annotation.
type syntaxRule struct{ attributes, children []string }

func newRule(attributes, children string) syntaxRule {
	return syntaxRule{strings.Fields(attributes), strings.Fields(children)}
}

const (
	occursAttributes = " minOccurs maxOccurs "
	modelGroupTags   = " group all choice sequence "
	attributeTags    = " attribute attributeGroup anyAttribute "
	facetTags        = " enumeration pattern whiteSpace length minLength maxLength totalDigits fractionDigits" +
		" minInclusive minExclusive maxInclusive maxExclusive "
)

// syntaxRules lists every supported construct, so that no other is silently ignored.
var syntaxRules = func() map[string]syntaxRule {
	rules := map[string]syntaxRule{
		"schema": newRule("targetNamespace version elementFormDefault attributeFormDefault blockDefault finalDefault",
			"include import redefine element attribute complexType simpleType group attributeGroup notation"),
		"include":  newRule("schemaLocation", ""),
		"redefine": newRule("schemaLocation", "simpleType complexType group attributeGroup"),
		"import":   newRule("schemaLocation namespace", ""),
		"notation": newRule("name public system", ""),

		"element": newRule("name ref type form default fixed nillable abstract substitutionGroup block final"+occursAttributes,
			"simpleType complexType unique key keyref"),
		"group":    newRule("name ref"+occursAttributes, "all choice sequence"),
		"all":      newRule(occursAttributes, "element"),
		"choice":   newRule(occursAttributes, "element group choice sequence any"),
		"sequence": newRule(occursAttributes, "element group choice sequence any"),
		"any":      newRule("namespace processContents"+occursAttributes, ""),

		"attribute":      newRule("name ref type form default fixed use", "simpleType"),
		"attributeGroup": newRule("name ref", attributeTags),
		"anyAttribute":   newRule("namespace processContents", ""),

		"complexType":    newRule("name mixed abstract block final", "simpleContent complexContent"+modelGroupTags+attributeTags),
		"simpleContent":  newRule("", "restriction extension"),
		"complexContent": newRule("mixed", "restriction extension"),
		"simpleType":     newRule("name final", "restriction list union"),
		"list":           newRule("itemType", "simpleType"),
		"union":          newRule("memberTypes", "simpleType"),

		"simpleType/restriction":     newRule("base", "simpleType"+facetTags),
		"simpleContent/restriction":  newRule("base", "simpleType"+facetTags+attributeTags),
		"simpleContent/extension":    newRule("base", attributeTags),
		"complexContent/restriction": newRule("base", modelGroupTags+attributeTags),
		"complexContent/extension":   newRule("base", modelGroupTags+attributeTags),

		"unique":   newRule("name", "selector field"),
		"key":      newRule("name", "selector field"),
		"keyref":   newRule("name refer", "selector field"),
		"selector": newRule("xpath", ""),
		"field":    newRule("xpath", ""),
	}
	for facet := range strings.FieldsSeq(facetTags) {
		rules[facet] = newRule("value fixed", "")
	}
	return rules
}()

// referenceAttributes lists, by tag, the attributes that are allowed together with ref.
var referenceAttributes = map[string][]string{
	"element":        strings.Fields("ref" + occursAttributes),
	"group":          strings.Fields("ref" + occursAttributes),
	"attribute":      strings.Fields("ref use default fixed"),
	"attributeGroup": {"ref"},
}

// The additions of XML Schema 1.1, which are reported as unsupported instead of invalid.
var (
	xsd11Tags       = strings.Fields("assert assertion alternative override openContent defaultOpenContent explicitTimezone")
	xsd11Attributes = strings.Fields("defaultAttributes defaultAttributesApply xpathDefaultNamespace notNamespace notQName inheritable targetNamespace")
)

const versioningNamespace = "http://www.w3.org/2007/XMLSchema-versioning"

func (n *node) getSyntaxRule() syntaxRule {
	if n.tag == "restriction" || n.tag == "extension" {
		return syntaxRules[n.parent.tag+"/"+n.tag]
	}
	return syntaxRules[n.tag]
}

// parseDocument parses one file, and fails on any construct that is not in syntaxRules.
func (r *reader) parseDocument(path string, data []byte) *document {
	d, s := &document{}, r.scanner
	s.Reset(bytes.NewReader(data))
	var current *node
	for event := s.Next(); event != xmlio.Done; event = s.Next() {
		if !s.Text().Blank {
			current.raiseError("found text or an external entity in %s, expected only elements", current)
		}
		name := s.QName(s.Name())
		switch {
		case event == xmlio.End:
			current = current.parent
		case current != nil && name.Name == xmlio.Name{Space: xmlio.XSDNamespace, Local: "annotation"}:
			skipElement(s)
		default:
			n := &node{tag: name.Local, File: path, Line: s.Position().Line, document: d, parent: current}
			n.checkTag(name)
			n.readAttributes(s)
			if current == nil {
				d.root, d.targetNamespace = n, n.getAttribute("targetNamespace")
			} else {
				current.children = append(current.children, n)
			}
			current = n
		}
	}
	if syntaxError, ok := errors.AsType[*xmlio.SyntaxError](s.Err()); ok {
		panic(bailout{readutil.ErrorAt(xmlio.Location{File: path, Line: syntaxError.Line}, "%s", syntaxError.Message)})
	}
	return d
}

// skipElement advances s to the End event that matches the current Start event.
func skipElement(s *xmlio.Scanner) {
	for depth := 1; depth > 0; {
		switch s.Next() {
		case xmlio.Start:
			depth++
		case xmlio.End:
			depth--
		default:
			return
		}
	}
}

func (n *node) checkTag(name xmlio.QName) {
	switch {
	case n.parent == nil:
		if name.Name != (xmlio.Name{Space: xmlio.XSDNamespace, Local: "schema"}) {
			n.raiseError("this is not an XML Schema: found the root %s, expected {%s}schema", name.Name, xmlio.XSDNamespace)
		}
	case name.Space != xmlio.XSDNamespace:
		n.raiseError("found %s in %s, expected an element of XML Schema", name.Name, n.parent)
	case slices.Contains(xsd11Tags, n.tag):
		n.raiseError("xs:%s is not supported: it belongs to XML Schema 1.1", n.tag)
	case !slices.Contains(n.parent.getSyntaxRule().children, n.tag):
		n.raiseError("xs:%s is not allowed in %s", n.tag, n.parent)
	}
}

func (n *node) readAttributes(s *xmlio.Scanner) {
	for _, binding := range s.Bindings() {
		n.bindings = append(n.bindings, namedValue{binding.Prefix, binding.Space})
	}
	allowed := n.getSyntaxRule().attributes
	for _, a := range s.Attrs() {
		switch name := s.QName(a.Name); {
		case name.Space == versioningNamespace && n.parent != nil:
			n.raiseError("%s is not supported: it belongs to XML Schema 1.1", name)
		case name.Space != "" || name.Local == "id": // no effect on validation
		case a.Unresolved:
			n.raiseError("the attribute %s uses an undeclared entity", name)
		case slices.Contains(allowed, name.Local):
			n.attributes = append(n.attributes, namedValue{name.Local, string(a.Value)})
		case slices.Contains(xsd11Attributes, name.Local):
			n.raiseError("the attribute %s of xs:%s is not supported: it belongs to XML Schema 1.1", name, n.tag)
		default:
			n.raiseError("xs:%s has no attribute %s", n.tag, name)
		}
	}
	for _, a := range n.attributes {
		if n.hasAttribute("ref") && !slices.Contains(referenceAttributes[n.tag], a.name) {
			n.raiseError("xs:%s cannot have both ref and %s", n.tag, a.name)
		}
	}
}
