package generate_test

import (
	"math/rand/v2"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// drawSimpleType returns any built-in datatype that needs nothing from the rest of the document,
// or a restricted one.
func drawSimpleType(r *rand.Rand) schema.SimpleType {
	builtin := schema.SimpleType{Type: xsdtype.Builtin(r.IntN(int(xsdtype.BuiltinCount)))}
	if builtin.Uses(xsdtype.ID, xsdtype.IDRef, xsdtype.IDRefs) || needsDeclaration(builtin) {
		builtin = fixture.Text
	}
	return fixture.Pick(r, builtin, builtin, builtin,
		fixture.NewEnumeration("a b", "<&>"),
		schema.SimpleType{Type: xsdtype.Date, OrBlank: true},
		schema.SimpleType{Type: xsdtype.Token, Pattern: fixture.Pick(r, `[A-Z]{2}-[0-9]+`, `(ab|c)*[^a-z]`, `[α-ω]\.x?`)},
	)
}
