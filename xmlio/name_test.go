package xmlio

import "testing"

func TestIsNCName(t *testing.T) {
	for name, expected := range map[string]bool{
		"a": true, "_a.b-1": true, "é·": true, "名前": true, "\U00010000": true,
		"": false, "1a": false, "-a": false, "·a": false, "a:b": false, ":": false, "a b": false, "a×": false, "a\xff": false,
	} {
		if actual := IsNCName(name); actual != expected {
			t.Errorf("IsNCName(%q) = %v, expected %v", name, actual, expected)
		}
	}
}
