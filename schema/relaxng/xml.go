package relaxng

import (
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	structureNamespace = "http://relaxng.org/ns/structure/1.0"
	datatypeLibrary    = "http://www.w3.org/2001/XMLSchema-datatypes"
)

// Write returns the schema in the XML syntax of RELAX NG.
func Write(s *schema.Schema) []byte {
	g := translate(s)
	document := etree.NewDocument()
	document.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	root := document.CreateElement("grammar")
	root.CreateAttr("xmlns", structureNamespace)
	for _, b := range g.bindings {
		if b.namespace != "" {
			root.CreateAttr("xmlns:"+b.prefix, b.namespace)
		}
	}
	if g.defaultNamespace != "" {
		root.CreateAttr("ns", g.defaultNamespace)
	}
	root.CreateAttr("datatypeLibrary", datatypeLibrary)

	addPattern(root.CreateElement("start"), g.start)
	for _, d := range g.definitions {
		if d.comment != "" {
			root.CreateComment(writeutil.EscapeComment(d.comment))
		}
		define := root.CreateElement("define")
		define.CreateAttr("name", d.name)
		addBody(define, d.body)
	}
	for _, comment := range g.comments {
		root.CreateComment(writeutil.EscapeComment(comment))
	}

	indentation := etree.NewIndentSettings()
	indentation.Spaces, indentation.PreserveLeafWhitespace = 2, true
	document.IndentWithSettings(indentation)
	// The canonical forms escape the white space that a parser would otherwise normalize.
	document.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	out, _ := document.WriteToBytes() // writing to memory cannot fail
	return out
}

// addBody adds p to parent, whose children form an implicit group.
func addBody(parent *etree.Element, p *pattern) {
	if p.kind != group {
		addPattern(parent, p)
		return
	}
	for _, part := range p.parts {
		addPattern(parent, part)
	}
}

func addPattern(parent *etree.Element, p *pattern) {
	e := parent.CreateElement(string(p.kind))
	switch p.kind {
	case element, attribute:
		addName(e, p)
		if p.kind == element || p.parts[0].kind != text { // text is the default for an attribute
			addBody(e, p.parts[0])
		}
	case optional, zeroOrMore, oneOrMore, mixed, list:
		addBody(e, p.parts[0])
	case group, choice, interleave:
		for _, part := range p.parts {
			addPattern(e, part)
		}
	case ref:
		e.CreateAttr("name", p.name)
	case value:
		if p.name != "token" {
			e.CreateAttr("type", p.name)
		}
		e.SetText(p.literal)
	case data:
		e.CreateAttr("type", p.name)
		for _, facet := range p.facets {
			param := e.CreateElement("param")
			param.CreateAttr("name", facet.Name)
			param.SetText(facet.Value)
		}
	}
}

func addName(e *etree.Element, p *pattern) {
	if !strings.HasSuffix(p.name, anyName) && isBindable(lookupNamespace(e, p.name)) {
		e.CreateAttr("name", p.name)
		return
	}
	wildcard := addNameClass(e, p.name)
	if len(p.except) == 0 {
		return
	}
	except := wildcard.CreateElement("except")
	except.CreateAttr("ns", "") // otherwise attribute names would inherit the default namespace
	for _, name := range p.except {
		addNameClass(except, name)
	}
}

// addNameClass adds a name, prefix:* or *.
func addNameClass(parent *etree.Element, name string) (class *etree.Element) {
	_, local, _ := strings.Cut(name, ":")
	switch namespace := lookupNamespace(parent, name); {
	case name == anyName:
		return parent.CreateElement("anyName")
	case local == anyName:
		class = parent.CreateElement("nsName")
		class.CreateAttr("ns", namespace)
	case !isBindable(namespace):
		class = parent.CreateElement("name")
		class.CreateAttr("ns", namespace)
		class.SetText(local)
	default:
		class = parent.CreateElement("name")
		class.SetText(name)
	}
	return class
}

// lookupNamespace returns the namespace that the grammar around e binds the prefix of name to, or "".
func lookupNamespace(e *etree.Element, name string) string {
	prefix, _, hasPrefix := strings.Cut(name, ":")
	if !hasPrefix {
		return ""
	}
	if prefix == "xml" {
		return xmlio.XMLNamespace
	}
	for e.Tag != "grammar" {
		e = e.Parent()
	}
	return e.SelectAttrValue("xmlns:"+prefix, "")
}

// isBindable reports whether libxml2 reads a prefix that a schema binds to namespace correctly. It
// leaves "&" escaped in a namespace declaration, though not in an ns attribute.
func isBindable(namespace string) bool { return !strings.Contains(namespace, "&") }
