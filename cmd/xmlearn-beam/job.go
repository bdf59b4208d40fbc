package main

import (
	"io"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
)

// A job is the configuration that workers receive. They parse the command line again, so that no
// flag needs a serialized form.
type job struct {
	Args  [][]byte // Beam sends a job as JSON, which would corrupt a string that is not UTF-8
	Hints []byte   // the content of the --hints file, which only the launcher must have
	Start time.Time
}

// parseMutex is held while an app runs, because all apps share the help flag of urfave/cli.
var parseMutex sync.Mutex

// parse returns the job's flags and operands. The returned context prints to stdout and stderr.
func (j job) parse(stdout, stderr io.Writer) (parsed *cli.Context, err error) {
	var args []string
	for _, arg := range j.Args {
		args = append(args, string(arg))
	}
	parseMutex.Lock()
	defer parseMutex.Unlock()
	err = commandline.Run(newApp(stdout, stderr, func(c *cli.Context) error {
		parsed = c
		return nil
	}), args)
	return parsed, err
}
