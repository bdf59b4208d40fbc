package validate_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/internal/readertest"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/schema/xsd"
	"github.com/xmlearn/xmlearn/xmlio"
)

func TestParallelFindingsEqualSequentialFindings(t *testing.T) {
	mutations := []string{
		`<order id="3"/>`, `<order follows="290"/>`, `<order follows="999"/>`, `<order status="lost"/>`,
		`<ordre/>`, `stray text`, `<order><note/><placed/></order>`, `<order>`,
	}
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		lines := make([]string, 300)
		for i := range lines {
			if lines[i] = fmt.Sprintf(`<order id="%d" follows="%d"/>`, i, random.IntN(i+1)); random.IntN(100) == 0 {
				lines[i] = mutations[random.IntN(len(mutations))]
			}
		}
		document := "<orders>\n" + strings.Join(lines, "\n") + "</orders>"
		assertSameInParallel(t, newChecker(t, newShopSchema()), 400, document)
	}
}

// assertSameInParallel returns the findings, which must be the same in parallel and sequentially.
func assertSameInParallel(t *testing.T, c *validate.Checker, chunkSize int, document string) (actual []validate.Finding) {
	t.Helper()
	expected := collectFindings(t, c, document)
	scanner := xmlio.Options{ChunkSize: chunkSize, Semaphore: xmlio.NewSemaphore(2)}.NewScanner()
	scanner.Reset(strings.NewReader(document))
	if err := c.CheckNext(scanner, func(f validate.Finding) { actual = append(actual, f) }); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(actual, expected) {
		t.Fatalf("with chunk size %d:\nactual   %v\nexpected %v", chunkSize, actual, expected)
	}
	return actual
}

func TestViolationsAtChunkBoundaries(t *testing.T) {
	const source = `<schema xmlns="http://www.w3.org/2001/XMLSchema">
	<element name="all"><complexType><sequence><element name="r" maxOccurs="unbounded">
		<complexType><attribute name="a"/><attribute name="b"/></complexType>
		<unique name="either"><selector xpath="."/><field xpath="@a|@b"/></unique>
	</element></sequence></complexType></element>
</schema>`
	records := strings.Repeat("<r/>", 300)
	for name, c := range map[string]struct {
		read                  readertest.Reader
		schema, start, middle string
	}{
		"a field that matches twice":      {xsd.Read, source, "<all>", `<r a="1" b="2"/>`},
		"white space at a chunk boundary": {dtd.Read, "<!ELEMENT all (r*)><!ELEMENT r EMPTY>", `<?xml version="1.0" standalone="yes"?><all>`, " "},
	} {
		s := readSchema(t, c.read, c.schema)
		for size := 100; size < 150; size++ {
			if actual := assertSameInParallel(t, newChecker(t, s), size, c.start+records+c.middle+records+"</all>"); len(actual) != 1 {
				t.Fatalf("%s: actual %v, expected one finding", name, actual)
			}
		}
	}
}
