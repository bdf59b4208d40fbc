// Package check validates a collection in parallel and reports the findings in input order.
package check

import (
	"context"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema/findings"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Validate passes the findings of every document in collection to w, in an order that does not
// depend on the number of workers. The caller completes the output with w.Finish(summary).
// An ill-formed document is a finding, an unreadable file is in totals.Bad, and err is that of
// [corpus.Collection.Each].
func Validate(ctx context.Context, validator *validate.Validator, collection *corpus.Collection, w findings.Writer) (summary findings.Summary, totals corpus.Totals, err error) {
	documents := *collection
	documents.Scanning.Entities = validator.Entities()
	var lastInvalid corpus.Document
	buffer := newReorderBuffer(func(record findings.Record) {
		summary.FindingCount++
		if document := (corpus.Document{File: record.File, Start: record.Start}); document != lastInvalid {
			summary.InvalidCount, lastInvalid = summary.InvalidCount+1, document
		}
		w.Add(record)
	}, w.EndFile)
	totals, err = documents.Each(ctx, func() corpus.Worker {
		sender := &sender{buffer: buffer}
		return &fileWorker{documentWorker{validator.NewChecker(), sender.send}, validator, sender}
	})
	summary.DocumentCount = totals.Documents
	for _, bad := range totals.Bad {
		summary.Unreadable = append(summary.Unreadable, struct{ File, Message string }{bad.Name, bad.Error()})
	}
	return summary, totals, err
}

// A documentWorker is the [corpus.Worker] that validates documents.
type documentWorker struct {
	checker *validate.Checker
	emit    func(findings.Record)
}

func (w documentWorker) Read(document corpus.Document, scanner *xmlio.Scanner) error {
	return w.checker.CheckNext(scanner, func(finding validate.Finding) {
		w.emit(findings.Record{File: document.File, Start: document.Start, Finding: finding})
	})
}

// A fileWorker is a documentWorker that is also a [corpus.FileObserver] and a [corpus.Forker].
type fileWorker struct {
	documentWorker
	validator *validate.Validator
	*sender
}

// Fork returns a worker for one chunk of the current file, whose findings are buffered until the join.
func (w *fileWorker) Fork() (corpus.Worker, func() func()) {
	var pending []findings.Record
	join := func() {
		for _, record := range pending {
			w.send(record)
		}
	}
	worker := documentWorker{w.validator.NewChecker(), func(record findings.Record) { pending = append(pending, record) }}
	return worker, func() func() { return join }
}
