package schema

import (
	"strings"

	"github.com/xmlearn/xmlearn/xmlio"
)

// FormatPaths formats a selector or field as XPath. formatName is not called for [AnyName].
func FormatPaths(paths []Path, formatName func(xmlio.Name) string) string {
	return strings.Join(mapSlice(paths, func(p Path) string { return p.format(formatName) }), " | ")
}

func (p Path) format(formatName func(xmlio.Name) string) string {
	steps := mapSlice(p.Steps, func(step xmlio.Name) string {
		if step == AnyName {
			return "*"
		}
		return formatName(step)
	})
	if len(steps) == 0 {
		steps = []string{"."}
	} else if p.Attribute {
		steps[len(steps)-1] = "@" + steps[len(steps)-1]
	}
	if p.Descendants {
		return ".//" + strings.Join(steps, "/")
	}
	return strings.Join(steps, "/")
}
