package reader

import (
	"errors"
	"path/filepath"

	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// maxDocumentCount limits the documents of a schema. A chameleon include counts once per namespace.
const maxDocumentCount = 10_000

// A documentKey identifies a file within a target namespace. Each is loaded once, so includes may be cyclic.
type documentKey struct{ path, targetNamespace string }

// A componentKey identifies a global component. Simple and complex types share the symbol space
// "type", and the three kinds of identity constraint share "key".
type componentKey struct {
	symbolSpace string
	name        xmlio.Name
}

// xmlNamespaceSchema replaces http://www.w3.org/2001/xml.xsd, which many schemas import by that URL.
const xmlNamespaceSchema = `<schema xmlns="http://www.w3.org/2001/XMLSchema" targetNamespace="` + xmlio.XMLNamespace + `">
<attribute name="lang"><simpleType><union memberTypes="language">
  <simpleType><restriction base="string"><enumeration value=""/></restriction></simpleType>
</union></simpleType></attribute>
<attribute name="space"><simpleType>
  <restriction base="NCName"><enumeration value="default"/><enumeration value="preserve"/></restriction>
</simpleType></attribute>
<attribute name="base" type="anyURI"/>
<attribute name="id" type="ID"/>
<attributeGroup name="specialAttrs">
  <attribute ref="xml:base"/><attribute ref="xml:lang"/><attribute ref="xml:space"/><attribute ref="xml:id"/>
</attributeGroup>
</schema>`

// loadAllDocuments loads the main document and all documents reachable from it, and returns its root.
func (r *reader) loadAllDocuments(path string, data []byte) *node {
	main := r.parseDocument(path, data)
	r.loadedDocuments[newDocumentKey(path, main.targetNamespace)] = true
	r.indexDocument(main)
	for _, n := range r.deferredImports {
		switch namespace := n.getAttribute("namespace"); {
		case r.loadedNamespaces[namespace]:
		case namespace == xmlio.XMLNamespace:
			r.indexDocument(r.parseDocument("xml.xsd", []byte(xmlNamespaceSchema)))
		case n.hasAttribute("schemaLocation"):
			n.raiseError("cannot import %s: %v", n.getAttribute("schemaLocation"), readutil.ErrRemote)
		}
	}
	return main.root
}

// newDocumentKey canonicalizes path, so that all paths of one file give the same key.
func newDocumentKey(path, targetNamespace string) documentKey {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return documentKey{path, targetNamespace}
}

// indexDocument registers the components of d, and loads the documents that it refers to.
func (r *reader) indexDocument(d *document) {
	r.loadedNamespaces[d.targetNamespace] = true
	for _, n := range d.root.children {
		switch n.tag {
		case "include", "redefine":
			r.loadDocument(n, d.targetNamespace)
			for _, redefinition := range n.children {
				r.redefineComponent(redefinition)
			}
		case "import":
			if !n.hasAttribute("schemaLocation") {
				r.deferredImports = append(r.deferredImports, n)
			} else if namespace := n.getAttribute("namespace"); namespace == d.targetNamespace {
				n.raiseError("xs:import names the target namespace of its own document; use xs:include")
			} else if !r.loadedNamespaces[namespace] { // like libxml2 and Xerces, load only the first import
				r.loadDocument(n, namespace)
			}
		default:
			r.registerComponent(n)
		}
		r.indexSubtree(n)
	}
}

// indexSubtree checks the references below n, and registers the identity constraints, whose names are global.
func (r *reader) indexSubtree(n *node) {
	r.addSize(n, 1)
	if n.hasAttribute("ref") && (n.isGlobal() || len(n.children) > 0) {
		n.raiseError("xs:%s with ref can neither be global nor have children", n.tag)
	}
	if n.isConstraint() {
		r.registerComponent(n)
	}
	for _, child := range n.children {
		r.indexSubtree(child)
	}
}

func newComponentKey(n *node) componentKey {
	symbolSpace := n.tag
	if n.isConstraint() {
		symbolSpace = "key"
	} else if n.tag == "simpleType" || n.tag == "complexType" {
		symbolSpace = "type"
	}
	return componentKey{symbolSpace, n.parseName()}
}

func (r *reader) registerComponent(n *node) {
	key := newComponentKey(n)
	if previous := r.components[key]; previous != n.original {
		n.raiseError("%s is defined twice, first at %s", n, previous.Location)
	}
	r.components[key] = n
	r.globals[key.symbolSpace] = append(r.globals[key.symbolSpace], n)
}

// redefineComponent makes n, a child of xs:redefine, replace the component of the same name.
func (r *reader) redefineComponent(n *node) {
	if n.original = r.components[newComponentKey(n)]; n.original == nil || n.original.tag != n.tag {
		n.raiseError("there is no %s to redefine", n)
	}
	n.original.isRedefined = true
	r.registerComponent(n)
}

// loadDocument loads the document that n, an include, redefine or import, refers to, into targetNamespace.
func (r *reader) loadDocument(n *node, targetNamespace string) {
	path, err := readutil.ResolveLocation(n.File, n.requireAttribute("schemaLocation"))
	if errors.Is(err, readutil.ErrRemote) && n.tag == "import" {
		r.deferredImports = append(r.deferredImports, n)
		return
	}
	var data []byte
	if err == nil {
		key := newDocumentKey(path, targetNamespace)
		if r.loadedDocuments[key] {
			return
		}
		if r.loadedDocuments[key] = true; len(r.loadedDocuments) > maxDocumentCount {
			n.raiseError("the schema exceeds the limit of %d documents", maxDocumentCount)
		}
		data, err = r.readFile(path)
	}
	if err != nil {
		n.raiseError("cannot %s %v", n.tag, err)
	}
	d := r.parseDocument(path, data)
	if d.isChameleon = d.targetNamespace == "" && n.tag != "import"; d.isChameleon {
		d.targetNamespace = targetNamespace
	} else if d.targetNamespace != targetNamespace {
		n.raiseError("%s has the target namespace %q, expected %q", path, d.targetNamespace, targetNamespace)
	}
	r.indexDocument(d)
}

// findComponent returns the global component that the QName reference at n denotes. Where a
// redefinition refers to its own name, that is the original component.
func (r *reader) findComponent(n *node, symbolSpace, reference string) *node {
	name := n.resolveQName(reference)
	component := r.components[componentKey{symbolSpace, name}]
	if component == nil {
		n.raiseError("the %s %s is not defined", symbolSpace, name)
	}
	// Inside an element or attribute declaration, the name is an ordinary reference.
	owner := n
	for component.original != nil && !owner.isGlobal() && owner.tag != "element" && owner.tag != "attribute" {
		owner = owner.parent
	}
	for version := component; version.original != nil; version = version.original {
		if version == owner {
			return version.original
		}
	}
	return component
}

// resolveRef returns the component that the ref attribute of n denotes, or n itself if it has none.
func (r *reader) resolveRef(n *node) *node {
	if !n.hasAttribute("ref") {
		return n
	}
	return r.findComponent(n, n.tag, n.getAttribute("ref"))
}
