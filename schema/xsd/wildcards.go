package xsd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

var processContentsNames = [...]string{schema.Skip: "skip", schema.Lax: "lax", schema.Strict: "strict"}

// toExpressibleWildcard returns wildcard, or one that admits all namespaces if XSD cannot express it.
func toExpressibleWildcard(wildcard schema.Wildcard) schema.Wildcard {
	isInvalidItem := func(item string) bool { return strings.ContainsAny(item, " \t\r\n") || !isValidTargetNamespace(item) }
	if _, isOther := asOtherWildcard(wildcard); isOther || wildcard.Only && !slices.ContainsFunc(wildcard.Namespaces, isInvalidItem) {
		return wildcard
	}
	return schema.Wildcard{ProcessContents: wildcard.ProcessContents}
}

// asOtherWildcard returns the target namespace in which wildcard is ##other, if there is one. That is
// the only exclusion in XSD, and it excludes the target namespace and the absent namespace.
func asOtherWildcard(wildcard schema.Wildcard) (targetNamespace string, isOther bool) {
	excluded := wildcard.Namespaces
	if wildcard.Only || len(excluded) == 0 || len(excluded) > 2 || excluded[0] != "" {
		return "", false
	}
	return excluded[len(excluded)-1], true
}

// addWildcard adds an xs:any or xs:anyAttribute to parent. For ##other, parent must be in the file
// of the excluded namespace.
func addWildcard(parent *etree.Element, tag string, wildcard schema.Wildcard) *etree.Element {
	node := addNode(parent, tag)
	switch _, isOther := asOtherWildcard(wildcard); {
	case isOther:
		node.CreateAttr("namespace", "##other")
	case toExpressibleWildcard(wildcard).Only:
		items := writeutil.MapSlice(wildcard.Namespaces, func(namespace string) string { return cmp.Or(namespace, "##local") })
		node.CreateAttr("namespace", strings.Join(items, " "))
	case !lookup.AdmitsAll(wildcard):
		insertCommentBefore(node, "Wider: XSD cannot express the namespace constraint of this wildcard.")
	}
	node.CreateAttr("processContents", processContentsNames[wildcard.ProcessContents])
	return node
}

// skipsConstrainedContent reports whether child is a skip wildcard whose type restricts its
// attributes or content.
func (w *writer) skipsConstrainedContent(child schema.Element) bool {
	return !lookup.UsesGlobalDeclaration(child) && (child.Type == schema.NoType || !w.acceptsAnyContent(child.Type))
}

func (w *writer) acceptsAnyContent(id schema.TypeID) bool {
	t := &w.schema.Types[id]
	return t.Kind == schema.Mixed && t.AnyAttributes && len(t.Attributes) == 0 && t.Content.IsNullable() &&
		len(t.Children) == 1 && t.Children[0].IsWildcard() && t.Children[0].Type == id
}

func (w *writer) writeElementWildcard(f *file, parent *etree.Element, child schema.Element) *etree.Element {
	if child.Wildcard.ProcessContents != schema.Skip {
		w.requireVariants(child)
	} else if w.skipsConstrainedContent(child) {
		addComment(parent, "Wider: children may have any name, so their attributes and content are not checked.")
	}
	namespace, isOther := asOtherWildcard(child.Wildcard)
	if !isOther || namespace == f.namespace {
		return addWildcard(parent, "any", child.Wildcard)
	}
	key, name := groupKey{"group", fmt.Sprint(child.Wildcard)}, xmlio.Name{Space: namespace, Local: "other"}
	return w.referToGroup(f, parent, key, name, func(_ *file, group *etree.Element) { addWildcard(addNode(group, "sequence"), "any", child.Wildcard) })
}

func (w *writer) writeAttributeWildcard(f *file, parent *etree.Element, wildcard schema.Wildcard) {
	namespace, isOther := asOtherWildcard(wildcard)
	if !isOther || namespace == f.namespace {
		addWildcard(parent, "anyAttribute", wildcard)
		return
	}
	key, name := groupKey{"attributeGroup", fmt.Sprint(wildcard)}, xmlio.Name{Space: namespace, Local: "other"}
	w.referToGroup(f, parent, key, name, func(_ *file, group *etree.Element) { addWildcard(group, "anyAttribute", wildcard) })
}
