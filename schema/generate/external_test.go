package generate_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

func readSchema(t testing.TB, path string) *schema.Schema {
	t.Helper()
	reader := xsd.Read
	if filepath.Ext(path) == ".dtd" {
		reader = dtd.Read
	}
	s, err := reader(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func findDocBook(t testing.TB) string {
	return readertest.RequireInstalled(t, "/usr/share/xml/docbook/schema/dtd/4.5/docbookx.dtd", "docbook-xml")
}

// generateAll returns the valid documents and the near misses of a schema.
func generateAll(t testing.TB, s *schema.Schema, seed uint64) (valid, invalid []generate.Document, gaps []generate.Gap) {
	t.Helper()
	g := generate.New(s)
	valid, gaps, err := g.Cover(seed)
	if err != nil {
		t.Fatal(err)
	}
	if invalid, err = g.NearMisses(seed); err != nil {
		t.Fatal(err)
	}
	if len(valid) == 0 || len(invalid) == 0 {
		t.Fatalf("%d valid documents and %d near misses, with the gaps %v", len(valid), len(invalid), gaps)
	}
	return valid, invalid, gaps
}

// checkWithLibxml2 checks that xmllint rejects exactly the documents that have a violation.
func checkWithLibxml2(t *testing.T, schemaPath string, documents ...generate.Document) {
	t.Helper()
	directory := t.TempDir()
	paths := make([]string, len(documents))
	for i, document := range documents {
		paths[i] = filepath.Join(directory, fmt.Sprint(i, ".xml"))
		if err := os.WriteFile(paths[i], document.Data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	libxml2 := fixture.Libxml2(filepath.Ext(schemaPath))
	rejected, output := libxml2.FindRejected(t, schemaPath, paths...)
	for i, document := range documents {
		switch isRejected := slices.Contains(rejected, paths[i]); {
		case isRejected && document.Violation == nil:
			_, message, _ := strings.Cut(output, paths[i])
			message, _, _ = strings.Cut(message, "\n")
			t.Errorf("libxml2 rejects (%s)\n%.700s", message, document.Data)
		case !isRejected && document.Violation != nil:
			t.Errorf("libxml2 accepts\n%.700s", document.Data)
		}
	}
}

// checkFile checks the coverage and validity of the documents generated for the schema at path.
// libxml2 validates one document in every stride.
func checkFile(t *testing.T, path string, seed uint64, stride int) (invalid []generate.Document) {
	t.Helper()
	s := readSchema(t, path)
	valid, invalid, gaps := generateAll(t, s, seed)
	var sampled []generate.Document
	for batch := range slices.Chunk(slices.Concat(valid, invalid), stride) {
		sampled = append(sampled, batch[0])
	}
	checkWithLibxml2(t, path, sampled...)
	if len(gaps) > 0 {
		t.Errorf("gaps: %v", gaps)
	}
	checkCoverage(t, s, valid)
	return invalid
}

// writeXSD saves a schema as an XSD, and reports whether the XSD accepts exactly the same documents.
func writeXSD(t *testing.T, s *schema.Schema) (path string, exact bool) {
	var files []txtar.File
	exact = true
	for _, file := range xsd.Write(s, "schema.xsd") {
		files, exact = append(files, txtar.File(file)), exact && !bytes.Contains(file.Data, []byte("Wider"))
	}
	return readertest.WriteFiles(t, files...), exact
}

// checkViolations checks that each of the codes is the stated violation of some near miss.
func checkViolations(t *testing.T, misses []generate.Document, codes string) {
	t.Helper()
	for code := range strings.FieldsSeq(codes) {
		if !slices.ContainsFunc(misses, func(miss generate.Document) bool {
			return string(miss.Violation.Code) == code && bytes.Contains(miss.Data, []byte("["+code+"] -->"))
		}) {
			t.Errorf("no near miss has the violation %s", code)
		}
	}
}

func chooseSeedCount(full, short uint64) uint64 {
	if testing.Short() {
		return short
	}
	return full
}

func TestFixedSchemas(t *testing.T) {
	const common = `unknown-root unknown-element missing-element misplaced-element repeated-element unexpected-text
		unknown-attribute missing-attribute invalid-value not-enumerated duplicate-key dangling-reference `
	for file, codes := range map[string]string{
		"testdata/library.xsd": common + "pattern-mismatch out-of-range wrong-length unknown-type not-nillable",
		"testdata/manual.dtd":  common,
	} {
		path, err := filepath.Abs(file)
		if err != nil {
			t.Fatal(err)
		}
		var misses []generate.Document
		for seed := range chooseSeedCount(8, 3) {
			misses = append(misses, checkFile(t, path, seed, 1)...)
		}
		checkViolations(t, misses, codes)
	}
}

// xmllint reloads the DTD for each document, so validating all of them would take minutes.
func TestDocBook(t *testing.T) {
	if testing.Short() {
		t.Skip("generates thousands of documents")
	}
	checkFile(t, findDocBook(t), 1, 50)
}

func TestRandomSchemas(t *testing.T) {
	for seed := range chooseSeedCount(120, 10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			s := fixture.RandomSchema(int(seed), drawSimpleType)
			valid, invalid, gaps := generateAll(t, s, seed)
			if len(gaps) > 0 {
				t.Errorf("gaps: %v", gaps)
			}
			checkCoverage(t, s, valid)

			path, exact := writeXSD(t, s)
			if !exact {
				// A wider XSD may allow a near miss of the model, so the near misses are generated from the XSD.
				_, invalid, _ = generateAll(t, readSchema(t, path), seed)
			}
			checkWithLibxml2(t, path, slices.Concat(valid, invalid)...)
		})
	}
}

func BenchmarkGenerate(b *testing.B) {
	for name, path := range map[string]func(testing.TB) string{
		"small":   func(testing.TB) string { return "testdata/library.xsd" },
		"DocBook": findDocBook,
	} {
		b.Run(name+"/valid", func(b *testing.B) {
			s := readSchema(b, path(b))
			for b.Loop() {
				if _, _, err := generate.New(s).Cover(1); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(name+"/invalid", func(b *testing.B) {
			s := readSchema(b, path(b))
			for b.Loop() {
				if _, err := generate.New(s).NearMisses(1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
