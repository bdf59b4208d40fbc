package dtd

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
)

const readCases = "testdata/read/*.txtar"

func findDocBook(t testing.TB) string {
	return readertest.RequireInstalled(t, "/usr/share/xml/docbook/schema/dtd/4.5/docbookx.dtd", "docbook-xml")
}

func TestReadAgreesWithLibxml2(t *testing.T) {
	for _, c := range readertest.LoadCases(t, readCases) {
		t.Run(c.Name, func(t *testing.T) { c.Check(t, Read) })
	}
}

func TestReadFollowsDocBookModules(t *testing.T) {
	readertest.Case{
		Files:   []txtar.File{{Name: "layer.dtd", Data: fmt.Appendf(nil, `<!ENTITY %% docbook SYSTEM "file://%s"> %%docbook;`, findDocBook(t))}},
		Valid:   []string{`<article id="a"><title>T</title><para><xref linkend="a"/><termdef>new in 4.5</termdef></para></article>`},
		Invalid: []string{`<article><para/><title>T</title></article>`, `<para><xref linkend="a"/></para>`},
	}.Check(t, Read)
}

func TestReadRewritesAnAmbiguousModel(t *testing.T) {
	s, err := parseDTD("a.dtd", []byte(`<!ELEMENT r ((a, b) | (a, r))> <!ELEMENT a EMPTY> <!ELEMENT b EMPTY>`), nil)
	if err != nil {
		t.Fatal(err)
	}
	if actual, expected := s.Types[0].Content.String(), "a, (b | c)"; actual != expected {
		t.Errorf("content = %s, expected %s", actual, expected)
	}
}

func TestReadRejectsInvalidDTDs(t *testing.T) {
	exponentialEntities := `<!ENTITY % e0 "aaaaaaaaaaaaaaaa">`
	for i := range 40 {
		exponentialEntities += fmt.Sprintf(`<!ENTITY %% e%d "%%e%d;%%e%[2]d;">`, i+1, i)
	}
	for _, c := range []struct{ text, expected string }{
		{"", "main.dtd:1: the DTD declares no element"},
		{"<!ELEMENT a EMPTY>\n<!ELEMENT a ANY>", "main.dtd:2: the element a is declared twice, first at main.dtd:1"},
		{"<?xml\nencoding='UTF-8'?>\n<!ELEMENT a (b, c | d)>", "main.dtd:3: found '|', expected ',' or ')'"},
		{"\n<!ELEMENT a EMPTY", "main.dtd:2: the file ends inside a declaration"},
		{"\n<!-- ", "main.dtd:2: the file ends inside a comment"},
		{"\n\n\xff", "main.dtd:3: found the byte 0xFF"},
		{"<!DOCTYPE a []>", "main.dtd:1: found a DOCTYPE"},
		{"<a/>", "main.dtd:1: found '<', expected a declaration"},
		{"<!ELEMENT a:b:c EMPTY>", `main.dtd:1: found "a:b:c"`},
		{"<![IGNORE[ <![IGNORE[ ]]>", "main.dtd:1: the file ends inside a conditional section"},
		{"<![INCLUDE[", "main.dtd:2: the file ends inside a conditional section"},
		{"<![MAYBE[ ]]>", "main.dtd:1: found 'MAYBE' after '<!['"},
		{"\n<!ELEMENT a (%b;)>", "main.dtd:2: found the undeclared entity %b;"},
		{`<!ENTITY % end "EMPTY>"> <!ELEMENT a %end;`, "main.dtd:1: a declaration must end in the entity where it begins"},
		{"<!ELEMENT a EMPTY>\n<!ATTLIST a b (x | y) 'z'>", `main.dtd:2: "z" cannot be the default of b in a`},
		{"<!ELEMENT a EMPTY>\n<!ELEMENT b ((a | b)*, a, (a | b))>", "main.dtd:2: cannot use the content model of b: its content is not deterministic"},
		{"<!ENTITY % m SYSTEM 'absent.ent'>\n%m;", "main.dtd:2: cannot read the entity %m; from absent.ent: "},
		{"<!ENTITY % m SYSTEM '.'>%m;", "main.dtd:1: cannot read the entity %m; from "},
		{"<!ENTITY % m SYSTEM 'm.ent'>%m;\n-- m.ent --\n\n\n<!ELEMENT>", "m.ent:3: found '>', expected white space"},
		{"<!ENTITY % m SYSTEM 'main.dtd'>%m;", "main.dtd:1: the entity %m; refers to itself"},
		{exponentialEntities, "main.dtd:1: found more than the limit of 33554432 bytes"},
		{"<!ELEMENT a " + strings.Repeat("(", 1000) + ">", "main.dtd:1: found more than the limit of 256 nested groups"},
	} {
		readertest.Reader(Read).CheckRejects(t, "-- main.dtd --\n"+c.text, c.expected)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range readertest.LoadCases(f, readCases) {
		f.Add(c.Files[0].Data, c.Files[len(c.Files)-1].Data)
	}
	f.Fuzz(func(t *testing.T, first, other []byte) {
		s, err := parseDTD("main.dtd", first, func(_, systemID string) (string, []byte, error) {
			if !strings.HasSuffix(systemID, ".ent") {
				return "", nil, fs.ErrNotExist
			}
			return systemID, other, nil
		})
		readertest.CheckInvariants(t, s, err)
	})
}

func BenchmarkRead(b *testing.B) {
	b.Run("small", func(b *testing.B) {
		readertest.Reader(Read).Benchmark(b, readertest.WriteFiles(b, txtar.File{Name: "shelf.dtd", Data: Write(fixture.NewShelfSchema())}))
	})
	b.Run("DocBook", func(b *testing.B) { readertest.Reader(Read).Benchmark(b, findDocBook(b)) })
}
