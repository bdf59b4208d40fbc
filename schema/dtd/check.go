package dtd

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// ErrMapKeys reports a schema that has a map whose keys were withheld.
var ErrMapKeys = errors.New("a DTD must declare each key of a map, and the keys are withheld because they are data")

// Check returns [ErrMapKeys] if the DTD from [Write] would reject the documents that s was learned from,
// and another error if it would not load.
func Check(s *schema.Schema) error {
	if len(s.MapKeys) == 0 && slices.ContainsFunc(s.PrefixUsages, schema.PrefixUsage.IsWildcard) {
		return ErrMapKeys
	}
	return checkAttributeNames(s)
}

// checkAttributeNames rejects an attribute name in which a character of XML 1.0, fifth edition,
// directly follows the colon. libxml2 cannot parse its declaration.
func checkAttributeNames(s *schema.Schema) error {
	var names []string
	for _, usage := range lookup.ListNamedPrefixUsages(s) {
		for _, prefix := range usage.Declares {
			names = append(names, "xmlns:"+prefix)
		}
		if usage.Attribute && len(usage.Prefixes) > 0 {
			names = append(names, xmlio.QName{Name: usage.Name, Prefix: usage.Prefixes[0]}.String())
		}
	}
	for _, name := range names {
		_, local, _ := strings.Cut(name, ":")
		if _, size := utf8.DecodeRuneInString(local); !writeutil.IsPortableName(local[:size]) {
			return fmt.Errorf("a DTD cannot declare the attribute %q, as libxml2 accepts only a letter of XML 1.0, fourth edition, after the colon; use RELAX NG", name)
		}
	}
	return nil
}
