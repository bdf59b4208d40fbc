package main

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

const (
	// Work that finishes within progressDelay shows no progress line.
	progressDelay  = time.Second
	redrawInterval = 250 * time.Millisecond
)

// showProgress redraws the result of formatLine on standard error, if it is a terminal, until stop is called.
func showProgress(formatLine func(elapsed time.Duration) string) (stop func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	start, stopped := time.Now(), make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() {
		defer crash.HandlePanic()
		for wait := progressDelay; ; wait = redrawInterval {
			select {
			case <-time.After(wait):
				// The carriage return lets concurrent output overwrite the line.
				fmt.Fprintf(os.Stderr, "%s\x1b[K\r", formatLine(time.Since(start)))
			case <-stopped:
				if wait != progressDelay {
					fmt.Fprint(os.Stderr, "\x1b[K")
				}
				return
			}
		}
	})
	return func() {
		close(stopped)
		running.Wait()
	}
}

// showReadProgress computes the total size of collection only after progressDelay.
func showReadProgress(collection *corpus.Collection) (stop func()) {
	progress := &corpus.Progress{}
	collection.Progress = progress
	var sizeOnce sync.Once
	var size atomic.Int64
	return showProgress(func(elapsed time.Duration) string {
		sizeOnce.Do(func() {
			go func() {
				defer crash.HandlePanic()
				size.Store(collection.Size())
			}()
		})
		return formatProgressLine(progress.Bytes.Load(), size.Load(), int(progress.Files.Load()), elapsed)
	})
}

// formatProgressLine formats the progress of reading. totalBytes is 0 if it is unknown.
func formatProgressLine(readBytes, totalBytes int64, fileCount int, elapsed time.Duration) string {
	rate := float64(readBytes) / elapsed.Seconds()
	amount, remaining := humanize.Bytes(uint64(readBytes)), ""
	if 0 < readBytes && readBytes <= totalBytes {
		amount += " of " + humanize.Bytes(uint64(totalBytes))
		remaining = fmt.Sprintf(", %v left", time.Duration(float64(totalBytes-readBytes)/rate+1)*time.Second)
	}
	return fmt.Sprintf("Read %s, %s, %s/s%s", amount, commandline.FormatCount(fileCount, "file"), humanize.Bytes(uint64(rate)), remaining)
}
