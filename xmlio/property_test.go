package xmlio

import (
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// checkExamples tests property on generated values, which are the same in every run.
func checkExamples[V fmt.Stringer](t *testing.T, values *rapid.Generator[V], property func(V) (diff string)) {
	t.Helper()
	seedCount := 3000
	if testing.Short() {
		seedCount = 500
	}
	for seed := range seedCount {
		value := values.Example(seed)
		if diff := property(value); diff != "" {
			t.Fatalf("seed %d, %v:\n%s", seed, value, diff)
		}
	}
}

// A splitDocument is a document and the sizes of the reads that deliver it.
type splitDocument struct {
	text     string
	readSize int // the bytes that the scanner requests
	maxRead  int // the maximum bytes that one Read returns
}

func (d splitDocument) String() string {
	return fmt.Sprintf("%q with read size %d and at most %d bytes per Read", d.text, d.readSize, d.maxRead)
}

func (d *splitDocument) Read(p []byte) (int, error) {
	n := copy(p[:min(len(p), d.maxRead)], d.text)
	if d.text = d.text[n:]; d.text == "" {
		return n, io.EOF
	}
	return n, nil
}

// recordInput returns everything that s reports about the document in r.
func recordInput(s *Scanner, r io.Reader) []string {
	s.Reset(r)
	return recordDocument(s)
}

func recordDocument(s *Scanner) (lines []string) {
	for event := s.Next(); event != Done; event = s.Next() {
		lines = append(lines, fmt.Sprint(describeEvent(s, event), s.Text().Blank, s.Position(), s.TextPosition()))
	}
	return append(lines, fmt.Sprint(s.Err(), getErrorCode(s.Err())))
}

// diffFromUnsplit compares a new scanner that reads all of d at once with s, which uses its read sizes.
func diffFromUnsplit(s *Scanner, d splitDocument) string {
	s.window.ReadSize = d.readSize
	expected := recordInput(newScannerWithReadSize(len(d.text)+minReadSize, s.limits), strings.NewReader(d.text))
	return cmp.Diff(expected, recordInput(s, &d))
}

func listTableDocuments() (documents []string) {
	for _, c := range wellFormedCases {
		documents = append(documents, c.document)
	}
	for _, c := range illFormedCases {
		documents = append(documents, c.document)
	}
	return documents
}

func drawChoice(t *rapid.T, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, "choice")
}

func drawConcatenation(t *rapid.T, maxCount int, choices ...string) string {
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(choices), 0, maxCount).Draw(t, "pieces"), "")
}

// drawElement generates only what encoding/xml parses correctly: no DTD, and no literal tab or
// line end in an attribute value.
func drawElement(t *rapid.T, depth int) string {
	name := drawChoice(t, "a", "ab", "p:a", "q:é", "a-name-longer-than-two-words")
	tag := "<" + name
	if depth == 0 {
		tag += ` xmlns:p="u" xmlns:q="v"`
	} else {
		tag += drawChoice(t, "", "", ` xmlns="u"`, ` xmlns=""`, ` xmlns:p="w"`)
	}
	for _, attr := range []string{"x", "xy", "p:x", "q:x", "xml:lang"} {
		if rapid.Bool().Draw(t, "present") {
			quote := drawChoice(t, `"`, "'")
			value := drawConcatenation(t, 4, "v", " ", "é", ">", "&amp;", "&quot;", "&#10;", "a longer value")
			tag += drawChoice(t, " ", "\r\n\t") + attr + drawChoice(t, "=", " = ") + quote + value + quote
		}
	}
	if depth == 4 || rapid.IntRange(0, 3).Draw(t, "shape") == 3 {
		return tag + drawChoice(t, "/>", " />")
	}
	content := ""
	for range rapid.IntRange(0, 4).Draw(t, "children") {
		content += drawConcatenation(t, 3, " ", "\n\t", "\r\n", "\r", "text that fills a word", "語", "𝄞", "]", "x>", "&lt;", "&#x20;",
			"<!-- - -->", "<?p ? ?>", "<![CDATA[]]>", "<![CDATA[<&]]]>")
		if rapid.Bool().Draw(t, "element") {
			content += drawElement(t, depth+1)
		}
	}
	return tag + ">" + content + "</" + name + drawChoice(t, ">", "\n>")
}

// drawSplit draws read sizes for text, and may corrupt it.
func drawSplit(t *rapid.T, text string) splitDocument {
	if rapid.Bool().Draw(t, "corrupt") {
		from := rapid.IntRange(0, len(text)).Draw(t, "from")
		to := min(len(text), from+rapid.IntRange(0, 3).Draw(t, "length"))
		text = text[:from] + drawChoice(t, "", "<", ">", "&", "'", "]]>", "--", ":", "\r", "\x00", "\xE2") + text[to:]
	}
	return splitDocument{text, rapid.IntRange(minReadSize, 40).Draw(t, "readSize"), rapid.IntRange(1, 9).Draw(t, "maxRead")}
}

func TestReadSizesDoNotAffectEvents(t *testing.T) {
	tableDocuments := listTableDocuments()
	documents := rapid.Custom(func(t *rapid.T) splitDocument {
		text := drawChoice(t, tableDocuments...)
		if rapid.Bool().Draw(t, "generated") {
			text = drawElement(t, 0)
		}
		return drawSplit(t, text)
	})
	s := new(Options).NewScanner()
	checkExamples(t, documents, func(d splitDocument) string { return diffFromUnsplit(s, d) })
}

func TestScannerAgreesWithEncodingXML(t *testing.T) {
	documents := rapid.Custom(func(t *rapid.T) splitDocument {
		return splitDocument{drawElement(t, 0), input.DefaultReadSize, input.DefaultReadSize}
	})
	s := new(Options).NewScanner()
	checkExamples(t, documents, func(d splitDocument) string {
		expected := decodeWithEncodingXML(d.text)
		var actual []string
		s.Reset(&d)
		for event := s.Next(); event != Done; event = s.Next() {
			actual = append(actual, string(s.Text().Data), fmt.Sprint(s.Text().Blank, event, s.QName(s.Name()).Name))
			for _, attr := range s.Attrs() {
				actual = append(actual, fmt.Sprintf("%v=%s", s.QName(attr.Name).Name, attr.Value))
			}
		}
		if s.Err() != nil {
			return s.Err().Error()
		}
		return cmp.Diff(expected, actual)
	})
}

func decodeWithEncodingXML(document string) (events []string) {
	decoder, text := xml.NewDecoder(strings.NewReader(document)), ""
	addTag := func(event Event, name xml.Name) {
		events = append(events, text, fmt.Sprint(strings.TrimSpace(text) == "", event, Name(name)))
		text = ""
	}
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token := token.(type) {
		case xml.CharData:
			text += string(token)
		case xml.EndElement:
			addTag(End, token.Name)
		case xml.StartElement:
			addTag(Start, token.Name)
			for _, attr := range token.Attr {
				if attr.Name.Space != "xmlns" && attr.Name.Local != "xmlns" {
					events = append(events, fmt.Sprintf("%v=%s", Name(attr.Name), attr.Value))
				}
			}
		}
	}
	return events
}

// modes lists the configurations for reading a stream of documents.
var modes = []mode{
	{}, {fragments: true}, {selected: "b"}, {fragments: true, selected: "a"},
	{encoding: "windows-1252"}, {encoding: "UTF-16", fragments: true}, {encoding: "Shift_JIS", selected: "b"}, {encoding: "ISO-2022-JP"},
}

// A splitStream is a stream of documents with its read sizes and scanner configuration.
type splitStream struct {
	splitDocument
	mode mode
}

func (c splitStream) String() string {
	return fmt.Sprintf("%v, read with %+v", c.splitDocument, c.mode)
}

func (c splitStream) diffFromUnsplit() string {
	recordStream := func(s *Scanner, r io.Reader) (lines []string) {
		for s.Reset(r); s.NextDocument(); {
			lines = append(lines, recordDocument(s)...)
		}
		return lines
	}
	expected := recordStream(c.mode.newScanner(len(c.text)+minReadSize), strings.NewReader(c.text))
	return cmp.Diff(expected, recordStream(c.mode.newScanner(c.readSize), &c.splitDocument))
}

func TestReadSizesDoNotAffectStreams(t *testing.T) {
	pieces := []string{"\r", "\n", " ", input.ByteOrderMark, declaration, inUTF8, inLatin1, inShiftJIS, encodeAs(utf16LE, inUTF8), "<b/>"}
	for _, c := range streamCases {
		pieces = append(pieces, c.input)
	}
	streams := rapid.Custom(func(t *rapid.T) splitStream {
		return splitStream{drawSplit(t, drawConcatenation(t, 4, pieces...)), rapid.SampledFrom(modes).Draw(t, "mode")}
	})
	checkExamples(t, streams, splitStream.diffFromUnsplit)
}

func FuzzScanner(f *testing.F) {
	for i, document := range listTableDocuments() {
		f.Add(document, uint8(i%8), uint8(0))
	}
	for i, c := range streamCases {
		f.Add(c.input, uint8(i%8), uint8(max(0, slices.Index(modes, c.mode))))
	}
	f.Fuzz(func(t *testing.T, text string, extraBytes, modeIndex uint8) {
		s := newScannerWithReadSize(minReadSize, Limits{EntityExpansion: 1 << 10})
		if _, err := scanEvents(s, text); err != nil && getErrorCode(err) == "" {
			t.Errorf("actual %v, expected a SyntaxError", err)
		}
		d := splitDocument{text, minReadSize + int(extraBytes), 1 + int(extraBytes)}
		if diff := diffFromUnsplit(s, d); diff != "" {
			t.Errorf("(-unsplit +split):\n%s", diff)
		}
		if diff := (splitStream{d, modes[int(modeIndex)%len(modes)]}).diffFromUnsplit(); diff != "" {
			t.Errorf("as a stream (-unsplit +split):\n%s", diff)
		}
	})
}
