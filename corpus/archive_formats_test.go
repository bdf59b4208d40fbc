package corpus

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"
)

// The output of each command for "<r/>".
const (
	bzip2Hex    = "425a683931415926535986847b1300000098800000800510002000219a68334d173c5dc914e142421a11ec4c"                                 // bzip2
	xzHex       = "fd377a585a000004e6d6b4460200210116000000742fe5a30100033c722f3e00236a1912e4bddcc800011c046f2c9cc11fb6f37d010000000004595a" // xz
	xzX86Hex    = "fd377a585a000004e6d6b44602010400210116000d86351f0100033c722f3e00236a1912e4bddcc800011c046f2c9cc11fb6f37d010000000004595a" // xz --x86 --lzma2
	zstdLongHex = "28b52ffd04a82100003c722f3eb980f2ce"                                                                                       // zstd --long=31
)

func decodeHex(t *testing.T, digits string) string {
	t.Helper()
	data, err := hex.DecodeString(digits)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestZeroPaddingIsAccepted(t *testing.T) {
	for _, c := range []struct {
		name, compressed string
		paddingSizes     []int
	}{
		{"gzip", compressGzip("<r/>"), []int{0, 1, 2, 3, 100_000}},
		{"bzip2", decodeHex(t, bzip2Hex), []int{0, 1, 2, 3, 100_000}},
		{"xz", decodeHex(t, xzHex), []int{0, 4, 512}},
	} {
		for _, size := range c.paddingSizes {
			padded := c.compressed + strings.Repeat("\x00", size)
			if totals := readTotals(t, Of(FromString("p", padded))); totals.Documents != 1 || len(totals.Bad) > 0 {
				t.Errorf("%s with %d zero bytes: got %+v, expected one document", c.name, size, totals)
			}
			if totals := readTotals(t, Of(FromString("p", padded+"garbage"))); len(totals.Bad) != 1 {
				t.Errorf("%s with %d zero bytes and garbage: got %+v, expected an error", c.name, size, totals)
			}
		}
	}
}

func TestConcatenatedTarFilesAreReadToTheEnd(t *testing.T) {
	compressed := compressGzip(buildTar(newRegularMember("a.xml", "<r/>"))) + compressGzip(buildTar(newRegularMember("b.xml", "<r/>")))
	expectEqual(t, "members", []string{"p!a.xml", "p!b.xml"}, listDocumentFiles(t, Of(FromString("p", compressed))))
}

func TestUndecodableDataIsReportedAsUnsupported(t *testing.T) {
	for _, digits := range []string{xzX86Hex, zstdLongHex, "377abcaf271c0004"} {
		message := fmt.Sprint(readTotals(t, Of(FromString("p", decodeHex(t, digits)))).Bad)
		if !strings.Contains(message, "is unsupported") || strings.Contains(message, "corrupt") {
			t.Errorf("%s: got %s, expected an unsupported format", digits, message)
		}
	}
}
