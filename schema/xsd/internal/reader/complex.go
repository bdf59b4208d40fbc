package reader

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema"
)

func (r *reader) defineComplexType(d *typeDefinition) {
	n := d.node
	d.isAbstract, d.block, d.base = n.parseBool("abstract"), n.parseMethods("block"), r.builtins["anyType"]
	body, isMixed := n, n.parseBool("mixed")
	content := n.findChild("simpleContent", "complexContent")
	if content != nil {
		if len(n.children) > 1 {
			n.raiseError("%s cannot have other children together with xs:%s", n, content.tag)
		}
		body = content.requireChild("restriction", "extension")
		d.setBase(body, r.resolveTypeName(body, body.requireAttribute("base")))
		if content.hasAttribute("mixed") {
			isMixed = content.parseBool("mixed")
		}
	}
	if content != nil && content.tag == "simpleContent" {
		r.defineSimpleContent(d, body)
	} else {
		defineComplexContent(d, body, isMixed)
	}
	d.attributes = r.readAttributeSet(body)
	d.attributes.inherit(d.base.attributes, d.method)
	r.addSize(n, len(d.attributes.uses)+len(d.particles))
}

func (r *reader) defineSimpleContent(d *typeDefinition, body *node) {
	base, inline := d.base, body.findChild("simpleType")
	if base.kind != schema.Simple && (base.kind != schema.Mixed || inline == nil) {
		body.raiseError("xs:simpleContent cannot derive from %s, whose content is not simple", base.preferredName)
	}
	d.kind, d.value = schema.Simple, base.value
	if inline != nil {
		d.value = r.resolveType(inline).value
	}
	if d.method == byRestriction {
		d.value = applyFacets(body, d.value)
	}
}

func defineComplexContent(d *typeDefinition, body *node, isMixed bool) {
	base := d.base
	if base.isSimple {
		body.raiseError("xs:complexContent cannot derive from the simple type %s", base.preferredName)
	}
	if particle := body.findChild("group", "all", "choice", "sequence"); particle != nil && !isEmptyContent(particle) {
		d.kind, d.particles = schema.Elements, []*node{particle}
	}
	if isMixed {
		d.kind = schema.Mixed
	}
	switch {
	case d.method != byExtension || base.kind == schema.Empty:
		return
	case d.kind == schema.Empty:
		d.kind, d.value = base.kind, base.value
	case d.kind != base.kind:
		body.raiseError("an extension of %s must keep its content type: simple, mixed or element-only", base.preferredName)
	}
	d.leadingWildcard, d.particles = base.leadingWildcard, slices.Concat(base.particles, d.particles)
}

// isEmptyContent reports whether particle gives a type the content type empty, which also rejects white space.
func isEmptyContent(particle *node) bool {
	minOccurs, maxOccurs := particle.parseOccurs()
	return maxOccurs == 0 || len(particle.children) == 0 && particle.tag != "group" && (particle.tag != "choice" || minOccurs == 0)
}
