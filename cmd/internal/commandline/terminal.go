package commandline

import (
	"fmt"
	"os"

	"github.com/dustin/go-humanize/english"
	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema/terminal"
)

// PrintStatus writes one escaped line to standard error. [Main] reports a failed write.
func PrintStatus(app *cli.App, format string, args ...any) {
	_, _ = fmt.Fprintln(app.ErrWriter, terminal.Escape(fmt.Sprintf(format, args...)))
}

// FormatCount returns "1 file" or "2 files".
func FormatCount(count int, noun string) string {
	return fmt.Sprint(count, " ", english.PluralWord(count, noun, noun+"s"))
}

// NewFileError wraps err so that it prints as "name: cause", like an error in a document.
func NewFileError(name string, err error) error { return &corpus.BadFile{Name: name, Err: err} }

// A Color is an ANSI SGR parameter.
type Color string

// The colors of output lines.
const (
	Plain Color = ""
	Bold  Color = "1"
	Red   Color = "31"
	Green Color = "32"
)

// Colorize returns line in color if stream is a terminal and NO_COLOR is unset, or else unchanged.
func Colorize(stream *os.File, color Color, line string) string {
	if kind := os.Getenv("TERM"); color == Plain || kind == "" || kind == "dumb" || os.Getenv("NO_COLOR") != "" || !term.IsTerminal(int(stream.Fd())) {
		return line
	}
	return "\x1b[" + string(color) + "m" + line + "\x1b[0m"
}
