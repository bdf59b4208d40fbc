package xsd

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// writeContent adds the particles that type id appends to those of inherited.
func (w *writer) writeContent(f *file, parent *etree.Element, id schema.TypeID, inherited *schema.Type) {
	t, model := &w.schema.Types[id], w.contentModels[id]
	expr := model.expr
	if len(inherited.Children) > 0 {
		expr = automata.Sequence(splitSequence(t.Content)[len(splitSequence(inherited.Content)):]...)
	}
	if expr.IsEpsilon() {
		return
	}
	if len(model.uncounted) > 0 {
		addComment(parent, "Wider: does not fully check the number of "+strings.Join(model.uncounted, ", ")+".")
	}
	if widened := widenCountsForXerces(t.Children, expr); widened != expr {
		addComment(parent, "Wider: a large occurrence bound is not checked, as Xerces would run out of memory.")
		expr = widened
	}
	expr = unrollUnsafeCounts(removeNestedLoops(expr))
	switch body, minOccurs, maxOccurs := expr.Repetition(); {
	case body.Op == automata.OpAnyOrder && !f.canDeclare(findChildNamespace(t)):
		// xs:all cannot contain group references, so all of it goes to the file of its members.
		owner := w.files.getFile(findChildNamespace(t))
		name := w.groupNames.Reserve(xmlio.Name{Space: owner.namespace, Local: t.Name + "-content"})
		w.writeParticle(owner, addNode(owner.groups, "group", "name", name.Local), t, body)
		setOccurs(addNode(parent, "group", "ref", f.formatReference(name)), minOccurs, maxOccurs)
	case len(body.Subs) < 2:
		w.writeParticle(f, addNode(parent, "sequence"), t, expr)
	default:
		w.writeParticle(f, parent, t, expr)
	}
}

// splitSequence returns the parts of e if it is a sequence, and otherwise e alone.
func splitSequence(e *automata.Expr) []*automata.Expr {
	if e.Op == automata.OpSequence {
		return e.Subs
	}
	return []*automata.Expr{e}
}

var compositorTags = map[automata.Op]string{automata.OpSequence: "sequence", automata.OpChoice: "choice", automata.OpAnyOrder: "all"}

func (w *writer) writeParticle(f *file, parent *etree.Element, t *schema.Type, e *automata.Expr) {
	body, minOccurs, maxOccurs := e.Repetition()
	var node *etree.Element
	switch body.Op {
	case automata.OpSymbol:
		node = w.writeChild(f, parent, t.Children[body.Symbol])
	case automata.OpRepeat:
		node = addNode(parent, "sequence")
		w.writeParticle(f, node, t, body)
	default:
		node = addNode(parent, compositorTags[body.Op])
		for _, sub := range body.Subs {
			w.writeParticle(f, node, t, sub)
		}
	}
	setOccurs(node, minOccurs, maxOccurs)
}

func setOccurs(node *etree.Element, minOccurs, maxOccurs int) {
	if minOccurs != 1 {
		node.CreateAttr("minOccurs", strconv.Itoa(minOccurs))
	}
	if maxOccurs == automata.Unbounded {
		node.CreateAttr("maxOccurs", "unbounded")
	} else if maxOccurs != 1 {
		node.CreateAttr("maxOccurs", strconv.Itoa(maxOccurs))
	}
}

func (w *writer) writeChild(f *file, parent *etree.Element, child schema.Element) *etree.Element {
	switch {
	case child.IsWildcard():
		return w.writeElementWildcard(f, parent, child)
	case f.canDeclare(child.Name.Space):
		f.hasLocalElements = true
		return w.declareElement(f, parent, child)
	}
	return w.referToGroup(f, parent, groupKey{"group", formatElementKey(child)}, child.Name, func(owner *file, group *etree.Element) {
		w.writeChild(owner, addNode(group, "sequence"), child)
	})
}

// formatElementKey returns a string that is equal for equal declarations.
func formatElementKey(element schema.Element) string { return fmt.Sprintf("%#v", element) }
