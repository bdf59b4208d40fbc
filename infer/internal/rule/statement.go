package rule

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A Statement identifies a rule within a type. Statements are compared by expanded names.
type Statement struct {
	Kind            Kind
	Subject, Object Operand
}

// Format states the rule: "price is required". displayNames may be nil.
func (s Statement) Format(displayNames DisplayNames) string {
	if s.Object == (Operand{}) {
		return fmt.Sprintf(priors[s.Kind].format, s.Subject.Format(displayNames))
	}
	return fmt.Sprintf(priors[s.Kind].format, s.Subject.Format(displayNames), s.Object.Format(displayNames))
}

// An Operand is the subject or the object of a [Statement]. It is comparable.
type Operand struct {
	kind operandKind
	name xmlio.Name
	// tail is the text of a literal, or the names after the first, each as NUL, namespace, NUL, local name.
	tail string
}

type operandKind uint8

const (
	literalOperand operandKind = iota
	elementOperand
	attributeOperand
	fieldOperand
)

// The operands for an element's text, and for the two ends of its child sequence.
var Text, Start, End = Literal("the text"), Literal("the start"), Literal("the end")

// Literal returns an operand that names no node, such as a datatype or a pattern.
func Literal(text string) Operand { return Operand{tail: text} }

// Attribute returns the operand for an attribute.
func Attribute(name xmlio.Name) Operand { return Operand{kind: attributeOperand, name: name} }

// Elements returns the operand for one or more child elements.
func Elements(names ...xmlio.Name) Operand {
	var tail []byte
	for _, name := range names[1:] {
		tail = append(tail, "\x00"+name.Space+"\x00"+name.Local...)
	}
	return Operand{elementOperand, names[0], string(tail)}
}

// Field returns the operand for an attribute of another element.
func Field(element, attribute xmlio.Name) Operand {
	return Operand{fieldOperand, element, Elements(element, attribute).tail}
}

// IsAttribute reports whether o is a result of [Attribute].
func (o Operand) IsAttribute() bool { return o.kind == attributeOperand }

// Names returns the names in o. A literal has none.
func (o Operand) Names() []xmlio.Name {
	if o.kind == literalOperand {
		return nil
	}
	names := []xmlio.Name{o.name}
	for parts := strings.Split(o.tail, "\x00")[1:]; len(parts) > 0; parts = parts[2:] {
		names = append(names, xmlio.Name{Space: parts[0], Local: parts[1]})
	}
	return names
}

// DisplayNames has the qualified name of each element or attribute whose local name is ambiguous.
type DisplayNames map[Operand]string

// String formats o with local names.
func (o Operand) String() string { return o.Format(nil) }

// Format returns "a, b" for elements, "@a" for an attribute and "a/@b" for a field.
func (o Operand) Format(displayNames DisplayNames) string {
	switch o.kind {
	case literalOperand:
		return o.tail
	case attributeOperand:
		return "@" + cmp.Or(displayNames[o], o.name.Local)
	case fieldOperand:
		return Elements(o.name).Format(displayNames) + "/" + Attribute(o.Names()[1]).Format(displayNames)
	}
	var names []string
	for _, name := range o.Names() {
		names = append(names, cmp.Or(displayNames[Elements(name)], name.Local))
	}
	return strings.Join(names, ", ")
}

// A Feature is a property of an element that may be rare enough to omit from the schema.
type Feature struct {
	Kind            FeatureKind
	Subject, Object Operand
}

// A FeatureKind is a kind of [Feature].
type FeatureKind uint8

const (
	IsRoot FeatureKind = iota
	HasText
	HasAttribute
	LacksAttribute
	HasChild
	LacksChild
	RepeatsChild
	HasBigram       // the Subject directly precedes the Object
	HasRareValue    // in the Subject
	HasInvalidValue // the Subject's value is not of the datatype in Object
)

// String describes the feature: "has the child note".
func (f Feature) String() string {
	name, subject, object := f.Subject.name.Local, f.Subject.String(), f.Object.String()
	return [...]string{
		IsRoot:          "is the root",
		HasText:         "has text",
		HasAttribute:    "has the attribute " + name,
		LacksAttribute:  "lacks the attribute " + name,
		HasChild:        "has the child " + name,
		LacksChild:      "lacks the child " + name,
		RepeatsChild:    "repeats the child " + name,
		HasBigram:       "has " + name + " directly before " + object,
		HasRareValue:    "has a rare value in " + subject,
		HasInvalidValue: "has a value that is no " + object + " in " + subject,
	}[f.Kind]
}
