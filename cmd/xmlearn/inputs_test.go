package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// inferSchemas returns the concatenation of the files that infer writes.
func inferSchemas(t *testing.T, stdin []byte, args ...string) (all string) {
	t.Helper()
	directory := t.TempDir()
	infer := exec.Command("xmlearn", append([]string{"infer", "-o", filepath.Join(directory, "s.json"), "-o", filepath.Join(directory, "s.xsd"), "-o", filepath.Join(directory, "s.dtd")}, args...)...)
	infer.Stdin = bytes.NewReader(stdin)
	if output, err := infer.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, path := range listMatches(t, filepath.Join(directory, "*")) {
		all += string(readTestFile(t, path))
	}
	return all
}

func readTestFile(t *testing.T, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestEveryInputFormatGivesTheSameSchema(t *testing.T) {
	directory := resolveProjectPath(t, "testdata/orders")
	var joined, windows, zipped, tarred bytes.Buffer
	zipWriter, tarWriter := zip.NewWriter(&zipped), tar.NewWriter(&tarred)
	if err := errors.Join(zipWriter.AddFS(os.DirFS(directory)), zipWriter.Close(), tarWriter.AddFS(os.DirFS(directory)), tarWriter.Close()); err != nil {
		t.Fatal(err)
	}
	var roots string
	for _, path := range listMatches(t, filepath.Join(directory, "*.xml")) {
		text := string(readTestFile(t, path))
		_, root, _ := strings.Cut(text, "?>")
		roots += root
		joined.WriteString(text)
		wide, _, _ := transform.String(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder(), strings.ReplaceAll(text, "\n", "\r\n"))
		windows.WriteString(wide)
	}
	type inputVariant struct {
		content []byte
		flags   []string
	}
	variants := map[string]inputVariant{
		"joined":           {content: joined.Bytes()},
		"UTF-16 with CRLF": {content: windows.Bytes()},
		"zip":              {content: zipped.Bytes()},
		"tar":              {content: tarred.Bytes()},
		"fragments":        {[]byte(roots), []string{"--fragments"}},
		"records":          {[]byte("<all>" + roots + "</all>"), []string{"--select", "/all/order"}},
		"records by tree":  {[]byte("<all>" + roots + "</all>"), []string{"--select", "//order[@id]"}},
	}
	for extension, compress := range map[string]func(io.Writer) (io.WriteCloser, error){
		"gz":  func(w io.Writer) (io.WriteCloser, error) { return gzip.NewWriter(w), nil },
		"xz":  func(w io.Writer) (io.WriteCloser, error) { return xz.NewWriter(w) },
		"zst": func(w io.Writer) (io.WriteCloser, error) { return zstd.NewWriter(w) },
	} {
		for _, plain := range []string{"joined", "tar"} {
			var compressed bytes.Buffer
			w, err := compress(&compressed)
			if err != nil {
				t.Fatal(err)
			}
			_, err = w.Write(variants[plain].content)
			if err := errors.Join(err, w.Close()); err != nil {
				t.Fatal(err)
			}
			variants[plain+"."+extension] = inputVariant{content: compressed.Bytes()}
		}
	}
	// Go has no bzip2 encoder.
	bzip2 := exec.Command("bzip2")
	bzip2.Stdin = &tarred
	if compressed, err := bzip2.Output(); err == nil {
		variants["tar.bz2"] = inputVariant{content: compressed}
	} else {
		t.Log("bzip2 is not tested:", err)
	}

	expected := inferSchemas(t, nil, directory)
	for name, p := range variants {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "input")
			if err := os.WriteFile(file, p.content, 0o666); err != nil {
				t.Fatal(err)
			}
			for _, input := range []string{file, "-"} {
				if actual := inferSchemas(t, p.content, append(p.flags, input)...); actual != expected {
					t.Errorf("from %s, actual\n%s\nexpected\n%s", input, actual, expected)
				}
			}
		})
	}
}

func TestShardsInAnyOrderGiveTheOnePassSchema(t *testing.T) {
	directory := resolveProjectPath(t, "testdata/orders")
	documents := listMatches(t, filepath.Join(directory, "*.xml"))
	parts := [][]string{documents[:1], documents[1:10], documents[10:]}
	var shards []string
	for _, part := range parts {
		shard := filepath.Join(t.TempDir(), "part.evidence")
		inferSchemas(t, nil, append([]string{"-o", shard}, part...)...)
		shards = append(shards, shard)
	}
	a, b, c := shards[0], shards[1], shards[2]
	expected := inferSchemas(t, nil, directory)
	for _, inputs := range [][]string{
		{a, b, c}, {a, c, b}, {b, a, c}, {b, c, a}, {c, a, b}, {c, b, a}, {a, b, a, c}, append([]string{c, a}, parts[1]...),
	} {
		if actual := inferSchemas(t, nil, inputs...); actual != expected {
			t.Errorf("from %v, actual\n%s\nexpected\n%s", inputs, actual, expected)
		}
	}
}
