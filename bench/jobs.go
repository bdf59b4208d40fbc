package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/infer/learn"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/formats"
	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A plan collects jobs, and the errors from preparing their inputs.
type plan struct {
	tempDirectory string
	jobs          []job
	err           error
}

func planJobs(tempDirectory string, size int, directories []string) ([]job, error) {
	p := &plan{tempDirectory: tempDirectory}
	for _, v := range vocabularies {
		p.addCollection(generateInput(tempDirectory, v, "tiny", tinySize, tinySize))
		many, err := generateInput(tempDirectory, v, "many", smallSize, size)
		p.addSchemaJobs(many.name, p.addCollection(many, err))
		p.addArchiveJobs(many)
		huge, err := generateInput(tempDirectory, v, "huge", size, size)
		p.addCollection(huge, err)
		p.addInfer(huge, "--select", &corpus.Collection{Paths: []string{huge.directory}, Select: "/*/" + v.record}, nil)
	}
	for _, directory := range directories {
		in, err := loadInput(directory)
		p.addSchemaJobs(in.name, p.addCollection(in, err))
	}
	p.addLearn("small", generateSample(10, 200, 8))
	p.addLearn("large", generateSample(80, 4456, 15)) // the size of Abbadingo problem A
	return p.jobs, p.err
}

func (p *plan) recordError(err error) { p.err = errors.Join(p.err, err) }

func (p *plan) getOutputPath(name string) string { return filepath.Join(p.tempDirectory, "out", name) }

// addCollection adds infer and validate, and returns the path of the input's schemas, without an extension.
func (p *plan) addCollection(in input, err error) (stem string) {
	p.recordError(err)
	stem = filepath.Join(p.tempDirectory, "schemas", fmt.Sprint(len(p.jobs)), "schema")
	p.recordError(inferAndSave(corpus.At(in.directory), stem+".json", stem+".xsd", stem+".dtd"))
	p.addInfer(in, "infer", corpus.At(in.directory), slices.Concat([]string{"trang", "-I", "xml", "-O", "xsd"}, in.files, []string{p.getOutputPath("trang.xsd")}))
	xmllint := []string{"xmllint", "--nonet", "--noout"}
	for _, format := range []struct {
		extension        string
		referenceCommand []string
	}{
		{".json", nil},
		{".xsd", slices.Concat(xmllint, []string{"--sax", "--schema", stem + ".xsd"}, in.files)},
		{".dtd", slices.Concat(xmllint, []string{"--dtdvalid", stem + ".dtd"}, in.files)},
	} {
		path := stem + format.extension
		p.jobs = append(p.jobs, job{in.name, "validate " + format.extension, in.byteCount, []string{"validate", "-s", path, in.directory},
			withSchema(path, func(s *schema.Schema) error { return validateAll(s, corpus.At(in.directory)) }), format.referenceCommand})
	}
	return stem
}

func (p *plan) addInfer(in input, feature string, documents *corpus.Collection, referenceCommand []string) {
	arguments := []string{"infer", documents.Paths[0], "-o", p.getOutputPath("schema.xsd")}
	if documents.Select != "" {
		arguments = append(arguments, "--select", documents.Select)
	}
	p.jobs = append(p.jobs, job{in.name, feature, in.byteCount, arguments, func() error { return inferAndSave(documents, p.getOutputPath("schema.xsd")) }, referenceCommand})
}

func (p *plan) addArchiveJobs(in input) {
	paths, err := in.writeArchives()
	p.recordError(err)
	for _, path := range paths {
		p.addInfer(in, "infer "+filepath.Ext(path), corpus.At(path), nil)
	}
}

func (p *plan) addSchemaJobs(name, stem string) {
	model, dtd, xsd := stem+".json", stem+".dtd", p.getOutputPath("converted.xsd")
	p.jobs = append(p.jobs,
		job{name, "diff", 0, []string{"diff", "--fail-on", "breaking", model, stem + ".xsd"}, withSchema(model, func(older *schema.Schema) error {
			return withSchema(stem+".xsd", func(newer *schema.Schema) error {
				diff.Compare(older, newer)
				return nil
			})()
		}), nil},
		job{name, "convert", 0, []string{"convert", dtd, "-o", xsd},
			withSchema(dtd, func(s *schema.Schema) error { return formats.Save(s, xsd) }), []string{"trang", dtd, p.getOutputPath("trang.xsd")}},
		job{name, "generate", 0, []string{"generate", "-s", model, "-o", p.getOutputPath("generated")}, withSchema(model, func(s *schema.Schema) error {
			_, _, err := generate.New(s).Cover(1)
			return err
		}), nil},
	)
}

func (p *plan) addLearn(size string, sample []byte) {
	path := filepath.Join(p.tempDirectory, size+".txt")
	p.recordError(os.WriteFile(path, sample, 0o666))
	p.jobs = append(p.jobs, job{"words/" + size, "learn", 0, []string{"learn", "--algorithm", "edsm", path}, func() error {
		_, err := learn.Run(context.Background(), learn.Options{Algorithm: "edsm", SamplePath: path, WithText: true})
		return err
	}, nil})
}

func inferAndSave(documents *corpus.Collection, paths ...string) error {
	result, err := infer.From(context.Background(), documents, infer.Options{})
	if err != nil {
		return err
	}
	return formats.Save(result.Schema, paths...)
}

func withSchema(path string, use func(*schema.Schema) error) func() error {
	return func() error {
		s, err := formats.Load(path)
		if err != nil {
			return err
		}
		return use(s)
	}
}

func validateAll(s *schema.Schema, documents *corpus.Collection) error {
	validator, err := validate.Compile(s)
	if err != nil {
		return err
	}
	totals, err := documents.Each(context.Background(), func() corpus.Worker { return validationWorker{validator.NewChecker()} })
	if len(totals.Bad) > 0 {
		return totals.Bad[0]
	}
	return err
}

// A validationWorker reports an invalid document as a bad file.
type validationWorker struct{ *validate.Checker }

func (w validationWorker) Read(_ corpus.Document, scanner *xmlio.Scanner) (violation error) {
	err := w.CheckNext(scanner, func(f validate.Finding) { violation = errors.New(f.Message) })
	return errors.Join(err, violation)
}
