package reader

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
)

var processContentsByName = map[string]schema.ProcessContents{"": schema.Strict, "strict": schema.Strict, "lax": schema.Lax, "skip": schema.Skip}

// parseWildcard parses n, an xs:any or xs:anyAttribute.
func (n *node) parseWildcard() schema.Wildcard {
	w := schema.Wildcard{ProcessContents: processContentsByName[n.parseKeyword("processContents", "strict", "lax", "skip")]}
	switch constraint := n.getAttribute("namespace"); {
	case constraint == "##any" || !n.hasAttribute("namespace"):
	case constraint == "##other":
		w.Namespaces = []string{"", n.document.targetNamespace}
	default:
		w.Only = true
		for namespace := range strings.FieldsSeq(constraint) {
			switch {
			case namespace == "##local":
				namespace = ""
			case namespace == "##targetNamespace":
				namespace = n.document.targetNamespace
			case strings.HasPrefix(namespace, "##"):
				n.raiseError("found %s in a list of namespaces, expected a URI, ##local or ##targetNamespace", namespace)
			}
			w.Namespaces = append(w.Namespaces, namespace)
		}
	}
	slices.Sort(w.Namespaces)
	w.Namespaces = slices.Compact(w.Namespaces)
	return w
}

// newWildcardChild returns the child that represents the elements that w admits.
func (r *reader) newWildcardChild(w schema.Wildcard) schema.Element {
	child := schema.Element{Name: schema.AnyName, Wildcard: w, Type: schema.NoType}
	switch w.ProcessContents {
	case schema.Skip:
		child.Type = r.assignTypeID(r.builtins[skippedTypeName])
		return child
	case schema.Lax:
		child.Type, r.hasLaxWildcard = r.assignTypeID(r.builtins["anyType"]), true
	}
	child.Variants = r.listVariants(r.builtins["anyType"], 0)
	return child
}
