package main

import (
	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/schema/formats"
)

func convertCommand() *cli.Command {
	return &cli.Command{
		Name:        "convert",
		Usage:       "Write a schema in other formats",
		UsageText:   "xmlearn convert schema.json -o schema.xsd\nxmlearn convert SCHEMA -o PATH [-o PATH]...",
		Description: schemaHelp,
		Flags:       []cli.Flag{commandline.OutputFlag()},
		Action:      runConvert,
	}
}

func runConvert(c *cli.Context) error {
	outputs, err := commandline.ParseOutputs(c)
	if err != nil {
		return err
	}
	if c.NArg() != 1 || outputs.IsEmpty() {
		return commandline.NewUsageError(c, "convert takes one schema, and -o before each output")
	}
	s, schemaPaths, err := formats.LoadWithPaths(c.Args().First())
	if err != nil {
		return err
	}
	destination := commandline.NewLocalDestination(commandline.InputSet{Paths: schemaPaths})
	written, err := destination.Write(c.App, outputs, formats.Subject{Schema: s}, nil)
	if err != nil {
		return err
	}
	commandline.PrintStatus(c.App, "Read %s; wrote %s.", commandline.FormatCount(len(s.Types), "type"), written)
	return nil
}
