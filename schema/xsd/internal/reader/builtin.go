package reader

import (
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// skippedTypeName is the key of the type of elements that a wildcard skips. No QName can refer to it.
const skippedTypeName = ""

// newBuiltins returns the built-in types by local name.
func newBuiltins() map[string]*typeDefinition {
	builtins := map[string]*typeDefinition{
		skippedTypeName: {preferredName: "anything", kind: schema.Mixed, leadingWildcard: &schema.Wildcard{}},
	}
	addBuiltin := func(local string, d *typeDefinition) {
		d.name, d.preferredName, d.method = xmlio.Name{Space: xmlio.XSDNamespace, Local: local}, local, byRestriction
		builtins[local] = d
	}
	lax := &schema.Wildcard{ProcessContents: schema.Lax}
	addBuiltin("anyType", &typeDefinition{kind: schema.Mixed, leadingWildcard: lax, attributes: attributeSet{wildcard: lax}})
	for b := range xsdtype.BuiltinCount {
		addBuiltin(b.String(), &typeDefinition{isSimple: true, kind: schema.Simple, value: schema.SimpleType{Type: b}})
	}
	for b := range xsdtype.BuiltinCount {
		d := builtins[b.String()]
		if d.base = builtins[b.Base().String()]; b == xsdtype.AnySimpleType {
			d.base = builtins["anyType"]
		}
		d.linkToBase()
	}
	return builtins
}

// findBuiltin returns the built-in type with the given name, or nil.
func (r *reader) findBuiltin(name xmlio.Name) *typeDefinition {
	if name.Space != xmlio.XSDNamespace {
		return nil
	}
	return r.builtins[name.Local]
}
