package xsdtype_test

import (
	"bytes"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

func TestOrderAndIdentity(t *testing.T) {
	for _, test := range []struct {
		b              xsdtype.Builtin
		x, relation, y string
	}{
		{xsdtype.Decimal, "-1.5", "<", "-1.25"},
		{xsdtype.Decimal, "+01.50", "=", "1.5"},
		{xsdtype.Double, "1e3", "<", "INF"},
		{xsdtype.Double, "NaN", "?", "1"},
		{xsdtype.DateTime, "2024-01-01T00:30:00+01:00", "=", "2023-12-31T23:30:00.0Z"},
		{xsdtype.DateTime, "2024-01-01T00:00:00", "?", "2024-01-01T13:00:00Z"},
		{xsdtype.DateTime, "2024-01-01T00:00:00", "<", "2024-01-01T15:00:00Z"},
		{xsdtype.Time, "24:00:00", "=", "00:00:00"},
		{xsdtype.GYear, "-0002", "<", "0001"},
		{xsdtype.GMonthDay, "--03-01", ">", "--02-29"},
		{xsdtype.Duration, "P1M", "?", "P30D"},
		{xsdtype.Duration, "P1M", ">", "P27DT0.5S"},
		{xsdtype.Duration, "-PT36H", "=", "-P1DT720M"},
	} {
		x, y, actual := []byte(test.x), []byte(test.y), "?"
		if order, isComparable := test.b.Compare(x, y); isComparable {
			actual = [...]string{"<", "=", ">"}[order+1]
		}
		sameIdentity := bytes.Equal(test.b.AppendIdentity(nil, x, nil), test.b.AppendIdentity(nil, y, nil))
		if actual != test.relation || sameIdentity != (actual == "=") {
			t.Errorf("%s %s %s: actual %s, and equal identity keys %t", test.x, test.relation, test.y, actual, sameIdentity)
		}
	}
}
