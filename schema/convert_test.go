package schema_test

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/fixture"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
	"github.com/xmlearn/xmlearn/schema/relaxng"
	"github.com/xmlearn/xmlearn/schema/schematest"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

var (
	readers = map[string]readertest.Reader{".xsd": xsd.Read, ".dtd": dtd.Read}
	writers = map[string]fixture.Writer{
		".xsd": xsd.Write, ".dtd": fixture.OneFile(dtd.Write),
		".rng": fixture.OneFile(relaxng.Write), ".rnc": fixture.OneFile(relaxng.WriteCompact),
	}
)

// Each format of a schema that was read must load and accept the valid documents. Its own format
// must also reject the invalid ones, unless it has a "Wider" comment.
func TestConvertedSchemasKeepVerdicts(t *testing.T) {
	for _, c := range slices.Concat(
		readertest.LoadCases(t, "dtd/testdata/read/*.txtar"),
		readertest.LoadCases(t, "xsd/internal/reader/testdata/*.txtar"),
		readertest.LoadCases(t, "testdata/convert/*.txtar"),
	) {
		source := filepath.Ext(c.Files[0].Name)
		t.Run(c.Name+source, func(t *testing.T) {
			t.Parallel()
			s, err := readers[source](readertest.WriteFiles(t, c.Files...))
			if err != nil {
				t.Fatal(err)
			}
			checkModel(t, c, s)
			for _, validator := range schematest.ExternalValidators {
				checkWritten(t, c, validator, source, writers[validator.Extension](s, "schema"+validator.Extension))
			}
		})
	}
}

func checkModel(t *testing.T, c readertest.Case, s *schema.Schema) {
	model, err := s.MarshalModel()
	if err != nil {
		t.Fatal(err)
	}
	stored, err := schema.ReadModel(bytes.NewReader(model))
	if err != nil {
		t.Fatal(err)
	}
	if difference := cmp.Diff(s, stored, cmpopts.EquateEmpty()); difference != "" {
		t.Errorf("the model differs (-read +stored):\n%s", difference)
	}
	for i, document := range slices.Concat(c.Valid, c.Invalid) {
		if found := readertest.ListFindings(t, stored, document); (len(found) == 0) != (i < len(c.Valid)) {
			t.Errorf("wrong verdict on %swith the findings %q", document, found)
		}
	}
}

func checkWritten(t *testing.T, c readertest.Case, validator schematest.ExternalValidator, source string, written []schema.File) {
	var files []txtar.File
	exact := validator.Extension == source
	for _, file := range written {
		files, exact = append(files, txtar.File(file)), exact && !bytes.Contains(file.Data, []byte("Wider"))
	}
	documents := c.Valid
	if exact {
		documents = slices.Concat(c.Valid, c.Invalid)
	}
	var paths []string
	for i, document := range documents {
		paths = append(paths, readertest.WriteFiles(t, txtar.File{Name: fmt.Sprint(i, ".xml"), Data: []byte(document)}))
	}
	rejected, output := validator.FindRejected(t, readertest.WriteFiles(t, files...), paths...)
	if validator.Extension == ".dtd" && source != ".dtd" {
		return // it fixes prefixes and must declare every name, so it only has to load
	}
	for i, document := range documents {
		if slices.Contains(rejected, paths[i]) == (i < len(c.Valid)) {
			_, message, _ := strings.Cut(output, paths[i])
			message, _, _ = strings.Cut(message, "\n")
			t.Errorf("%s has another verdict on %s%s", validator.Name, document, message)
		}
	}
}

// This case is separate, because Xerces under Jing crashes on a key whose field is a default.
func TestAnEmptyDefaultIsKept(t *testing.T) {
	c := readertest.LoadCases(t, "testdata/empty-default.txtar")[0]
	c.Check(t, xsd.Read)
	s, err := xsd.Read(readertest.WriteFiles(t, c.Files...))
	if err != nil {
		t.Fatal(err)
	}
	checkModel(t, c, s)
	checkWritten(t, c, fixture.Libxml2(".xsd"), ".xsd", xsd.Write(s, "schema.xsd"))
}

func TestADTDKeepsAWideChoiceThatItRepeats(t *testing.T) {
	s, err := dtd.Read(readertest.WriteFiles(t, txtar.File{Name: "main.dtd", Data: []byte(
		`<!ENTITY % operand "(a | b | c | d | e | f | g | h | i)"><!ELEMENT less (%operand;, %operand;)>
		<!ELEMENT a EMPTY><!ELEMENT b EMPTY><!ELEMENT c EMPTY><!ELEMENT d EMPTY><!ELEMENT e EMPTY>
		<!ELEMENT f EMPTY><!ELEMENT g EMPTY><!ELEMENT h EMPTY><!ELEMENT i EMPTY>`)}))
	if err != nil {
		t.Fatal(err)
	}
	if written := dtd.Write(s); bytes.Contains(written, []byte("Wider")) {
		t.Errorf("it is wider:\n%s", written)
	}
}

func TestUsualXSDIsNotWidened(t *testing.T) {
	s, err := xsd.Read(readertest.WriteFiles(t, readertest.LoadCases(t, "testdata/convert/orders.txtar")[0].Files...))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range xsd.Write(s, "schema.xsd") {
		if bytes.Contains(file.Data, []byte("Wider")) {
			t.Errorf("%s is wider:\n%s", file.Name, file.Data)
		}
	}
}
