package corpus

import (
	"fmt"
	"strings"
	"testing"
)

func TestSelectionRejectsUnsupportedFunctions(t *testing.T) {
	for expression, isSupported := range map[string]bool{
		"//*[name()='p:row']": false, "//row[comment()]": false, "//row[processing-instruction ()]": false,
		"//*[local-name()='row']": true, "//row[.!='name() comment()']": true,
	} {
		c := Of(FromString("a.xml", "<r xmlns:p='u'><p:row><!-- c --><?i?></p:row></r>"))
		c.Select = expression
		_, totals, err := c.Read(t.Context())
		if message := fmt.Sprint(err, totals.Bad); strings.Contains(message, "unsupported") == isSupported || isSupported && totals.Documents != 1 {
			t.Errorf("%s: got %d documents and %s, expected support to be %t", expression, totals.Documents, message, isSupported)
		}
	}
}
