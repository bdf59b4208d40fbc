package xmlio

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"
)

// buildCatalog returns a document of recordCount records, each of about 300 bytes.
func buildCatalog(recordCount int) string {
	const record = `
	<item id="i%[1]d" status="in stock">
		<title xml:lang="fr">Crème brûlée n° %[1]d</title>
		<price currency="EUR">%[1]d.50</price>
		<m:image href="images/%[1]d.png" width="640" height="480"/>
		<note>Cream, sugar &amp; eggs, baked slowly and served cold.</note>
	</item>`
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n" +
		`<catalog xmlns="urn:catalog" xmlns:m="urn:media">` + repeatNumbered(record, recordCount) + "\n</catalog>\n"
}

func BenchmarkScanner(b *testing.B) {
	s := new(Options).NewScanner()
	parsers := []struct {
		name  string
		parse func(io.Reader) error
	}{
		{"xmlio", func(r io.Reader) error {
			s.Reset(r)
			return drainEvents(s)
		}},
		{"xmlio-positions", func(r io.Reader) error {
			for s.Reset(r); s.Next() != Done; {
				s.Position()
			}
			return s.Err()
		}},
		{"encoding-xml", func(r io.Reader) error {
			for decoder := xml.NewDecoder(r); ; {
				if _, err := decoder.Token(); err == io.EOF {
					return nil
				} else if err != nil {
					return err
				}
			}
		}},
	}
	for _, input := range []struct{ name, document string }{{"2KB", buildCatalog(7)}, {"3MB", buildCatalog(10_000)}} {
		for _, parser := range parsers {
			b.Run(input.name+"/"+parser.name, func(b *testing.B) {
				b.SetBytes(int64(len(input.document)))
				b.ReportAllocs()
				var r strings.Reader
				for b.Loop() {
					r.Reset(input.document)
					if err := parser.parse(&r); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
