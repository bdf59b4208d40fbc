// Bench times each feature of xmlearn through the command line and the library, beside Trang and
// xmllint where those are installed. It generates its own inputs.
//
//	go run ./bench [-size MB] [-runs N] [-only REGEXP] [-profile FILE] [DIRECTORY]...
//
// Each DIRECTORY is an additional collection to time. docs/speed.md has the figures and how to read them.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/pprof"
)

var (
	megabytes = flag.Int("size", 50, "make each large input this many `MB`")
	runs      = flag.Int("runs", 3, "take the median of `N` runs")
	only      = flag.String("only", "", "time only the rows whose \"input feature\" matches this `REGEXP`")
	profile   = flag.String("profile", "", "run only the library, and write a CPU profile to this `FILE`")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run() error {
	filter, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	tempDirectory, err := os.MkdirTemp("", "xmlearn-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(tempDirectory)
	binary := filepath.Join(tempDirectory, "xmlearn.exe")
	if output, err := exec.Command("go", "build", "-o", binary, "github.com/xmlearn/xmlearn/cmd/xmlearn").CombinedOutput(); err != nil {
		return fmt.Errorf("building xmlearn: %w\n%s", err, output)
	}
	jobs, err := planJobs(tempDirectory, *megabytes<<20, flag.Args())
	if err != nil {
		return err
	}
	if *profile != "" {
		return writeProfile(jobs, filter)
	}
	printHeading()
	for _, job := range jobs {
		if filter.MatchString(job.String()) {
			if err := job.measure(binary, *runs); err != nil {
				return fmt.Errorf("%s: %w", job, err)
			}
		}
	}
	return nil
}

func writeProfile(jobs []job, filter *regexp.Regexp) error {
	file, err := os.Create(*profile)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := pprof.StartCPUProfile(file); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, job := range jobs {
		if filter.MatchString(job.String()) {
			if _, err := measureMedian(*runs, job.library); err != nil {
				return fmt.Errorf("%s: %w", job, err)
			}
		}
	}
	return nil
}
