package main

import (
	"testing"
	"time"
)

func TestFormatProgressLine(t *testing.T) {
	for _, c := range []struct {
		read, size int64
		files      int
		expected   string
	}{
		{20e6, 100e6, 3, "Read 20 MB of 100 MB, 3 files, 10 MB/s, 9s left"},
		{20e6, 0, 1, "Read 20 MB, 1 file, 10 MB/s"},
		{20e6, 19e6, 1, "Read 20 MB, 1 file, 10 MB/s"}, // the file has grown
		{0, 100e6, 0, "Read 0 B, 0 files, 0 B/s"},
	} {
		if actual := formatProgressLine(c.read, c.size, c.files, 2*time.Second); actual != c.expected {
			t.Errorf("actual %q, expected %q", actual, c.expected)
		}
	}
}
