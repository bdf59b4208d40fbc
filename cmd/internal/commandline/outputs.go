package commandline

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus/shard"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// OutputFlagName is the long name of -o.
const OutputFlagName = "output"

// OutputFlag returns the flag that ParseOutputs reads.
func OutputFlag(extraExtensions ...string) cli.Flag {
	return &cli.StringSliceFlag{
		Name: OutputFlagName, Aliases: []string{"o"}, KeepSpace: true, TakesFile: true,
		Usage: "write to `PATH`, whose extension selects the format (" + strings.Join(append(formats.Extensions(), extraExtensions...), " ") + "), or which ends in / for a directory of all formats",
	}
}

// Outputs are the paths given with -o.
type Outputs struct {
	Schemas, Evidence []string
	schemaArguments   []string // Schemas before directories are expanded
}

// IsEmpty reports whether no output was requested.
func (o Outputs) IsEmpty() bool { return len(o.Schemas)+len(o.Evidence) == 0 }

// HasReport reports whether an HTML report was requested.
func (o Outputs) HasReport() bool { return findExtension(o.Schemas, ".html") >= 0 }

// ParseOutputs parses -o. Call it before reading the inputs, so that a usage error fails fast.
func ParseOutputs(c *cli.Context) (o Outputs, err error) {
	for _, path := range c.StringSlice(OutputFlagName) {
		if IsEvidence(path) {
			o.Evidence = append(o.Evidence, path)
		} else {
			o.schemaArguments = append(o.schemaArguments, path)
		}
	}
	if o.Schemas, err = formats.Expand(o.schemaArguments...); err != nil {
		return o, NewUsageError(c, "%w", err)
	}
	return o, nil
}

// DescribeFiles lists the names of files, or only their count for a directory with more than three.
func DescribeFiles(files []schema.File) string {
	const maxListedCount = 3
	var directories, parts []string
	paths := map[string][]string{} // by directory
	for _, file := range files {
		directory, _ := filepath.Split(file.Name) // Dir would corrupt a URL
		if paths[directory] == nil {
			directories = append(directories, directory)
		}
		paths[directory] = append(paths[directory], file.Name)
	}
	for _, directory := range directories {
		if len(paths[directory]) <= maxListedCount {
			parts = append(parts, paths[directory]...)
		} else {
			parts = append(parts, FormatCount(len(paths[directory]), "file")+" in "+cmp.Or(directory, "."+string(filepath.Separator)))
		}
	}
	return strings.Join(parts, ", ")
}

// IsEvidence reports whether path has the extension of an evidence file, which need not exist.
func IsEvidence(path string) bool { return strings.EqualFold(filepath.Ext(path), shard.Extension) }
