// Package corpus finds XML documents, reads them in parallel, and summarizes them as the evidence
// from which a schema is inferred.
package corpus

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/xmlearn/xmlearn/corpus/internal/accumulator"
	"github.com/xmlearn/xmlearn/corpus/internal/archive"
	"github.com/xmlearn/xmlearn/corpus/internal/discovery"
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/xmlio"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// StandardInput is the path, "-", that denotes standard input.
const StandardInput = discovery.StandardInput

// The defaults for [Collection.MaxExpansion].
const (
	DefaultDeflateExpansion = archive.DeflateExpansion // gzip and zip
	DefaultDenseExpansion   = archive.DenseExpansion   // bzip2, xz and zstd
)

// A Collection specifies a set of documents and how to read them.
type Collection struct {
	// Paths are files, directories, archives and [StandardInput]. A file that is reachable by several
	// paths is read once. A file that is listed here is read regardless of Include and Exclude.
	Paths []string
	// FS contains the Paths. If it is nil, they are operating system paths.
	FS fs.FS
	// Sources are read after the Paths.
	Sources []Source

	// Include and Exclude are case-insensitive globs that select the files in a directory or an
	// archive. A glob without a slash matches the base name. Include defaults to *.xml.
	Include, Exclude []string

	// Select is an optional XPath expression. Each element that it matches is a document.
	Select string
	// Namespaces binds the prefixes in Select. An unprefixed name matches in any namespace.
	Namespaces map[string]string

	Scanning xmlio.Options
	// MaxExpansion is the maximum ratio of decompressed to compressed size; 0 is the format's default.
	MaxExpansion int
	// Jobs is the number of workers; 0 is GOMAXPROCS.
	Jobs int
	// Progress, if not nil, is updated during reading.
	Progress *Progress
}

// At returns the collection of the documents in the given files, directories and archives.
func At(paths ...string) *Collection { return &Collection{Paths: paths} }

// Of returns the collection of the documents in sources.
func Of(sources ...Source) *Collection { return &Collection{Sources: sources} }

// Progress counts the input read so far. Other goroutines may read it concurrently.
type Progress struct {
	Files atomic.Int64
	Bytes atomic.Int64 // before decompression
}

// Totals summarizes one pass over a collection.
type Totals struct {
	Files, Documents int
	Bad              []*BadFile     // sorted by name, and not counted in Documents
	Skipped          map[string]int // files in directories and archives that Include did not match, by extension
}

// Merge adds the totals of another part of the collection.
func (t *Totals) Merge(other Totals) {
	t.Files, t.Documents = t.Files+other.Files, t.Documents+other.Documents
	if len(other.Bad) > 0 {
		t.Bad = append(t.Bad, other.Bad...)
		slices.SortStableFunc(t.Bad, func(a, b *BadFile) int { return strings.Compare(a.Name, b.Name) })
	}
	for extension, fileCount := range other.Skipped {
		if t.Skipped == nil {
			t.Skipped = map[string]int{}
		}
		t.Skipped[extension] += fileCount
	}
}

// ErrNoMatch means that [Collection.Select] matched no element in any file.
var ErrNoMatch = errors.New("the selection matches no element")

// CheckSelection returns [ErrNoMatch] if totals shows that c.Select matched nothing.
func (c *Collection) CheckSelection(totals Totals) error {
	if c.Select != "" && totals.Files > 0 && totals.Documents+len(totals.Bad) == 0 {
		return ErrNoMatch
	}
	return nil
}

// Read returns the evidence of the collection, in one pass. A bad document contributes nothing.
func (c *Collection) Read(ctx context.Context) (*Evidence, Totals, error) {
	var collectors []*accumulator.Collector
	totals, err := c.Each(ctx, func() Worker {
		collectors = append(collectors, &accumulator.Collector{})
		return collectorWorker{collectors[len(collectors)-1]}
	})
	if err != nil {
		return nil, totals, err
	}
	return mergeCollectors(collectors), totals, nil
}

// A collectorWorker adapts a collector to [Forker].
type collectorWorker struct{ *accumulator.Collector }

func (w collectorWorker) Fork() (Worker, func() func()) { return w.Collector.Fork() }

// mergeCollectors flushes collectors and merges their evidence by parallel tree reduction.
func mergeCollectors(collectors []*accumulator.Collector) *Evidence {
	if len(collectors) == 1 {
		return collectors[0].Flush()
	}
	secondHalf := make(chan *Evidence)
	go func() {
		defer crash.HandlePanic()
		secondHalf <- mergeCollectors(collectors[len(collectors)/2:])
	}()
	merged := mergeCollectors(collectors[:len(collectors)/2])
	evidence.MoveEvidence(merged, <-secondHalf)
	return merged
}
