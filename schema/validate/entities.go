package validate

import (
	"strings"

	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/xmlio"
)

// reportUnresolvedEntity reports that attr, or the current text if attr is nil, cannot be checked
// because it refers to an entity whose replacement text is unknown.
func (c *Checker) reportUnresolvedEntity(attr *xmlio.Attr) {
	found := "an undeclared or external entity"
	if references := c.scanner.UnresolvedEntities(); len(references) > 0 {
		found += " (" + formatName(strings.Join(references, " ")) + ")"
	}
	expected := "an internal entity that the internal subset declares"
	if c.schema.isDTD {
		expected = "an internal entity that the DTD or the internal subset declares"
	}
	c.emitAtValue(attr, findingcode.UnresolvedEntity, found, expected)
}

// reportUnresolvedContent reports an unresolved entity among the children of e. It may contain
// elements, so one missing child and dangling references are not reported as well.
func (c *Checker) reportUnresolvedContent(e *element) {
	c.reportUnresolvedEntity(nil)
	c.keys.sets[c.schema.idKey()].incomplete = true
	if e.recovery != chunkParent {
		r := e.startRecovery()
		r.unknownCount, r.lastWasUnknown = r.unknownCount+1, true
	}
}

// checkUnparsedEntity checks that name, a value of type ENTITY, is that of an unparsed entity.
func (c *Checker) checkUnparsedEntity(name []byte, attr *xmlio.Attr) {
	switch unparsed, known := c.scanner.LookupUnparsedEntity(name); {
	case !known:
		c.emitAtValue(attr, findingcode.UnresolvedEntity, quoteValue(name)+", which only an unread DTD could declare",
			"an unparsed entity that the internal subset declares")
	case !unparsed:
		c.emitAtValue(attr, findingcode.InvalidValue, quoteValue(name), "the name of a declared unparsed entity")
	}
}
