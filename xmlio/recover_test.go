package xmlio

import (
	"io"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// collectErrors returns the error of each document in r, or nil for a well-formed one.
func collectErrors(s *Scanner, r io.Reader) (errs []error) {
	for s.Reset(r); s.NextDocument(); {
		for s.Next() != Done {
		}
		errs = append(errs, s.Err())
	}
	return errs
}

func TestTruncatedMessageAffectsNoOther(t *testing.T) {
	const body = "<m xmlns:p='u' p:a=\"1\">\r\n<b>é &amp; &#65;</b><![CDATA[x]]><!-- c --><e/></m>"
	for name, encode := range map[string]func(string) string{
		"UTF-8":   func(text string) string { return declaration + text },
		"Latin-1": func(text string) string { return declareEncoding("latin1") + strings.ReplaceAll(text, "é", "\xE9") },
	} {
		wellFormed, message := encode("<g>é</g>\n"), encode(body)
		for length := len("<?xml "); length < len(message); length++ {
			for _, readSize := range []int{input.DefaultReadSize, minReadSize} {
				errs := collectErrors(mode{}.newScanner(readSize), strings.NewReader(wellFormed+message[:length]+wellFormed+wellFormed))
				if len(errs) != 4 || errs[0] != nil || errs[1] == nil || errs[2] != nil || errs[3] != nil {
					t.Errorf("%s, truncated after %q, read size %d: actual %v, expected an error in only the second of 4 documents", name, message[:length], readSize, errs)
				}
			}
		}
	}
}

func TestRecovery(t *testing.T) {
	const wellFormed = declaration + "<g/>"
	for _, c := range []struct{ name, stream, documents string }{
		{"truncated inside a tag", declaration + "<a x='1'" + wellFormed, "!truncated | 3:1 <g></g>"},
		{"truncated inside a first tag without a declaration", "<a " + wellFormed, "!truncated | 2:1 <g></g>"},
		{"an incomplete prefix is not a declaration", declaration + "<a <?xm", "!syntax"},
		{"bytes that are not text", wellFormed + declaration + "<a>\x00\xFF\r\n\xFE" + wellFormed, "2:1 <g></g> | 3:1 <a>!illegal-character | 5:1 <g></g>"},
		{"two consecutive errors", declaration + "<a></b>" + declaration + "<a>&</a>" + wellFormed, "2:1 <a>!mismatched-tag | 3:1 <a>!bare-ampersand | 4:1 <g></g>"},
		{"non-XML input is not searched", "{}" + wellFormed, "!not-xml"},
	} {
		for _, readSize := range []int{input.DefaultReadSize, minReadSize, 7} {
			if actual := scanDocuments(mode{}.newScanner(readSize), strings.NewReader(c.stream)); actual != c.documents {
				t.Errorf("%s, read size %d:\n  actual %s\nexpected %s", c.name, readSize, actual, c.documents)
			}
		}
	}
}

func TestRecordErrorMentionsSkippedInput(t *testing.T) {
	const notice = "the input is skipped"
	for m, expected := range map[mode]bool{{}: false, {fragments: true}: true, {selected: "b"}: true} {
		errs := collectErrors(m.newScanner(input.DefaultReadSize), strings.NewReader("<a><b>&</b><b/></a>"))
		if len(errs) != 1 || errs[0] == nil || strings.Contains(errs[0].Error(), notice) != expected {
			t.Errorf("%+v: actual %v, expected one error, and the presence of %q to be %v", m, errs, notice, expected)
		}
	}
}

func TestTextLimitAffectsOnlyItsDocument(t *testing.T) {
	const wellFormed = declaration + "<g/>"
	stream := wellFormed + declaration + "<a>" + strings.Repeat("x", 200) + "</a>" + wellFormed + wellFormed
	for size := 8 * minReadSize; size < 2000; size += 8 {
		errs := collectErrors(Options{Limits: Limits{TextLength: 190}, ChunkSize: size}.NewScanner(), strings.NewReader(stream))
		if len(errs) != 4 || errs[1] == nil {
			t.Fatalf("read size %d: actual %v, expected an error in the second of 4 documents", size/8, errs)
		}
	}
}

func TestTruncatedMarkupHidesNoLaterDocument(t *testing.T) {
	const message = declaration + "<m><b><![CDATA[x]]></b><!-- c --></m>\n"
	for _, truncated := range []string{"<m><b><![CDATA[x", "<m><!-- c"} {
		for _, readSize := range []int{input.DefaultReadSize, minReadSize, 7} {
			stream := message + declaration + truncated + declaration + "<m/>" + message + message
			errs := collectErrors(mode{}.newScanner(readSize), strings.NewReader(stream))
			if len(errs) != 5 || errs[1] == nil || errs[0] != nil || errs[2] != nil || errs[3] != nil || errs[4] != nil {
				t.Errorf("%q, read size %d: actual %v, expected an error in only the second of 5 documents", truncated, readSize, errs)
			}
		}
	}
}

func TestDocumentEmbeddedInCDATAIsText(t *testing.T) {
	for _, embedded := range []string{
		"<m/>", "<m><![CDATA[x]]]]><![CDATA[></m>", "<m><![CDATA[x]]>]]&gt;<![CDATA[</m>", "<other><![CDATA[x",
	} {
		for _, readSize := range []int{input.DefaultReadSize, minReadSize, 7} {
			stream := declaration + "<m><![CDATA[" + declaration + embedded + "]]></m>"
			if errs := collectErrors(mode{}.newScanner(readSize), strings.NewReader(stream)); len(errs) != 1 || errs[0] != nil {
				t.Errorf("%q, read size %d: actual %v, expected one well-formed document", embedded, readSize, errs)
			}
		}
	}
}
