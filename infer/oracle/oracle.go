// Package oracle answers membership queries with an external program. The program is run on a file,
// and exit status 0 means that it accepts the file.
package oracle

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/shlex"
)

// placeholder is replaced in a command by the path of the query file.
const placeholder = "{}"

// Limits bound the queries to a program. A zero field selects its default.
type Limits struct {
	Queries int           // the maximum number of runs; cache hits do not count
	Timeout time.Duration // for each run
}

// DefaultLimits are the default [Limits]. A validator takes milliseconds, so they allow minutes of work.
var DefaultLimits = Limits{Queries: 100_000, Timeout: 30 * time.Second}

// ErrTooManyQueries reports a query beyond [Limits.Queries].
var ErrTooManyQueries = errors.New("the oracle query limit was exceeded")

// A Program is an oracle. It is safe for concurrent use, and runs at most GOMAXPROCS processes at a time.
type Program struct {
	args      []string
	extension string
	limits    Limits
	directory string

	semaphore  chan struct{}
	queryCount atomic.Int64
	mutex      sync.Mutex
	answers    map[[sha256.Size]byte]func() (Answer, error)
}

// An Answer holds a program's verdict and the beginning of its output.
type Answer struct {
	Accepted bool
	Output   string
}

// Start prepares command, which is split into arguments by shell rules and run without a shell. The
// query files have the given extension. The caller must call [Program.Close].
func Start(command, extension string, limits Limits) (*Program, error) {
	args, err := shlex.Split(command)
	if err != nil {
		return nil, fmt.Errorf("cannot parse the oracle command: %w", err)
	}
	if len(args) < 2 || !slices.ContainsFunc(args[1:], func(arg string) bool { return strings.Contains(arg, placeholder) }) {
		return nil, fmt.Errorf("invalid oracle command %q: expected a program, and an argument with %s for the file path", command, placeholder)
	}
	if _, err := exec.LookPath(args[0]); err != nil {
		return nil, fmt.Errorf("cannot run the oracle: %w", err)
	}
	directory, err := os.MkdirTemp("", "xmlearn-oracle-")
	if err != nil {
		return nil, err
	}
	return &Program{
		args: args, extension: extension, directory: directory,
		limits:    Limits{cmp.Or(limits.Queries, DefaultLimits.Queries), cmp.Or(limits.Timeout, DefaultLimits.Timeout)},
		semaphore: make(chan struct{}, runtime.GOMAXPROCS(0)),
		answers:   map[[sha256.Size]byte]func() (Answer, error){},
	}, nil
}

// Close removes the program's temporary files.
func (p *Program) Close() error { return os.RemoveAll(p.directory) }

// Directory returns the directory of the temporary query files.
func (p *Program) Directory() string { return p.directory }

// QueryCount returns the number of times that the program has been run.
func (p *Program) QueryCount() int { return min(int(p.queryCount.Load()), p.limits.Queries) }

// Ask returns the program's verdict on a file with the given content. A crash or a timeout is an
// error, never a rejection.
func (p *Program) Ask(ctx context.Context, content []byte) (Answer, error) {
	key := sha256.Sum256(content)
	p.mutex.Lock()
	answer := p.answers[key]
	if answer == nil {
		answer = sync.OnceValues(func() (Answer, error) { return p.run(ctx, content) })
		p.answers[key] = answer
	}
	p.mutex.Unlock()
	return answer()
}

func (p *Program) run(ctx context.Context, content []byte) (Answer, error) {
	queryNumber := int(p.queryCount.Add(1))
	if queryNumber > p.limits.Queries {
		return Answer{}, fmt.Errorf("%w (%d)", ErrTooManyQueries, p.limits.Queries)
	}
	p.semaphore <- struct{}{}
	defer func() { <-p.semaphore }()
	path := filepath.Join(p.directory, "query-"+strconv.Itoa(queryNumber)+p.extension)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		return Answer{}, err
	}
	defer os.Remove(path)

	timeoutCtx, cancel := context.WithTimeout(ctx, p.limits.Timeout)
	defer cancel()
	command := exec.CommandContext(timeoutCtx, p.args[0])
	for _, arg := range p.args[1:] {
		command.Args = append(command.Args, strings.ReplaceAll(arg, placeholder, path))
	}
	var output prefixBuffer
	command.Stdout, command.Stderr = &output, &output
	command.WaitDelay = time.Second // an orphaned child process may keep the output pipe open
	err := command.Run()
	message := strings.ReplaceAll(string(bytes.TrimSpace(output)), path, placeholder)
	switch state := command.ProcessState; {
	case ctx.Err() != nil:
		return Answer{}, ctx.Err()
	case timeoutCtx.Err() != nil && err != nil:
		return Answer{}, fmt.Errorf("the oracle timed out after %s", p.limits.Timeout)
	case state == nil:
		return Answer{}, fmt.Errorf("cannot run the oracle: %w", err)
	case isCrash(state.ExitCode()):
		return Answer{}, fmt.Errorf("the oracle crashed (%s): %s", state, cmp.Or(message, "no output"))
	default:
		return Answer{state.Success(), message}, nil
	}
}

// isCrash reports whether status means termination by a signal, or is a shell's code for a command
// that was missing or killed. 255 is a program's own "exit -1".
func isCrash(status int) bool { return status < 0 || 126 <= status && status != 255 }

// A prefixBuffer keeps the first bytes that are written to it, and discards the rest.
type prefixBuffer []byte

func (b *prefixBuffer) Write(data []byte) (int, error) {
	const maxBytes = 300
	*b = append(*b, data[:min(len(data), maxBytes-len(*b))]...)
	return len(data), nil
}
