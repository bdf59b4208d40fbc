package commandline

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A limitFlag sets one of the scanner's limits.
type limitFlag struct {
	name, usage string
	code        xmlio.ErrorCode
	value       *int
}

func limitFlags(limits *xmlio.Limits) []limitFlag {
	return []limitFlag{
		{"max-depth", "allow `N` levels of nested elements", "limit-depth", &limits.Depth},
		{"max-name-length", "allow `N` bytes in a name", "limit-name-length", &limits.NameLength},
		{"max-attributes", "allow `N` attributes in a tag", "limit-attributes", &limits.Attributes},
		{"max-names", "allow `N` distinct names in a document", "limit-names", &limits.Names},
		{"max-text-length", "allow `N` bytes in one text node, tag or comment", "limit-text-length", &limits.TextLength},
		{"max-entity-expansion", "allow entities to add `N` bytes, beyond 20 for each byte read", "limit-entity-expansion", &limits.EntityExpansion},
	}
}

// limitsCategory is the help heading of the limit flags.
const limitsCategory = "Limits"

// scannerFlags returns the flags that parseScannerOptions reads.
func scannerFlags() []cli.Flag {
	flags := []cli.Flag{
		&cli.StringFlag{Name: "encoding", Category: InputsCategory, Usage: "read documents as `NAME`, such as windows-1252, ignoring the declared encoding"},
	}
	defaults := xmlio.Limits{}.WithDefaults()
	for _, limit := range limitFlags(&defaults) {
		flags = append(flags, &cli.IntFlag{Name: limit.name, Usage: limit.usage, Value: *limit.value, Category: limitsCategory})
	}
	return flags
}

// parseScannerOptions also sets Advice, so that a syntax error names the flag that avoids it.
func parseScannerOptions(c *cli.Context) (xmlio.Options, error) {
	options := xmlio.Options{
		Fragments: c.Bool("fragments"),
		Advice: map[xmlio.ErrorCode]string{
			"second-root": "--fragments reads each root as a document",
			"encoding":    "--encoding NAME overrides the encoding",
		},
	}
	for _, limit := range limitFlags(&options.Limits) {
		if *limit.value = c.Int(limit.name); *limit.value < 1 {
			return options, fmt.Errorf("--%s is %d; expected at least 1", limit.name, *limit.value)
		}
		options.Advice[limit.code] = "--" + limit.name + " raises it"
	}
	if c.IsSet("encoding") {
		var isKnown bool
		if options.Encoding, isKnown = xmlio.LookupEncoding(c.String("encoding")); !isKnown {
			return options, fmt.Errorf("--encoding is %q; expected a name such as UTF-8, UTF-16LE or windows-1252", c.String("encoding"))
		}
	}
	return options, nil
}
