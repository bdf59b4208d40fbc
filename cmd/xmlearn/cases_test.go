package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema/schematest"
)

// TestCases learns each directory of testdata/cases, and validates its documents with the model and
// each external validator. Each runs once per case, because a JVM is slow to start.
func TestCases(t *testing.T) {
	aboutPaths := listMatches(t, resolveProjectPath(t, "testdata/cases/*/ABOUT"))
	if len(aboutPaths) == 0 {
		t.Fatal("there are no cases")
	}
	for _, about := range aboutPaths {
		directory := filepath.Dir(about)
		t.Run(filepath.Base(directory), func(t *testing.T) {
			t.Parallel()
			testCase(t, directory)
		})
	}
}

func testCase(t *testing.T, directory string) {
	part := func(name string) []string { return listMatches(t, filepath.Join(directory, name, "*.xml")) }
	learn, accept, reject := part("learn"), part("accept"), part("reject")
	out := t.TempDir()
	if output, err := exec.Command("xmlearn", "infer", filepath.Join(directory, "learn"), "-o", out+"/").CombinedOutput(); err != nil {
		t.Fatalf("infer: %v\n%s", err, output)
	}
	checkNoPrivateValues(t, directory, out)
	if _, err := os.Stat(filepath.Join(out, "schema.dtd")); err != nil { // the case has a map
		if output, err := exec.Command("xmlearn", "infer", filepath.Join(directory, "learn"), "--all-values", "-o", out+"/schema.dtd").CombinedOutput(); err != nil {
			t.Fatalf("infer --all-values: %v\n%s", err, output)
		}
	}
	t.Run("model", func(t *testing.T) {
		rejected, output := findRejectedByModel(t, filepath.Join(out, "schema.json"), slices.Concat(learn, accept, reject))
		expectRejected(t, rejected, reject, output)
	})
	for _, validator := range schematest.ExternalValidators {
		t.Run(validator.Name, func(t *testing.T) {
			if testing.Short() {
				t.Skip("starts an external validator")
			}
			valid, invalid := slices.Concat(learn, accept), reject
			if validator.Extension == ".dtd" { // A DTD has no datatypes, contexts or namespaces.
				valid, invalid = learn, nil
			}
			valid, invalid = stripDoctypes(t, valid), stripDoctypes(t, invalid)
			rejected, output := validator.FindRejected(t, filepath.Join(out, "schema"+validator.Extension), slices.Concat(valid, invalid)...)
			expectRejected(t, rejected, invalid, output)
		})
	}
}

// checkNoPrivateValues fails if an output contains a line of the case's PRIVATE file.
func checkNoPrivateValues(t *testing.T, caseDirectory, outputDirectory string) {
	t.Helper()
	for _, privatePath := range listMatches(t, filepath.Join(caseDirectory, "PRIVATE")) {
		private, err := os.ReadFile(privatePath)
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range listMatches(t, filepath.Join(outputDirectory, "*")) {
			output, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for value := range bytes.FieldsSeq(private) {
				if bytes.Contains(output, value) {
					t.Errorf("%s contains %q", filepath.Base(path), value)
				}
			}
		}
	}
}

func listMatches(t *testing.T, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func findRejectedByModel(t *testing.T, model string, documents []string) (rejected []string, output string) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.Command("xmlearn", append([]string{"validate", "--format", "json", "-s", model}, documents...)...)
	command.Stderr = &stderr
	findings, err := command.Output()
	if err != nil && command.ProcessState.ExitCode() != commandline.ExitInvalid {
		t.Fatalf("validate: %v\n%s", err, &stderr)
	}
	for line := range bytes.Lines(findings) {
		var finding struct{ File string }
		if err := json.Unmarshal(line, &finding); err != nil {
			t.Fatalf("%v: %s", err, line)
		}
		rejected = append(rejected, finding.File)
	}
	return slices.Compact(rejected), string(findings)
}

func expectRejected(t *testing.T, rejected, invalid []string, output string) {
	t.Helper()
	for _, document := range invalid {
		if !slices.Contains(rejected, document) {
			t.Errorf("%s is accepted", filepath.Base(document))
		}
	}
	valid := slices.DeleteFunc(rejected, func(document string) bool { return slices.Contains(invalid, document) })
	if len(valid) > 0 {
		t.Errorf("valid documents are rejected:\n%s\n\n%s", strings.Join(valid, "\n"), output)
	}
}

// stripDoctypes replaces each document that has a DOCTYPE by a copy without it, since an external
// validator would look for the external DTD.
func stripDoctypes(t *testing.T, documents []string) []string {
	t.Helper()
	plain := slices.Clone(documents)
	for i, document := range documents {
		data, err := os.ReadFile(document)
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Contains(data, []byte("<!DOCTYPE")) {
			continue
		}
		schematest.RequireProgram(t, "xmllint")
		plain[i] = filepath.Join(t.TempDir(), filepath.Base(document))
		if output, err := exec.Command("xmllint", "--nonet", "--noent", "--dropdtd", "--output", plain[i], document).CombinedOutput(); err != nil {
			t.Fatalf("xmllint: %v\n%s", err, output)
		}
	}
	return plain
}
