package main

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/schema/schematest"
)

// inferWithXmllint learns from one seed, with a DTD's validator as the oracle.
func inferWithXmllint(t *testing.T, seed string, flags ...string) (string, error) {
	if testing.Short() {
		t.Skip("runs xmllint for every query")
	}
	schematest.RequireProgram(t, "xmllint")
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"seed.xml": seed, "owner's.dtd": `
		<!ELEMENT list (title?, (term, note+)*)>
		<!ELEMENT title (#PCDATA)>
		<!ELEMENT term (#PCDATA | title)*>
		<!ELEMENT note EMPTY>
		<!ATTLIST note kind (aside | usage) #REQUIRED page CDATA #IMPLIED>`,
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var schema bytes.Buffer
	app := newApp()
	app.Writer, app.ErrWriter = &schema, &bytes.Buffer{}
	command := []string{"xmlearn", "infer", "--oracle", `xmllint --nonet --noout --dtdvalid "owner's.dtd" {}`}
	err := app.RunContext(t.Context(), append(append(command, flags...), "seed.xml"))
	return schema.String(), err
}

const listSeed = `<list><title>1</title><term>a</term><note kind="aside" page="1"/><note kind="usage" page="2"/></list>`

func TestOracleRecoversADTDFromOneSeed(t *testing.T) {
	learned, err := inferWithXmllint(t, listSeed)
	if err != nil {
		t.Fatal(err)
	}
	for _, expected := range []string{
		`element title { text }?, (term, note+)*`, `(text | element title { text })*`,
		`attribute kind { "aside" | "usage" },`, `attribute page { text }?`,
	} {
		if !strings.Contains(learned, expected) {
			t.Errorf("no %s in\n%s", expected, learned)
		}
	}
}

func TestOracleFailureIsAnError(t *testing.T) {
	if _, err := inferWithXmllint(t, listSeed, "--max-queries", "5"); err == nil || !strings.Contains(err.Error(), "--max-queries allows more") {
		t.Errorf("query limit exceeded: %v", err)
	}
	if _, err := inferWithXmllint(t, "<list><term/></list>"); !errors.Is(err, infer.ErrRejectedSeed) || !strings.Contains(err.Error(), "seed.xml: "+infer.ErrRejectedSeed.Error()) {
		t.Errorf("a rejected seed: %v", err)
	}
}
