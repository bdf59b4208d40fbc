package corpus

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
	"github.com/xmlearn/xmlearn/corpus/internal/discovery"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

const (
	// taskQueueSize is the number of files by which discovery may run ahead of the workers.
	taskQueueSize = 256
	// Up to maxSortedFiles files are read largest first. Only with so few can a large file that
	// starts last leave the other cores idle for much of the run.
	maxSortedFiles = 64
	// Tar members are sequential. Those up to maxBufferedMemberBytes are copied to memory, so that
	// workers can read them in parallel. maxBufferedBytes bounds all copies. It allows one copy per
	// nesting level, since otherwise a member would deadlock with its enclosing archives.
	maxBufferedMemberBytes = 2 << 20
	maxBufferedBytes       = archive.MaxDepth * maxBufferedMemberBytes
)

// A task is one file for a worker to read.
type task struct {
	fileIndex int
	file      archive.File
	onDone    func()
}

// A taskProducer sends a task for each file and archive member of a collection. Its submit and send
// methods report whether to continue.
type taskProducer struct {
	*pass
	tasks         chan task
	taskCount     int
	bufferedBytes *semaphore.Weighted
}

func startProducer(shared *pass, preserveOrder bool) <-chan task {
	p := &taskProducer{pass: shared, tasks: make(chan task, taskQueueSize), bufferedBytes: semaphore.NewWeighted(maxBufferedBytes)}
	go func() {
		defer close(p.tasks)
		defer crash.HandlePanic()
		p.submitCollection(preserveOrder)
	}()
	return p.tasks
}

func (p *taskProducer) submitCollection(preserveOrder bool) {
	var queued []archive.File
	submitQueued := func() bool {
		files := queued
		queued = queued[:0]
		return !slices.ContainsFunc(files, func(file archive.File) bool { return !p.submitFile(p.countBytes(file), func() {}) })
	}
	p.walkFiles(p.filter, func(file archive.File) bool {
		queued = append(queued, file)
		preserveOrder = preserveOrder || len(queued) > maxSortedFiles
		return !preserveOrder || submitQueued()
	})
	for i := range queued {
		queued[i].Size, _ = discovery.GetFileSize(p.FS, queued[i])
	}
	slices.SortStableFunc(queued, func(a, b archive.File) int { return cmp.Compare(b.Size, a.Size) })
	submitQueued()
}

// submitFile sends file or, if it is an archive, its members. onDone is called after file is read.
func (p *taskProducer) submitFile(file archive.File, onDone func()) bool {
	if strings.EqualFold(path.Ext(archive.TrimCompression(file.Name)), ".xml") {
		return p.sendTask(file, onDone)
	}
	content, err := file.OpenContent(p.MaxExpansion)
	if err != nil {
		return p.sendTask(archive.NewFailingFile(file.Name, err), onDone)
	}
	if !content.IsArchive() {
		return p.sendTask(content.AsFile(), onDone)
	}
	defer onDone()
	defer content.Close()
	var openMembers sync.WaitGroup // zip members read from content, so it must stay open for them
	var isTruncated bool
	err = content.WalkMembers(p.filter.SelectFile, func(member archive.File) bool {
		if member.IsSequential {
			return p.submitSequentialMember(member, &isTruncated)
		}
		openMembers.Add(1)
		return p.submitFile(member, openMembers.Done)
	})
	openMembers.Wait()
	if err != nil && !isTruncated {
		return p.sendTask(archive.NewFailingFile(file.Name, err), func() {})
	}
	return p.ctx.Err() == nil
}

// submitSequentialMember returns when the archive may advance to its next member. It sets
// *isTruncated if it has reported a read error, which then must not be reported for the archive too.
func (p *taskProducer) submitSequentialMember(member archive.File, isTruncated *bool) bool {
	if member.Size > maxBufferedMemberBytes {
		done := make(chan struct{})
		proceed := p.submitFile(member, func() { close(done) })
		<-done
		return proceed
	}
	if p.bufferedBytes.Acquire(p.ctx, member.Size) != nil {
		return false
	}
	buffered, err := member.CopyToMemory()
	if *isTruncated = err != nil; *isTruncated {
		buffered = archive.NewFailingFile(member.Name, err)
	}
	return p.submitFile(buffered, func() { p.bufferedBytes.Release(member.Size) }) && !*isTruncated
}

// sendTask does not abort on cancellation. The workers drain the queue, with reads that fail
// immediately, so that every file is closed and none is closed while it is being read.
func (p *taskProducer) sendTask(file archive.File, onDone func()) bool {
	p.tasks <- task{p.taskCount, file, onDone}
	p.taskCount++
	return p.ctx.Err() == nil
}

// countBytes returns file with its reader wrapped in a countingReader.
func (p *pass) countBytes(file archive.File) archive.File {
	open := file.Open
	file.Open = func() (io.ReadCloser, error) {
		source, err := open()
		if err != nil {
			return nil, err
		}
		if randomAccess, ok := source.(archive.RandomAccessFile); ok {
			return countingReaderAt{countingReader{source, p}, randomAccess}, nil
		}
		return countingReader{source, p}, nil
	}
	return file
}

// A countingReader updates the progress of a pass, and fails once its context is canceled.
type countingReader struct {
	io.ReadCloser
	pass *pass
}

func (r countingReader) Read(p []byte) (int, error) { return r.recordRead(r.ReadCloser.Read(p)) }

func (r countingReader) recordRead(n int, err error) (int, error) {
	r.pass.progress.Bytes.Add(int64(n))
	return n, cmp.Or(r.pass.ctx.Err(), err)
}

type countingReaderAt struct {
	countingReader
	archive.RandomAccessFile
}

func (r countingReaderAt) ReadAt(p []byte, offset int64) (int, error) {
	return r.recordRead(r.RandomAccessFile.ReadAt(p, offset))
}
