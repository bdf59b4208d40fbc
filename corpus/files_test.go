package corpus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/xmlearn/xmlearn/xmlio"
)

// enterTestDirectory creates a directory with the given documents and symbolic links, and changes to it.
func enterTestDirectory(t *testing.T, files []string, links map[string]string) {
	t.Chdir(t.TempDir())
	for _, name := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte("<r/>"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range links {
		if err := os.Symlink(target, name); err != nil {
			t.Fatal(err)
		}
	}
}

// listDocumentFiles returns the file of each document.
func listDocumentFiles(t *testing.T, c *Collection) (files []string) {
	t.Helper()
	extracts, totals, err := c.Extract(t.Context(), nil)
	if err != nil || len(totals.Bad) > 0 {
		t.Fatal(err, totals.Bad)
	}
	for _, extract := range extracts {
		files = append(files, filepath.ToSlash(extract.File))
	}
	return files
}

func TestFileDiscovery(t *testing.T) {
	enterTestDirectory(t, []string{"-", "a.xml", "d/b.XML", "d/._b.xml", "d/notes.txt", "d/e.xml/c.xml", "far/f.xml"},
		map[string]string{"d/link.xml": "../a.xml", "d/loop": ".", "d/e.xml/up.xml": "..", "d/out": "../far", "shortcut": "d/e.xml/../../far"})
	absolute, err := filepath.Abs("a.xml")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		*Collection
		expected []string
	}{
		"a directory":                 {At("d/"), []string{"d/b.XML", "d/e.xml/c.xml", "d/link.xml", "d/out/f.xml"}},
		"a named link to a directory": {At("shortcut"), []string{"shortcut/f.xml"}},
		"any extension, in order":     {At("d/notes.txt", "a.xml"), []string{"a.xml", "d/notes.txt"}},
		"a file and its directory":    {At("./far/f.xml", "far", "shortcut"), []string{"far/f.xml"}},
		"three ways to one file":      {At(absolute, "a.xml", "d/link.xml"), []string{filepath.ToSlash(absolute)}},
		"a file called -":             {At("./-"), []string{"./-"}},
		"another extension":           {&Collection{Paths: []string{"d"}, Include: []string{"*.TXT"}}, []string{"d/notes.txt"}},
		"a glob with a directory":     {&Collection{Paths: []string{"d"}, Include: []string{"e.xml/**"}}, []string{"d/e.xml/c.xml"}},
		"excluded directories":        {&Collection{Paths: []string{"d"}, Exclude: []string{"out/", "e.*", "l*"}}, []string{"d/b.XML"}},
		"a file system":               {&Collection{Paths: []string{"."}, FS: os.DirFS("far")}, []string{"f.xml"}},
	} {
		expectEqual(t, name, c.expected, listDocumentFiles(t, c.Collection))
	}
}

func TestBadFilesAreSortedAndHavePositions(t *testing.T) {
	enterTestDirectory(t, []string{"d/good.xml", "d/a.txt", "d/b.txt"}, map[string]string{"d/broken.xml": "gone"})
	c := &Collection{Paths: []string{"missing.xml", "d", ""}, Sources: []Source{FromString("ill.xml", "<r>\n<a></r>")}}
	result, totals, err := c.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	expected := []string{": no such file", "d/broken.xml: no such file", "ill.xml:2:4: ", "missing.xml: no such file"}
	expectEqual(t, "documents and bad files", []int{1, len(expected)}, []int{result.Documents, len(totals.Bad)})
	expectEqual(t, "skipped", map[string]int{".txt": 2}, totals.Skipped)
	for i, b := range totals.Bad {
		if !strings.HasPrefix(b.Error(), expected[i]) {
			t.Errorf("got %q, expected the prefix %q", b, expected[i])
		}
	}
}

func TestReadStopsWhenCanceled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	infinite := io.MultiReader(strings.NewReader("<r>"), readerFunc(func(p []byte) (int, error) {
		cancel()
		return copy(p, "<a/>"), nil
	}))
	if result, _, err := Of(FromReader("a", infinite)).Read(ctx); result != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and %v, expected only the context's error", result, err)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// A trackedFile decrements openCount on Close, and calls cancel once half of it has been read.
type trackedFile struct {
	*strings.Reader
	cancel    func()
	openCount *atomic.Int64
}

func (f trackedFile) Read(p []byte) (int, error) {
	if int64(f.Len()) < f.Size()/2 {
		f.cancel()
	}
	return f.Reader.Read(p)
}

func (f trackedFile) Close() error {
	f.openCount.Add(-1)
	return nil
}

func TestCancelingLeaksNoFilesOrGoroutines(t *testing.T) {
	large := "<all>" + strings.Repeat("<r/>", maxBufferedMemberBytes/3) + "</all>"
	for name, content := range map[string]string{"plain": large, "tar": buildTar(newRegularMember("a.xml", large)), "small": strings.Repeat(" ", 1<<16) + "<r/>"} {
		synctest.Test(t, func(t *testing.T) { // fails if a goroutine leaks
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var openCount atomic.Int64
			c := &Collection{Jobs: 3, Scanning: xmlio.Options{ChunkSize: 1 << 14}}
			for i := range 2 * taskQueueSize {
				c.Sources = append(c.Sources, Source{Name: fmt.Sprint(i), Open: func() (io.ReadCloser, error) {
					openCount.Add(1)
					return trackedFile{strings.NewReader(content), cancel, &openCount}, nil
				}})
			}
			if _, _, err := c.Read(ctx); !errors.Is(err, context.Canceled) || openCount.Load() != 0 {
				t.Errorf("%s: got %v, with %d files open", name, err, openCount.Load())
			}
		})
	}
}
