package commandline

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/corpus"
)

// InputsCategory is the help heading of the input flags.
const InputsCategory = "Inputs"

// InputFlags returns the flags that ParseCollection reads, for every command that reads documents.
func InputFlags() []cli.Flag {
	expansionDefaults := fmt.Sprintf("%d for gzip and zip, else %d", corpus.DefaultDeflateExpansion, corpus.DefaultDenseExpansion)
	return append([]cli.Flag{
		&cli.StringSliceFlag{Name: "include", Category: InputsCategory, KeepSpace: true, Usage: "in directories and archives, read the files that match `GLOB` instead of *.xml"},
		&cli.StringSliceFlag{Name: "exclude", Category: InputsCategory, KeepSpace: true, Usage: "skip the files and directories that match `GLOB`"},
		&cli.StringFlag{Name: "select", Category: InputsCategory, Usage: "read each element that `XPATH` matches as a document"},
		&cli.StringSliceFlag{Name: "namespace", Category: InputsCategory, Usage: "bind a prefix for --select, as `PREFIX=URI`"},
		&cli.BoolFlag{Name: "fragments", Category: InputsCategory, Usage: "read each of several roots in a file as a document"},
		&cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Category: InputsCategory, DefaultText: "one per core", Usage: "read with `N` workers"},
		&cli.IntFlag{Name: "max-expansion", Category: limitsCategory, DefaultText: expansionDefaults, Usage: "allow a compressed file to expand to `N` times its size"},
	}, scannerFlags()...)
}

// ParseCollection returns the collection at paths, configured by the [InputFlags].
func ParseCollection(c *cli.Context, paths ...string) (_ *corpus.Collection, err error) {
	collection := &corpus.Collection{
		Paths: paths, Include: c.StringSlice("include"), Exclude: c.StringSlice("exclude"),
		Select: c.String("select"), Namespaces: map[string]string{}, Jobs: c.Int("jobs"), MaxExpansion: c.Int("max-expansion"),
	}
	for _, name := range []string{"jobs", "max-expansion"} {
		if c.IsSet(name) && c.Int(name) < 1 {
			return nil, fmt.Errorf("--%s is %d; expected at least 1", name, c.Int(name))
		}
	}
	if c.IsSet("select") && collection.Select == "" {
		return nil, NewUsageError(c, "--select is the empty string")
	}
	for _, binding := range c.StringSlice("namespace") {
		prefix, uri, _ := strings.Cut(binding, "=")
		if prefix == "" || uri == "" {
			return nil, NewUsageError(c, "--namespace is %q; expected PREFIX=URI", binding)
		}
		if boundURI, isBound := collection.Namespaces[prefix]; isBound && boundURI != uri {
			return nil, NewUsageError(c, "--namespace binds the prefix %q to both %q and %q", prefix, boundURI, uri)
		}
		collection.Namespaces[prefix] = uri
	}
	collection.Scanning, err = parseScannerOptions(c)
	return collection, err
}

// RejectSchemaInputs returns a usage error if one of paths is a schema in XML syntax, compressed or
// not, which would be mistaken for a document. An --include glob that matches its name allows it.
func RejectSchemaInputs(c *cli.Context, paths []string) error {
	for _, inputPath := range paths {
		name := strings.ToLower(filepath.Base(inputPath))
		extension := corpus.Document{File: name}.Extension()
		if extension != ".xsd" && extension != ".rng" {
			continue
		}
		decompressedName := name[:strings.LastIndex(name, extension)] + extension
		isIncluded := slices.ContainsFunc(c.StringSlice("include"), func(glob string) bool {
			glob = path.Base(strings.ToLower(glob))
			return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(glob, decompressedName)
		})
		if info, err := os.Stat(inputPath); !isIncluded && (err != nil || !info.IsDir()) {
			return NewUsageError(c, "%s is a schema, and only documents can be learned from: compare it with documents using diff or validate, "+
				"or add --include '*%s' to read such files as documents", inputPath, extension)
		}
	}
	return nil
}
