package diff

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

func (c *comparison) compareAttributes(p *typePair) {
	var names []xmlio.Name
	var wildcards []schema.Wildcard
	for side, t := range p.types {
		attributes := t.Attributes
		if t.AnyAttributes {
			wildcards = append(wildcards, schema.Wildcard{})
		} else if w := t.AttributeWildcard; w != nil {
			if wildcards = append(wildcards, *w); w.ProcessContents != schema.Skip {
				attributes = slices.Concat(attributes, c.grammars[side].Attributes)
			}
		}
		for _, a := range attributes {
			names = append(names, a.Name)
		}
	}
	for _, name := range sortUniqueNames(append(names, c.listUndeclaredNames(wildcards)...)) {
		// The schema locations are valid everywhere, and compareDeclarations handles xsi:type and xsi:nil.
		if name.Space != xmlio.XSINamespace {
			c.compareAttribute(p, name, wildcards)
		}
	}
}

func (c *comparison) compareAttribute(p *typePair, name xmlio.Name, wildcards []schema.Wildcard) {
	var allowed, required, declared [2]bool
	var valueTypes [2]schema.SimpleType
	var defaults [2]*string
	for side, t := range p.types {
		valueTypes[side], allowed[side] = lookup.FindAttributeType(c.grammars[side].Schema, t, name)
		if a := lookup.FindAttribute(t.Attributes, name); a != nil {
			declared[side], required[side], defaults[side] = true, a.Required, a.Default
		}
	}
	target := valueLocation{p.location, name, "attribute " + formatAttributeName(name)}
	if name.Local == c.freshName || !declared[Old] && !declared[New] && allowed[Old] != allowed[New] {
		target.description = describeUndeclared("attribute", name, wildcards)
	}
	addAttribute := func(d *instance.Draft) *instance.Draft { return d.AddAttribute(name) }
	removeAttribute := func(d *instance.Draft) *instance.Draft { return d.RemoveAttribute(name) }
	for _, side := range sides {
		switch other := side.other(); {
		case allowed[side] && !allowed[other]:
			change := p.newOneSidedChange(side, addAttribute, attributeTemplate, target.description)
			if required[side] {
				change.markValidOnlyIn(other, removeAttribute)
			}
			if required[New] {
				change.Message += ", and required"
			}
			c.addChange(change)
		case allowed[side] && !required[side] && required[other]:
			c.addChange(p.newOneSidedChange(side, removeAttribute, optionalAttributeTemplate, target.description))
		}
	}
	allowedOnBoth := allowed[Old] && allowed[New]
	if !required[Old] && !required[New] {
		// The default of an added or removed attribute is part of that change, unless it affects validity.
		if change, changed := c.compareDefaults(target, defaults, valueTypes); changed && (allowedOnBoth || change.Undecided) {
			c.addChange(change)
		}
	}
	if allowedOnBoth {
		c.compareValueTypes(target, valueTypes)
	}
}
