// Package schematest runs external validators on the schemas that xmlearn writes.
package schematest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// requireVariable names the environment variable that turns a missing validator from a reason
// to skip into a failure.
const requireVariable = "XMLEARN_REQUIRE_VALIDATORS"

// An ExternalValidator is a third-party validator of one schema format.
type ExternalValidator struct {
	Name      string
	Extension string // of the schema files that it reads
	command   []string
}

// ExternalValidators lists every pairing of a format with a validator. Jing delegates XSD to Xerces.
var ExternalValidators = []ExternalValidator{
	{"xsd by libxml2", ".xsd", []string{"xmllint", "--nonet", "--noout", "--noent", "--schema"}},
	{"xsd by xerces", ".xsd", []string{"jing"}},
	{"dtd by libxml2", ".dtd", []string{"xmllint", "--nonet", "--noout", "--noent", "--dtdvalid"}},
	{"rng by libxml2", ".rng", []string{"xmllint", "--nonet", "--noout", "--noent", "--relaxng"}},
	{"rng by jing", ".rng", []string{"jing"}},
	{"rnc by jing", ".rnc", []string{"jing", "-c"}},
}

// RequireProgram skips the test if program is not installed, or fails it where all are required.
// Under -short it also skips a test that needs a program that is slow to start.
func RequireProgram(t testing.TB, program string) {
	t.Helper()
	if testing.Short() && (program == "jing" || program == "chromium") {
		t.Skipf("%s is not run under -short", program)
	}
	if _, err := exec.LookPath(program); err == nil {
		return
	}
	if os.Getenv(requireVariable) != "" {
		t.Fatalf("%s is not installed, and %s is set", program, requireVariable)
	}
	t.Skipf("%s is not installed", program)
}

// FindRejected validates well-formed documents in one run, and returns those that are invalid with
// the validator's output. It fails the test if the schema does not load. Paths are absolute.
func (j ExternalValidator) FindRejected(t testing.TB, schema string, documents ...string) (rejected []string, output string) {
	t.Helper()
	RequireProgram(t, j.command[0])
	command := exec.Command(j.command[0], slices.Concat(j.command[1:], []string{schema}, documents)...)
	// Start-up is most of a JVM's time here.
	command.Env = append(os.Environ(), "JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
	combined, err := command.CombinedOutput()
	output = string(combined)
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatalf("%s: %v", j.Name, err)
	}
	lines := strings.Split(output, "\n")
	for _, document := range documents {
		if slices.ContainsFunc(lines, func(line string) bool { return isRejectionLine(line, document) }) {
			rejected = append(rejected, document)
		}
	}
	// xmllint exits with 0 after reporting that a content model is not deterministic.
	if err != nil && len(rejected) == 0 || strings.Contains(output, "not determinist") {
		t.Fatalf("%s does not load %s:\n%s", j.Name, filepath.Base(schema), output)
	}
	return rejected, output
}

func isRejectionLine(line, document string) bool {
	return line == document+" fails to validate" ||
		strings.HasPrefix(line, "Document "+document+" does not validate") ||
		strings.HasPrefix(line, document+":") && strings.Contains(line, ": error: ")
}
