package xsd

import (
	"fmt"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// needsDeclaration is false for the schema location attributes, which XSD allows everywhere.
func needsDeclaration(a schema.Attribute) bool {
	return a.Name.Space != xmlio.XSINamespace || a.Name.Local != "schemaLocation" && a.Name.Local != "noNamespaceSchemaLocation"
}

// writeAttributes declares the attributes and the attribute wildcard that t adds to inherited.
func (w *writer) writeAttributes(f *file, parent *etree.Element, t, inherited *schema.Type) {
	hasUndeclarableXSI := false
	for _, a := range t.Attributes {
		switch {
		case inherited.ListsAttribute(a.Name) || !needsDeclaration(a):
		case a.Name.Space == xmlio.XSINamespace:
			hasUndeclarableXSI = true
		case f.canDeclare(a.Name.Space):
			w.declareAttribute(f, parent, a)
		default:
			content := fmt.Sprintf("%q %t %t %q %s", a.Name, a.Required, a.Default != nil, a.DefaultText(), formatValueKey(a.Value))
			name := a.Name
			if a.Required {
				name.Local += "-required"
			}
			w.referToGroup(f, parent, groupKey{"attributeGroup", content}, name, func(owner *file, group *etree.Element) {
				w.declareAttribute(owner, group, a)
			})
		}
	}
	switch {
	case t.AnyAttributes:
		addNode(parent, "anyAttribute", "processContents", "skip")
	case t.AttributeWildcard != nil:
		if inherited.AttributeWildcard == nil || parent.Tag == "restriction" { // a restriction inherits no wildcard
			w.writeAttributeWildcard(f, parent, *t.AttributeWildcard)
		}
	case hasUndeclarableXSI:
		addComment(parent, "Wider: XSD cannot declare attributes in this namespace.")
		addNode(parent, "anyAttribute", "namespace", xmlio.XSINamespace, "processContents", "skip")
	}
}

func (w *writer) declareAttribute(f *file, parent *etree.Element, a schema.Attribute) {
	node := addNode(parent, "attribute", "name", a.Name.Local)
	w.setSimpleType(f, node, "type", a.Value, a.Name.Local)
	if a.Name.Space != "" {
		node.CreateAttr("form", "qualified")
	}
	if a.Required {
		node.CreateAttr("use", "required")
	} else if a.Default != nil {
		node.CreateAttr("default", *a.Default)
	}
}

// writeGlobalAttributes declares the attributes that lax and strict wildcards resolve to.
func (w *writer) writeGlobalAttributes() {
	for _, a := range w.schema.Attributes {
		if a.Name.Space != xmlio.XSINamespace {
			f := w.files.importIntoMain(a.Name.Space)
			w.setSimpleType(f, addNode(f.globals, "attribute", "name", a.Name.Local), "type", a.Value, a.Name.Local)
		}
	}
}
