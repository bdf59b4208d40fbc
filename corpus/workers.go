package corpus

import (
	"cmp"
	"context"
	"errors"
	"io"
	"runtime"
	"sync"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
	"github.com/xmlearn/xmlearn/corpus/internal/discovery"
	"github.com/xmlearn/xmlearn/corpus/internal/selection"
	"github.com/xmlearn/xmlearn/xmlio"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// A Worker processes documents sequentially.
type Worker interface {
	// Read consumes the events of one document, and returns an error if the document is bad.
	// The scanner may differ between calls.
	Read(Document, *xmlio.Scanner) error
}

// A FileObserver is a Worker that is notified before and after each file, even one that fails to
// open. Files are started in the order of discovery, which fileIndex counts from 0.
type FileObserver interface {
	StartFile(fileIndex int, name string)
	EndFile()
}

// A Forker is a Worker that lets idle cores read chunks of consecutive documents in a large file.
type Forker interface {
	// Fork returns a worker for one chunk. finish is called on the helper's goroutine. If the chunk
	// is committed, join is then called on the Forker's goroutine, in chunk order.
	Fork() (helper Worker, finish func() (join func()))
}

// A pass is the state that all goroutines of one [Collection.Each] call share.
type pass struct {
	*Collection
	ctx       context.Context
	filter    *discovery.Filter
	selection *selection.Selection // nil if Select is empty
	progress  *Progress
	semaphore *xmlio.Semaphore // one token per job
}

// Each passes every document to one of c.Jobs workers, which it creates with newWorker before
// reading starts. The error is ctx.Err(), [ErrNoMatch], or that of a malformed glob or selection.
func (c *Collection) Each(ctx context.Context, newWorker func() Worker) (totals Totals, err error) {
	jobCount := cmp.Or(max(c.Jobs, 0), runtime.GOMAXPROCS(0))
	p := &pass{Collection: c, ctx: ctx, progress: cmp.Or(c.Progress, &Progress{}), semaphore: xmlio.NewSemaphore(jobCount)}
	if p.filter, err = discovery.NewFilter(c.Include, c.Exclude); err != nil {
		return totals, err
	}
	if c.Select != "" {
		if p.selection, err = selection.Compile(c.Select, c.Namespaces); err != nil {
			return totals, err
		}
	}
	consumers := make([]taskConsumer, jobCount)
	for i := range consumers {
		consumers[i] = taskConsumer{pass: p, worker: newWorker()}
	}
	_, preserveOrder := consumers[0].worker.(FileObserver)
	tasks := startProducer(p, preserveOrder)
	var group sync.WaitGroup
	for i := range consumers {
		group.Go(func() {
			defer crash.HandlePanic()
			consumers[i].consumeTasks(tasks)
		})
	}
	group.Wait()

	for _, consumer := range consumers {
		totals.Merge(consumer.totals)
	}
	totals.Skipped = p.filter.SkippedCounts
	return totals, cmp.Or(ctx.Err(), c.CheckSelection(totals))
}

// A taskConsumer opens files and passes their documents to one worker.
type taskConsumer struct {
	*pass
	worker  Worker
	scanner *xmlio.Scanner
	totals  Totals
}

func (c *taskConsumer) consumeTasks(tasks <-chan task) {
	observer, isObserver := c.worker.(FileObserver)
	for task := range tasks {
		if isObserver {
			observer.StartFile(task.fileIndex, task.file.Name)
		}
		c.semaphore.Acquire()
		c.readFile(task.file)
		c.semaphore.Release()
		task.onDone()
		if isObserver {
			observer.EndFile()
		}
	}
}

// readFile also handles archives, because the producer does not inspect a file named *.xml.
func (c *taskConsumer) readFile(file archive.File) {
	content, err := file.OpenContent(c.MaxExpansion)
	if err == nil {
		defer content.Close()
		if content.IsArchive() {
			err = content.WalkMembers(c.filter.SelectFile, func(member archive.File) bool {
				c.readFile(member)
				return c.ctx.Err() == nil
			})
		} else {
			err = c.readDocuments(file.Name, content)
		}
	}
	if err != nil {
		c.totals.Bad = append(c.totals.Bad, &BadFile{file.Name, err})
	}
}

// maxInternedNames bounds the names that a scanner retains across files. A collection that uses
// map keys as element names has no limit on their number.
const maxInternedNames = 1 << 18

func (c *taskConsumer) readDocuments(fileName string, content io.Reader) error {
	if c.scanner == nil || c.scanner.NameCount() > maxInternedNames {
		options := c.Scanning
		options.Semaphore = c.semaphore
		c.scanner = options.NewScanner()
	}
	c.totals.Files++
	defer c.progress.Files.Add(1)
	if e, ok := c.worker.(*extractor); ok {
		content = e.recordInput(content)
	}
	if c.selection == nil {
		c.scanner.Reset(content)
	} else if err := c.selection.ResetScanner(c.scanner, content); err != nil {
		return err
	}
	for c.scanner.NextDocument() {
		err := c.worker.Read(Document{File: fileName, Start: c.scanner.Position()}, c.scanner)
		if err == nil {
			c.totals.Documents++
			if forker, ok := c.worker.(Forker); ok && c.scanner.CanParseParallel() {
				c.readDocumentsInParallel(fileName, forker)
			}
			continue
		}
		c.totals.Bad = append(c.totals.Bad, &BadFile{fileName, err})
		if _, isSyntaxError := errors.AsType[*xmlio.SyntaxError](err); !isSyntaxError {
			break
		}
	}
	return nil
}

func (c *taskConsumer) readDocumentsInParallel(fileName string, forker Forker) {
	c.scanner.ParseParallel(func() xmlio.ChunkHandler {
		helper, finish := forker.Fork()
		return func(chunk *xmlio.Scanner) func() bool {
			documentCount := 0
			for ; chunk.NextDocument(); documentCount++ {
				if helper.Read(Document{File: fileName, Start: chunk.Position()}, chunk) != nil {
					return nil
				}
			}
			join := finish()
			return func() bool {
				join()
				c.totals.Documents += documentCount
				return true
			}
		}
	})
}
