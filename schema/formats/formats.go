// Package formats loads and saves schemas, in the format that the extension of a path selects.
package formats

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dot"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/schema/relaxng"
	"github.com/xmlearn/xmlearn/schema/report"
	"github.com/xmlearn/xmlearn/schema/stats"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

// modelExtension is the extension of a model file, the only format that stores a whole schema.
const modelExtension = ".json"

const reportExtension = ".html"

// baseName is the name, without its extension, of each file in an output directory.
const baseName = "schema"

// A Subject is the input of the writers.
type Subject struct {
	*schema.Schema
	// Account holds the statistics for the report. If it is nil, the report shows only the schema.
	Account *stats.Account
}

type format struct {
	extension string
	render    renderer
}

// A renderer returns the file of the given name, followed by the files that it imports.
type renderer func(s Subject, name string) ([]schema.File, error)

var formats = []format{
	{".xsd", func(s Subject, name string) ([]schema.File, error) {
		if err := xsd.Check(s.Schema); err != nil {
			return nil, unrepresentableError{err}
		}
		files := xsd.Write(s.Schema, name)
		for i := range files {
			files[i].Data = addXMLMarker(files[i].Data)
		}
		return files, nil
	}},
	{".dtd", func(s Subject, name string) ([]schema.File, error) {
		if err := dtd.Check(s.Schema); err != nil {
			return nil, unrepresentableError{err}
		}
		return newSingleFileRenderer(dtd.Write)(s, name)
	}},
	{".rng", newSingleFileRenderer(func(s *schema.Schema) []byte { return addXMLMarker(relaxng.Write(s)) })},
	{".rnc", newSingleFileRenderer(func(s *schema.Schema) []byte { return append([]byte("# "+marker+"\n"), relaxng.WriteCompact(s)...) })},
	{modelExtension, func(s Subject, name string) ([]schema.File, error) {
		data, err := s.MarshalModel()
		return []schema.File{{Name: name, Data: data}}, err
	}},
	{".dot", newSingleFileRenderer(dot.Write)},
	{reportExtension, func(s Subject, name string) ([]schema.File, error) {
		var page bytes.Buffer
		err := report.Write(&page, s.Schema, s.Account)
		return []schema.File{{Name: name, Data: page.Bytes()}}, err
	}},
}

func newSingleFileRenderer(write func(*schema.Schema) []byte) renderer {
	return func(s Subject, name string) ([]schema.File, error) {
		return []schema.File{{Name: name, Data: write(s.Schema)}}, nil
	}
}

func findFormat(path string) (format, bool) {
	for _, f := range formats {
		if strings.EqualFold(filepath.Ext(path), f.extension) {
			return f, true
		}
	}
	return format{}, false
}

// Extensions returns the extensions of all the formats, such as ".xsd".
func Extensions() (extensions []string) {
	for _, f := range formats {
		extensions = append(extensions, f.extension)
	}
	return extensions
}

// IsSchema reports whether path has one of the [Extensions] other than .html, which XHTML documents have too.
func IsSchema(path string) bool {
	f, known := findFormat(path)
	return known && f.extension != reportExtension
}

// ErrFormat reports a path whose extension selects no format.
var ErrFormat = errors.New("cannot determine the format")

// FindModel returns the path of the model that [Save] writes to directory, and whether it exists.
func FindModel(directory string) (path string, found bool) {
	path = filepath.Join(directory, baseName+modelExtension)
	_, err := os.Stat(path)
	return path, err == nil
}

// Load reads an XSD, a DTD or a model. A model may have any name that is not another format's.
func Load(path string) (*schema.Schema, error) { return load(path, readutil.ReadFile) }

// LoadWithPaths is [Load], and also returns path and those of the files that it includes or imports.
func LoadWithPaths(path string) (s *schema.Schema, paths []string, err error) {
	paths = []string{path}
	s, err = load(path, func(readPath string) ([]byte, error) {
		paths = append(paths, readPath)
		return readutil.ReadFile(readPath)
	})
	return s, slices.Compact(paths), err
}

func load(path string, readFile func(path string) ([]byte, error)) (*schema.Schema, error) {
	if model, found := FindModel(path); found && path != "" {
		return nil, fmt.Errorf("%s is a directory; name the model in it, %s", path, model)
	}
	switch f, _ := findFormat(path); f.extension {
	case ".xsd":
		return xsd.ReadWith(path, readFile)
	case ".dtd":
		return dtd.ReadWith(path, readFile)
	case modelExtension, "":
		return loadModel(path)
	}
	return nil, fmt.Errorf("%s: only a model (%s), an XSD or a DTD can be read", path, modelExtension)
}

func loadModel(path string) (*schema.Schema, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, readutil.WrapFileError(path, err)
	}
	defer file.Close()
	s, err := schema.ReadModel(file)
	if err != nil {
		return nil, readutil.WrapFileError(path, err)
	}
	return s, nil
}

// Save writes a schema to all the paths or to none. See [Expand] for a path that ends in a slash.
// It replaces only what [Plan.CheckExisting] allows, and leaves out of a directory what [Subject.Plan] does.
func Save(s *schema.Schema, paths ...string) error {
	plan, err := Subject{Schema: s}.Plan(paths...)
	if err != nil {
		return err
	}
	stalePaths, err := plan.CheckExisting(ReadExisting)
	if err != nil {
		return err
	}
	return Replace(plan.Files, stalePaths...)
}

// Expand returns the paths with "schema.*", in every format, in place of each that ends in a slash.
func Expand(paths ...string) (expanded []string, err error) {
	for _, path := range paths {
		switch _, isKnown := findFormat(path); {
		case isKnown:
			expanded = append(expanded, path)
		case path != "" && os.IsPathSeparator(path[len(path)-1]):
			for _, f := range formats {
				expanded = append(expanded, filepath.Join(path, baseName+f.extension))
			}
		default:
			return nil, fmt.Errorf("%w of %q: expected one of the extensions %s, or a trailing / for a directory with all of them", ErrFormat, path, strings.Join(Extensions(), " "))
		}
	}
	return expanded, nil
}
