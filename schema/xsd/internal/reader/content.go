package reader

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// buildTypes appends a [schema.Type] to the result for each queued definition. That may queue more.
func (r *reader) buildTypes() {
	for len(r.result.Types) < len(r.definitionsByID) {
		d := r.definitionsByID[len(r.result.Types)]
		c := contentReader{reader: r}
		t := c.BuildType(d.kind, c.readContent(d))
		t.Name, t.Value = r.typeNames.Allocate(d.preferredName), d.value
		t.Attributes, t.AttributeWildcard = sortAttributes(d.attributes.uses), d.attributes.wildcard
		t.AnyAttributes = d == r.builtins[skippedTypeName]
		r.result.Types = append(r.result.Types, t)
	}
}

// A contentReader expands the particles of one type. Its methods return nil for the empty language.
type contentReader struct {
	*reader
	readutil.ContentBuilder
	firstDeclarations []*node // by symbol; nil for a wildcard
}

func (c *contentReader) readContent(d *typeDefinition) *automata.Expr {
	if d.isUnsatisfiable {
		return nil
	}
	var parts []*automata.Expr
	if d.leadingWildcard != nil {
		parts = append(parts, automata.Repeat(c.addWildcard(*d.leadingWildcard), 0, automata.Unbounded))
	}
	return readutil.Sequence(append(parts, c.readParticles(d.particles)...))
}

func (c *contentReader) readParticles(nodes []*node) []*automata.Expr {
	parts := make([]*automata.Expr, 0, len(nodes))
	for _, n := range nodes {
		c.addSize(n, 1)
		// With maxOccurs="0" there is no particle, so it does not make a choice optional.
		if minOccurs, maxOccurs := n.parseOccurs(); maxOccurs != 0 {
			parts = append(parts, readutil.Repeat(c.readTerm(n), minOccurs, maxOccurs))
		}
	}
	return parts
}

func (n *node) parseOccurs() (minOccurs, maxOccurs int) {
	minOccurs, maxOccurs = 1, 1
	if n.hasAttribute("minOccurs") {
		minOccurs = n.parseCount("minOccurs")
	}
	if n.getAttribute("maxOccurs") == "unbounded" {
		return minOccurs, automata.Unbounded
	}
	if n.hasAttribute("maxOccurs") {
		maxOccurs = n.parseCount("maxOccurs")
	}
	if minOccurs > maxOccurs {
		n.raiseError("minOccurs %d exceeds maxOccurs %d", minOccurs, maxOccurs)
	}
	return minOccurs, maxOccurs
}

// readTerm returns one occurrence of the particle n.
func (c *contentReader) readTerm(n *node) *automata.Expr {
	switch n.tag {
	case "element":
		return c.readElementTerm(n)
	case "any":
		return c.addWildcard(n.parseWildcard())
	case "group":
		group := c.findComponent(n, "group", n.requireAttribute("ref"))
		defer c.enter(group)()
		return c.readTerm(group.requireChild("all", "choice", "sequence"))
	}
	defer c.enter(n)()
	switch parts := c.readParticles(n.children); n.tag {
	case "sequence":
		return readutil.Sequence(parts)
	case "choice":
		return readutil.Choice(parts)
	default:
		return buildAllGroup(n, parts)
	}
}

func buildAllGroup(n *node, members []*automata.Expr) *automata.Expr {
	if slices.Contains(members, nil) {
		return nil
	}
	if members = slices.DeleteFunc(members, (*automata.Expr).IsEpsilon); len(members) < 2 {
		return automata.Sequence(members...)
	}
	for _, member := range members {
		if body, _, _ := member.Repetition(); body.Op != automata.OpSymbol {
			n.raiseError("the head of a substitution group in xs:all is not supported")
		}
	}
	return automata.AnyOrder(members...)
}

// variantsPerComponent is how many variants count as one component in maxExpandedSize. They are
// cheap because elements share their lists.
const variantsPerComponent = 32

// readElementTerm returns the choice of the element n and its substitutes.
func (c *contentReader) readElementTerm(n *node) *automata.Expr {
	var alternatives []*automata.Expr
	for _, member := range c.listSubstitutionGroup(c.resolveRef(n)) {
		element, isSatisfiable := c.resolveElement(member)
		if !isSatisfiable {
			continue
		}
		symbol, isNew := c.AddChild(element.Name, element)
		switch {
		case isNew:
			c.firstDeclarations = append(c.firstDeclarations, member)
			c.addSize(n, len(element.Variants)/variantsPerComponent)
		case c.Children[symbol].Type != element.Type:
			n.raiseError("the element %s has two types or fixed values in one content model", element.Name)
		case !c.areEquivalentDeclarations(c.firstDeclarations[symbol], member):
			n.raiseError("two declarations of %s in one content model that differ in nillable, default, block or keys are not supported", element.Name)
		}
		alternatives = append(alternatives, automata.Atom(symbol))
	}
	return readutil.Choice(alternatives)
}

func (c *contentReader) addWildcard(w schema.Wildcard) *automata.Expr {
	if w.Only && len(w.Namespaces) == 0 {
		return nil
	}
	// Equal wildcards share a symbol. No element has this key as its name.
	key := xmlio.Name{Space: fmt.Sprintf("%q %t %d", w.Namespaces, w.Only, w.ProcessContents)}
	symbol, isNew := c.AddChild(key, c.newWildcardChild(w))
	if isNew {
		c.firstDeclarations = append(c.firstDeclarations, nil)
	}
	return automata.Atom(symbol)
}
