package corpus

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"github.com/xmlearn/xmlearn/xmlio"
)

// An Extract is one document in memory, in a form that needs no scanning options or selection.
type Extract struct {
	Document
	// Content is the decompressed file if the document is the whole file. Otherwise it is the
	// document serialized in UTF-8, without its DOCTYPE and comments.
	Content []byte
}

// Source returns a source named e.File, with e.Start appended unless that is the start of the file.
func (e Extract) Source() Source {
	if e.Start == (xmlio.Position{Line: 1, Column: 1}) {
		return FromBytes(e.File, e.Content)
	}
	return FromBytes(fmt.Sprintf("%s (at %d:%d)", e.File, e.Start.Line, e.Start.Column), e.Content)
}

// Extract returns the requested documents, or all if requested is nil, sorted by file and position.
func (c *Collection) Extract(ctx context.Context, requested map[Document]bool) ([]Extract, Totals, error) {
	var extractors []*extractor
	canCopyVerbatim := c.Select == "" && c.Scanning.Encoding == xmlio.Encoding{}
	totals, err := c.Each(ctx, func() Worker {
		extractors = append(extractors, &extractor{requested: requested, canCopyVerbatim: canCopyVerbatim})
		return extractors[len(extractors)-1]
	})
	var extracts []Extract
	for _, e := range extractors {
		extracts = append(extracts, e.extracts...)
	}
	slices.SortFunc(extracts, func(a, b Extract) int { return a.Compare(b.Document) })
	return extracts, totals, err
}

// An extractor is the [Worker] of [Collection.Extract].
type extractor struct {
	requested       map[Document]bool
	canCopyVerbatim bool
	verbatim        *bytes.Buffer // the input so far; nil once the file cannot be a single requested document
	extracts        []Extract
}

// recordInput returns a reader that copies content to e.verbatim.
func (e *extractor) recordInput(content io.Reader) io.Reader {
	if !e.canCopyVerbatim {
		return content
	}
	e.verbatim = &bytes.Buffer{}
	return io.TeeReader(content, e)
}

func (e *extractor) Write(p []byte) (int, error) {
	if e.verbatim != nil {
		e.verbatim.Write(p)
	}
	return len(p), nil
}

func (e *extractor) Read(document Document, scanner *xmlio.Scanner) error {
	defer func() { e.verbatim = nil }()
	if e.requested != nil && !e.requested[document] {
		e.verbatim = nil
		for scanner.Next() != xmlio.Done {
		}
		return scanner.Err()
	}
	content, err := serializeDocument(scanner)
	if err != nil {
		return err
	}
	if e.verbatim != nil && scanner.AtEOF() {
		content = e.verbatim.Bytes()
	}
	e.extracts = append(e.extracts, Extract{document, content})
	return nil
}

func serializeDocument(scanner *xmlio.Scanner) ([]byte, error) {
	document := etree.NewDocument()
	document.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	for element, event := &document.Element, scanner.Next(); event != xmlio.Done; event = scanner.Next() {
		if text := scanner.Text().Data; len(text) > 0 {
			element.CreateText(string(text))
		}
		if event == xmlio.End {
			element = element.Parent()
			continue
		}
		element = element.CreateElement(scanner.QName(scanner.Name()).String())
		for _, binding := range scanner.Bindings() {
			element.CreateAttr(strings.TrimSuffix("xmlns:"+binding.Prefix, ":"), binding.Space)
		}
		for _, attr := range scanner.Attrs() {
			element.CreateAttr(scanner.QName(attr.Name).String(), string(attr.Value))
		}
	}
	document.CreateText("\n")
	content, err := document.WriteToBytes()
	return content, cmp.Or(scanner.Err(), err)
}
