package findings

import (
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/validate"
)

func TestCauses(t *testing.T) {
	for expected, f := range map[string]validate.Finding{
		"item: <qty> occurs too often":        {Code: findingcode.RepeatedElement, Parent: "item", Element: "qty", OfParent: true},
		"item: <price> is missing":            {Code: findingcode.MissingElement, Parent: "item", Element: "qty", Missing: "<price>", OfParent: true},
		"item: <qty> is missing":              {Code: findingcode.MissingElement, Parent: "order", Element: "item", Missing: "<qty>"},
		"item: the key is not a unique value": {Code: findingcode.DuplicateKey, Element: "item", Expected: "a unique value"},
		"item: @id is not a unique value":     {Code: findingcode.DuplicateKey, Element: "item", Attribute: "id", Expected: "a unique value"},
		"item: @xsi:nil is not allowed":       {Code: findingcode.NotNillable, Element: "item", Attribute: "xsi:nil"},
		"r: @xsi:type names a type that is not allowed (expected no xsi:type)": {
			Code: findingcode.UnknownType, Element: "r", Attribute: "xsi:type", Expected: "no xsi:type",
		},
	} {
		if actual := getCause(f).formatHeading(); actual != expected {
			t.Errorf("actual %q, expected %q", actual, expected)
		}
	}
}
