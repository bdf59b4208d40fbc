// Xmlearn learns a schema from a collection of XML and checks documents against it.
//
// Results go to standard output and diagnostics to standard error. The exit status is 0 on
// success, 1 if there are invalid documents, 2 for an error and 70 for an internal error.
// docs/commands.md is the reference.
package main

import (
	"os"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
)

func main() {
	tuneGC()
	app := newApp()
	commandline.Main(app, func() error { return commandline.Run(app, os.Args[1:]) })
}

func newApp() *cli.App {
	app := &cli.App{
		Name:                      "xmlearn",
		Usage:                     "learn a schema from XML, and check documents against it",
		UsageText:                 "xmlearn infer feed/ -o schema/\nxmlearn validate -s schema/schema.json new-feed/\nxmlearn COMMAND --help",
		Version:                   readVersion(),
		Commands:                  []*cli.Command{inferCommand(), validateCommand(), diffCommand(), convertCommand(), generateCommand(), learnCommand(), completionCommand()},
		Action:                    rejectUnknownCommand,
		OnUsageError:              commandline.HandleFlagError,
		ExitErrHandler:            func(*cli.Context, error) {}, // main decides the exit status
		DisableSliceFlagSeparator: true,                         // a path may contain a comma
	}
	for _, command := range app.Commands {
		command.OnUsageError = commandline.HandleFlagError
		command.HideHelpCommand = true // an input may be called help
		var example string
		example, command.UsageText, _ = strings.Cut(command.UsageText, "\n")
		command.CustomHelpTemplate = "EXAMPLE:\n   " + example + "\n\n" + cli.CommandHelpTemplate
	}
	return app
}

// readVersion returns the module version that the Go tool recorded: a tag, or a commit's time and hash.
func readVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

func rejectUnknownCommand(c *cli.Context) error {
	if !c.Args().Present() {
		return commandline.NewUsageError(c, "no command given")
	}
	var names []string
	for _, command := range c.App.Commands {
		names = append(names, command.Name)
	}
	return commandline.NewUsageError(c, "unknown command %q%s", c.Args().First(), commandline.SuggestName(c.Args().First(), names))
}
