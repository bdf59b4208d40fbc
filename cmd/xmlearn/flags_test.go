package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
)

func TestEveryRepeatedFlagAccumulatesOrFails(t *testing.T) {
	for _, command := range newApp().Commands {
		for _, flag := range command.Flags {
			names := flag.Names()
			var values []string
			app := newApp()
			app.Command(command.Name).Action = func(c *cli.Context) error {
				values = c.StringSlice(names[0])
				return nil
			}
			err := commandline.Run(app, []string{command.Name, "--" + names[0] + "=1", "-" + names[len(names)-1] + "=0"})
			isRejected := err != nil && strings.Contains(err.Error(), "may be given only once")
			if !isRejected && !slices.Equal(values, []string{"1", "0"}) {
				t.Errorf("%s --%s: actual values %q and error %v, expected both values or a usage error", command.Name, names[0], values, err)
			}
		}
	}
}

func TestOutputPathKeepsInvalidUTF8(t *testing.T) {
	expected := []string{"caf\xe9.xsd"}
	app := newApp()
	var paths []string
	app.Command("infer").Action = func(c *cli.Context) error {
		paths = c.StringSlice(commandline.OutputFlagName)
		return nil
	}
	if err := commandline.Run(app, []string{"infer", "-o", expected[0]}); err != nil || !slices.Equal(paths, expected) {
		t.Errorf("actual paths %q and error %v, expected %q", paths, err, expected)
	}
}
