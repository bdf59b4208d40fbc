package diff

import (
	"os"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
)

// readDocBook returns versions 4.4 and 4.5, as installed by the package docbook-xml.
func readDocBook(t testing.TB) (paths [2]string, schemas [2]*schema.Schema) {
	t.Helper()
	for side, version := range []string{"4.4", "4.5"} {
		paths[side] = "/usr/share/xml/docbook/schema/dtd/" + version + "/docbookx.dtd"
		_, err := os.Stat(paths[side])
		if err != nil {
			t.Skip("DocBook is not installed: it is in the package docbook-xml")
		}
		if schemas[side], err = dtd.Read(paths[side]); err != nil {
			t.Fatal(err)
		}
	}
	return paths, schemas
}

func TestLibxml2ConfirmsEveryWitnessOfDocBook(t *testing.T) {
	paths, schemas := readDocBook(t)
	result := Compare(schemas[Old], schemas[New])
	if actual := RelationOf(result.Changes); actual != Wider {
		t.Errorf("4.5 is %s, expected wider", actual)
	}
	documents := collectWitnesses(t, result)[New]
	if len(documents) != len(result.Changes) {
		t.Errorf("%d witnesses of %d changes", len(documents), len(result.Changes))
	}
	for _, side := range sides {
		for i, rejected := range fixture.FindRejectedByDTD(t, paths[side], schemas[side], documents) {
			if rejected != (side == Old) {
				t.Errorf("%s has the wrong verdict on\n%s", paths[side], documents[i])
			}
		}
	}
}

func BenchmarkCompareSmall(b *testing.B) {
	before, after := fixture.NewShelfSchema(), fixture.NewShelfSchema()
	for id := range after.Types {
		after.Types[id].Content = fixture.ZeroOrOne(after.Types[id].Content)
	}
	for b.Loop() {
		Compare(before, after)
	}
}

func BenchmarkCompareDocBook(b *testing.B) {
	_, schemas := readDocBook(b)
	for b.Loop() {
		Compare(schemas[Old], schemas[New])
	}
}

func BenchmarkWitnessesDocBook(b *testing.B) {
	_, schemas := readDocBook(b)
	for b.Loop() {
		collectWitnesses(b, Compare(schemas[Old], schemas[New]))
	}
}

func BenchmarkUnifiedDocBook(b *testing.B) {
	_, schemas := readDocBook(b)
	result := Compare(schemas[Old], schemas[New])
	for b.Loop() {
		result.Unified()
	}
}
