// Package report writes self-contained HTML pages: the report on a schema and the documents that it was
// learned from, and listings of changes or findings.
package report

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/stats"
)

// MaxTypeCount is the size of the largest schema whose types are shown. Its page is about 10 MB,
// and much more would stall a browser. A larger schema gets only its summary counts.
const MaxTypeCount = 5000

// Write writes the report on s. account holds the statistics of the documents that s was learned
// from, and may be nil.
func Write(w io.Writer, s *schema.Schema, account *stats.Account) error {
	if account != nil && len(account.Types) != len(s.Types) {
		return fmt.Errorf("report: account has %d types, expected the %d of the schema", len(account.Types), len(s.Types))
	}
	out := bufio.NewWriter(w)
	if err := schemaTemplate().Execute(out, newSchemaPage(s, account)); err != nil {
		return err
	}
	return out.Flush()
}

//go:embed assets
var assets embed.FS

// The templates are parsed lazily, to keep startup fast.
var (
	schemaTemplate  = sync.OnceValue(func() *template.Template { return parseTemplate("schema.html", "search.js") })
	listingTemplate = sync.OnceValue(func() *template.Template { return parseTemplate("listing.html", "filter.js") })
)

// parseTemplate returns the template of a page, whose Content Security Policy allows only its own style and script.
func parseTemplate(page, scriptFile string) *template.Template {
	style, script := readAsset("page.css"), readAsset(scriptFile)
	policy := fmt.Sprintf("default-src 'none'; style-src '%s'; script-src '%s'; img-src data:; base-uri 'none'; form-action 'none'", formatHashSource(style), formatHashSource(script))
	t := template.New(page).Funcs(template.FuncMap{
		"style":            func() template.CSS { return template.CSS(style) },
		"script":           func() template.JS { return template.JS(script) },
		"policy":           func() template.HTMLAttr { return template.HTMLAttr(`content="` + policy + `"`) },
		"formatNumber":     formatNumber,
		"classifyDiffLine": classifyDiffLine,
	})
	return template.Must(t.Parse(readAsset("head.html") + readAsset(page)))
}

// readAsset normalizes the CRLF of a Windows checkout, as a browser does before it checks a hash.
func readAsset(name string) string {
	text, err := assets.ReadFile("assets/" + name)
	if err != nil {
		panic(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func formatHashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
