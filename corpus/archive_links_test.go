package corpus

import (
	"archive/tar"
	"strings"
	"testing"
	"testing/fstest"
)

// expectMembers reads an archive as a stream and as a seekable file. expected maps each member to
// its content or its error message.
func expectMembers(t *testing.T, archive string, expected map[string]string) {
	t.Helper()
	for _, c := range []*Collection{Of(FromString("p", archive)), {Paths: []string{"p"}, FS: fstest.MapFS{"p": {Data: []byte(archive)}}}} {
		extracts, totals, err := c.Extract(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		actual := map[string]string{}
		for _, extract := range extracts {
			actual[strings.TrimPrefix(extract.File, "p!")] = string(extract.Content)
		}
		for _, bad := range totals.Bad {
			actual[strings.TrimPrefix(bad.Name, "p!")] = bad.Err.Error()
		}
		expectEqual(t, "members", expected, actual)
	}
}

func TestHardLinksAreSeparateFiles(t *testing.T) {
	large := "<l>" + strings.Repeat(" ", maxBufferedMemberBytes) + "</l>"
	archive := buildTar([]testMember{
		{tar.TypeReg, "./a.xml", "<a/>"}, {tar.TypeReg, "b.bak", "<b/>"}, {tar.TypeReg, "large", large},
		{tar.TypeLink, "b.xml", "b.bak"}, {tar.TypeLink, "a2.xml", "./a.xml"}, {tar.TypeLink, "a3.xml", "a.xml"},
		{tar.TypeLink, "a.txt", "a.xml"}, {tar.TypeLink, "large.xml", "large"}, {tar.TypeLink, "broken.xml", "missing"},
	}...)
	for _, stored := range []string{archive, compressGzip(archive)} {
		expectMembers(t, stored, map[string]string{
			"a.xml": "<a/>", "a2.xml": "<a/>", "a3.xml": "<a/>", "b.xml": "<b/>", "large.xml": large,
			"broken.xml": `hard link target "missing" is not a file in the archive`,
		})
	}
}

func TestSymbolicLinksAddTheirTargetOnce(t *testing.T) {
	members := []testMember{
		{tar.TypeSymlink, "d/b.xml", "../current/1"}, {tar.TypeSymlink, "d/b2.xml", "b.xml"}, {tar.TypeSymlink, "current", "blobs"},
		{tar.TypeReg, "blobs/1", "<b/>"}, {tar.TypeReg, "a.xml", "<a/>"}, {tar.TypeSymlink, "latest.xml", "a.xml"},
		{tar.TypeSymlink, "directory.xml", "blobs"}, {tar.TypeSymlink, "outside.xml", "../a.xml"}, {tar.TypeSymlink, "loop.xml", "loop.xml"},
	}
	for _, archive := range []string{buildTar(members...), buildZip(members...)} {
		expectMembers(t, archive, map[string]string{
			"a.xml": "<a/>", "d/b.xml": "<b/>",
			"outside.xml": `symbolic link target "../a.xml" is not in the archive`,
			"loop.xml":    "symbolic link chain exceeds the limit of 40 links",
		})
	}
}

func TestLinkInLargeTarStreamIsReported(t *testing.T) {
	if testing.Short() {
		t.Skip("builds large archives")
	}
	archive := buildTar([]testMember{{tar.TypeReg, "a.xml", "<a/>"}, {tar.TypeReg, "filler", strings.Repeat("x", 33<<20)}, {tar.TypeLink, "b.xml", "a.xml"}}...)
	if bad := readTotals(t, Of(FromString("p", archive))).Bad; len(bad) != 1 || !strings.HasPrefix(bad[0].Error(), "p!b.xml: cannot read a link") {
		t.Errorf("got %v, expected an error for b.xml", bad)
	}
}
