// Package commandline holds the flags and messages that xmlearn and xmlearn-beam share.
package commandline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus"
)

// Run runs app on the arguments that follow the program's name. It first rewrites them, because
// urfave/cli stops parsing flags at the first operand, rejects -o beside --output, and keeps only
// the last value of a repeated flag:
//
//	infer feed/ -o schema/  =>  infer --output schema/ -- feed/
func Run(app *cli.App, args []string) error {
	name, flags, start := app.Name, app.Flags, 0
	if len(app.Commands) > 0 {
		start = 1 + slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
		if start == 0 || app.Command(args[start-1]) == nil {
			return app.Run(append([]string{app.Name}, args...))
		}
		command := app.Command(args[start-1])
		name, flags = app.Name+" "+command.Name, command.Flags
	}
	normalized, err := normalizeArguments(flags, args[start:])
	if err != nil {
		return &usageError{name, err}
	}
	if slices.Contains(normalized, "--") { // otherwise urfave/cli prints the help or an error
		removeSliceAliases(flags)
	}
	return app.Run(slices.Concat([]string{app.Name}, args[:start], normalized))
}

// normalizeArguments moves flags before operands and replaces each alias with the long name. It returns an
// error if a flag that does not accumulate values is repeated.
func normalizeArguments(definitions []cli.Flag, args []string) ([]string, error) {
	var flags, operands []string
	seen := map[cli.Flag]bool{}
	for ; len(args) > 0 && args[0] != "--"; args = args[1:] {
		arg := args[0]
		if arg == corpus.StandardInput || !strings.HasPrefix(arg, "-") {
			operands = append(operands, arg)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
		index := slices.IndexFunc(definitions, func(flag cli.Flag) bool { return slices.Contains(flag.Names(), name) })
		if index < 0 || slices.Contains(cli.HelpFlag.Names(), name) {
			// urfave/cli prints the help or reports the unknown flag. It would parse an operand as a help topic.
			return append(flags, arg), nil
		}
		flag := definitions[index]
		if seen[flag] && !isRepeatable(flag) {
			return nil, fmt.Errorf("%s may be given only once", formatFlagNames(flag))
		}
		seen[flag] = true
		switch longName := "--" + flag.Names()[0]; {
		case hasValue:
			flags = append(flags, longName+"="+value)
		case !takesValue(flag):
			flags = append(flags, longName)
		case len(args) == 1:
			return append(flags, arg), nil // urfave/cli reports the missing value
		default:
			flags, args = append(flags, longName, args[1]), args[1:]
		}
	}
	return slices.Concat(flags, []string{"--"}, operands, args[min(1, len(args)):]), nil
}

// removeSliceAliases stops urfave/cli from copying values to an alias through JSON, which corrupts
// a path that is not UTF-8. After normalizeArguments no argument uses an alias.
func removeSliceAliases(flags []cli.Flag) {
	for _, flag := range flags {
		if slice, ok := flag.(*cli.StringSliceFlag); ok {
			slice.Aliases = nil
		}
	}
}

// formatFlagNames returns "--schema (-s)".
func formatFlagNames(flag cli.Flag) string {
	names := flag.Names()
	return "--" + strings.Join(names, " (-") + strings.Repeat(")", len(names)-1)
}

func isRepeatable(flag cli.Flag) bool {
	slice, ok := flag.(cli.DocGenerationSliceFlag)
	return ok && slice.IsSliceFlag()
}

func takesValue(flag cli.Flag) bool {
	documented, ok := flag.(cli.DocGenerationFlag)
	return ok && documented.TakesValue()
}
