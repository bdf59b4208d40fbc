package commandline

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"sync/atomic"
	"syscall"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/schema/terminal"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// The exit statuses, which docs/commands.md lists.
const (
	ExitInvalid       = 1
	exitError         = 2
	exitInternalError = 70 // EX_SOFTWARE in sysexits.h
)

// ErrInvalid is returned by a command that ran to completion and has already printed its findings.
var ErrInvalid = errors.New("invalid documents")

// Main connects app to the process's streams and signals, calls run, and exits. A failed write to
// either stream gives a nonzero status, even if the command ignored the error.
func Main(app *cli.App, run func() error) {
	// The runtime exits with 2 on a fatal error, such as a stack overflow. This makes it
	// raise SIGABRT instead.
	debug.SetTraceback("crash")
	crash.SetHandler(reportPanic)
	defer crash.HandlePanic()
	installSignalHandler()
	stdout, stderr := &checkedWriter{Writer: os.Stdout}, &checkedWriter{Writer: os.Stderr}
	app.Writer, app.ErrWriter = stdout, stderr

	err := run()
	if err == nil || errors.Is(err, ErrInvalid) {
		err = cmp.Or(stdout.firstError(), stderr.firstError(), err)
	}
	switch {
	case errors.Is(err, ErrInvalid):
		cleanUpAndExit(ExitInvalid)
	case err != nil:
		_, _ = fmt.Fprintln(stderr, Colorize(os.Stderr, Red, terminal.Escape(app.Name+": "+err.Error())))
		if usage, ok := errors.AsType[*usageError](err); ok {
			PrintStatus(app, "See '%s --help'.", usage.command)
		}
		cleanUpAndExit(exitError)
	}
}

func reportPanic(value any, stack []byte) {
	fmt.Fprintf(os.Stderr, "xmlearn: internal error: %s\nThis is a bug in xmlearn. Please report it with the command line and this stack trace.\n\n%s",
		terminal.Escape(fmt.Sprint(value)), stack)
	cleanUpAndExit(exitInternalError)
}

// A checkedWriter records its first error. It exits silently on a closed pipe, as after "| head".
type checkedWriter struct {
	io.Writer
	err atomic.Pointer[error]
}

func (w *checkedWriter) Write(p []byte) (int, error) {
	n, err := w.Writer.Write(p)
	if errors.Is(err, syscall.EPIPE) {
		exitOnSignal(syscall.SIGPIPE)
	}
	if err != nil {
		w.err.CompareAndSwap(nil, new(err))
	}
	return n, err
}

func (w *checkedWriter) firstError() error { return *cmp.Or(w.err.Load(), new(error)) }
