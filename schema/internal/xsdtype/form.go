package xsdtype

// A Form is one of the disjoint lexical classes of values that inference counts. Every form except
// FormText contains only values on which libxml2, Xerces and Jing agree.
type Form uint8

const (
	FormEmpty    Form = iota
	FormBlank         // white space only
	FormBit           // 0 or 1
	FormBoolean       // true or false
	FormInteger       // any other integer
	FormDecimal       // with a decimal point
	FormDouble        // with an exponent
	FormDate          // 2024-02-29
	FormDateTime      // 2024-02-29T12:30:00Z
	FormTime          // 12:30:00
	FormDuration      // P1DT12H
	FormText          // anything else

	FormCount // the number of constants
)

var formNames = [FormCount]string{
	"empty", "blank", "bit", "boolean", "integer", "decimal", "double",
	"date", "dateTime", "time", "duration", "text",
}

// String returns the form's name, such as "integer".
func (f Form) String() string { return formNames[f] }

// A formSet has a bit for each Form.
type formSet uint16

const (
	allForms       formSet = 1<<FormCount - 1
	blankForms     formSet = 1<<FormEmpty | 1<<FormBlank
	decimalForms   formSet = 1<<FormBit | 1<<FormInteger | 1<<FormDecimal
	nameTokenForms formSet = decimalForms | 1<<FormBoolean | 1<<FormDuration
)

// A validity is the result of checking a value against a datatype. Results combine by minimum.
type validity uint8

const (
	invalid     validity = iota
	nonPortable          // valid by the specification, but some validator may reject it
	portable
)

// Classify returns the form of a value. Numbers and booleans may be padded with white space.
// A numeral that is more likely an identifier is FormText: 007, +4412345, 12e34567, INF, NaN.
func Classify(value []byte) Form {
	trimmed := trimSpace(value)
	switch {
	case len(value) == 0:
		return FormEmpty
	case len(trimmed) == 0:
		return FormBlank
	}
	switch first := trimmed[0]; {
	case isDigit(first) || first == '-' || first == '.':
		if n, ok := parseNumber(trimmed); ok {
			return n.classify()
		}
		return classifyTemporal(value)
	case first == 'P':
		return classifyTemporal(value)
	case string(trimmed) == "true" || string(trimmed) == "false":
		return FormBoolean
	}
	return FormText
}

// classifyTemporal takes the untrimmed value, as libxml2 rejects padding in these datatypes.
func classifyTemporal(value []byte) Form {
	const dateLength = len("2024-02-29")
	var form Form
	var result validity
	switch {
	case len(value) > dateLength && value[4] == '-' && value[dateLength] == 'T':
		form, result = FormDateTime, dateTimeLayout.checkValue(value)
	case len(value) >= dateLength && value[4] == '-':
		form, result = FormDate, dateLayout.checkValue(value)
	case len(value) > 2 && value[2] == ':':
		form, result = FormTime, timeLayout.checkValue(value)
	default:
		form, result = FormDuration, checkDuration(value)
	}
	if result != portable {
		return FormText
	}
	return form
}
