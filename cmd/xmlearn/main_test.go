package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestMain puts xmlearn on the PATH of all the tests.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"xmlearn": main, "xmlearn-panic": runPanickingMain})
}

// resolveProjectPath returns the absolute path of a file of the project.
func resolveProjectPath(t *testing.T, path string) string {
	t.Helper()
	absolute, err := filepath.Abs(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return absolute
}

// TestScripts runs testdata/*.txtar, in which $TESTDATA is the project's directory of that name.
func TestScripts(t *testing.T) {
	testdata := resolveProjectPath(t, "testdata")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": expectExitStatus},
		Setup: func(env *testscript.Env) error {
			env.Setenv("TESTDATA", testdata)
			env.Setenv("ESC", "\x1b")
			return nil
		},
	})
}

// expectExitStatus is the command "exits STATUS PROGRAM ARG...". Plain "! exec" cannot distinguish 1 from 2.
func expectExitStatus(script *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		script.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	if err := script.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
		script.Fatalf("actual %v, expected exit status %s", err, args[0])
	}
}
