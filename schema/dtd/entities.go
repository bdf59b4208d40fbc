package dtd

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/xmlearn/xmlearn/xmlio"
)

// entityEscaper converts a replacement text to an entity value that expands to that text.
var entityEscaper = strings.NewReplacer("&", "&#38;", "%", "&#37;", `"`, "&#34;", "\r", "&#13;")

// writeEntities declares general entities, and the notations of the unparsed ones. A schema does
// not keep the identifiers of a notation, so its name is used as its system identifier.
func writeEntities(out *bytes.Buffer, entities []xmlio.EntityDeclaration) {
	if len(entities) > 0 {
		out.WriteString("\n")
	}
	declaredNotations := map[string]bool{}
	for _, e := range entities {
		switch {
		case !e.External:
			fmt.Fprintf(out, "<!ENTITY %s \"%s\">\n", e.Name, entityEscaper.Replace(e.Text))
		case e.Notation == "":
			fmt.Fprintf(out, "<!ENTITY %s SYSTEM %s>\n", e.Name, quoteSystemID(e.SystemID))
		default:
			if !declaredNotations[e.Notation] {
				declaredNotations[e.Notation] = true
				fmt.Fprintf(out, "<!NOTATION %s SYSTEM %s>\n", e.Notation, quoteSystemID(e.Notation))
			}
			fmt.Fprintf(out, "<!ENTITY %s SYSTEM %s NDATA %s>\n", e.Name, quoteSystemID(e.SystemID), e.Notation)
		}
	}
}

func quoteSystemID(systemID string) string {
	if strings.Contains(systemID, `"`) {
		return "'" + systemID + "'"
	}
	return `"` + systemID + `"`
}
