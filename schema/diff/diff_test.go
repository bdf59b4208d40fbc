package diff

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/dtd"
	"github.com/xmlearn/xmlearn/schema/xsd"
)

// readSchema parses a DTD, or the definitions of an XSD without their prefixes.
func readSchema(t *testing.T, text string) *schema.Schema {
	t.Helper()
	reader := dtd.Read
	if !strings.HasPrefix(text, "<!") {
		reader = xsd.Read
		text = strings.NewReplacer("</", "</xs:", "<", "<xs:").Replace(`<schema xmlns:xs="http://www.w3.org/2001/XMLSchema">` + text + `</schema>`)
	}
	path := filepath.Join(t.TempDir(), "schema")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	s, err := reader(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// buildRoot returns an XSD whose root r has the given complex type, and then any keys.
func buildRoot(body string, keys ...string) string {
	return `<element name="r"><complexType>` + body + `</complexType>` + strings.Join(keys, "") + `</element>`
}

func buildSequence(particles ...string) string {
	return "<sequence>" + strings.Join(particles, "") + "</sequence>"
}

func buildLeaf(name string, attributes ...string) string {
	return fmt.Sprintf(`<element name=%q type="xs:int" %s/>`, name, strings.Join(attributes, " "))
}

func buildDTD(content, attributes string) string {
	return "<!ELEMENT r " + content + "><!ATTLIST r " + attributes + "><!ELEMENT a EMPTY><!ELEMENT b EMPTY>"
}

func buildSharedType(name, body string) string {
	return fmt.Sprintf(`<complexType name=%q>%s</complexType>`, name, body) +
		buildRoot(buildSequence(fmt.Sprintf(`<element name="from" type=%[1]q/><element name="to" type=%[1]q/>`, name)))
}

func buildLink(occurs, attributes string) string {
	return fmt.Sprintf(`<element name="link" %s><complexType>%s</complexType></element>`, occurs, attributes)
}

const (
	idAttribute  = `<attribute name="id"/>`
	uniqueLinkID = `<unique name="u"><selector xpath=".//link"/><field xpath="@id"/></unique>`

	optional = `minOccurs="0"`
	base     = `<element name="r" type="B"/><complexType name="B"/>`
	uniqueA  = `<unique name="u"><selector xpath="a"/><field xpath="."/></unique>`
	countsAB = `<key name="k"><selector xpath="."/><field xpath="a"/><field xpath="b"/></key>`
)

var changeCases = []struct {
	name, before, after string
	relation            Relation
	changes             []string
}{
	{"a renamed type", buildSharedType("P", buildSequence(buildLeaf("a"))), buildSharedType("Q", buildSequence(buildLeaf("a"))), Equal, nil},
	{"a rewritten model", buildDTD("(a, (b, a)*)", ""), buildDTD("(a, (b, a, (b, a)*)?)", ""), Equal, nil},
	{"an unproductive element", buildDTD("(a | c)", "") + "<!ELEMENT c (c)>", buildDTD("(a)", ""), Equal, nil},
	{"an unused type", base, base + `<complexType name="C"/>`, Equal, nil},
	{"children counted by a key", buildRoot("<all>" + buildLeaf("a") + buildLeaf("b") + "</all>"),
		buildRoot(`<choice maxOccurs="unbounded">`+buildLeaf("a")+buildLeaf("b")+"</choice>", countsAB), Equal, nil},
	{"a shared type", buildSharedType("P", buildSequence(buildLeaf("a"))), buildSharedType("Q", buildSequence(buildLeaf("a", optional))), Wider,
		[]string{"element-optional r/from: a is now optional"}},
	{"a new required child", buildRoot(buildSequence(buildLeaf("a"))), buildRoot(buildSequence(buildLeaf("a"), buildLeaf("b"))), Incomparable,
		[]string{"element-added r: b is now allowed, and required"}},
	{"a repeat and a root", buildDTD("(a)", ""), buildDTD("(a+)", "") + "<!ELEMENT c EMPTY>", Wider,
		[]string{"root-added c: c is now allowed as the root", "count-widened r: a may now repeat"}},
	{"a count", buildRoot(buildSequence(buildLeaf("a", `maxOccurs="500"`))), buildRoot(buildSequence(buildLeaf("a", `maxOccurs="20"`))), Narrower,
		[]string{"count-narrowed r: a may now occur 1 to 20 times, not 1 to 500 times"}},
	{"an order", buildDTD("(a, b)", ""), buildDTD("(b, a)", ""), Incomparable,
		[]string{"sequence-changed r: the sequence (a, b) is no longer allowed, and the sequence (b, a) is now allowed"}},
	{"an order together with another change", buildRoot("<all>" + buildLeaf("a") + buildLeaf("b") + buildLeaf("c") + "</all>"), buildRoot(buildSequence(buildLeaf("a"), buildLeaf("b"))), Incomparable,
		[]string{"element-removed r: c is no longer allowed", "sequence-changed r: the sequence (b, a, c) is no longer allowed"}},
	{"a wildcard", buildRoot(buildSequence(`<any namespace="urn:a" processContents="skip"/>`)), buildRoot(buildSequence(`<any processContents="skip"/>`)), Wider,
		[]string{"element-added r: any other element is now allowed", "element-optional r: any other element in urn:a is now optional"}},
	{"a stricter wildcard", buildRoot(buildSequence(`<any processContents="lax"/>`)), buildRoot(buildSequence(`<any/>`)), Narrower,
		[]string{"type-removed r/*: an element here must now be declared, or have an xsi:type"}},
	{"mixed content", buildDTD("(a)*", ""), buildDTD("(#PCDATA | a)*", ""), Wider, []string{"text-added r: text among the children is now allowed"}},
	{"text", buildDTD("(#PCDATA)", ""), buildDTD("EMPTY", ""), Narrower, []string{"text-removed r: text is no longer allowed"}},
	{"attributes", buildDTD("EMPTY", "m CDATA #IMPLIED n CDATA #IMPLIED"), buildDTD("EMPTY", "m CDATA #REQUIRED"), Narrower,
		[]string{"attribute-required r: attribute m is now required", "attribute-removed r: attribute n is no longer allowed"}},
	{"an enumeration", buildDTD("EMPTY", "m (x | y) #IMPLIED"), buildDTD("EMPTY", "m (y | z) #IMPLIED"), Incomparable,
		[]string{`enumeration-removed r: attribute m may no longer be "x"`, `enumeration-added r: attribute m may now be "z"`}},
	{"a shared enumeration", buildDTD("EMPTY", "m (x) #IMPLIED n (x) #IMPLIED"), buildDTD("EMPTY", "m (x | y) #IMPLIED n (x | y) #IMPLIED"), Wider,
		[]string{`enumeration-added r: attribute m may now be "y" r/@n`}},
	{"a datatype in unrelated elements", buildRoot(buildSequence(buildLeaf("a"), buildLeaf("b"))), strings.ReplaceAll(buildRoot(buildSequence(buildLeaf("a"), buildLeaf("b"))), "xs:int", "xs:long"), Wider,
		[]string{"value-changed r/a: the text is now long, and was int", "value-changed r/b: the text is now long, and was int"}},
	{"nil", buildRoot(buildSequence(buildLeaf("a"))), buildRoot(buildSequence(buildLeaf("a", `nillable="true"`))), Wider, []string{"nil-added r/a: a may now be nil"}},
	{"a derived type", base, base + `<complexType name="D"><complexContent><extension base="B"/></complexContent></complexType>`, Wider,
		[]string{"type-added r: r may now have the xsi:type D"}},
	{"a key", buildRoot(buildSequence(buildLeaf("a", `maxOccurs="2"`))), buildRoot(buildSequence(buildLeaf("a", `maxOccurs="2"`)), uniqueA), Narrower,
		[]string{"key-added r: there is a new rule that . of a is unique (undecided)"}},
	{"a key on a new element", buildRoot(buildSequence(buildLeaf("a"))), buildRoot(buildSequence(buildLeaf("a"), buildLink(optional+` maxOccurs="unbounded"`, idAttribute)), uniqueLinkID), Wider,
		[]string{"element-added r: link is now allowed"}},
	{"a key on a new attribute", buildRoot(buildSequence(buildLink(`maxOccurs="2"`, ""))), buildRoot(buildSequence(buildLink(`maxOccurs="2"`, idAttribute)), uniqueLinkID), Wider,
		[]string{"attribute-added r/link: attribute id is now allowed"}},
	{"a key on a new attribute with a default", buildRoot(buildSequence(buildLink(`maxOccurs="2"`, ""))),
		buildRoot(buildSequence(buildLink(`maxOccurs="2"`, `<attribute name="id" default="x"/>`)), uniqueLinkID), Incomparable,
		[]string{"attribute-added r/link: attribute id is now allowed", `default-changed r/link: the default of attribute id is now "x", and was none (undecided)`}},
	{"a key on an element that did not repeat", buildRoot(buildSequence(buildLink("", idAttribute))), buildRoot(buildSequence(buildLink(`maxOccurs="unbounded"`, idAttribute)), uniqueLinkID), Wider,
		[]string{"count-widened r: link may now repeat"}},
	{"a key on an element that repeats by recursion", buildRoot(buildSequence(buildLink("", idAttribute), `<element ref="r" minOccurs="0"/>`)),
		buildRoot(buildSequence(buildLink("", idAttribute), `<element ref="r" minOccurs="0"/>`), uniqueLinkID), Narrower,
		[]string{"key-added r: there is a new rule that @id of .//link is unique (undecided)"}},
	{"a child that moves and becomes required", buildRoot(buildSequence(buildLeaf("a"), buildLeaf("b", optional), buildLeaf("c"))), buildRoot(buildSequence(buildLeaf("b"), buildLeaf("a"), buildLeaf("c"))), Incomparable,
		[]string{"element-required r: b is now required", "sequence-changed r: the sequence (a, b, c) is no longer allowed, and the sequence (b, a, c) is now allowed"}},
	{"a shifted count", buildRoot(buildSequence(buildLeaf("a", `maxOccurs="3"`))), buildRoot(buildSequence(buildLeaf("a", `minOccurs="2" maxOccurs="5"`))), Incomparable,
		[]string{"count-narrowed r: a may now occur 2 to 5 times, not 1 to 3 times"}},
	{"an attribute default", buildDTD("EMPTY", `m CDATA "3" n CDATA #IMPLIED`), buildDTD("EMPTY", `m CDATA "0" n CDATA "1"`), Equal,
		[]string{`default-changed r: the default of attribute m is now "0", and was "3"`, `default-changed r: the default of attribute n is now "1", and was none`}},
	{"an element default", buildRoot(buildSequence(buildLeaf("a", `default="3"`))), buildRoot(buildSequence(buildLeaf("a", `default="0"`))), Equal,
		[]string{`default-changed r/a: the default of the text is now "0", and was "3"`}},
	{"another literal for a default", buildRoot(buildSequence(buildLeaf("a", `default="3"`))), buildRoot(buildSequence(buildLeaf("a", `default="03"`))), Equal, nil},
	{"the datatype of a key", buildRoot(buildSequence(buildLeaf("a")), uniqueA), strings.ReplaceAll(buildRoot(buildSequence(buildLeaf("a")), uniqueA), "xs:int", "xs:string"), Incomparable,
		[]string{"value-changed r/a: the text is now any text, and was int (undecided)"}},
	{"an identifier", buildDTD("EMPTY", "m IDREF #IMPLIED"), buildDTD("EMPTY", "m ID #IMPLIED"), Incomparable,
		[]string{"value-changed r: attribute m is now ID, and was IDREF (undecided)"}},
	{"a DTD against an XSD", `<!ELEMENT r EMPTY><!ATTLIST r xmlns:p CDATA #IMPLIED m CDATA #REQUIRED>`,
		buildRoot(`<attribute name="m" use="required"/>`), Equal, nil},
}

func TestChanges(t *testing.T) {
	for _, c := range changeCases {
		t.Run(c.name, func(t *testing.T) {
			before, after := readSchema(t, c.before), readSchema(t, c.after)
			result := Compare(before, after)
			var actual []string
			for _, change := range result.Changes {
				fields := append([]string{string(change.Code), change.Path + ":", change.Message}, change.Also...)
				if change.Undecided {
					fields = append(fields, "(undecided)")
				}
				actual = append(actual, strings.Join(fields, " "))
			}
			if differences := cmp.Diff(c.changes, actual); differences != "" || RelationOf(result.Changes) != c.relation {
				t.Errorf("actual %s, expected %s\n%s", RelationOf(result.Changes), c.relation, differences)
			}
			if (len(result.Unified()) == 0) != (len(c.changes) == 0) {
				t.Errorf("the unified view is %q", result.Unified())
			}
			collectWitnesses(t, result)
			assertSymmetric(t, before, after)
		})
	}
}

func TestNewKeyHasWitness(t *testing.T) {
	content := buildSequence(buildLeaf("a", `maxOccurs="2"`))
	result := Compare(readSchema(t, buildRoot(content)), readSchema(t, buildRoot(content, uniqueA)))
	if documents := collectWitnesses(t, result); len(documents[Old]) != 1 || len(documents[New]) != 0 {
		t.Errorf("actual %q", documents)
	}
}

// collectWitnesses returns the witnesses by side, and fails if a decided change has none.
func collectWitnesses(t testing.TB, result *Result) (documents [2][][]byte) {
	t.Helper()
	for _, change := range result.Changes {
		for side, isValidOnlyIn := range [2]bool{change.Breaking, change.Widening} {
			document, err := result.Witness(change, Side(side))
			if err != nil || !change.Undecided && isValidOnlyIn != (document != nil) {
				t.Errorf("%s: %s: side %d has the witness %q, %v", change.Path, change.Message, side, document, err)
			}
			if document != nil {
				documents[side] = append(documents[side], document)
			}
		}
	}
	return documents
}

func assertSymmetric(t *testing.T, before, after *schema.Schema) {
	t.Helper()
	inverse := map[Relation]Relation{Equal: Equal, Wider: Narrower, Narrower: Wider, Incomparable: Incomparable}
	if forward, backward := RelationOf(Compare(before, after).Changes), RelationOf(Compare(after, before).Changes); inverse[forward] != backward {
		t.Errorf("the relation is %s, and %s with the sides swapped", forward, backward)
	}
}
