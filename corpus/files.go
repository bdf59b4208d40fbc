package corpus

import (
	"iter"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
	"github.com/xmlearn/xmlearn/corpus/internal/discovery"
)

// walkFiles calls visit for each file of c.Paths and then each of c.Sources, until visit returns false.
func (c *Collection) walkFiles(filter *discovery.Filter, visit func(archive.File) bool) {
	proceed := discovery.Walk(c.FS, c.Paths, filter, visit)
	for _, source := range c.Sources {
		proceed = proceed && visit(archive.File{Name: source.Name, Size: source.Size, Open: source.Open})
	}
}

// listFiles is walkFiles with a new filter for the globs of c. Only Skipped is set in the totals.
func (c *Collection) listFiles(visit func(archive.File) bool) (Totals, error) {
	filter, err := discovery.NewFilter(c.Include, c.Exclude)
	if err != nil {
		return Totals{}, err
	}
	c.walkFiles(filter, visit)
	return Totals{Skipped: filter.SkippedCounts}, nil
}

// FileNames yields the name of each file that Read would open, without holding all names in memory.
// It yields nothing if a glob is malformed, which Read reports.
func (c *Collection) FileNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		_, _ = c.listFiles(func(file archive.File) bool { return yield(file.Name) })
	}
}

// ListFiles returns the name of each file that Read would open, including unreadable ones, for a
// caller that partitions the collection. Only Skipped is set in totals.
func (c *Collection) ListFiles() (names []string, totals Totals, err error) {
	totals, err = c.listFiles(func(file archive.File) bool {
		names = append(names, file.Name)
		return true
	})
	return names, totals, err
}

// FilterFiles is [Collection.ListFiles] for a directory that the caller has listed, as in an object
// store. directory ends with a slash, and each of names is directory plus a slash-separated path.
func (c *Collection) FilterFiles(directory string, names []string) (selected []string, totals Totals, err error) {
	filter, err := discovery.NewFilter(c.Include, c.Exclude)
	if err != nil {
		return nil, totals, err
	}
	selected = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !filter.SelectFile(strings.TrimPrefix(name, directory)) })
	return selected, Totals{Skipped: filter.SkippedCounts}, nil
}

// Size returns the size of the collection in bytes before decompression, or 0 if that is unknown
// until it is read. It walks the directories, so it may be slow.
func (c *Collection) Size() (totalBytes int64) {
	_, _ = c.listFiles(func(file archive.File) bool { // a malformed glob leaves totalBytes at 0
		size, isKnown := discovery.GetFileSize(c.FS, file)
		if totalBytes += size; !isKnown {
			totalBytes = 0
		}
		return isKnown
	})
	return totalBytes
}
