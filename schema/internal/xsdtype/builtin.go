// Package xsdtype implements the built-in datatypes of XML Schema 1.0: validation, normalization,
// ordering, and the classification of values for inference.
//
// [Builtin.Accepts] follows the specification. [Classify] and [Builtin.Covers] are restricted to the
// values that libxml2, Xerces and Jing all accept, so that a learned schema works in all three.
package xsdtype

// A Builtin is a built-in datatype. The zero Builtin is xs:string.
type Builtin uint8

// The datatypes that are inferred.
const (
	String Builtin = iota
	Token
	Boolean
	Integer
	Decimal
	Double
	Date
	DateTime
	Time
	Duration
)

// The datatypes that occur only in a schema that was read, or in an xsi:type.
const (
	AnySimpleType Builtin = iota + Duration + 1
	NormalizedString
	Language
	Name
	NCName
	NMToken
	NMTokens
	ID
	IDRef
	IDRefs
	Entity
	Entities
	QName
	Notation
	AnyURI
	Base64Binary
	HexBinary
	Float
	GYear
	GYearMonth
	GMonth
	GMonthDay
	GDay
	NonPositiveInteger
	NegativeInteger
	NonNegativeInteger
	PositiveInteger
	Long
	Int
	Short
	Byte
	UnsignedLong
	UnsignedInt
	UnsignedShort
	UnsignedByte

	BuiltinCount // the number of constants
)

// A definition describes one datatype.
type definition struct {
	name    string
	base    Builtin
	accepts func(trimmed []byte) bool // nil if every string is valid
	covers  formSet

	minValue, maxValue string // the inclusive bounds of an integer type, or ""
	layout             layout // of a date or time type
}

func defineType(name string, base Builtin, accepts func([]byte) bool, covers formSet) definition {
	return definition{name: name, base: base, accepts: accepts, covers: covers}
}

func defineInteger(name string, base Builtin, minValue, maxValue string, covers formSet) definition {
	return definition{name, base, newIntegerCheck(minValue, maxValue), covers, minValue, maxValue, ""}
}

func defineTemporal(name string, l layout, covers formSet) definition {
	return definition{name: name, base: AnySimpleType, accepts: l.accepts, covers: covers, layout: l}
}

var definitions = [BuiltinCount]definition{
	AnySimpleType:    defineType("anySimpleType", AnySimpleType, nil, allForms),
	String:           defineType("string", AnySimpleType, nil, allForms),
	NormalizedString: defineType("normalizedString", String, nil, allForms),
	Token:            defineType("token", NormalizedString, nil, allForms),

	Boolean: defineType("boolean", AnySimpleType, isBoolean, 1<<FormBit|1<<FormBoolean),
	Decimal: defineType("decimal", AnySimpleType, isDecimal, decimalForms),
	Double:  defineType("double", AnySimpleType, isFloat, decimalForms|1<<FormDouble),
	Float:   defineType("float", AnySimpleType, isFloat, decimalForms|1<<FormDouble),

	Integer:            defineInteger("integer", Decimal, "", "", 1<<FormBit|1<<FormInteger),
	NonPositiveInteger: defineInteger("nonPositiveInteger", Integer, "", "0", 0),
	NegativeInteger:    defineInteger("negativeInteger", NonPositiveInteger, "", "-1", 0),
	NonNegativeInteger: defineInteger("nonNegativeInteger", Integer, "0", "", 1<<FormBit),
	PositiveInteger:    defineInteger("positiveInteger", NonNegativeInteger, "1", "", 0),

	// libxml2 rejects these with surrounding white space, which FormBit allows.
	Long:          defineInteger("long", Integer, "-9223372036854775808", "9223372036854775807", 0),
	Int:           defineInteger("int", Long, "-2147483648", "2147483647", 0),
	Short:         defineInteger("short", Int, "-32768", "32767", 0),
	Byte:          defineInteger("byte", Short, "-128", "127", 0),
	UnsignedLong:  defineInteger("unsignedLong", NonNegativeInteger, "0", "18446744073709551615", 0),
	UnsignedInt:   defineInteger("unsignedInt", UnsignedLong, "0", "4294967295", 0),
	UnsignedShort: defineInteger("unsignedShort", UnsignedInt, "0", "65535", 0),
	UnsignedByte:  defineInteger("unsignedByte", UnsignedShort, "0", "255", 0),

	Date:       defineTemporal("date", dateLayout, 1<<FormDate),
	DateTime:   defineTemporal("dateTime", dateTimeLayout, 1<<FormDateTime),
	Time:       defineTemporal("time", timeLayout, 1<<FormTime),
	GYear:      defineTemporal("gYear", "Y", 0),
	GYearMonth: defineTemporal("gYearMonth", "Y-M", 0),
	GMonth:     defineTemporal("gMonth", "--M", 0),
	GMonthDay:  defineTemporal("gMonthDay", "--M-D", 0),
	GDay:       defineTemporal("gDay", "---D", 0),
	Duration:   defineType("duration", AnySimpleType, isDuration, 1<<FormDuration),

	Language: defineType("language", Token, isLanguage, 1<<FormBoolean),
	Name:     defineType("Name", Token, isName, 1<<FormBoolean),
	NCName:   defineType("NCName", Name, isNCName, 1<<FormBoolean),
	NMToken:  defineType("NMTOKEN", Token, isNameToken, nameTokenForms),
	NMTokens: defineType("NMTOKENS", AnySimpleType, newListCheck(isNameToken), nameTokenForms),

	// Validity also depends on the rest of the document, so these cover no form.
	ID:       defineType("ID", NCName, isNCName, 0),
	IDRef:    defineType("IDREF", NCName, isNCName, 0),
	IDRefs:   defineType("IDREFS", AnySimpleType, newListCheck(isNCName), 0),
	Entity:   defineType("ENTITY", NCName, isNCName, 0),
	Entities: defineType("ENTITIES", AnySimpleType, newListCheck(isNCName), 0),
	QName:    defineType("QName", AnySimpleType, isQName, 0),
	Notation: defineType("NOTATION", AnySimpleType, isQName, 0),

	AnyURI:       defineType("anyURI", AnySimpleType, isURI, blankForms|nameTokenForms|1<<FormDouble),
	Base64Binary: defineType("base64Binary", AnySimpleType, isBase64, blankForms),
	HexBinary:    defineType("hexBinary", AnySimpleType, isHex, blankForms),
}

// Lookup returns the datatype with the given local name.
func Lookup(name string) (Builtin, bool) {
	for b := range BuiltinCount {
		if b.String() == name {
			return b, true
		}
	}
	return String, false
}

// String returns the datatype's local name, such as "dateTime".
func (b Builtin) String() string { return definitions[b].name }

// Base returns the datatype that b is derived from. The base of AnySimpleType is itself.
func (b Builtin) Base() Builtin { return definitions[b].base }

// DerivesFrom reports whether b is ancestor, or is derived from it in any number of steps.
func (b Builtin) DerivesFrom(ancestor Builtin) bool {
	return b == ancestor || b != AnySimpleType && b.Base().DerivesFrom(ancestor)
}

// IntegerRange returns the inclusive bounds of an integer datatype, with "" for no bound.
func (b Builtin) IntegerRange() (minValue, maxValue string) {
	return definitions[b].minValue, definitions[b].maxValue
}

// Accepts reports whether value is in the lexical space of b after white space normalization.
// It does not check that an ID is unique, or that the prefix of a QName is declared.
func (b Builtin) Accepts(value []byte) bool {
	accepts := definitions[b].accepts
	return accepts == nil || accepts(trimSpace(value))
}

// AcceptsWithColons is like [Builtin.Accepts], but allows colons in IDs, references and entity
// names, as a DTD does.
func (b Builtin) AcceptsWithColons(value []byte) bool {
	switch b {
	case ID, IDRef, Entity:
		return isName(trimSpace(value))
	case IDRefs, Entities:
		return newListCheck(isName)(trimSpace(value))
	}
	return b.Accepts(value)
}

// AcceptsAll reports whether every string is valid for b.
func (b Builtin) AcceptsAll() bool { return definitions[b].accepts == nil }

// Covers reports whether libxml2, Xerces and Jing all accept every value of form f as a b, both in
// an element and in an attribute.
func (b Builtin) Covers(f Form) bool { return definitions[b].covers&(1<<f) != 0 }
