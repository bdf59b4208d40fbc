package main

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// runMainVariable in the environment makes the test binary xmlearn-beam.
const runMainVariable = "XMLEARN_BEAM_AS_PROGRAM"

// The programs that are compared.
var pipeline, inferCommand []string

func TestMain(m *testing.M) {
	if os.Getenv(runMainVariable) != "" {
		main()
		return
	}
	self, err := os.Executable()
	if err != nil {
		log.Fatal(err)
	}
	directory, err := os.MkdirTemp("", "xmlearn")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(directory)
	pipeline, inferCommand = []string{self}, []string{filepath.Join(directory, "xmlearn.exe"), "infer"}
	if output, err := exec.Command("go", "build", "-C", "../xmlearn", "-o", inferCommand[0]).CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, output)
	}
	m.Run()
}

// An outcome is the observable result of a run.
type outcome struct {
	Status         int
	Stdout, Stderr string
	Files          map[string]string // in the directory out
}

// runProgram removes the directory out afterwards, so that the next run starts as this one did.
func runProgram(t *testing.T, directory string, program []string, args string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	command := exec.Command(program[0], slices.Concat(program[1:], strings.Fields(args))...)
	command.Dir, command.Stdout, command.Stderr = directory, &stdout, &stderr
	command.Env = append(os.Environ(), runMainVariable+"=1", "TMPDIR="+t.TempDir())
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	o := outcome{command.ProcessState.ExitCode(), stdout.String(), strings.ReplaceAll(stderr.String(), "xmlearn-beam:", "xmlearn:"), map[string]string{}}
	written, _ := filepath.Glob(filepath.Join(directory, "out", "*"))
	for _, path := range written {
		content, err := os.ReadFile(path)
		requireNoError(t, err)
		o.Files[filepath.Base(path)] = string(content)
	}
	requireNoError(t, os.RemoveAll(filepath.Join(directory, "out")))
	return o
}

func requireNoError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func generateOrder(random *rand.Rand) string {
	var items strings.Builder
	for i := range 1 + random.IntN(4) {
		fmt.Fprintf(&items, `<item id="i%d"><sku>AB-%04d</sku><price>%d.50</price></item>`, i, random.IntN(10000), random.IntN(90))
	}
	note := []string{"", "", "<note>by <b>noon</b></note>"}[random.IntN(3)]
	return fmt.Sprintf(`<order state="%s">%s%s</order>`, []string{"open", "paid", "sent"}[random.IntN(3)], &items, note)
}

// generateSampleFiles has more files in feed than twice [minBatchCount], so that batches contain several
// files and each key merges several batches.
func generateSampleFiles(t *testing.T) map[string]string {
	random := rand.New(rand.NewPCG(1, 2))
	var gzipped, zipped bytes.Buffer
	compressor, archive := gzip.NewWriter(&gzipped), zip.NewWriter(&zipped)
	_, err := fmt.Fprint(compressor, generateOrder(random))
	requireNoError(t, err)
	requireNoError(t, compressor.Close())
	for _, name := range []string{"a.xml", "b.xml", "c.txt"} {
		member, err := archive.Create(name)
		requireNoError(t, err)
		_, err = fmt.Fprint(member, generateOrder(random))
		requireNoError(t, err)
	}
	requireNoError(t, archive.Close())
	files := map[string]string{
		"feed/compressed.xml.gz": gzipped.String(),
		"feed/joined.xml":        `<?xml version="1.0"?>` + generateOrder(random) + `<?xml version="1.0"?>` + generateOrder(random),
		"feed/50% #1?.xml":       `<order state="open" xmlns:x="urn:x"><x:rare/></order>`,
		"feed/notes.txt":         "not XML",
		"more.zip":               zipped.String(),
		"bad/unclosed.xml":       "<order>\n<item></order>",
		"bad/empty.xml":          "",
		"bad/corrupt.xml.gz":     gzipped.String()[:30],
		"other/notes.txt":        "not XML",
		"latin/fragments.xml":    "<name>caf\xe9</name><name>th\xe9</name>",
		"hints.toml":             goodHints,
		"bad-hints.toml":         strings.Replace(goodHints, "price", "nothing", 1),
	}
	for i := range 3 * minBatchCount {
		files[fmt.Sprintf("feed/%d/deep/%d.xml", i%3, i)] = generateOrder(random)
	}
	return files
}

const goodHints = `["item/price"]
optional = true
`

func writeSampleDirectory(t *testing.T) string {
	directory := t.TempDir()
	for name, content := range generateSampleFiles(t) {
		requireNoError(t, os.MkdirAll(filepath.Join(directory, filepath.Dir(name)), fs.ModePerm))
		requireNoError(t, os.WriteFile(filepath.Join(directory, name), []byte(content), 0o666))
	}
	return directory
}

func TestPipelineMatchesInfer(t *testing.T) {
	directory := writeSampleDirectory(t)
	requireNoError(t, os.Symlink("feed", filepath.Join(directory, "link")))
	runProgram(t, directory, inferCommand, "more.zip -o past.evidence")
	for _, test := range []struct {
		name, args string
		status     int
		message    string
	}{
		{"all formats", "feed more.zip -o out/ -o out/all.evidence", 0, "from 198 documents"},
		{"reached twice", "feed link ./feed/joined.xml feed/0", 0, "from 196 documents"},
		{"only evidence", "feed --exclude 0 -o out/part.evidence", 0, "Read 132 documents"},
		{"saved evidence", "feed past.evidence ./past.evidence -o out/", 0, "from 198 documents"},
		{"options", "feed --fit tight --no-values --min-support 2 --hints hints.toml --explain -o out/", 0, "omitted"},
		{"selection in one batch", "feed --select //rare", 0, "from 1 document"},
		{"fragments", "latin --fragments --encoding latin1 -o out/all.evidence", 0, "Read 2 documents"},
		{"bad files", "feed bad missing.xml -o out/", 2, "bad/unclosed.xml:2:"},
		{"bad files skipped", "feed bad missing.xml --skip-bad -o out/", 0, "skipping 4 bad"},
		{"only bad files", "bad --skip-bad -o out/", 2, "no good one"},
		{"no files", "other -o out/", 2, "no documents"},
		{"selection in no batch", "feed --select //nothing -o out/", 2, "matches no element"},
		{"bad hint", "feed --hints bad-hints.toml -o out/", 2, "bad-hints.toml:"},
		{"bad fit", "feed --fit snug -o out/", 2, "--fit is"},
		{"bad glob", "feed --include [ -o out/", 2, "malformed"},
	} {
		t.Run(test.name, func(t *testing.T) {
			expected, actual := runProgram(t, directory, inferCommand, test.args), runProgram(t, directory, pipeline, test.args)
			if diff := cmp.Diff(expected, actual); diff != "" {
				t.Errorf("(-infer +pipeline)\n%s", diff)
			}
			if actual.Status != test.status || !strings.Contains(actual.Stderr, test.message) {
				t.Errorf("exit status %d, expected %d and %q in\n%s", actual.Status, test.status, test.message, actual.Stderr)
			}
			if hasResult := len(actual.Files)+len(actual.Stdout) > 0; hasResult != (test.status == 0) {
				t.Errorf("%d files and %d bytes of output with exit status %d", len(actual.Files), len(actual.Stdout), actual.Status)
			}
		})
	}
}

func TestUsageErrorsPrecedeThePipeline(t *testing.T) {
	for args, message := range map[string]string{
		"":                             "no input given",
		"-":                            "standard input",
		"ftp://feed":                   "must start with gs:// or s3://",
		"feed -o out/schema.txt":       "cannot determine the format",
		"feed --runner flink":          "needs --scratch",
		"feed --async":                 "--async cannot be used",
		"feed --fit tight --fit loose": "--fit may be given only once",
		"feed --runner a --runner b":   "--runner may be given only once",
		"v1.xsd feed":                  "v1.xsd is a schema",
		"feed --parallelism x":         "-parallelism",
	} {
		if actual := runProgram(t, t.TempDir(), pipeline, args); actual.Status != 2 || !strings.Contains(actual.Stderr, message) {
			t.Errorf("%q: exit status %d, expected 2 and %q in\n%s", args, actual.Status, message, actual.Stderr)
		}
	}
}
