package xmlio

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/xmlearn/xmlearn/xmlio/internal/input"
)

// minReadSize is the length of an encoding signature.
const minReadSize = 4

func newScannerWithReadSize(readSize int, limits Limits) *Scanner {
	s := (Options{Limits: limits}).NewScanner()
	s.window.ReadSize = readSize
	return s
}

// describeEvent formats the current text and tag like XML, with names
// expanded and flags in brackets.
func describeEvent(s *Scanner, event Event) string {
	var b strings.Builder
	writeFlag := func(set bool, name string) {
		if set {
			b.WriteString("[" + name + "]")
		}
	}
	text := s.Text()
	b.Write(text.Data)
	writeFlag(text.Blank && len(text.Data) > 0, "blank")
	writeFlag(text.CDATA, "cdata")
	writeFlag(text.HasComment, "comment")
	writeFlag(text.Unresolved, "unresolved")
	if event == End {
		return b.String() + "</" + s.QName(s.Name()).Name.String() + ">"
	}
	b.WriteString("<" + s.QName(s.Name()).Name.String())
	for _, binding := range s.Bindings() {
		fmt.Fprintf(&b, " (%s=%s)", binding.Prefix, binding.Space)
	}
	for _, attr := range s.Attrs() {
		fmt.Fprintf(&b, " %s='%s'", s.QName(attr.Name).Name, attr.Value)
		writeFlag(attr.Defaulted, "default")
		writeFlag(attr.Unresolved, "unresolved")
	}
	return b.String() + ">"
}

func scanEvents(s *Scanner, document string) (string, error) {
	var b strings.Builder
	s.Reset(strings.NewReader(document))
	for event := s.Next(); event != Done; event = s.Next() {
		b.WriteString(describeEvent(s, event))
	}
	return b.String(), s.Err()
}

func encodeAs(enc encoding.Encoding, text string) string {
	encoded, err := enc.NewEncoder().String(text)
	if err != nil {
		panic(err)
	}
	return encoded
}

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
)

var wellFormedCases = []struct{ name, document, events string }{
	{"empty element", `<a/>`, `<a></a>`},
	{"mixed content", `<a>x<b>y</b> <c/>z</a>`, `<a>x<b>y</b> [blank]<c></c>z</a>`},
	{"spaces in tags", "<a\n x = '1'\ty=\"'>\" ></a\n>", `<a x='1' y=''>'></a>`},
	{"names with a common prefix", `<a><b x="1"/><bb xx="2"/><b x="3"/><b.é/></a>`, `<a><b x='1'></b><bb xx='2'></bb><b x='3'></b><b.é></b.é></a>`},
	{"names beyond ASCII", `<名前 é·="𝄞">ü</名前>`, `<名前 é·='𝄞'>ü</名前>`},
	{"prolog and epilog", "<?xml version='1.0' standalone='no'?>\n<!--c--><?p d?><!DOCTYPE a><a/><!--c-->\n<?p?>", `<a></a>`},
	{"space before the declaration", "\n <?xml version='1.1'?><a/>", `<a></a>`},
	{"target that begins with xml", `<?xml-stylesheet href="s"?><a/>`, `<a></a>`},

	{"concatenated text", `<a>1<!--c-->2<?p?>3<![CDATA[<&]]]>4</a>`, `<a>123<&]4[cdata][comment]</a>`},
	{"empty CDATA", `<a><![CDATA[]]></a>`, `<a>[cdata]</a>`},
	{"blank CDATA and reference", `<a><![CDATA[ ]]>&#32;</a>`, `<a>  [blank][cdata]</a>`},
	{"references", `<a>&lt;&gt;&amp;&apos;&quot;&#65;&#x1D11e;</a>`, `<a><>&'"A𝄞</a>`},
	{"brackets", `<a>]]]&gt;]></a>`, `<a>]]]>]></a>`},
	{"line ends", "<a>1\r\n2\r3\r\r\n4&#13;</a>\r", "<a>1\n2\n3\n\n4\r</a>"},
	{"white space in values", "<a x=' 1\r\n2\t&#10;' y='&lt;'/>", "<a x=' 1 2 \n' y='<'></a>"},

	{"default namespace", `<a xmlns="u" x="1"><b xmlns=""/><b/></a>`, `<{u}a (=u) x='1'><b (=)></b><{u}b></{u}b></{u}a>`},
	{"prefix declared after its use", `<p:a p:x="1" xmlns:p="u" x="2"/>`, `<{u}a (p=u) {u}x='1' x='2'></{u}a>`},
	{"prefix bound again", `<p:a xmlns:p="u"><p:a xmlns:p="v"/><p:a/></p:a>`, `<{u}a (p=u)><{v}a (p=v)></{v}a><{u}a></{u}a></{u}a>`},
	{"xml prefix", `<a xml:lang="en"/>`, `<a {` + XMLNamespace + `}lang='en'></a>`},

	{"nested entities", `<!DOCTYPE a [<!ENTITY e "1&f;"><!ENTITY f "'2"><!ENTITY f "3">]><a x='&e;'>&e;.</a>`, `<a x='1'2'>1'2.[comment]</a>`},
	{"entity with elements", `<!DOCTYPE a [<!ENTITY e "1<b x='&#38;lt;'>2</b>3">]><a>0&e;4</a>`, `<a>01[comment]<b x='<'>2</b>34</a>`},
	{"empty entity", `<!DOCTYPE a [<!ENTITY e "">]><a>&e;</a>`, `<a>[comment]</a>`},
	{"carriage return from an entity", `<!DOCTYPE a [<!ENTITY e "1&#13;">]><a x="&e;">&e;</a>`, "<a x='1 '>1\r[comment]</a>"},
	{"parameter entity", `<!DOCTYPE a [<!ENTITY % p "<!ENTITY e 'x'>"> %p;]><a>&e;</a>`, `<a>x[comment]</a>`},
	{"entity of an unread DTD", `<!DOCTYPE a SYSTEM "a.dtd"><a x="1&e;">&e;</a>`, `<a x='1'[unresolved]>[comment][unresolved]</a>`},
	{"external entity", `<!DOCTYPE a [<!ENTITY e SYSTEM "e.xml">]><a>&e;</a>`, `<a>[comment][unresolved]</a>`},
	{"declarations after an unread entity", `<!DOCTYPE a [<!ENTITY % p SYSTEM "p">%p;<!ENTITY e "x"><!ATTLIST a x CDATA "1">]><a>&e;</a>`, `<a>[comment][unresolved]</a>`},
	{"defaults", `<!DOCTYPE a [<!ATTLIST a x CDATA "1" y CDATA #FIXED "2" z ID #IMPLIED><!ATTLIST a y CDATA "3">]><a x="0"/>`, `<a x='0' y='2'[default]></a>`},
	{"defaulted namespace", `<!DOCTYPE a [<!ATTLIST a xmlns CDATA "u">]><a/>`, `<{u}a (=u)></{u}a>`},
	{"tokenized values", `<!DOCTYPE a [<!ATTLIST a x NMTOKENS #REQUIRED y (1|b) " b " z CDATA #IMPLIED>]><a x=" 1  2 " z=" 3 "/>`, `<a x='1 2' z=' 3 ' y='b'[default]></a>`},
	{"declarations without effect", `<!DOCTYPE a PUBLIC "-//p" "s" [<!ELEMENT a ((b|c)*,d?)+><!ELEMENT b (#PCDATA|c)*><!ELEMENT c (#PCDATA)><!ELEMENT d EMPTY>
		<!NOTATION n PUBLIC "p"><!ENTITY u SYSTEM "u" NDATA n><!ATTLIST b t NOTATION (n) #IMPLIED><!--]>--><?p ]>?>] ><a/>`, `<a></a>`},

	{"UTF-8 with a BOM", "\uFEFF<a>é\uFFFD</a>", "<a>é\uFFFD</a>"},
	{"UTF-16LE", encodeAs(utf16LE, "<a>é\r\n𝄞\uFFFD</a>"), "<a>é\n𝄞\uFFFD</a>"},
	{"BOM overrides the declaration", encodeAs(utf16BE, `<?xml version="1.0" encoding="UTF-8"?><a>é</a>`), `<a>é</a>`},
	{"UTF-16 without a BOM", encodeAs(utf16LE, `<?xml version="1.0" encoding="UTF-16LE"?><a>é</a>`)[2:], `<a>é</a>`},
	{"UTF-32", encodeAs(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), `<a>é</a>`), `<a>é</a>`},
	{"Latin-1 that is also UTF-8", encodeAs(charmap.ISO8859_1, "<?xml version='1.0' encoding='iso-8859-1'?>\r\n<a>Ã©\r\né</a>"), "<a>Ã©\né</a>"},
	{"Shift JIS", encodeAs(japanese.ShiftJIS, `<?xml version="1.0" encoding="Shift_JIS"?><表>ソ</表>`), `<表>ソ</表>`},
	{"informal encoding name", "<?xml version='1.0' encoding='cp1252'?><a>\x80</a>", `<a>€</a>`},
}

func TestScannerEvents(t *testing.T) {
	// The scanners are shared to detect state that leaks between documents.
	scanners := []*Scanner{new(Options).NewScanner(), newScannerWithReadSize(minReadSize, Limits{})}
	for _, c := range wellFormedCases {
		t.Run(c.name, func(t *testing.T) {
			for _, s := range scanners {
				if events, err := scanEvents(s, c.document); events != c.events || err != nil {
					t.Errorf("read size %d:\n  actual %q, %v\nexpected %q", s.window.ReadSize, events, err, c.events)
				}
			}
		})
	}
}

func TestScannerPositions(t *testing.T) {
	const document = "\uFEFF<!DOCTYPE a [<!ENTITY e '<d/>'>]>\r\n<a>\r\n\t<b>é𝄞</b><!--\n--> x<c/>\n &e;<![CDATA[\n y]]></a>"
	expected := []string{ // tag, then text
		"2:1 2:1", "3:2 2:4", "3:7 3:5", "4:6 4:5", "4:6 4:6", "5:2 4:10", "5:2 5:2", "6:6 6:2",
	}
	for _, readSize := range []int{minReadSize, input.DefaultReadSize} {
		s := newScannerWithReadSize(readSize, Limits{})
		s.Reset(strings.NewReader(document))
		var actual []string
		for s.Next() != Done {
			tag, text := s.Position(), s.TextPosition()
			actual = append(actual, fmt.Sprintf("%d:%d %d:%d", tag.Line, tag.Column, text.Line, text.Column))
		}
		if diff := cmp.Diff(expected, actual); diff != "" {
			t.Errorf("read size %d (-expected +actual):\n%s", readSize, diff)
		}
	}
}

func TestScannerNameIDs(t *testing.T) {
	s := new(Options).NewScanner()
	var actual []NameID
	for _, document := range []string{
		`<a><p:a xmlns:p="u"/><q:a xmlns:q="u"/><a xmlns="u"/></a>`,
		`<p:a xmlns:p="v"><a/><p:a xmlns:p="u"/></p:a>`,
	} {
		s.Reset(strings.NewReader(document))
		for event := s.Next(); event != Done; event = s.Next() {
			if event == Start {
				actual = append(actual, s.Name())
			}
		}
	}
	if diff := cmp.Diff([]NameID{0, 1, 2, 3, 4, 0, 1}, actual); diff != "" {
		t.Errorf("(-expected +actual):\n%s", diff)
	}
	if actual, expected := s.QName(2), (QName{Name{"u", "a"}, "q"}); actual != expected {
		t.Errorf("QName(2) = %#v, expected %#v", actual, expected)
	}
}

func TestScannerResolve(t *testing.T) {
	s := new(Options).NewScanner()
	s.Reset(strings.NewReader(`<a xmlns="d"><b xmlns:gone="g"/><c xmlns:p="u"/></a>`))
	for range 4 {
		s.Next()
	}
	for value, expected := range map[string]Name{
		"t": {"d", "t"}, " p:t\n": {"u", "t"}, "xml:t": {XMLNamespace, "t"},
		"gone:t": {}, "q:t": {}, "": {}, ":t": {}, "p:": {}, "p:t:u": {}, "p:1": {}, "a b": {}, "a\xFF": {},
	} {
		if actual, ok := s.Resolve([]byte(value)); actual != expected || ok != (expected != Name{}) {
			t.Errorf("Resolve(%q) = %v, %t, expected %v", value, actual, ok, expected)
		}
	}
}

type stalledReader struct{}

func (stalledReader) Read([]byte) (int, error) { return 0, nil }

func TestScannerReportsReaderErrors(t *testing.T) {
	s := new(Options).NewScanner()
	for _, head := range []string{"", "<a", "<a>x", "<a>\xC3", "<a/>", encodeAs(utf16LE, "<a>")} {
		for expected, tail := range map[error]io.Reader{
			io.ErrUnexpectedEOF: iotest.ErrReader(io.ErrUnexpectedEOF),
			io.ErrNoProgress:    stalledReader{},
		} {
			s.Reset(io.MultiReader(strings.NewReader(head), tail))
			if err := drainEvents(s); !errors.Is(err, expected) {
				t.Errorf("after %q: actual %v, expected %v", head, err, expected)
			}
		}
	}
}

func drainEvents(s *Scanner) error {
	for s.Next() != Done {
	}
	return s.Err()
}

func TestScannerDoesNotAllocate(t *testing.T) {
	document := buildCatalog(10)
	s, r := new(Options).NewScanner(), new(strings.Reader)
	allocations := testing.AllocsPerRun(10, func() {
		r.Reset(document)
		s.Reset(r)
		if err := drainEvents(s); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("a document of known names caused %v allocations", allocations)
	}
}
