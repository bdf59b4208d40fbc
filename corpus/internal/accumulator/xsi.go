package accumulator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// An attributeRole distinguishes xsi:type and xsi:nil from all other attributes.
type attributeRole uint8

const (
	roleUnknown attributeRole = iota // not computed yet
	roleOrdinary
	roleXSIType
	roleXSINil
)

var xsiRoles = map[xmlio.Name]attributeRole{
	{Space: xmlio.XSINamespace, Local: "type"}: roleXSIType,
	{Space: xmlio.XSINamespace, Local: "nil"}:  roleXSINil,
}

// xsiState holds the constraints that xsi:nil and xsi:type put on the content of an element.
type xsiState struct {
	isNilled       bool
	hasBuiltinType bool // xsi:type names the built-in datatype builtinType
	builtinType    datatype.Builtin
	startLine      int // of a nilled element; set only if needsLocation
}

func (s *xsiState) restrictsContent() bool { return s.isNilled || s.hasBuiltinType }

// getRole returns the role of the attribute name id. Its cache avoids comparing namespace strings.
func (c *Collector) getRole(id xmlio.NameID) attributeRole {
	if int(id) >= len(c.roles) || c.roles[id] == roleUnknown {
		c.roles = append(c.roles, make([]attributeRole, max(0, int(id)+1-len(c.roles)))...)
		c.roles[id] = cmp.Or(xsiRoles[c.scanner.QName(id).Name], roleOrdinary)
	}
	return c.roles[id]
}

func isSchemaLocation(name xmlio.Name) bool {
	return name.Space == xmlio.XSINamespace && (name.Local == "schemaLocation" || name.Local == "noNamespaceSchemaLocation")
}

func (c *Collector) hasXSITypeOrNil(attrs []xmlio.Attr) bool {
	for i := range attrs {
		if c.getRole(attrs[i].Name) != roleOrdinary {
			return true
		}
	}
	return false
}

// recordXSIAttributes sets element.xsiState from the current start tag, and element.context to the
// child of parentPath with the element's label. An invalid xsi:type is omitted from that label.
// Whether the element counts as nilled depends on its content, so recordRestrictedText decides that.
func (c *Collector) recordXSIAttributes(element *frame, parentPath evidence.Path, label evidence.Label) {
	var isNillable, hasInvalidNil, hasInvalidType bool
	for _, attr := range c.scanner.Attrs() {
		switch c.getRole(attr.Name) {
		case roleXSINil:
			isNillable = datatype.Boolean.Accepts(attr.Value)
			element.isNilled = isNillable && string(datatype.Boolean.Canonical(attr.Value, nil)) == "true"
			hasInvalidNil = !isNillable
		case roleXSIType:
			name, isValid := c.scanner.Resolve(attr.Value)
			if isValid && name.Space == xmlio.XSDNamespace && name.Local != "anyType" {
				element.builtinType, element.hasBuiltinType = datatype.Lookup(name.Local)
				isValid = element.hasBuiltinType
			}
			if hasInvalidType = !isValid; isValid {
				label.XSIType = name
			}
		}
	}
	context := c.getContext(parentPath.Child(label))
	if element.context = context; isNillable {
		c.countOccurrence(&context.nillable)
	}
	if element.isNilled && context.nilled.pendingCount == 0 && c.needsLocation(&context.nilled) {
		element.startLine = c.scanner.Position().Line
	}
	if element.builtinType == datatype.QName {
		c.qnameBindings = append(c.qnameBindings[:0], c.scanner.Bindings()...)
	}
	if hasInvalidNil {
		c.countOccurrence(&context.nilConflict)
	}
	if hasInvalidType {
		c.countOccurrence(&context.typeConflict)
	}
}

// recordRestrictedChild handles the first child of a parent whose xsi attributes allow no children.
// A built-in xsi:type needs no conflict count, because the child itself is in the evidence.
func (c *Collector) recordRestrictedChild(parent *frame) {
	if parent.isNilled {
		c.countOccurrence(&parent.context.nilConflict)
	}
	parent.xsiState = xsiState{}
}

// recordRestrictedText checks the text of an element without children against its xsi attributes,
// and reports whether the element is nilled. Blank text needs no conflict count for a built-in
// xsi:type, because the blank value itself is in the evidence.
func (c *Collector) recordRestrictedText(element *frame, text *xmlio.Text) (isNilled bool) {
	context := element.context
	if element.isNilled && len(text.Data) == 0 && !text.CDATA && !text.Unresolved {
		if c.countOccurrence(&context.nilled); context.nilled.pendingCount == 1 {
			context.nilled.pendingLine = element.startLine
		}
		return true
	}
	if element.isNilled {
		c.countOccurrence(&context.nilConflict)
	}
	if element.hasBuiltinType && !text.Blank && (text.Unresolved && !element.builtinType.AcceptsAll() || !c.isValidValue(element.builtinType, text.Data)) {
		c.countOccurrence(&context.typeConflict)
	}
	return false
}

func (c *Collector) isValidValue(builtin datatype.Builtin, text []byte) bool {
	if builtin == datatype.QName {
		prefix, _, _ := strings.Cut(strings.TrimSpace(string(text)), ":")
		isBoundByElement := slices.ContainsFunc(c.qnameBindings, func(b xmlio.Binding) bool { return b.Prefix == prefix })
		if _, isResolved := c.scanner.Resolve(text); !isResolved && !isBoundByElement {
			return false
		}
	}
	return builtin.Accepts(text)
}
