package xmlio

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// A mode is a scanner configuration for reading a stream of documents.
type mode struct {
	fragments bool
	encoding  string
	selected  string // a local name
}

func (m mode) newScanner(readSize int) *Scanner {
	forced, _ := LookupEncoding(m.encoding)
	s := Options{Limits: Limits{EntityExpansion: 1 << 10}, Encoding: forced, Fragments: m.fragments}.NewScanner()
	s.window.ReadSize = readSize
	if m.selected != "" {
		s.Select(localNameSelector(m.selected))
	}
	return s
}

// localNameSelector selects the elements with one local name.
type localNameSelector string

func (n localNameSelector) Match(s *Scanner, _ int) bool { return s.QName(s.Name()).Local == string(n) }
func (n localNameSelector) Fork() Selector               { return n }

// scanDocuments describes each document: its root's position, its events and any error.
func scanDocuments(s *Scanner, r io.Reader) string {
	var documents []string
	for s.Reset(r); s.NextDocument(); {
		var b strings.Builder
		for event := s.Next(); event != Done; event = s.Next() {
			if b.Len() == 0 {
				fmt.Fprintf(&b, "%d:%d ", s.Position().Line, s.Position().Column)
			}
			b.WriteString(describeEvent(s, event))
		}
		if s.Err() != nil {
			b.WriteString("!" + string(getErrorCode(s.Err())))
		}
		documents = append(documents, b.String())
	}
	return strings.Join(documents, " | ")
}

const declaration = "<?xml version='1.0'?>\n"

func declareEncoding(encoding string) string {
	return "<?xml version='1.0' encoding='" + encoding + "'?>\n"
}

var (
	inUTF8            = declaration + "<a>é</a>"
	inLatin1          = declareEncoding("ISO-8859-1") + "<a>\xE9</a>"
	inShiftJIS        = encodeAs(japanese.ShiftJIS, declareEncoding("Shift_JIS")+"<a>語</a>")
	utf16BEWithoutBOM = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	utf16LEWithoutBOM = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
)

var streamCases = []struct {
	name string
	mode
	input, documents string
}{
	{"one document", mode{}, "<a/><!--c-->", "1:1 <a></a>"},
	{"empty input", mode{fragments: true}, "", "!empty"},
	{"concatenated", mode{}, "<a/><?p?>\r\n" + declaration + "<b/>" + input.ByteOrderMark + declaration + "<c/>", "1:1 <a></a> | 3:1 <b></b> | 4:1 <c></c>"},
	{"a DOCTYPE ends with its document", mode{},
		`<!DOCTYPE a [<!ENTITY e "1"><!ATTLIST a x CDATA "2">]><a>&e;</a>` + declaration + "<a/>" + declaration + "<a>&e;</a>" + declaration + "<a/>",
		"1:55 <a x='2'[default]>1[comment]</a> | 2:1 <a></a> | 3:1 <a>!entity | 4:1 <a></a>"},
	{"one encoding per document", mode{}, inLatin1 + inUTF8 + inShiftJIS + "\r" + input.ByteOrderMark + inUTF8 + inLatin1 + inLatin1,
		"2:1 <a>é</a> | 3:1 <a>é</a> | 4:1 <a>語</a> | 6:1 <a>é</a> | 7:1 <a>é</a> | 8:1 <a>é</a>"},
	{"wide encodings", mode{}, inUTF8 + encodeAs(utf16LE, inUTF8) + encodeAs(utf16BE, inUTF8) + inLatin1 + encodeAs(utf16BEWithoutBOM, inUTF8) + encodeAs(utf16LEWithoutBOM, inUTF8) + inUTF8,
		"2:1 <a>é</a> | 3:1 <a>é</a> | 4:1 <a>é</a> | 5:1 <a>é</a> | 6:1 <a>é</a> | 7:1 <a>é</a> | 8:1 <a>é</a>"},
	{"a declaration as text", mode{}, declareEncoding("latin1") + "<a><![CDATA[<?xml \xE9<?xml ]]>\xE9</a><?xml-p \xE9?>" + inUTF8,
		"2:1 <a><?xml é<?xml é[cdata]</a> | 3:1 <a>é</a>"},
	{"only a declaration", mode{}, "<a/>" + declaration, "1:1 <a></a> | !empty"},
	{"truncated by the next document", mode{}, "<a>" + declaration + "<a/>", "1:1 <a>!truncated | 2:1 <a></a>"},

	{"roots without declarations", mode{}, "<a/><b/>", "1:1 <a></a>!second-root"},
	{"fragments", mode{fragments: true}, "<a/> <b/>\n" + input.ByteOrderMark + "<c/>" + inUTF8, "1:1 <a></a> | 1:6 <b></b> | 2:1 <c></c> | 3:1 <a>é</a>"},
	{"fragments share a prolog", mode{fragments: true}, declareEncoding("latin1") + "<!DOCTYPE a [<!ENTITY e '1'>]>\n<a/><a>\xE9&e;</a><!DOCTYPE a><a>&e;</a>",
		"3:1 <a></a> | 3:5 <a>é1[comment]</a> | 3:28 <a>!entity"},
	{"text between fragments", mode{fragments: true}, "<a/>x<b/>", "1:1 <a></a>!syntax"},

	{"forced", mode{encoding: "cp1252"}, declareEncoding("UTF-8") + "<a>\x80</a>" + declareEncoding("nonsense") + "<a>\x80</a>", "2:1 <a>€</a> | 3:1 <a>€</a>"},
	{"forced to UTF-8", mode{encoding: "utf-8"}, declareEncoding("UTF-16") + "<a>é</a>", "2:1 <a>é</a>"},
	{"forced without a BOM", mode{encoding: "UTF-16LE"}, encodeAs(utf16LEWithoutBOM, "<a>é</a>"), "1:1 <a>é</a>"},
	{"a BOM overrides the forced encoding", mode{encoding: "latin1"}, input.ByteOrderMark + inUTF8 + encodeAs(utf16BE, inUTF8), "2:1 <a>é</a> | 3:1 <a>é</a>"},
	{"forced to EBCDIC", mode{encoding: "IBM037"}, encodeAs(charmap.CodePage037, inUTF8+inUTF8), "2:1 <a>é</a> | 3:1 <a>é</a>"},

	{"selected", mode{selected: "b"}, "<a>x<b y='1'>2<b/></b>z<c><b/></c></a>" + declaration + "<b/>" + declaration + "<a/>",
		"1:5 <b y='1'>2<b></b></b> | 1:27 <b></b> | 2:1 <b></b>"},
	{"bindings in scope", mode{selected: "b"}, "<a xmlns='u' xmlns:p='v' xmlns:q='w'><c xmlns:p='x' xmlns=''><b xmlns:q='y'/></c>\n<b/></a>",
		"1:62 <b (q=y) (p=x)></b> | 2:1 <{u}b (q=w) (p=v) (=u)></{u}b>"},
	{"none selected", mode{selected: "b"}, "<a/>", ""},
	{"an error outside the selected element", mode{selected: "b"}, "<a><b/></c>", "1:4 <b></b> | !mismatched-tag"},
	{"an error in the selected element", mode{selected: "b"}, "<a><b></c><b/></a>", "1:4 <b>!mismatched-tag"},
}

func TestDocumentStreams(t *testing.T) {
	for _, c := range streamCases {
		for _, readSize := range []int{input.DefaultReadSize, minReadSize, 7} {
			if actual := scanDocuments(c.newScanner(readSize), strings.NewReader(c.input)); actual != c.documents {
				t.Errorf("%s, read size %d:\n  actual %s\nexpected %s", c.name, readSize, actual, c.documents)
			}
		}
	}
}

func TestUnreadDocumentsAreSkipped(t *testing.T) {
	s, documents := mode{selected: "b"}.newScanner(input.DefaultReadSize), 0
	for s.Reset(strings.NewReader("<a><b><b/></b><b/></a>")); s.NextDocument(); {
		documents++
	}
	if documents != 2 || s.Err() != nil {
		t.Errorf("actual %d documents and %v, expected 2 and no error", documents, s.Err())
	}
}
