// Package datatype names the built-in datatypes of XML Schema 1.0, and classifies values by the
// datatypes that inference may choose for them.
package datatype

import "github.com/xmlearn/xmlearn/schema/internal/xsdtype"

// A Builtin is a built-in datatype. The zero Builtin is xs:string. String returns its local name,
// and Accepts reports whether a value is in its lexical space.
type Builtin = xsdtype.Builtin

// The datatypes that inference chooses among. [Lookup] returns the others.
const (
	String   = xsdtype.String
	Token    = xsdtype.Token
	Boolean  = xsdtype.Boolean
	Integer  = xsdtype.Integer
	Decimal  = xsdtype.Decimal
	Double   = xsdtype.Double
	Date     = xsdtype.Date
	DateTime = xsdtype.DateTime
	Time     = xsdtype.Time
	Duration = xsdtype.Duration
)

// The datatypes whose values refer to something else in their document.
const (
	QName    = xsdtype.QName
	ID       = xsdtype.ID
	IDRef    = xsdtype.IDRef
	IDRefs   = xsdtype.IDRefs
	Entity   = xsdtype.Entity
	Entities = xsdtype.Entities
)

// Lookup returns the datatype with a local name, such as "unsignedInt".
func Lookup(name string) (Builtin, bool) { return xsdtype.Lookup(name) }

// A Form is one of the disjoint lexical classes of values, numbered from 0 to FormCount-1. Every form
// except FormText contains only values on which libxml2, Xerces and Jing agree.
type Form = xsdtype.Form

// The forms that inference refers to by name.
const (
	FormEmpty   = xsdtype.FormEmpty
	FormBlank   = xsdtype.FormBlank   // white space only
	FormBit     = xsdtype.FormBit     // 0 or 1
	FormBoolean = xsdtype.FormBoolean // true or false
	FormInteger = xsdtype.FormInteger // any other integer
	FormDecimal = xsdtype.FormDecimal // with a decimal point
	FormText    = xsdtype.FormText    // a value of no other form
	FormCount   = xsdtype.FormCount
)

// Classify returns the form of value.
func Classify(value []byte) Form { return xsdtype.Classify(value) }
