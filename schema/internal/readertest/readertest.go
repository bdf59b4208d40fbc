// Package readertest contains test helpers for the DTD and XSD readers.
package readertest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Reader returns the schema in a file.
type Reader func(path string) (*schema.Schema, error)

// A Case is a schema, with valid and invalid documents.
type Case struct {
	Name           string
	Files          []txtar.File // the first is the main file
	Valid, Invalid []string
}

// LoadCases reads the txtar archives that match pattern. In each, the files "valid" and "invalid" have
// one document per line, and the others are the schema.
func LoadCases(t testing.TB, pattern string) (cases []Case) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		t.Fatalf("no file matches %s", pattern)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c := Case{Name: strings.TrimSuffix(filepath.Base(path), ".txtar")}
		for _, file := range archive.Files {
			switch lines := slices.Collect(strings.Lines(string(file.Data))); file.Name {
			case "valid":
				c.Valid = lines
			case "invalid":
				c.Invalid = lines
			default:
				c.Files = append(c.Files, file)
			}
		}
		cases = append(cases, c)
	}
	return cases
}

// WriteFiles writes files to a temporary directory, and returns the path of the first.
func WriteFiles(t testing.TB, files ...txtar.File) string {
	t.Helper()
	directory := t.TempDir()
	if err := txtar.Write(&txtar.Archive{Files: files}, directory); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(directory, files[0].Name)
}

// Check verifies the validity of each document, both against the schema that read returns and with
// libxml2 against the original files.
func (c Case) Check(t *testing.T, read Reader) {
	path := WriteFiles(t, c.Files...)
	s, err := read(path)
	if err != nil {
		t.Fatal(err)
	}
	documents := slices.Concat(c.Valid, c.Invalid)
	var paths []string
	for i, document := range documents {
		if found := ListFindings(t, s, document); (len(found) == 0) != (i < len(c.Valid)) {
			t.Errorf("expected valid = %t for %sfindings: %v", i < len(c.Valid), document, found)
		}
		paths = append(paths, WriteFiles(t, txtar.File{Name: fmt.Sprint(i, ".xml"), Data: []byte(document)}))
	}
	libxml2 := fixture.Libxml2(filepath.Ext(path))
	rejected, output := libxml2.FindRejected(t, path, paths...)
	for i, document := range documents {
		if slices.Contains(rejected, paths[i]) == (i < len(c.Valid)) {
			t.Errorf("libxml2: expected valid = %t for %soutput:\n%s", i < len(c.Valid), document, output)
		}
	}
}

// ListFindings validates document against s, and returns the messages of the findings.
func ListFindings(t testing.TB, s *schema.Schema, document string) (messages []string) {
	t.Helper()
	validator, err := validate.Compile(s)
	if err != nil {
		t.Fatal(err)
	}
	err = validator.NewChecker().Check(strings.NewReader(document), func(f validate.Finding) { messages = append(messages, f.Message) })
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

// CheckRejects verifies that reading the schema in archive fails with an error that starts with
// expected, ignoring the temporary directory in its paths.
func (read Reader) CheckRejects(t *testing.T, archive, expected string) {
	t.Helper()
	path := WriteFiles(t, txtar.Parse([]byte(archive)).Files...)
	_, err := read(path)
	if actual := strings.ReplaceAll(fmt.Sprint(err), filepath.Dir(path)+string(filepath.Separator), ""); !strings.HasPrefix(actual, expected) {
		t.Errorf("reading %.300s\nactual:   %s\nexpected: %s", archive, actual, expected)
	}
}

// CheckInvariants verifies the result of reading any input: an error has a location, and a schema
// can be written to a model file and read back.
func CheckInvariants(t *testing.T, s *schema.Schema, err error) {
	t.Helper()
	if err != nil {
		if located, ok := errors.AsType[*xmlio.PlacedError](err); !ok || located.Line < 1 {
			t.Fatalf("the error has no location: %v", err)
		}
		return
	}
	model, err := s.MarshalModel()
	if err == nil {
		_, err = schema.ReadModel(bytes.NewReader(model))
	}
	if err != nil {
		t.Fatal(err)
	}
}

// RequireInstalled returns the path of a schema that a Debian package installs, or skips the test.
func RequireInstalled(t testing.TB, path, debianPackage string) string {
	t.Helper()
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the package %s is not installed: %v", debianPackage, err)
	}
	return path
}

// Benchmark measures reading the schema at path.
func (read Reader) Benchmark(b *testing.B, path string) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := read(path); err != nil {
			b.Fatal(err)
		}
	}
}
