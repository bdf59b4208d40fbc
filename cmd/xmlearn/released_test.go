package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// testdata/released has the files that the first release wrote for testdata/orders. They never change.
func TestReleasedFilesLoadLosslessly(t *testing.T) {
	run := func(args ...string) {
		t.Helper()
		if output, err := exec.Command("xmlearn", args...).CombinedOutput(); err != nil {
			t.Fatalf("xmlearn %q: %v\n%s", args, err, output)
		}
	}
	checkEqual := func(actualPath, expectedPath string) {
		t.Helper()
		actual, actualErr := os.ReadFile(actualPath)
		expected, expectedErr := os.ReadFile(expectedPath)
		if actualErr != nil || expectedErr != nil || !bytes.Equal(actual, expected) {
			t.Errorf("%s differs from %s (errors: %v, %v)", actualPath, expectedPath, actualErr, expectedErr)
		}
	}
	model, evidence := resolveProjectPath(t, "testdata/released/orders-version-1.json"), resolveProjectPath(t, "testdata/released/orders-version-1.evidence")
	orders, directory := resolveProjectPath(t, "testdata/orders"), t.TempDir()

	run("validate", "-s", model, orders)
	run("convert", model, "-o", filepath.Join(directory, "converted.json"))
	checkEqual(filepath.Join(directory, "converted.json"), model)

	run("infer", evidence, "-o", filepath.Join(directory, "from-evidence.json"))
	run("infer", orders, "-o", filepath.Join(directory, "from-documents.json"))
	checkEqual(filepath.Join(directory, "from-evidence.json"), filepath.Join(directory, "from-documents.json"))
}
