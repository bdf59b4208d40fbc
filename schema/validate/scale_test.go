package validate_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// buildOrders returns a valid document for newShopSchema, in which each order has extra in its start tag and
// last at its end. Both are format strings, whose arguments are the numbers of this order and the next.
func buildOrders(count int, extra, last string) string {
	var document strings.Builder
	document.WriteString(`<orders xmlns:xsi="` + xmlio.XSINamespace + `" xmlns:p="urn:pay">`)
	for i := range count {
		fmt.Fprintf(&document, `
	<order status="shipped"`+extra+`>
		<placed>2024-02-29</placed>
		<item sku="AB-%[1]d">
			<title>Crème brûlée n° %[2]d</title>
			<price>%[1]d.50</price>
		</item>
		<note>Cream, sugar &amp; eggs, baked slowly and served cold.</note>`+last+`
	</order>`, i, (i+1)%count)
	}
	return document.String() + "</orders>"
}

const keyAttributes = ` id="%[1]d" follows="%[2]d"`

func TestValidInputDoesNotAllocate(t *testing.T) {
	checker, document := newChecker(t, newShopSchema()), buildOrders(500, keyAttributes, `<payment xsi:type="p:Card" number="1"/>`)
	var r strings.Reader
	report := func(f validate.Finding) { t.Fatal(f) }
	allocations := testing.AllocsPerRun(3, func() {
		r.Reset(document)
		if err := checker.Check(&r, report); err != nil {
			t.Fatal(err)
		}
	})
	if allocations > 5 {
		t.Errorf("%v allocations for one document, expected at most 5", allocations)
	}
}

func TestDeepPathsAreTruncated(t *testing.T) {
	const depth = 5000
	findings := collectFindings(t, newChecker(t, newShopSchema()), wrapInOrder(strings.Repeat(`<note x="">`, depth)+strings.Repeat("</note>", depth)))
	expected := "/order" + strings.Repeat("/note[1]", 3) + "/…" + strings.Repeat("/note[1]", 20) + "/@x"
	if len(findings) != depth || findings[depth-1].Path != expected {
		t.Errorf("actual %d findings, ending in %v", len(findings), findings[max(len(findings)-1, 0):])
	}
}

func TestGoroutinesShareAValidator(t *testing.T) {
	v, err := validate.Compile(newShopSchema())
	if err != nil {
		t.Fatal(err)
	}
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			for range 3 {
				findings, err := v.Check(t.Context(), strings.NewReader(buildOrders(100, keyAttributes, "<x/>")))
				if err != nil || len(findings) != 100 {
					t.Errorf("actual %d findings and error %v", len(findings), err)
				}
			}
		})
	}
	workers.Wait()
}

// buildWideModels returns content models over 1,000 children.
func buildWideModels() map[string]*automata.Expr {
	all := newAtoms(1000)
	var optionals []*automata.Expr
	for _, letter := range all {
		optionals = append(optionals, makeOptional(letter))
	}
	return map[string]*automata.Expr{
		"chain": automata.Sequence(all...), "optionals": automata.Sequence(optionals...),
		"choice": makeStar(automata.Choice(all...)), "any-order": automata.AnyOrder(optionals...),
	}
}

func TestWideTypes(t *testing.T) {
	var children string
	for _, letter := range newAtoms(1000) {
		children += "<" + letter.String() + "/>"
	}
	for modelName, content := range buildWideModels() {
		findings := collectFindings(t, newChecker(t, newParentSchema(content, 1000)), "<p>"+strings.Replace(children, "s500", "t500", 1)+"</p>")
		if len(findings) != 1 || findings[0].Message != "found <t500>, expected perhaps <s500>" {
			t.Errorf("%s: actual %v", modelName, findings)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	plain := buildOrders(10_000, "", "")
	b.Run("scanner-alone", func(b *testing.B) {
		b.SetBytes(int64(len(plain)))
		b.ReportAllocs()
		for s := new(xmlio.Options).NewScanner(); b.Loop(); {
			for s.Reset(strings.NewReader(plain)); s.Next() != xmlio.Done; {
			}
		}
	})
	for _, input := range []struct{ name, document string }{
		{"valid", plain},
		{"keys", buildOrders(10_000, keyAttributes, "")},
		{"invalid", buildOrders(10_000, ` state=""`, "<placed>soon</placed><gfit/>")},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.SetBytes(int64(len(input.document)))
			b.ReportAllocs()
			for checker := newChecker(b, newShopSchema()); b.Loop(); {
				if err := checker.Check(strings.NewReader(input.document), func(validate.Finding) {}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	many := newShopSchema()
	for len(many.Types) < 5000 {
		many.Types = append(many.Types, newShopSchema().Types...)
	}
	schemas := map[string]*schema.Schema{"5000-types": many}
	for modelName, content := range buildWideModels() {
		schemas[modelName] = newParentSchema(content, 1000)
	}
	for modelName, s := range schemas {
		b.Run(modelName, func(b *testing.B) {
			for b.Loop() {
				newChecker(b, s)
			}
		})
	}
}
