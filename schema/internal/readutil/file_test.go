package readutil

import (
	"errors"
	"path/filepath"
	"testing"
)

func TestResolveLocation(t *testing.T) {
	const remote = ""
	for location, expected := range map[string]string{
		"b.xsd":                        "/in/b.xsd",
		"../b%20c.xsd":                 "/b c.xsd",
		"100%.xsd":                     "/in/100%.xsd",
		"/b.xsd":                       "/b.xsd",
		"file:///b.xsd":                "/b.xsd",
		"file:b.xsd":                   "/in/b.xsd",
		"http://example.invalid/b.xsd": remote,
		"file://example.invalid/b.xsd": remote,
		"//example.invalid/b.xsd":      remote,
		"urn:b":                        remote,
	} {
		actual, err := ResolveLocation("/in/a.xsd", location)
		if filepath.ToSlash(actual) != expected || errors.Is(err, ErrRemote) != (expected == remote) {
			t.Errorf("%s: path = %q and error = %v, expected %q", location, actual, err, expected)
		}
	}
}
