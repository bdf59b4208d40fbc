package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"time"
)

// A job is one feature on one input.
type job struct {
	input, feature   string
	byteCount        int64    // the size of the documents, or 0 if it reads none
	arguments        []string // of xmlearn
	library          func() error
	referenceCommand []string // an equivalent command of another tool, or nil
}

func (j job) String() string { return j.input + " " + j.feature }

const rowFormat = "%-18s %-15s %9s %7s %8s %10s  %s\n"

func printHeading() {
	fmt.Printf(rowFormat, "input", "feature", "command", "MB/s", "peak MB", "library", "peer")
}

func (j job) measure(binary string, runs int) error {
	command, peakMemory, err := timeCommand(runs, append([]string{binary}, j.arguments...))
	if err != nil {
		return err
	}
	library, err := measureMedian(runs, j.library)
	if err != nil {
		return err
	}
	rate := "-"
	if j.byteCount > 0 {
		rate = fmt.Sprintf("%.0f", float64(j.byteCount)/1e6/command.Seconds())
	}
	fmt.Printf(rowFormat, j.input, j.feature, formatMilliseconds(command), rate, peakMemory, formatMilliseconds(library), j.compareWithReference(runs, command))
	return nil
}

func (j job) compareWithReference(runs int, ownDuration time.Duration) string {
	if j.referenceCommand == nil {
		return ""
	}
	if _, err := exec.LookPath(j.referenceCommand[0]); err != nil {
		return j.referenceCommand[0] + " is not installed"
	}
	duration, peakMemory, err := timeCommand(runs, j.referenceCommand)
	if err != nil {
		return j.referenceCommand[0] + " failed"
	}
	return fmt.Sprintf("%s takes %.1f times as long, in %s MB", j.referenceCommand[0], duration.Seconds()/ownDuration.Seconds(), peakMemory)
}

func formatMilliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1000) }

func measureMedian(runs int, run func() error) (time.Duration, error) {
	times := make([]time.Duration, max(runs, 1))
	for i := range times {
		start := time.Now()
		if err := run(); err != nil {
			return 0, err
		}
		times[i] = time.Since(start)
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}

// timeCommand measures peak memory with GNU time, in a run that also warms the file cache. The
// rusage of a direct child would include the memory of this process.
func timeCommand(runs int, args []string) (duration time.Duration, peakMemory string, err error) {
	peakMemory = "?"
	output, _ := exec.Command("time", append([]string{"-f", "%M"}, args...)...).CombinedOutput()
	if fields := bytes.Fields(output); len(fields) > 0 {
		if kilobytes, err := strconv.Atoi(string(fields[len(fields)-1])); err == nil {
			peakMemory = strconv.Itoa(kilobytes >> 10)
		}
	}
	duration, err = measureMedian(runs, func() error {
		_, err := exec.Command(args[0], args[1:]...).Output()
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			return fmt.Errorf("%w: %.500s", err, failed.Stderr)
		}
		return err
	})
	return duration, peakMemory, err
}
