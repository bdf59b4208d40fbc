package validate

import (
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/xmlio"
)

// xmlnsAttributes presents namespace declarations as attributes, which they are for a DTD. The
// scanner has no IDs for their names, so they get negative ones: ^0, ^1 and so on.
type xmlnsAttributes struct {
	ids     map[string]xmlio.NameID // by prefix
	names   []xmlio.QName           // by ^id
	indexes []nameIndex             // by ^id
	buffer  []xmlio.Attr
}

// listAttrsWithXMLNS returns the attributes of the current tag, followed by its namespace declarations.
func (c *Checker) listAttrsWithXMLNS() []xmlio.Attr {
	x := &c.xmlns
	x.buffer = append(x.buffer[:0], c.scanner.Attrs()...)
	for _, binding := range c.scanner.Bindings() {
		id, known := x.ids[binding.Prefix]
		if !known {
			name := xmlio.QName{Prefix: "xmlns", Local: binding.Prefix}
			if binding.Prefix == "" {
				name = xmlio.QName{Local: "xmlns"}
			}
			id = ^xmlio.NameID(len(x.names))
			x.ids[binding.Prefix], x.names = id, append(x.names, name)
			x.indexes = append(x.indexes, c.internName(c.getName(id)))
		}
		x.buffer = append(x.buffer, xmlio.Attr{Name: id, Value: []byte(binding.Space)})
	}
	return x.buffer
}

// checkStandalone reports white space in element content, once per document. XML forbids it in a
// standalone document whose element types are declared externally.
func (c *Checker) checkStandalone() {
	t, text := c.getCurrentFrame().typ, c.scanner.Text()
	if c.scanner.Standalone() && !c.reportedStandalone && text.Blank && len(text.Data) > 0 &&
		t != nil && len(t.children) > 0 && t.kind != schema.Simple && t.kind != schema.Mixed {
		c.reportedStandalone = true
		c.emitAtValue(nil, findingcode.UnexpectedText, "white space between elements", `none under a DTD in a document that says standalone="yes"`)
	}
}
