package oracle_test

import (
	"errors"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/xmlearn/xmlearn/infer/oracle"
)

func startProgram(t *testing.T, command string, limits oracle.Limits) *oracle.Program {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("sh is not installed")
	}
	program, err := oracle.Start(command, ".txt", limits)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := program.Close(); err != nil {
			t.Error(err)
		}
	})
	return program
}

func TestAnswersAreCachedAndCounted(t *testing.T) {
	program := startProgram(t, "grep -q 'a b' {}", oracle.Limits{Queries: 2})
	for range 3 {
		for content, expected := range map[string]bool{"a b": true, "ab": false} {
			if answer, err := program.Ask(t.Context(), []byte(content)); err != nil || answer.Accepted != expected {
				t.Fatalf("%q: got %v, %v", content, answer, err)
			}
		}
	}
	if _, err := program.Ask(t.Context(), []byte("new")); !errors.Is(err, oracle.ErrTooManyQueries) || program.QueryCount() != 2 {
		t.Errorf("past the limit: got %v after %d queries", err, program.QueryCount())
	}
}

func TestFailureIsAnErrorNotARejection(t *testing.T) {
	for command, expected := range map[string]string{
		`sh -c 'kill -SEGV $$' {}`:       "crashed",
		`sh -c 'no-such-program' {}`:     "crashed",
		`sh -c 'exec sleep 60' {}`:       "timed out after",
		`sh -c 'echo boom; exit 139' {}`: "boom",
	} {
		limits := oracle.Limits{}
		if strings.Contains(command, "sleep") {
			limits.Timeout = 50 * time.Millisecond
		}
		if _, err := startProgram(t, command, limits).Ask(t.Context(), nil); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected %q", command, err, expected)
		}
	}
}

func TestInvalidCommandsAreRejected(t *testing.T) {
	for _, command := range []string{"", "{}", "go version", "go 'unclosed {}", "no-such-program {}"} {
		if _, err := oracle.Start(command, "", oracle.Limits{}); err == nil {
			t.Errorf("%q was accepted", command)
		}
	}
}
