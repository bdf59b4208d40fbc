//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
)

// createExistingOutput returns the path of a file, and a check that it is unchanged and is the only file in its directory.
func createExistingOutput(t *testing.T) (path string, expectUnchanged func()) {
	const earlier = `{"format": "xmlearn-model"}`
	path = filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(path, []byte(earlier), 0o666); err != nil {
		t.Fatal(err)
	}
	return path, func() {
		t.Helper()
		if files, content := listMatches(t, filepath.Join(filepath.Dir(path), "*")), readTestFile(t, path); len(files) != 1 || string(content) != earlier {
			t.Errorf("actual %v and %.40q, expected only the earlier output", files, content)
		}
	}
}

// expectExit runs command and checks its status and standard error, which must be empty if message is.
func expectExit(t *testing.T, command *exec.Cmd, whileRunning func(), status int, message string) {
	t.Helper()
	var output strings.Builder
	command.Stderr = &output
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	whileRunning()
	_ = command.Wait() // The exit status is checked below.
	if actual := command.ProcessState.ExitCode(); actual != status || !strings.Contains(output.String(), message) || message == "" && output.Len() > 0 {
		t.Errorf("actual status %d and %q, expected %d and %q", actual, &output, status, message)
	}
}

func TestSignalPreservesExistingOutputs(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		output, expectUnchanged := createExistingOutput(t)
		infer := exec.Command("xmlearn", "infer", "-", "-o", output)
		stdin, err := infer.StdinPipe()
		if err != nil {
			t.Fatal(err)
		}
		expectExit(t, infer, func() {
			// This is more than a pipe holds, so once it is written the program is reading.
			_, err := stdin.Write([]byte("<r>" + strings.Repeat("<a/>", 1<<18)))
			if err := errors.Join(err, infer.Process.Signal(signal)); err != nil {
				t.Error(err)
			}
		}, commandline.ExitSignalBase+int(signal), "")
		expectUnchanged()
	}
}

func TestClosedPipeExitsSilently(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	defer writer.Close()
	infer := exec.Command("xmlearn", "infer", resolveProjectPath(t, "testdata/orders"))
	infer.Stdout = writer
	expectExit(t, infer, func() {}, commandline.ExitSignalBase+int(syscall.SIGPIPE), "")
}

func TestFailedWritePreservesExistingOutputs(t *testing.T) {
	output, expectUnchanged := createExistingOutput(t)
	// A limit of one block on a file's size fails a write halfway, as a full disk does.
	infer := exec.Command("sh", "-c", `ulimit -f 1 && exec xmlearn infer "$0" -o "$1"`, resolveProjectPath(t, "testdata/orders"), output)
	expectExit(t, infer, func() {}, 2, "schema.json: file too large")
	expectUnchanged()
}
