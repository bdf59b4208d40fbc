package main

import (
	"bufio"
	"io"
	"os"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema/terminal"
)

// An outputLine is a line for standard output. Its text may quote untrusted input.
type outputLine struct {
	color commandline.Color
	text  string
}

func printLines(w io.Writer, lines []outputLine) error {
	out := bufio.NewWriter(w)
	for _, line := range lines {
		if _, err := out.WriteString(commandline.Colorize(os.Stdout, line.color, terminal.Escape(line.text)) + "\n"); err != nil {
			return err
		}
	}
	return out.Flush()
}
