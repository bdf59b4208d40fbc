package validate

import (
	"cmp"
	"strconv"

	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Finding is one violation in a document.
type Finding struct {
	Line, Column int    // of the invalid tag or text, from 1
	Path         string // such as /orders/order[3]/item[2]/@sku, with the document's prefixes
	Code         Code
	Message      string // what was found and what was expected

	// The remaining fields are for grouping findings by cause. They are empty for findingcode.IllFormed.
	Element, Parent         string // local names of the last element of Path and of its parent, if any
	ElementPath, ParentPath string // their paths without ordinals, such as orders/order/item
	Attribute               string // the qualified name of the attribute that ends Path, if any
	OfParent                bool   // the violated declaration is that of Parent, not of Element
	Expected                string // the second part of Message
	Missing                 string // the missing child, attribute or field, such as <price>
	Suggestion              string // the value or type of which the one found is a likely misspelling
}

// A Code identifies a kind of finding, such as "missing-element"; docs/findings.md lists them.
// Codes are stable across releases, and messages are not.
type Code string

// describe returns f with the given code and a message.
func (f Finding) describe(code Code, found, expected string) Finding {
	f.Code, f.Message, f.Expected = code, "found "+found+", expected "+expected, expected
	f.OfParent = code == findingcode.UnknownRoot || code == findingcode.UnknownElement || code == findingcode.MisplacedElement || code == findingcode.RepeatedElement
	return f
}

// emit reports a finding, or delays it behind a forward reference: see [keyTables].
func (c *Checker) emit(finding Finding) {
	c.findingCount++
	if len(c.keys.forwardRefs) > 0 {
		c.keys.delayed = append(c.keys.delayed, finding)
	} else {
		c.report(finding)
	}
}

func (c *Checker) emitAtTag(code Code, found, expected string) {
	c.emit(c.locateCurrent(c.scanner.Position(), nil).describe(code, found, expected))
}

// emitAtValue reports a violation in attr, or in the current text if attr is nil.
func (c *Checker) emitAtValue(attr *xmlio.Attr, code Code, found, expected string) {
	c.emitSuggestion(attr, code, "", found, expected)
}

// emitSuggestion is like emitAtValue, and sets [Finding.Suggestion].
func (c *Checker) emitSuggestion(attr *xmlio.Attr, code Code, suggestion, found, expected string) {
	finding := c.locateCurrent(c.getValuePosition(attr), attr).describe(code, found, expected)
	finding.Suggestion = suggestion
	c.emit(finding)
}

// emitMissing reports that the current element lacks a child, attribute or field.
func (c *Checker) emitMissing(position xmlio.Position, code Code, missing, found, expected string) {
	finding := c.locateCurrent(position, nil).describe(code, found, expected)
	finding.Missing = missing
	c.emit(finding)
}

// emitMissingChild reports that missing is required before the current end tag.
func (c *Checker) emitMissingChild(missing string) {
	c.emitMissing(c.scanner.Position(), findingcode.MissingElement, missing, c.formatEndTag(c.getCurrentFrame()), missing+" before it")
}

// emitMissingSibling reports that missing is required before the current start tag.
func (c *Checker) emitMissingSibling(missing string) {
	finding := c.locateCurrent(c.scanner.Position(), nil).describe(findingcode.MissingElement, c.formatCurrentTag(), missing+" before it")
	finding.Missing, finding.OfParent = missing, true
	c.emit(finding)
}

// getValuePosition returns the position of attr's start tag, or of the current text if attr is nil.
func (c *Checker) getValuePosition(attr *xmlio.Attr) xmlio.Position {
	if attr == nil {
		return c.scanner.TextPosition()
	}
	return c.scanner.Position()
}

// A deep path keeps only its first and last steps. Otherwise a violation at every level would take
// quadratic time to report.
const leadingStepCount, trailingStepCount = 4, 20

// A pathStep is an element or the final attribute of a path. Steps are formatted only for a finding.
type pathStep struct {
	name                    xmlio.NameID
	isAttribute, followsGap bool
	ordinal                 int
}

// appendPath appends the path of the current element, and then attr unless it is nil.
func (c *Checker) appendPath(path []pathStep, attr *xmlio.Attr) []pathStep {
	for depth, resumeDepth := 1, len(c.stack)-trailingStepCount; depth < len(c.stack); depth++ {
		followsGap := depth > leadingStepCount && depth < resumeDepth
		if followsGap {
			depth = resumeDepth
		}
		path = append(path, pathStep{name: c.stack[depth].name, followsGap: followsGap, ordinal: c.stack[depth].ordinal})
	}
	if attr != nil {
		path = append(path, pathStep{name: attr.Name, isAttribute: true})
	}
	return path
}

// locateCurrent is locate for attr, or for the current element if attr is nil.
func (c *Checker) locateCurrent(position xmlio.Position, attr *xmlio.Attr) Finding {
	return c.locate(position, c.appendPath(make([]pathStep, 0, 8), attr))
}

// locate returns a Finding in which only the position, the paths and the names are set.
func (c *Checker) locate(position xmlio.Position, path []pathStep) Finding {
	f := Finding{Line: position.Line, Column: position.Column}
	full, plain, parentLength := make([]byte, 0, 128), make([]byte, 0, 128), 0
	for i, step := range path {
		name := c.getQName(step.name)
		if step.isAttribute {
			f.Attribute = formatQName(name)
			full = append(append(full, "/@"...), f.Attribute...)
			break
		}
		start := len(full)
		if step.followsGap {
			full = append(full, "/"+ellipsis...)
		}
		full = append(append(full, '/'), formatQName(name)...)
		f.Parent, f.Element = f.Element, truncateText(name.Local, maxNameBytes)
		if i == 0 { // the root has no ordinal, and ElementPath no leading slash
			plain = append(plain, full[1:]...)
			continue
		}
		parentLength, plain = len(plain), append(plain, full[start:]...)
		full = append(strconv.AppendInt(append(full, '['), int64(step.ordinal), 10), ']')
	}
	f.Path, f.ElementPath = cmp.Or(string(full), "/"), string(plain)
	f.ParentPath = f.ElementPath[:parentLength]
	return f
}
