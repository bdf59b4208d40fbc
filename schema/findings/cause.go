// Package findings groups validation findings by cause, and writes them as text, JSON, JUnit or SARIF.
package findings

import (
	"cmp"

	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/validate"
)

// A Cause identifies the findings that have the same fix. It omits the invalid value and the
// element's ancestors, so a type that is used in many contexts gives one cause.
type Cause struct {
	Code      validate.Code
	Element   string // the local name of the element whose declaration is violated, or "" for the document
	Attribute string // the qualified name of the invalid attribute, if any

	// Detail is the missing or unexpected child, the missing attribute, or else the expected value.
	Detail       string
	IsMisspelled bool // the value is a likely misspelling of Detail
}

// getCause returns the cause of f.
func getCause(f validate.Finding) Cause {
	cause := Cause{Code: f.Code, Element: f.Element, Attribute: f.Attribute}
	if f.OfParent {
		cause.Element = f.Parent
	}
	switch f.Code {
	case findingcode.IllFormed, findingcode.UnknownAttribute, findingcode.UnexpectedText, findingcode.NotNillable:
	case findingcode.UnknownRoot, findingcode.UnknownElement, findingcode.MisplacedElement, findingcode.RepeatedElement:
		cause.Detail = f.Element
	case findingcode.MissingAttribute, findingcode.MissingElement:
		cause.Detail = f.Missing
	default:
		cause.Detail, cause.IsMisspelled = cmp.Or(f.Suggestion, f.Expected), f.Suggestion != ""
	}
	return cause
}

// formatSubjectPath returns the path of the element whose declaration f violates, such as order/item.
func formatSubjectPath(f validate.Finding) string {
	if f.OfParent {
		return f.ParentPath
	}
	return f.ElementPath
}

// formatHeading returns a sentence such as "item: <price> is missing".
func (c Cause) formatHeading() string {
	if c.Element == "" {
		return c.describe()
	}
	return c.Element + ": " + c.describe()
}

// isOverflow reports whether c represents all causes of its code beyond the limit on distinct causes.
func (c Cause) isOverflow() bool { return c == Cause{Code: c.Code} && c.Code != findingcode.IllFormed }

// describe describes the violation, without naming the element.
func (c Cause) describe() string {
	if c.isOverflow() {
		return "other causes, too many to list"
	}
	subject := "the text"
	switch {
	case c.Attribute != "":
		subject = "@" + c.Attribute
	case c.Code == findingcode.DuplicateKey: // of an identity constraint, whose fields may be anywhere
		subject = "the key"
	case c.Code == findingcode.DanglingReference:
		subject = "the reference"
	}
	switch c.Code {
	case findingcode.IllFormed:
		return "the document is not well-formed"
	case findingcode.UnknownRoot:
		return "the root <" + c.Detail + "> is unknown"
	case findingcode.UnknownElement:
		return "<" + c.Detail + "> is unknown"
	case findingcode.MisplacedElement:
		return "<" + c.Detail + "> is out of place"
	case findingcode.RepeatedElement:
		return "<" + c.Detail + "> occurs too often"
	case findingcode.MissingElement, findingcode.MissingAttribute:
		return c.Detail + " is missing"
	case findingcode.UnknownAttribute:
		return subject + " is unknown"
	case findingcode.NotNillable:
		return subject + " is not allowed"
	case findingcode.UnexpectedText:
		return "text is not allowed"
	case findingcode.UnresolvedEntity:
		return subject + " refers to an undeclared or external entity"
	case findingcode.CountLimit:
		return "the nested counts of its parent are too ambiguous to check"
	case findingcode.WrongLength:
		return subject + " does not have " + c.Detail
	}
	if c.IsMisspelled {
		return subject + " is perhaps a misspelling of " + c.Detail
	}
	if c.Code == findingcode.UnknownType { // Detail may be "no xsi:type"
		return subject + " names a type that is not allowed (expected " + c.Detail + ")"
	}
	return subject + " is not " + c.Detail
}

func (c Cause) compare(other Cause) int {
	return cmp.Or(
		cmp.Compare(c.Element, other.Element), cmp.Compare(c.Attribute, other.Attribute),
		cmp.Compare(c.Code, other.Code), cmp.Compare(c.describe(), other.describe()),
	)
}

// describeNeutrally words c without calling it an error: a name that is unknown to the schema simply "occurs".
func (c Cause) describeNeutrally() string {
	switch {
	case c.isOverflow():
	case c.Code == findingcode.UnknownRoot:
		return "the root is <" + c.Detail + ">"
	case c.Code == findingcode.UnknownElement:
		return "<" + c.Detail + "> occurs"
	case c.Code == findingcode.UnknownAttribute, c.Code == findingcode.NotNillable:
		return "@" + c.Attribute + " occurs"
	case c.Code == findingcode.UnexpectedText:
		return "text occurs"
	}
	return c.describe()
}
