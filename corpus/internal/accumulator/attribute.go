package accumulator

import (
	"slices"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An attributeAccumulator accumulates an [evidence.Attribute].
type attributeAccumulator struct {
	isXSITypeOrNil bool // recordXSIAttributes handles it instead
	specifiedCount int  // occurrences in the current document, excluding DTD defaults
	absent         supportCounter
	field          *fieldAccumulator // nil if it cannot be a key or a reference
	values         valueAccumulator
}

func (c *Collector) recordAttribute(context *contextAccumulator, attr *xmlio.Attr) {
	attribute := context.attributesByID.getValue(attr.Name)
	if attribute == nil {
		attribute = c.addAttribute(context, attr.Name)
	}
	if attribute.isXSITypeOrNil {
		return
	}
	if !attr.Defaulted {
		attribute.specifiedCount++
	}
	c.recordValue(&attribute.values, attr.Value, attr.Unresolved)
	if field := attribute.field; field != nil && (!field.isPresent || !field.isDisqualified) {
		if c.markFieldPresent(field); !field.isDisqualified {
			field.isDisqualified = !c.addFieldValue(field, attr)
		}
	}
}

// addAttribute handles the first occurrence of the prefixed attribute name id in context.
func (c *Collector) addAttribute(context *contextAccumulator, id xmlio.NameID) *attributeAccumulator {
	name := c.scanner.QName(id)
	c.recordPrefixUsage(evidence.AttributePrefix, name)
	attribute, exists := context.attributesByName[name.Name]
	if !exists {
		attribute = &attributeAccumulator{isXSITypeOrNil: c.getRole(id) != roleOrdinary}
	}
	setEntry(&context.attributesByID.values, id, attribute)
	if exists || attribute.isXSITypeOrNil {
		return attribute
	}
	setEntry(&context.attributesByName, name.Name, attribute)
	attribute.field = c.findCandidateField(context, name.Name)
	if primary := c.primaryContexts[context.path]; primary != nil && primary.attributesByName[name.Name] != nil {
		attribute.values.inheritOverflow(&primary.attributesByName[name.Name].values)
	}

	// The attribute was absent from every earlier element.
	attribute.absent = context.supportCounter
	attribute.absent.pendingCount, attribute.absent.locations = 0, slices.Clone(context.locations)
	if context.attributeList = append(context.attributeList, attribute); context.pendingCount > 1 {
		c.dirty = append(c.dirty, &attribute.absent)
	} else {
		context.alwaysPresentCount++
	}
	return attribute
}

// recordFirstAbsences records the line where each attribute is first absent in the document.
// countAbsences computes the counts later, so that rare attributes cost nothing per element.
func (c *Collector) recordFirstAbsences(context *contextAccumulator) {
	for i := context.alwaysPresentCount - 1; i >= 0; i-- {
		if attribute := context.attributeList[i]; attribute.specifiedCount < context.pendingCount {
			c.markDirty(&attribute.absent)
			context.alwaysPresentCount--
			context.attributeList[i], context.attributeList[context.alwaysPresentCount] = context.attributeList[context.alwaysPresentCount], attribute
		}
	}
}

// countAbsences sets the pending absence count of each attribute at the end of a document or chunk.
func (c *Collector) countAbsences() {
	for _, context := range c.visitedContexts {
		for _, attribute := range context.attributeList {
			attribute.absent.pendingCount, attribute.specifiedCount = context.pendingCount-attribute.specifiedCount, 0
		}
	}
}
