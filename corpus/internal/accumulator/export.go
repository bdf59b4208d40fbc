package accumulator

import (
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Flush returns the evidence of all committed documents, and discards the pending counts.
// A later call to Read or Flush may modify the result.
func (c *Collector) Flush() *evidence.Evidence {
	c.exportContexts(&c.flushed, committed)
	evidence.MoveEvidence(&c.flushed, &evidence.Evidence{Documents: c.documentCount, Fields: c.exportFields()})
	c.reset()
	return &c.flushed
}

// exportContexts adds everything in scope, except the fields and the document count, to target.
// Exporting the committed scope clears the context accumulators.
func (c *Collector) exportContexts(target *evidence.Evidence, scope scope) {
	elements, prefixUsages := make(map[xmlio.Name]evidence.Support, len(c.elements)), make(map[evidence.PrefixUsage]bool, len(c.prefixUsages))
	for name, counter := range c.elements {
		if counter.occursIn(scope) {
			elements[name] = c.exportSupport(counter, scope)
		}
	}
	for usage, counter := range c.prefixUsages {
		if counter.occursIn(scope) {
			prefixUsages[usage] = true
		}
	}
	evidence.MoveEvidence(target, &evidence.Evidence{Elements: elements, PrefixUsages: prefixUsages})
	// Convert one context at a time, so that memory never holds both forms of all contexts.
	for path, context := range c.contexts {
		if context.occursIn(scope) {
			evidence.MoveContext(target, path, c.exportContext(context, scope))
		}
		if scope == committed {
			*context = contextAccumulator{}
		}
	}
}

func (c *Collector) exportContext(context *contextAccumulator, scope scope) *evidence.Context {
	exported := &evidence.Context{
		Support:    c.exportSupport(&context.supportCounter, scope),
		Attributes: make(map[xmlio.Name]*evidence.Attribute, len(context.attributesByName)),
		Nillable:   context.nillable.occursIn(scope),
		Nil:        c.exportSupport(&context.nilled, scope),
		Text:       c.exportValues(&context.text, scope),
		Mixed:      c.exportSupport(&context.mixed, scope),
		BlankCDATA: context.blankCDATA.occursIn(scope),
	}
	children := evidence.Children{Names: context.childNames[:context.committedNameCount], Sample: map[evidence.Sequence]evidence.Support{}, Summary: context.summary}
	if scope == pending {
		children.Names, children.Summary = context.childNames, context.pendingSummary
	}
	for sequence, support := range c.exportSet(&context.sample, scope).Members {
		children.Sample[evidence.Sequence(sequence)] = support
	}
	evidence.MergeChildren(&exported.Children, &children) // sorts the names
	for name, attribute := range context.attributesByName {
		// The pending scope also exports attributes that did not occur. Otherwise merging would locate
		// their absence at context.pendingLine, which is not always set.
		if attribute.values.seen.occursIn(scope) || scope == pending {
			exported.Attributes[name] = &evidence.Attribute{ValueStats: c.exportValues(&attribute.values, scope), Absent: c.exportSupport(&attribute.absent, scope)}
		}
	}
	c.exportConflict(exported, "nil", &context.nilConflict, scope)
	c.exportConflict(exported, "type", &context.typeConflict, scope)
	return exported
}

// exportConflict adds the attribute xsi:localName to target if conflict occurs in scope. Absent is the
// support of the whole context, an invariant that [evidence.Context.Merge] preserves in any order.
func (c *Collector) exportConflict(target *evidence.Context, localName string, conflict *supportCounter, scope scope) {
	if conflict.occursIn(scope) {
		name := xmlio.Name{Space: xmlio.XSINamespace, Local: localName}
		target.Attributes[name] = &evidence.Attribute{Seen: c.exportSupport(conflict, scope), Absent: target.Support}
	}
}
