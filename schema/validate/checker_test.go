package validate_test

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// wrapInOrder puts content on the second line of an order that declares the usual prefixes.
func wrapInOrder(content string) string {
	return `<order xmlns:xsi="` + xmlio.XSINamespace + `" xmlns:xs="` + xmlio.XSDNamespace + `" xmlns:p="urn:pay">` +
		"\n" + content + "</order>"
}

const (
	itemContent = "<title/><price/></item>"
	externalDTD = `<!DOCTYPE order SYSTEM "order.dtd">`
)

func TestValidDocuments(t *testing.T) {
	c := newChecker(t, newShopSchema())
	for _, document := range []string{
		`<orders/>`,
		`<order status=" on  hold "> <!-- none --> </order>`,
		`<orders><order id="1" follows="+02"/><order id="2" follows="1"/></orders>`,
		`<order follows="9"/>`, // keys apply only below the root
		wrapInOrder(`<placed> 2024-02-29 </placed><item sku="ÉA-1"><title>x</title><price>1<!-- -->.5</price></item>`),
		wrapInOrder(`<placed xsi:nil="1"><!-- later --></placed>`),
		wrapInOrder(`<placed xsi:nil="false">2024-01-01</placed>`),
		wrapInOrder(`<note>a <note>b</note><![CDATA[c]]></note><gift xsi:schemaLocation="a b" xsi:noNamespaceSchemaLocation="c"/>`),
		wrapInOrder(`<settings a="1" xsi:type="?" xsi:nil="true"><x>1</x><p:y/><x> </x></settings>`),
		wrapInOrder(`<payment xsi:type=" p:Card " number="1"/><image xmlns="urn:media"/>`),
		wrapInOrder(`<payment xsi:type="xs:date">2024-01-01</payment>`),
	} {
		if findings := collectFindings(t, c, document); findings != nil {
			t.Errorf("%s\nunexpected findings %v", document, findings)
		}
	}
}

func TestFindings(t *testing.T) {
	c := newChecker(t, newShopSchema()) // shared, to test that no state leaks between documents
	for _, test := range []struct{ document, expected string }{
		{`<ordres/>`,
			`1:1 /ordres unknown-root: found the root <ordres>, expected perhaps <orders>`},
		{`<html><order x=""/></html>`,
			`1:1 /html unknown-root: found the root <html>, expected <orders> or <order>`},
		{`<order xmlns="urn:a&#10;"/>`,
			`1:1 /order unknown-root: found the root <order> in the namespace "urn:a\n", expected it in no namespace`},
		{wrapInOrder(`<image/>`),
			`2:1 /order/image[1] unknown-element: found <image> in no namespace, expected it in the namespace urn:media`},
		{wrapInOrder(`<p:zip><placed>x</placed></p:zip>`),
			`2:1 /order/p:zip[1] unknown-element: found <p:zip>, expected <placed>, <item>, <note>, <gift>, <settings> or 3 others`},
		{wrapInOrder(`<item sku="AB-1"><titel/><price/></item>`),
			`2:18 /order/item[1]/titel[1] unknown-element: found <titel>, expected perhaps <title>`},
		{wrapInOrder(`<item sku="AB-1"><price>x</price><title/></item>`),
			`2:18 /order/item[1]/price[1] missing-element: found <price>, expected <title> before it
			2:25 /order/item[1]/price[1] invalid-value: found "x", expected a value of type decimal`},
		{wrapInOrder(`<placed>x<b/><b/></placed>`),
			`2:10 /order/placed[1]/b[1] unknown-element: found <b>, expected only text in <placed>`},
		{wrapInOrder(`<gift> <b/> </gift>`),
			`2:8 /order/gift[1]/b[1] unknown-element: found <b>, expected nothing in <gift>`},
		{wrapInOrder(`<note><note/><note><note/></note><note><b/></note></note>`),
			`2:40 /order/note[1]/note[3]/b[1] unknown-element: found <b>, expected <note> or </note>`},

		{wrapInOrder(`one<gift/>two`),
			`2:1 /order unexpected-text: found the text "one", expected only elements in <order>`},
		{`<order><![CDATA[ ]]></order>`,
			`1:8 /order unexpected-text: found a CDATA section, expected only elements in <order>`},
		{externalDTD + wrapInOrder(`<gift>&x;</gift>`),
			`2:7 /order/gift[1] unresolved-entity: found an undeclared or external entity (&x;), expected an internal entity that the internal subset declares`},
		{wrapInOrder(`<gift> </gift>`),
			`2:7 /order/gift[1] unexpected-text: found white space, expected nothing in <gift>`},

		{wrapInOrder(`<item>` + itemContent),
			`2:1 /order/item[1] missing-attribute: found <item> without sku, expected that attribute`},
		{wrapInOrder(`<item SKU="AB-1">` + itemContent),
			`2:1 /order/item[1]/@SKU unknown-attribute: found the attribute SKU, expected perhaps sku`},
		{wrapInOrder(`<item p:sku="AB-1">` + itemContent),
			`2:1 /order/item[1]/@p:sku unknown-attribute: found the attribute p:sku in the namespace urn:pay, expected it in no namespace`},
		{`<order id="1" region=""/>`,
			`1:1 /order/@region unknown-attribute: found the attribute region, expected follows or status`},
		{`<orders region=""/>`,
			`1:1 /orders/@region unknown-attribute: found the attribute region, expected no such attribute`},

		{wrapInOrder(`<item sku="AB-1">` + itemContent + `<item sku="AB-1 ">` + itemContent),
			`2:41 /order/item[2]/@sku pattern-mismatch: found "AB-1 ", expected a value that matches [A-ZÉ]{2}-[0-9]+`},
		{`<order status="shippedd"/>`,
			`1:1 /order/@status not-enumerated: found "shippedd", expected perhaps "shipped"`},
		{`<order status="lost"/>`,
			`1:1 /order/@status not-enumerated: found "lost", expected "on hold" or "shipped"`},
		{wrapInOrder(`<placed/>`),
			`2:1 /order/placed[1] invalid-value: found "", expected a value of type date`},
		{wrapInOrder("<placed>\u0085." + strings.Repeat("é", 50) + "</placed>"),
			`2:9 /order/placed[1] invalid-value: found "\u0085.éééééééééééééééééé…", expected a value of type date`},
		{wrapInOrder(`<settings><x/><y/><x>a</x></settings>`),
			`2:22 /order/settings[1]/x[2] invalid-value: found "a", expected a value of type decimal`},

		{wrapInOrder(`<placed xsi:nil="true"> </placed>`),
			`2:24 /order/placed[1] unexpected-text: found white space, expected nothing in <placed>, which is nil`},
		{wrapInOrder(`<placed xsi:nil="yes"/>`),
			`2:1 /order/placed[1]/@xsi:nil invalid-value: found "yes", expected a value of type boolean`},
		{wrapInOrder(`<item sku="AB-1" xsi:nil="true"/>`),
			`2:1 /order/item[1]/@xsi:nil not-nillable: found the attribute xsi:nil, expected none, as <item> cannot be nil`},
		{wrapInOrder(`<payment number="1"/>`),
			`2:1 /order/payment[1] missing-attribute: found <payment> without xsi:type, expected the type {urn:pay}Card or {http://www.w3.org/2001/XMLSchema}date`},
		{wrapInOrder(`<payment xsi:type="p:Card"/>`),
			`2:1 /order/payment[1] missing-attribute: found <payment> without number, expected that attribute`},
		{wrapInOrder(`<payment xsi:type="Card" number="1"/>`),
			`2:1 /order/payment[1]/@xsi:type unknown-type: found the type "Card" in no namespace, expected it in the namespace urn:pay`},
		{wrapInOrder(`<payment xsi:type="q:Card"/>`),
			`2:1 /order/payment[1]/@xsi:type unknown-type: found the type "q:Card", expected a name whose prefix is declared`},
		{wrapInOrder(`<gift xsi:type="xs:int">1</gift>`),
			`2:1 /order/gift[1]/@xsi:type unknown-type: found the type "xs:int", expected no xsi:type`},

		{"<orders><order id='1'/>\n<order id='01'/></orders>",
			`2:1 /orders/order[2]/@id duplicate-key: found "01" here and on line 1, expected a unique value`},
		{`<orders><order follows="2"/><order id="x"/><order follows="1"/><order id="2"/><order id="y"/></orders>`,
			`1:29 /orders/order[2]/@id invalid-value: found "x", expected a value of type integer
			1:44 /orders/order[3]/@follows dangling-reference: found "1", expected the id of some <order> in this document
			1:79 /orders/order[5]/@id invalid-value: found "y", expected a value of type integer`},
		{`<orders><ordre id="1"/><order follows="1"/></orders>`,
			`1:9 /orders/ordre[1] unknown-element: found <ordre>, expected perhaps <order>`},

		{`<orders><order follows="1" id="x">`,
			`1:9 /orders/order[1]/@id invalid-value: found "x", expected a value of type integer
			1:35 /orders/order[1] ill-formed: the document is truncated: it ends before </order> closes the element opened on line 1`},
	} {
		var actual []string
		for _, f := range collectFindings(t, c, test.document) {
			actual = append(actual, fmt.Sprintf("%d:%d %s %s: %s", f.Line, f.Column, f.Path, f.Code, f.Message))
		}
		if actual := strings.Join(actual, "\n"); actual != strings.ReplaceAll(test.expected, "\t", "") {
			t.Errorf("%s\nactual   %s\nexpected %s", test.document, actual, test.expected)
		}
	}
}

func newValueSchema(v schema.SimpleType) *schema.Schema {
	return &schema.Schema{Roots: []schema.Element{newElement("v", 0)}, Types: []schema.Type{{Name: "v", Kind: schema.Simple, Value: v}}}
}

func TestLongEnumeration(t *testing.T) {
	c := newChecker(t, newValueSchema(schema.SimpleType{Type: xsdtype.Integer, Enumeration: strings.Fields("1 2 3 4 5 6 7 8 9")}))
	if findings := collectFindings(t, c, "<v> 09 </v>"); findings != nil {
		t.Errorf("unexpected findings %v for a member", findings)
	}
	const expected = `found "0", expected "1", "2", "3", "4", "5" or 4 others`
	if findings := collectFindings(t, c, "<v>0</v>"); len(findings) != 1 || findings[0].Message != expected {
		t.Errorf("actual %v, expected %s", findings, expected)
	}
}

func TestPatternsMatchAsRegexpDoes(t *testing.T) {
	values := []string{""}
	for i := 0; len(values[i]) < 4; i++ {
		for _, char := range "ab1\né" {
			values = append(values, values[i]+string(char))
		}
	}
	for _, pattern := range []string{`a`, `a|b1`, `(a*b?)*1`, `[^a]{2,3}`, `.+`, `\p{L}*\d`, `(a|)é?`, `[ab]*a[ab]{0,600}`, `^a$`} {
		c, reference := newChecker(t, newValueSchema(schema.SimpleType{Pattern: pattern})), regexp.MustCompile("^(?:"+pattern+")$")
		for _, value := range values {
			if valid := collectFindings(t, c, "<v>"+value+"</v>") == nil; valid != reference.MatchString(value) {
				t.Errorf("%s on %q: valid is %t", pattern, value, valid)
			}
		}
	}
}

func TestFailingReader(t *testing.T) {
	readErr := errors.New("read failed")
	r := io.MultiReader(strings.NewReader(`<orders><order follows="1"/>`), iotest.ErrReader(readErr))
	err := newChecker(t, newShopSchema()).Check(r, func(f validate.Finding) { t.Errorf("unexpected finding %v", f) })
	if !errors.Is(err, readErr) {
		t.Errorf("actual error %v, expected %v", err, readErr)
	}
}

func TestCompileErrors(t *testing.T) {
	atoms := newAtoms(2)
	for expected, s := range map[string]*schema.Schema{
		"roots: element p: type index 0 is out of range": {Roots: []schema.Element{newElement("p", 0)}},
		"type p: child index 1":                          newParentSchema(atoms[1], 1),
		"type p: an any-order group":                     newParentSchema(automata.Sequence(automata.AnyOrder(atoms...), atoms[0]), 2),
		"type v: error parsing regexp":                   newValueSchema(schema.SimpleType{Pattern: "a)|(b"}),
	} {
		if _, err := validate.Compile(s); err == nil || !strings.HasPrefix(err.Error(), expected) {
			t.Errorf("actual %v, expected %s", err, expected)
		}
	}
}

func TestFindingNames(t *testing.T) {
	c := newChecker(t, newShopSchema())
	deepPath := "order" + strings.Repeat("/note", 3) + "/…" + strings.Repeat("/note", 19)
	for document, expected := range map[string][5]string{ // Element, Parent, Attribute, ElementPath, ParentPath
		`<ordres/>`:                             {"ordres", "", "", "ordres", ""},
		`<orders><order>`:                       {},
		`<orders><order follows="1"/></orders>`: {"order", "orders", "follows", "orders/order", "orders"},
		wrapInOrder(`<p:zip/>`):                 {"zip", "order", "", "order/p:zip", "order"},
		wrapInOrder(`<gift p:to=""/>`):          {"gift", "order", "p:to", "order/gift", "order"},
		wrapInOrder(strings.Repeat("<note>", 30) + "<b/>" + strings.Repeat("</note>", 30)): {"b", "note", "", deepPath + "/b", deepPath},
	} {
		f := collectFindings(t, c, document)[0]
		if actual := [5]string{f.Element, f.Parent, f.Attribute, f.ElementPath, f.ParentPath}; actual != expected {
			t.Errorf("%s\nactual   %q\nexpected %q", document, actual, expected)
		}
	}
}
