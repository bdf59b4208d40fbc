package sample

import (
	"strings"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

// examples has values of the base datatypes, separated by |. The first of each is the simplest,
// and the rest distinguish the datatype from related ones. Every common validator
// agrees on which of them a datatype accepts.
var examples = map[xsdtype.Builtin]string{
	xsdtype.String:       `text|two words|a:b|1a|a_b|é|<&>"'|?|1|%`,
	xsdtype.Boolean:      "true|false|1|0",
	xsdtype.Integer:      integers,
	xsdtype.Decimal:      "1.5|-0.25|" + integers,
	xsdtype.Double:       "1.5|-0.25|1E3|INF|-INF|NaN|" + integers,
	xsdtype.Date:         "2024-02-29|1999-12-31Z|0001-01-01|9999-12-31+02:00",
	xsdtype.DateTime:     "2024-02-29T12:30:00|1999-12-31T23:59:59.5Z|0001-01-01T00:00:00|9999-12-31T23:59:59+02:00",
	xsdtype.Time:         "12:30:00|00:00:00|23:59:59.5Z",
	xsdtype.Duration:     "P1D|PT0S|-P1Y2M|P1DT12H|P9999Y",
	xsdtype.GYear:        "2024|0001|9999Z",
	xsdtype.GYearMonth:   "2024-02|0001-01|9999-12Z",
	xsdtype.GMonth:       "--02|--01|--12Z",
	xsdtype.GMonthDay:    "--02-29|--01-01|--12-31Z",
	xsdtype.GDay:         "---15|---01|---31Z",
	xsdtype.Language:     "en|de-CH",
	xsdtype.ID:           "id|a_b|é",
	xsdtype.QName:        "name|xml:lang",
	xsdtype.AnyURI:       "urn:example:a|a/b.xml#c",
	xsdtype.Base64Binary: "AAAA|dGV4dA==|AAA", // all validators reject the last; libxml2 ignores non-alphabet characters
	xsdtype.HexBinary:    "0A|ff00",
}

// integers has the bounds of each built-in range, and the values just outside them.
const integers = "1|0|-1|2|127|128|-128|-129|255|256|32767|32768|-32768|-32769|65535|65536|" +
	"2147483647|2147483648|-2147483648|-2147483649|4294967295|4294967296|" +
	"9223372036854775807|9223372036854775808|-9223372036854775808|-9223372036854775809|" +
	"18446744073709551615|18446744073709551616"

// getExampleType returns the datatype whose examples are used for b.
func getExampleType(b xsdtype.Builtin) xsdtype.Builtin {
	switch {
	case b == xsdtype.IDRef || b == xsdtype.IDRefs:
		return xsdtype.ID
	case b == xsdtype.Float:
		return xsdtype.Double
	case b == xsdtype.Notation:
		return xsdtype.QName
	case examples[b] != "":
		return b
	case b.Primitive() == xsdtype.Decimal:
		return xsdtype.Integer
	}
	return xsdtype.String
}

func listExamples(b xsdtype.Builtin) []string { return strings.Split(examples[getExampleType(b)], "|") }

func isNumeric(b xsdtype.Builtin) bool {
	return b.Primitive() == xsdtype.Decimal || getExampleType(b) == xsdtype.Double
}

// CommonValues has a value of each datatype, and extreme values of some, independent of any type.
var CommonValues = []string{
	"a", "1", "0", "2", "-1", "1.5", "-1.5", "0.5", "1e3", "true", "a b", "1 2",
	"2024-01-31", "2024-01-31T12:00:00", "12:00:00", "P1D", "2024", "2024-01", "--01", "--01-31", "---31", "AA==", "0A",
	"0001-01-01", "9999-12-31", "0001-01-01T00:00:00", "9999-12-31T23:59:59", "00:00:00", "23:59:59", "-P9999Y", "P9999Y",
	"2024-01-31Z", "2024-01-31T12:00:00Z", "12:00:00Z", "INF", "-INF", "NaN",
}
