package commandline

import (
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// ExitSignalBase plus a signal's number is the exit status by which shells report that signal.
const ExitSignalBase = 128

// cleanups are the functions that must run before an early exit. Holding the lock delays that exit.
var cleanups = struct {
	sync.Mutex
	pending map[*func()]bool
}{pending: map[*func()]bool{}}

// RegisterCleanup arranges for cleanup to run on a signal or a panic, or when runNow is called.
func RegisterCleanup(cleanup func()) (runNow func()) {
	cleanups.Lock()
	defer cleanups.Unlock()
	cleanups.pending[&cleanup] = true
	return func() {
		cleanups.Lock()
		defer cleanups.Unlock()
		cleanup()
		delete(cleanups.pending, &cleanup)
	}
}

// RegisterTemporary is [RegisterCleanup] for the removal of a temporary file or directory.
func RegisterTemporary(path string) (remove func()) {
	return RegisterCleanup(func() { os.RemoveAll(path) })
}

// RunUninterrupted delays the handling of signals until step, which must be short, has returned.
func RunUninterrupted(step func() error) error {
	cleanups.Lock()
	defer cleanups.Unlock()
	return step()
}

func cleanUpAndExit(status int) {
	cleanups.Lock()
	for cleanup := range cleanups.pending {
		(*cleanup)()
	}
	os.Exit(status)
}

func exitOnSignal(received syscall.Signal) { cleanUpAndExit(ExitSignalBase + int(received)) }

func installSignalHandler() {
	// Subscribing to SIGPIPE turns it into an EPIPE error, which checkedWriter handles.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) { // subscribing would undo nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		defer crash.HandlePanic()
		exitOnSignal((<-signals).(syscall.Signal))
	}()
}
