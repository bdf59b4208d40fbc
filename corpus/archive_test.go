package corpus

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/xmlearn/xmlearn/corpus/internal/archive"
)

// A testMember's data is a file's content or a link's target.
type testMember struct {
	typeFlag   byte
	name, data string
}

func newRegularMember(name, content string) testMember { return testMember{tar.TypeReg, name, content} }

// panicOnError is for writes to memory, which fail only if the test itself is wrong.
func panicOnError(err error) {
	if err != nil {
		panic(err)
	}
}

func mustWrite(w io.Writer, content string) {
	_, err := io.WriteString(w, content)
	panicOnError(err)
}

func buildTar(members ...testMember) string {
	var encoded strings.Builder
	w := tar.NewWriter(&encoded)
	for _, m := range members {
		if m.typeFlag == tar.TypeReg {
			panicOnError(w.WriteHeader(&tar.Header{Name: m.name, Size: int64(len(m.data))}))
			mustWrite(w, m.data)
		} else {
			panicOnError(w.WriteHeader(&tar.Header{Typeflag: m.typeFlag, Name: m.name, Linkname: m.data}))
		}
	}
	panicOnError(w.Close())
	return encoded.String()
}

// buildZip deflates each member, and stores a symbolic link's target as its content.
func buildZip(members ...testMember) string {
	var encoded strings.Builder
	w := zip.NewWriter(&encoded)
	for _, m := range members {
		header := &zip.FileHeader{Name: m.name, Method: zip.Deflate}
		if m.typeFlag == tar.TypeSymlink {
			header.Method = zip.Store
			header.SetMode(fs.ModeSymlink)
		}
		content, err := w.CreateHeader(header)
		panicOnError(err)
		mustWrite(content, m.data)
	}
	panicOnError(w.Close())
	return encoded.String()
}

func compressGzip(content string) string {
	var encoded strings.Builder
	w, err := gzip.NewWriterLevel(&encoded, gzip.BestCompression)
	panicOnError(err)
	mustWrite(w, content)
	panicOnError(w.Close())
	return encoded.String()
}

func compressZstd(content string) string {
	w, err := zstd.NewWriter(nil)
	panicOnError(err)
	return string(w.EncodeAll([]byte(content), nil))
}

func readTotals(t *testing.T, c *Collection) Totals {
	t.Helper()
	_, totals, err := c.Read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return totals
}

func TestArchiveMembers(t *testing.T) {
	const r = "<r/>"
	large := "<r>" + strings.Repeat(" ", maxBufferedMemberBytes) + "</r>"
	files := []testMember{
		newRegularMember("./a.xml", r), newRegularMember(`d\b.XML`, large), newRegularMember("d/c.xml.gz", compressGzip(r)),
		newRegularMember("a.xml", r), newRegularMember("__MACOSX/._a.xml", "\x00"), newRegularMember("notes.txt", "?"),
		newRegularMember("inner.zip", buildZip(newRegularMember("i.xml", r))),
	}
	for name, encoded := range map[string]string{"zip": buildZip(files...), "tar": buildTar(files...), "tar.zst": compressZstd(buildTar(files...))} {
		c := Of(FromString("p", encoded))
		expectEqual(t, name, []string{"p!a.xml", "p!a.xml (2)", "p!d/b.XML", "p!d/c.xml.gz"}, listDocumentFiles(t, c))
		expectEqual(t, name+", skipped", map[string]int{".txt": 1, ".zip": 1}, readTotals(t, c).Skipped)
		c.Include, c.Exclude = []string{"*.zip"}, []string{"d"}
		expectEqual(t, name+" with globs", []string{"p!a.xml", "p!a.xml (2)", "p!inner.zip!i.xml"}, listDocumentFiles(t, c))
	}
}

func TestArchivesInADirectoryAreReadOnlyIfIncluded(t *testing.T) {
	c := &Collection{Paths: []string{"."}, FS: fstest.MapFS{
		"a.xml.gz": {Data: []byte(compressGzip("<r/>"))},
		"b.zip":    {Data: []byte(buildZip(newRegularMember("m.xml", "<r/>")))},
	}}
	expectEqual(t, "by default", []string{"a.xml.gz"}, listDocumentFiles(t, c))
	c.Include = []string{"*.zip"}
	expectEqual(t, "included", []string{"a.xml.gz", "b.zip!m.xml"}, listDocumentFiles(t, c))
}

func TestArchiveNestingDepthIsLimited(t *testing.T) {
	if testing.Short() {
		t.Skip("builds large archives")
	}
	// Each archive is buffered while the next is read, and is close to maxBufferedMemberBytes.
	encoded := buildTar(newRegularMember("a.xml", "<r>"+strings.Repeat(" ", maxBufferedMemberBytes*9/10)+"</r>"))
	for depth := 1; depth <= archive.MaxDepth+1; depth++ {
		totals := readTotals(t, &Collection{Sources: []Source{FromString("p", encoded)}, Include: []string{"*.tar"}})
		if isTooDeep := depth > archive.MaxDepth; isTooDeep != strings.Contains(fmt.Sprint(totals.Bad), "nesting depth exceeds") || isTooDeep != (totals.Documents == 0) {
			t.Errorf("depth %d: got %d documents and %v", depth, totals.Documents, totals.Bad)
		}
		encoded = buildTar(newRegularMember("in.tar", encoded))
	}
}

func TestEveryTruncationOfAnArchiveIsReported(t *testing.T) {
	var files []testMember
	var concatenated string
	for i := range 5 {
		text := fmt.Sprintf("<?xml version='1.0'?><r n='%d'/>", i*7919)
		files, concatenated = append(files, newRegularMember(fmt.Sprint(i, ".xml"), text)), concatenated+text
	}
	for name, encoded := range map[string]string{
		"zip": buildZip(files...), "tar.gz": compressGzip(buildTar(files...)), "tar.zst": compressZstd(buildTar(files...)), "gz": compressGzip(concatenated), "zst": compressZstd(concatenated),
	} {
		for length := 4; length < len(encoded); length++ {
			if bad := fmt.Sprint(readTotals(t, Of(FromString("p", encoded[:length]))).Bad); !strings.Contains(bad, "corrupt or truncated") {
				t.Fatalf("%s, truncated to %d of %d: got %s", name, length, len(encoded), bad)
			}
		}
	}
}

func TestBombsAreRejectedUnlessTheLimitIsRaised(t *testing.T) {
	if testing.Short() {
		t.Skip("builds large archives")
	}
	blank := "<r>" + strings.Repeat(" ", 48<<20) + "</r>"
	gzipped := compressGzip(blank)
	for name, bomb := range map[string]string{
		"gzip":             gzipped,
		"gzip twice":       compressGzip(gzipped),
		"zstd":             compressZstd(blank),
		"zip":              buildZip(newRegularMember("a.xml", blank)),
		"gzip in a zip":    buildZip(newRegularMember("a.xml.gz", gzipped)),
		"an unread member": compressZstd(buildTar(newRegularMember("a.bin", blank), newRegularMember("a.xml", "<r/>"))),
	} {
		c := Of(FromString("p", bomb))
		if bad := readTotals(t, c).Bad; len(bad) != 1 || !errors.Is(bad[0], archive.ErrExpansion) {
			t.Errorf("%s: got %v, expected ErrExpansion", name, bad)
		}
		c.MaxExpansion = 1 << 30
		if totals := readTotals(t, c); totals.Documents != 1 {
			t.Errorf("%s, with the limit raised: got %v, expected a document", name, totals.Bad)
		}
	}
}
