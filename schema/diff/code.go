package diff

import (
	"cmp"

	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/validate"
)

// A Code identifies a kind of change. Codes are stable across releases, and docs/diff.md explains each.
type Code string

const (
	codeRootAdded   Code = "root-added"
	codeRootRemoved Code = "root-removed"

	codeElementAdded    Code = "element-added"
	codeElementRemoved  Code = "element-removed"
	codeElementOptional Code = "element-optional"
	codeElementRequired Code = "element-required"
	codeCountWidened    Code = "count-widened"
	codeCountNarrowed   Code = "count-narrowed"
	codeSequenceChanged Code = "sequence-changed"

	codeAttributeAdded    Code = "attribute-added"
	codeAttributeRemoved  Code = "attribute-removed"
	codeAttributeOptional Code = "attribute-optional"
	codeAttributeRequired Code = "attribute-required"

	codeTextAdded          Code = "text-added"
	codeTextRemoved        Code = "text-removed"
	codeValueChanged       Code = "value-changed"
	codeEnumerationAdded   Code = "enumeration-added"
	codeEnumerationRemoved Code = "enumeration-removed"
	codeDefaultChanged     Code = "default-changed"

	codeNilAdded    Code = "nil-added"
	codeNilRemoved  Code = "nil-removed"
	codeTypeAdded   Code = "type-added"
	codeTypeRemoved Code = "type-removed"
	codeKeyAdded    Code = "key-added"
	codeKeyRemoved  Code = "key-removed"

	codeEntityAdded   Code = "entity-added"
	codeEntityRemoved Code = "entity-removed"
	codeEntityChanged Code = "entity-changed"
)

// A template is the code and message format for something that only one side allows, indexed by that side.
type template [2]struct {
	code   Code
	format string
}

var (
	rootTemplate              = template{{codeRootRemoved, "%s is no longer allowed as the root"}, {codeRootAdded, "%s is now allowed as the root"}}
	elementTemplate           = template{{codeElementRemoved, "%s is no longer allowed"}, {codeElementAdded, "%s is now allowed"}}
	optionalElementTemplate   = template{{codeElementRequired, "%s is now required"}, {codeElementOptional, "%s is now optional"}}
	repeatTemplate            = template{{codeCountNarrowed, "%s may no longer repeat"}, {codeCountWidened, "%s may now repeat"}}
	countTemplate             = template{{codeCountNarrowed, "%s"}, {codeCountWidened, "%s"}}
	attributeTemplate         = template{{codeAttributeRemoved, "%s is no longer allowed"}, {codeAttributeAdded, "%s is now allowed"}}
	optionalAttributeTemplate = template{{codeAttributeRequired, "%s is now required"}, {codeAttributeOptional, "%s is now optional"}}
	textTemplate              = template{{codeTextRemoved, "%s is no longer allowed"}, {codeTextAdded, "%s is now allowed"}}
	enumerationTemplate       = template{{codeEnumerationRemoved, "%s may no longer be %s"}, {codeEnumerationAdded, "%s may now be %s"}}
	nilTemplate               = template{{codeNilRemoved, "%s may no longer be nil"}, {codeNilAdded, "%s may now be nil"}}
	variantTemplate           = template{{codeTypeRemoved, "%s may no longer have the xsi:type %s"}, {codeTypeAdded, "%s may now have the xsi:type %s"}}
	untypedTemplate           = template{{codeTypeRemoved, "%s now needs an xsi:type"}, {codeTypeAdded, "%s no longer needs an xsi:type"}}

	strictnessTemplate = template{
		{codeTypeRemoved, "an element here must now be declared, or have an xsi:type"},
		{codeTypeAdded, "an element here need no longer be declared"},
	}
	// The side without the key allows more documents.
	keyTemplate = template{{codeKeyAdded, "there is a new rule that %s"}, {codeKeyRemoved, "there is no longer a rule that %s"}}
)

// ClassifyFinding returns the code of the change that a finding shows, if the documents of side have it.
func ClassifyFinding(code validate.Code, side Side) Code {
	return cmp.Or(changeCodes[code][side], codeValueChanged)
}

// changeCodes maps a finding's code, and the side that has it, to a change code. The default is
// codeValueChanged.
var changeCodes = map[validate.Code][2]Code{
	findingcode.UnknownRoot:       {codeRootRemoved, codeRootAdded},
	findingcode.UnknownElement:    {codeElementRemoved, codeElementAdded},
	findingcode.MissingElement:    {codeElementRequired, codeElementOptional},
	findingcode.MisplacedElement:  {codeSequenceChanged, codeSequenceChanged},
	findingcode.RepeatedElement:   {codeCountNarrowed, codeCountWidened},
	findingcode.UnexpectedText:    {codeTextRemoved, codeTextAdded},
	findingcode.UnknownAttribute:  {codeAttributeRemoved, codeAttributeAdded},
	findingcode.MissingAttribute:  {codeAttributeRequired, codeAttributeOptional},
	findingcode.NotEnumerated:     {codeEnumerationRemoved, codeEnumerationAdded},
	findingcode.UnknownType:       {codeTypeRemoved, codeTypeAdded},
	findingcode.NotNillable:       {codeNilRemoved, codeNilAdded},
	findingcode.DuplicateKey:      {codeKeyAdded, codeKeyRemoved},
	findingcode.DanglingReference: {codeKeyAdded, codeKeyRemoved},
}
