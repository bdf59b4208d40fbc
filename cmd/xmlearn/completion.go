package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
)

func completionCommand() *cli.Command {
	return &cli.Command{
		Name:      "completion",
		Usage:     "Print a script that completes commands and flags in a shell",
		UsageText: "source <(xmlearn completion bash)\nxmlearn completion bash|zsh|fish",
		Action:    runCompletion,
	}
}

func runCompletion(c *cli.Context) (err error) {
	var script string
	switch shell := strings.Join(c.Args().Slice(), " "); shell {
	case "bash":
		script = renderBashCompletion(c.App)
	case "zsh":
		script = "autoload -U +X bashcompinit && bashcompinit\n" + renderBashCompletion(c.App)
	case "fish":
		if script, err = c.App.ToFishCompletion(); err != nil {
			return err
		}
		script += "complete -c xmlearn -n 'not __fish_xmlearn_no_subcommand' --force-files\n"
	default:
		return commandline.NewUsageError(c, "unknown shell %q: expected bash, zsh or fish", shell)
	}
	_, err = io.WriteString(c.App.Writer, script)
	return err
}

// renderBashCompletion lists the flags statically. The script of urfave/cli runs the partial
// command line, which could start a job.
func renderBashCompletion(app *cli.App) string {
	var commands, cases []string
	for _, command := range app.VisibleCommands() {
		commands = append(commands, command.Name)
		cases = append(cases, fmt.Sprintf("\t*:%s:-*) words='%s' ;;\n", command.Name, strings.Join(commandline.ListFlagNames(command), " ")))
	}
	return fmt.Sprintf(`_xmlearn() {
	local words word=${COMP_WORDS[COMP_CWORD]}
	case $COMP_CWORD:${COMP_WORDS[1]}:$word in
	1:*) words='%s --help --version' ;;
%s	esac
	COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _xmlearn xmlearn
`, strings.Join(commands, " "), strings.Join(cases, ""))
}
