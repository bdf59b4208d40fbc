package formats_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// firstRelease is an output directory of the first release, without the report. Its XSD has two files.
const firstRelease = "testdata/first-release"

func loadFixture(t *testing.T) *schema.Schema {
	t.Helper()
	s, err := formats.Load(filepath.Join(firstRelease, "schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSaveKeepsFilesThatItDidNotWrite(t *testing.T) {
	const content = `<?xml version="1.0" encoding="UTF-8"?>
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" targetNamespace="urn:example:b">
  <xs:element name="mine" type="xs:string"/>
</xs:schema>
`
	outputsByExisting := map[string]string{"package.json": "package.json", "order-b.xsd": "order.xsd", "schema-b.xsd": ""}
	for _, extension := range formats.Extensions() {
		outputsByExisting["schema"+extension] = ""
	}
	for existing, output := range outputsByExisting {
		directory := t.TempDir() + "/"
		if err := os.WriteFile(directory+existing, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		err := formats.Save(loadFixture(t), directory+output)
		entries, _ := os.ReadDir(directory)
		data, _ := os.ReadFile(directory + existing)
		if !errors.Is(err, formats.ErrOverwrite) || len(entries) != 1 || string(data) != content {
			t.Errorf("%s: got error %v and files %v, expected ErrOverwrite and no change", existing, err, entries)
		}
	}
}

func TestSaveReplacesEarlierOutputs(t *testing.T) {
	directory := t.TempDir() + "/"
	if err := os.CopyFS(directory, os.DirFS(firstRelease)); err != nil {
		t.Fatal(err)
	}
	// The first iteration replaces the first release's files, and the second this release's.
	for _, name := range []string{"second1", "second2"} {
		s := loadFixture(t)
		s.Roots[1].Name.Local, s.PrefixUsages[1].Name.Local, s.Types[0].Name = name, name, name+"Type"
		if err := formats.Save(s, directory); err != nil {
			t.Fatal(err)
		}
		if data, _ := os.ReadFile(directory + "schema-b.xsd"); !strings.Contains(string(data), name) {
			t.Errorf("schema-b.xsd lacks %q:\n%s", name, data)
		}
	}
}

func TestSaveKeepsAHandWrittenGrammarBesideItsOwnFiles(t *testing.T) {
	directory := t.TempDir() + "/"
	if err := formats.Save(loadFixture(t), directory); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(directory+"schema.rnc", []byte("start = element mine { empty }\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := formats.Save(loadFixture(t), directory); !errors.Is(err, formats.ErrOverwrite) {
		t.Errorf("got error %v, expected ErrOverwrite", err)
	}
}

func TestSaveKeepsAnEditedNamespaceFileOfTheFirstRelease(t *testing.T) {
	directory := t.TempDir() + "/"
	if err := os.CopyFS(directory, os.DirFS(firstRelease)); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(directory + "schema-b.xsd")
	edited := strings.Replace(string(data), "</xs:schema>", "  <!-- My notes. -->\n</xs:schema>", 1)
	if err := os.WriteFile(directory+"schema-b.xsd", []byte(edited), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := formats.Save(loadFixture(t), directory+"schema.xsd"); !errors.Is(err, formats.ErrOverwrite) {
		t.Errorf("got error %v, expected ErrOverwrite", err)
	}
}
