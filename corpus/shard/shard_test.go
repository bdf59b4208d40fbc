package shard_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/shard"
)

// readVariedEvidence covers every kind of statistic: attributes, nil, xsi:type, mixed text, keys,
// overflowed sets and a summary.
func readVariedEvidence(t testing.TB) *corpus.Evidence {
	var rows strings.Builder
	for row := range 2048 {
		rows.WriteString("<row>")
		for bit := range 11 {
			if row>>bit&1 == 1 {
				fmt.Fprintf(&rows, "<c%d>%d</c%[1]d>", bit, row)
			}
		}
		rows.WriteString("</row>")
	}
	return readEvidence(t, corpus.FromString("wide\xff.xml", "<table>"+rows.String()+"</table>"), corpus.FromString("é.xml", `
		<p:r xmlns:p="urn:p" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
		<k id="a"/><k id="b" to="a"> </k><n xsi:nil="true"/><v xsi:type="p:T">some <b/> text</v><![CDATA[ ]]></p:r>`[3:]))
}

func readEvidence(t testing.TB, sources ...corpus.Source) *corpus.Evidence {
	evidence, totals, err := corpus.Of(sources...).Read(t.Context())
	if err != nil || len(totals.Bad) > 0 {
		t.Fatal(err, totals.Bad)
	}
	return evidence
}

func writeToBytes(t testing.TB, evidence *corpus.Evidence) []byte {
	var file bytes.Buffer
	if err := shard.Write(&file, evidence); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func expectEvidence(t *testing.T, file []byte, expected *corpus.Evidence) {
	t.Helper()
	actual, err := shard.Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(expected, actual, cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestRoundTrip(t *testing.T) {
	evidence := readVariedEvidence(t)
	expectEvidence(t, writeToBytes(t, evidence), evidence)
	if !bytes.Equal(writeToBytes(t, evidence), writeToBytes(t, readVariedEvidence(t))) {
		t.Error("equal evidence gave different bytes")
	}
}

func TestVersion1StillOpens(t *testing.T) {
	file, err := os.ReadFile("testdata/version-1.evidence")
	if err != nil {
		t.Fatal(err)
	}
	expectEvidence(t, file, readVariedEvidence(t))
}

func TestInvalidFiles(t *testing.T) {
	valid := writeToBytes(t, readEvidence(t, corpus.FromString("a.xml", "<a b='1'><c/></a>")))
	bodyOffset := bytes.IndexByte(valid, '\n') + 1
	expectError := func(file []byte, expected error) {
		t.Helper()
		if _, err := shard.Read(bytes.NewReader(file)); !errors.Is(err, expected) {
			t.Errorf("%.30q of %d bytes: got %v, expected %v", file, len(file), err, expected)
		}
	}
	expectError(nil, shard.ErrNotEvidence)
	expectError([]byte("<a/>\n"), shard.ErrNotEvidence)
	expectError(bytes.Replace(valid, []byte("1\n"), []byte("2\n"), 1), shard.ErrNewer)
	const gzipHeaderSize = 10 // bytes, most of which the checksum does not cover
	for offset := bodyOffset + gzipHeaderSize; offset < len(valid); offset++ {
		expectError(valid[:offset], shard.ErrDamaged)
		flipped := bytes.Clone(valid)
		flipped[offset] ^= 0xff
		expectError(flipped, shard.ErrDamaged)
	}
}

func TestMergeApartRenamesDuplicateFileNames(t *testing.T) {
	file := writeToBytes(t, readEvidence(t, corpus.FromString("export.xml", "<a/>")))
	var all corpus.Evidence
	for range 3 {
		loaded, err := shard.Read(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		all.MergeApart(loaded)
	}
	for _, support := range all.Elements {
		if support.Documents != 3 || support.Locations[2].File != "export.xml (3)" {
			t.Errorf("got %+v", support)
		}
	}
}

func TestInvalidJSONIsReportedAsCorrupt(t *testing.T) {
	const names = `"documents":1,"names":[["",""],["","a"]]`
	const root = `"path":[[1,0],[0,0],[0,0]],"support":[1,1]`
	for body, expected := range map[string]string{
		`{` + names + `,"unknown":1}`:                                              `unknown object member name "unknown"`,
		`{` + names + `,"names":[]}`:                                               `duplicate object member name "names"`,
		`{"names":[["a"]]}`:                                                        "too few array elements",
		`{` + names + `}`:                                                          "found 0 root elements, expected the document count 1",
		`{` + names + `,"elements":[{"name":2}]}`:                                  "name index 2 is out of range: expected 0 to 1",
		`{` + names + `,"elements":[{"support":[2,1]}]}`:                           "invalid support [2 1]",
		`{` + names + `,"contexts":[{` + root + `,"children":[1]}]}`:               `child "a" of "a" has no context`,
		`{` + names + `,"contexts":[{` + root + `,"text":{"forms":{"x":[1,1]}}}]}`: "unknown or empty value forms",
	} {
		file := bytes.NewBufferString("xmlearn evidence 1\n")
		compressor := gzip.NewWriter(file)
		if _, err := io.WriteString(compressor, body); errors.Join(err, compressor.Close()) != nil {
			t.Fatal("cannot compress", body)
		}
		if _, err := shard.Read(file); !errors.Is(err, shard.ErrDamaged) || !strings.Contains(err.Error(), expected) {
			t.Errorf("%s: got %v, expected ErrDamaged with %q", body, err, expected)
		}
	}
}
