package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/shlex"
	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/oracle"
)

func oracleFlags(usage string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "oracle", Usage: usage},
		&cli.IntFlag{Name: "max-queries", Value: oracle.DefaultLimits.Queries, Usage: "fail after running the oracle `N` times"},
		&cli.DurationFlag{Name: "query-timeout", Value: oracle.DefaultLimits.Timeout, Usage: "fail if the oracle takes longer than `TIME` to answer"},
	}
}

// splitOracleCommand returns the words of --oracle. Any of them may name a file that the oracle reads.
func splitOracleCommand(c *cli.Context) []string {
	words, _ := shlex.Split(c.String("oracle")) // starting the oracle reports a syntax error
	for _, word := range words {
		if _, value, isOption := strings.Cut(word, "="); isOption {
			words = append(words, value)
		}
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == corpus.StandardInput })
}

// An oracleSession is a running oracle program and its progress line.
type oracleSession struct {
	*oracle.Program
	stopProgress, removeDirectory func()
}

// startOracle starts the program that the flags name, for files with the given extension.
func startOracle(c *cli.Context, extension string) (*oracleSession, error) {
	limits := oracle.Limits{Queries: c.Int("max-queries"), Timeout: c.Duration("query-timeout")}
	if limits.Queries < 1 || limits.Timeout <= 0 {
		return nil, commandline.NewUsageError(c, "--max-queries and --query-timeout must be positive")
	}
	program, err := oracle.Start(c.String("oracle"), extension, limits)
	if err != nil {
		return nil, err
	}
	stop := showProgress(func(elapsed time.Duration) string {
		return fmt.Sprintf("Queried the oracle %d times, %.0f per second", program.QueryCount(), float64(program.QueryCount())/elapsed.Seconds())
	})
	return &oracleSession{program, stop, commandline.RegisterTemporary(program.Directory())}, nil
}

// finish stops the oracle. It returns err, with a suggested flag if the query limit caused it.
func (o *oracleSession) finish(err error) error {
	o.stopProgress()
	defer o.removeDirectory()
	if errors.Is(err, oracle.ErrTooManyQueries) {
		err = fmt.Errorf("%w; --max-queries allows more", err)
	}
	return errors.Join(err, o.Close())
}
