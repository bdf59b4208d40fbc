package commandline

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"
)

// A usageError is an error in the command line.
type usageError struct {
	command string // such as "xmlearn infer"
	error
}

// NewUsageError returns an error after which [Main] refers the user to the command's help.
func NewUsageError(c *cli.Context, format string, args ...any) error {
	return &usageError{c.Command.HelpName, fmt.Errorf(format, args...)}
}

// HandleFlagError is a [cli.OnUsageErrorFunc]. The default prints the whole help to standard output.
func HandleFlagError(c *cli.Context, err error, _ bool) error {
	name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !isUnknown {
		return NewUsageError(c, "%w", err)
	} else if len(name) == 1 {
		return NewUsageError(c, "unknown flag -%s", name)
	}
	return NewUsageError(c, "unknown flag --%s%s", name, SuggestName("--"+name, ListFlagNames(c.Command)))
}

// ListFlagNames returns the long name of each flag of command, such as "--schema".
func ListFlagNames(command *cli.Command) (names []string) {
	for _, flag := range command.Flags {
		names = append(names, "--"+flag.Names()[0])
	}
	return names
}

// SuggestName returns "; did you mean infer?" for the candidate nearest to name, or "" if none is near.
func SuggestName(name string, candidates []string) (suggestion string) {
	minDistance := 4 // A substitution or a transposition costs 2.
	for _, candidate := range candidates {
		distance := smetrics.WagnerFischer(strings.ToLower(name), candidate, 1, 1, 2)
		if name != "" && strings.HasPrefix(candidate, name) {
			distance = 1
		}
		if distance < minDistance {
			suggestion, minDistance = "; did you mean "+candidate+"?", distance
		}
	}
	return suggestion
}
