package xsdtype_test

import (
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

func repeatNines(n int) string { return strings.Repeat("9", n) }

// valuesByForm lists boundary cases of each form. TestExternalValidatorsAgree also uses them.
var valuesByForm = [xsdtype.FormCount][]string{
	xsdtype.FormEmpty:   {""},
	xsdtype.FormBlank:   {" ", "\n\t\r "},
	xsdtype.FormBit:     {"0", "1", " 1", "\n0\t"},
	xsdtype.FormBoolean: {"true", "false", "\n true "},
	xsdtype.FormInteger: {"2", "10", "-1", " 42\n", repeatNines(24), "-" + repeatNines(24)},
	xsdtype.FormDecimal: {"-0",
		"0.5", "-0.0", ".5", "-.5", "5.", " 1.50\n", "0." + repeatNines(23), "." + repeatNines(24), repeatNines(23) + ".0", repeatNines(23) + ".",
	},
	xsdtype.FormDouble: {
		"1.5e10", "1e-5", "1E+05", "-.5e3", "1.e3", " 1.0E0\n", "1e+999", "1e-999", "1e+" + repeatNines(30), "0." + repeatNines(40) + "e1",
	},
	xsdtype.FormDate: {
		"2024-02-29", "2000-02-29", "0001-01-01", "9999-12-31", "1582-10-10", "2024-01-01Z", "2024-01-01+14:00",
		"2024-01-01-13:00", "2024-01-01-00:00", "0001-01-01+14:00",
	},
	xsdtype.FormDateTime: {
		"2024-02-29T12:30:00", "2024-12-31T23:59:59.999Z", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-13:00",
		"2024-01-01T23:59:59." + repeatNines(12),
	},
	xsdtype.FormTime: {"00:00:00", "23:59:59.5", "12:30:00Z", "12:30:00+05:45", "23:59:59." + repeatNines(12)},
	xsdtype.FormDuration: {
		"P1Y", "-P1M", "PT1M", "P0D", "P01Y2M3DT4H5M6.7S", "PT0." + repeatNines(12) + "S",
		strings.ReplaceAll("P#Y#M#DT#H#M#S", "#", repeatNines(9)),
	},
	xsdtype.FormText: {
		"word", "True", "truer", "P", "Paris", "-", ".", "1 2", "1,5", "1.2.3", "\u00a0", "١",
		// Identifiers.
		"007", "00", "-01", "01.5", "+4412345", "+1.5", "INF", "-INF", "NaN", "12e34567", "1e10", "1e", "1.5e+",
		// Invalid.
		"2023-02-29", "1900-02-29", "2024-13-01", "0000-01-01", "2024-01-01 12:00:00", "12:30", "23:59:60", "PT", "P1S",
		// Valid, but near or beyond the limits of some validator.
		repeatNines(25), repeatNines(24) + ".", "0." + repeatNines(25), " 2024-01-01", "2024-01-01\n", "12:30:00 ", " P1D", "-0001-01-01", "12024-01-01",
		"2024-01-01T24:00:00", "24:00:00", "2024-01-01-13:01", "23:59:59." + repeatNines(20), "P" + repeatNines(10) + "D", "PT.5S",
	},
}

func TestClassify(t *testing.T) {
	for form := range xsdtype.FormCount {
		for _, value := range valuesByForm[form] {
			if actual := xsdtype.Classify([]byte(value)); actual != form {
				t.Errorf("Classify(%q) = %s, expected %s", value, actual, form)
			}
		}
	}
}

func TestCoveredValuesAreAccepted(t *testing.T) {
	listed, mutated := listSamples()
	for _, value := range append(listed, mutated...) {
		form := xsdtype.Classify([]byte(value))
		for b := range xsdtype.BuiltinCount {
			if b.Covers(form) && !b.Accepts([]byte(value)) {
				t.Errorf("%s covers %s but rejects %q", b, form, value)
			}
		}
	}
}

type examples struct{ valid, invalid []string }

// parseExamples splits two lists of values separated by |.
func parseExamples(valid, invalid string) examples {
	return examples{strings.Split(valid, "|"), strings.Split(invalid, "|")}
}

var (
	anyString     = examples{valid: []string{"", " a\t b "}}
	floatExamples = parseExamples("1|+1.5|1e10|.5E-3|INF|-INF|NaN", "|+INF|inf|-NaN|1e|e1|1.5f|0x10")
	ncName        = parseExamples("a|_a.b-c| é ", "|a:b|1a|-a|a b")
	ncNames       = parseExamples("a| a \n b ", "| |a 1")
	qName         = parseExamples("a|xml:a", "|:a|a:|a:b:c|1")
)

var examplesByType = [xsdtype.BuiltinCount]examples{
	xsdtype.String:           anyString,
	xsdtype.Token:            anyString,
	xsdtype.AnySimpleType:    anyString,
	xsdtype.NormalizedString: anyString,

	xsdtype.Boolean: parseExamples("true|false|0| 1 ", "|TRUE|yes|2|01"),
	xsdtype.Decimal: parseExamples("1|+01.50|.5|5.|"+repeatNines(40), "|.|-|1e1|1,5|1 0"),
	xsdtype.Double:  floatExamples,
	xsdtype.Float:   floatExamples,

	xsdtype.Integer:            parseExamples("0|+007|-5|"+repeatNines(40), "|+|1.0|1e1|--1"),
	xsdtype.NonPositiveInteger: parseExamples("0|+0|-9", "1"),
	xsdtype.NegativeInteger:    parseExamples("-1|-010", "0|-0|1"),
	xsdtype.NonNegativeInteger: parseExamples("0|-0|+9", "-1"),
	xsdtype.PositiveInteger:    parseExamples("1|+010", "0|-1"),
	xsdtype.Long:               parseExamples("-9223372036854775808|9223372036854775807", "-9223372036854775809|9223372036854775808"),
	xsdtype.Int:                parseExamples("-2147483648|2147483647| 1 ", "-2147483649|2147483648"),
	xsdtype.Short:              parseExamples("-32768|32767", "-32769|32768"),
	xsdtype.Byte:               parseExamples("-128|000127|-99", "-129|128|1000"),
	xsdtype.UnsignedLong:       parseExamples("0|18446744073709551615", "-1|18446744073709551616"),
	xsdtype.UnsignedInt:        parseExamples("0|4294967295", "-1|4294967296"),
	xsdtype.UnsignedShort:      parseExamples("0|65535", "-1|65536"),
	xsdtype.UnsignedByte:       parseExamples("0|255", "-1|256"),

	xsdtype.Date: parseExamples("2024-02-29| 2024-01-01 |-0001-01-01|12024-01-01|2024-01-01-14:00",
		"|2023-02-29|2024-04-31|0000-01-01|02024-01-01|24-01-01|2024-1-1|2024-01-01+14:01|2024-01-01+0100|2024-01-01z"),
	xsdtype.DateTime: parseExamples("2024-01-01T24:00:00|2024-01-01T12:00:00.5Z",
		"2024-01-01|2024-01-01T24:00:01|2024-01-01T12:00|2024-01-01T12:00:00.|2024-01-01 12:00:00"),
	xsdtype.Time:       parseExamples("24:00:00.0|00:00:00-01:00", "24:00:00.1|25:00:00|12:60:00|23:59:60|1:00:00"),
	xsdtype.GYear:      parseExamples("2024|2024Z|-0044|2024-05:00", "24|0000|2024-01"),
	xsdtype.GYearMonth: parseExamples("2024-12|2024-12+01:00", "2024-13|2024"),
	xsdtype.GMonth:     parseExamples("--12|--01Z", "--13|12"),
	xsdtype.GMonthDay:  parseExamples("--02-29", "--02-30|--04-31"),
	xsdtype.GDay:       parseExamples("---31", "---32|---00"),
	xsdtype.Duration:   parseExamples("P1Y|-PT1.5S|PT.5S|P"+repeatNines(12)+"D", "|P|PT|P1YT|P1M1Y|P1.5D|P-1D|P1W|P1|PT1.S|PD"),

	xsdtype.Language: parseExamples("en|de-CH-1901", "|en_US|1a|en-|abcdefghi"),
	xsdtype.Name:     parseExamples("a:b|:|名前", "|1a|a b|a/b"),
	xsdtype.NCName:   ncName,
	xsdtype.NMToken:  parseExamples("1a|-|a:b·", "|a b|a+"),
	xsdtype.NMTokens: parseExamples("1| 1  a ", "|a b+"),
	xsdtype.ID:       ncName,
	xsdtype.IDRef:    ncName,
	xsdtype.Entity:   ncName,
	xsdtype.IDRefs:   ncNames,
	xsdtype.Entities: ncNames,
	xsdtype.QName:    qName,
	xsdtype.Notation: qName,

	xsdtype.AnyURI:       parseExamples("|a b|http://example.com/é?q=%2F#top", "%zz|a%2|a#b#c"),
	xsdtype.Base64Binary: parseExamples("|QUJD|QQ==|QUI=|QU\nJD Q Q = =", "Q|QUJ|QR==|QUJ=|Q===|QQ==QUJD|QU-D"),
	xsdtype.HexBinary:    parseExamples("|0aFf", "0|0g|0a ff"),
}

func TestAccepts(t *testing.T) {
	for b := range xsdtype.BuiltinCount {
		if found, ok := xsdtype.Lookup(b.String()); !ok || found != b || examplesByType[b].valid == nil {
			t.Errorf("datatype %d (%s) has no unique name or no examples", b, b)
		}
		for expected, values := range map[bool][]string{true: examplesByType[b].valid, false: examplesByType[b].invalid} {
			for _, value := range values {
				if b.Accepts([]byte(value)) != expected {
					t.Errorf("%s.Accepts(%q) = %t", b, value, !expected)
				}
			}
		}
	}
}

func TestNormalizeAndCanonical(t *testing.T) {
	var scratch []byte
	for _, test := range []struct {
		builtin                      xsdtype.Builtin
		value, normalized, canonical string
	}{
		{xsdtype.String, " a\t", " a\t", " a\t"},
		{xsdtype.NormalizedString, " a\t\nb", " a  b", " a  b"},
		{xsdtype.Token, " a b ", "a b", "a b"},
		{xsdtype.Token, "\na \t b  c", "a b c", "a b c"},
		{xsdtype.Token, " \n", "", ""},
		{xsdtype.Token, "01", "01", "01"},
		{xsdtype.Integer, " +010 ", "+010", "10"},
		{xsdtype.Integer, "-00", "-00", "0"},
		{xsdtype.Integer, "01  x", "01 x", "01 x"},
		{xsdtype.UnsignedByte, "007", "007", "7"},
		{xsdtype.Decimal, "-.50", "-.50", "-0.5"},
		{xsdtype.Decimal, "10.0", "10.0", "10"},
		{xsdtype.Double, "15E-1", "15E-1", "1.5"},
		{xsdtype.Float, "0.100000001", "0.100000001", "0.1"},
		{xsdtype.Boolean, " 1", "1", "true"},
	} {
		if actual := test.builtin.Normalize([]byte(test.value), nil); string(actual) != test.normalized {
			t.Errorf("%s.Normalize(%q) = %q, expected %q", test.builtin, test.value, actual, test.normalized)
		}
		if actual := test.builtin.Canonical([]byte(test.value), &scratch); string(actual) != test.canonical {
			t.Errorf("%s.Canonical(%q) = %q, expected %q", test.builtin, test.value, actual, test.canonical)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	listed, _ := listSamples()
	var scratch []byte
	for _, text := range append(listed, "a  b") {
		value := []byte(text)
		allocations := testing.AllocsPerRun(1, func() {
			xsdtype.Classify(value)
			for b := range xsdtype.Duration + 1 {
				b.Accepts(b.Normalize(value, &scratch))
			}
			xsdtype.Integer.Canonical(value, &scratch)
		})
		if allocations > 0 {
			t.Errorf("%q takes %v allocations", value, allocations)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	for _, text := range []string{"Cream, sugar and eggs", "12 High Street", "1234", "19.99", "2024-02-29T12:30:00Z"} {
		b.Run(text, func(b *testing.B) {
			value := []byte(text)
			for b.Loop() {
				xsdtype.Classify(value)
			}
		})
	}
}
