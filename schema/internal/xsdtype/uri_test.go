package xsdtype_test

import (
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
)

func TestAnyURIMatchesURIPattern(t *testing.T) {
	pattern := regexp.MustCompile(`^(?:` + xsdtype.URIPattern + `)$`)
	parts := []string{"a", "7", ":", "/", "//", "?", "#", "%", "%4F", "@", "_", "é", "+", "[::1]"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		var text []byte
		for range random.IntN(7) {
			text = append(text, parts[random.IntN(len(parts))]...)
		}
		if actual, expected := xsdtype.AnyURI.Accepts(text), pattern.Match(text); actual != expected {
			t.Fatalf("Accepts(%q) = %t, expected %t", text, actual, expected)
		}
	}
}

func TestIsPortableURI(t *testing.T) {
	for uri, expected := range map[string]bool{
		"http://u:p@host:80/a:b?c#d": true, "file:///a": true, "urn:a:b": true, "": true,
		"7W:": false, "a:": false, "http://": false, "http://host:port/": false, "//a@b@c": false, "?[a]": false,
	} {
		if actual := xsdtype.IsPortableURI([]byte(uri)); actual != expected {
			t.Errorf("IsPortableURI(%q) = %t, expected %t", uri, actual, expected)
		}
	}
}
