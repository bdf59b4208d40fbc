package formats

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
)

// A Plan is the rendered files for some output paths, before any is written.
type Plan struct {
	Files []schema.File
	// Omitted lists the files of an output directory whose format cannot represent the schema.
	Omitted []omission

	isNamed   map[string]bool   // the cleaned paths that the caller gave
	mainPaths map[string]string // for each XSD namespace file, its main file
}

// An omission is a file that is left out of an output directory.
type omission struct {
	Path   string
	Reason error
}

// An unrepresentableError says why a format cannot represent a schema.
type unrepresentableError struct{ error }

func (e unrepresentableError) Unwrap() error { return e.error }

// Render returns the files for paths, with the files that they import.
func (s Subject) Render(paths ...string) ([]schema.File, error) {
	plan, err := s.Plan(paths...)
	if err != nil {
		return nil, err
	}
	return plan.Files, nil
}

// Plan renders the files for paths. If an XSD or DTD cannot represent the schema, that is an error
// for a path that names it, and an entry of [Plan.Omitted] for a directory.
func (s Subject) Plan(paths ...string) (*Plan, error) {
	expanded, err := Expand(paths...)
	if err != nil {
		return nil, err
	}
	plan := &Plan{isNamed: map[string]bool{}, mainPaths: map[string]string{}}
	for _, path := range paths {
		plan.isNamed[filepath.Clean(path)] = true
	}
	for _, path := range expanded {
		f, _ := findFormat(path)
		rendered, err := f.render(s, filepath.Base(path))
		if errors.As(err, new(unrepresentableError)) && !plan.isNamed[filepath.Clean(path)] {
			plan.Omitted = append(plan.Omitted, omission{path, err})
			continue
		} else if err != nil {
			return nil, readutil.WrapFileError(path, err)
		}
		for i, file := range rendered {
			file.Name = filepath.Join(filepath.Dir(path), file.Name)
			if i > 0 {
				plan.mainPaths[file.Name] = path
			}
			if err := plan.addFile(file); err != nil {
				return nil, err
			}
		}
	}
	return plan, nil
}

func (p *Plan) addFile(file schema.File) error {
	index := slices.IndexFunc(p.Files, func(other schema.File) bool { return other.Name == file.Name })
	if index < 0 {
		p.Files = append(p.Files, file)
	} else if !bytes.Equal(p.Files[index].Data, file.Data) {
		return fmt.Errorf("%s: two outputs need this name, as an XSD has a file for each namespace", file.Name)
	}
	return nil
}

// CheckExisting returns an error wrapping [ErrOverwrite] if the plan would replace a .json file that
// is not a model, or a file that the caller did not name and xmlearn did not write. stalePaths are
// the omitted files that an earlier run wrote, which the caller should remove. For local files,
// readExisting is [ReadExisting].
func (p *Plan) CheckExisting(readExisting func(path string) ([]byte, error)) (stalePaths []string, err error) {
	read := fileReader(readExisting)
	for _, file := range p.Files {
		existing, err := read(file.Name)
		if err != nil {
			return nil, err
		}
		if err := checkModelContent(file.Name, existing); err != nil {
			return nil, err
		}
		if p.isNamed[file.Name] || len(existing) == 0 || bytes.Equal(existing, file.Data) {
			continue
		}
		if !read.isGenerated(file.Name, existing, p.mainPaths[file.Name]) {
			return nil, NewOverwriteError(file.Name, "xmlearn did not write it")
		}
	}
	for _, omitted := range p.Omitted {
		existing, err := read(omitted.Path)
		if err != nil {
			return nil, err
		}
		if read.isGenerated(omitted.Path, existing, "") {
			stalePaths = append(stalePaths, omitted.Path)
		}
	}
	return stalePaths, nil
}
