package schema

import (
	"regexp"
	"strings"

	"github.com/xmlearn/xmlearn/schema/internal/regex"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	patternEscape     = `\\[nrt\\|.?*+(){}\[\]^dDsSwW-]|\\[pP]\{[A-Z][a-z]?\}`
	patternAtom       = `[^\\\[\]{}()|?*+^$]|` + patternEscape + `|\[(?:[^\\\[\]]|` + patternEscape + `)+\]`
	patternQuantifier = `[?*+]|\{\d+(?:,\d*)?\}`
)

// sharedSyntax excludes the Go-only constructs: anchors, flags, lazy quantifiers and most escapes.
var sharedSyntax = regexp.MustCompile(`^(?:[(|]|(?:` + patternAtom + `|\))(?:` + patternQuantifier + `)?)*$`)

func (c *checker) checkText(s string) {
	c.require(isXMLText(s), "value %q has a character that XML forbids", s)
}

func (c *checker) checkSimpleType(v SimpleType) {
	if !c.require(v.Type < xsdtype.BuiltinCount, "a datatype is unknown") {
		return
	}
	for i, s := range v.Enumeration {
		c.checkText(s)
		c.require(i == 0 || v.Enumeration[i-1] < s, "value %q is repeated or out of order", s)
	}
	if v.Pattern != "" {
		c.require(len(v.Enumeration) == 0, "a value has both an enumeration and a pattern")
		_, err := regexp.Compile(v.Pattern)
		c.require(err == nil && isXMLText(v.Pattern) && sharedSyntax.MatchString(v.Pattern), "pattern %q is not in the syntax that XSD and Go share", v.Pattern)
	}
	c.checkFacets(v)
	c.require(v.Item == nil || len(v.Members) == 0, "a value is both a list and a union")
	c.require(v.IsAtomic() || v.Type == xsdtype.String, "a list or union has a datatype of its own")
	if v.Item != nil {
		c.require(v.Item.Item == nil, "the items of a list are lists")
		c.checkSimpleType(*v.Item)
	}
	for _, member := range v.Members {
		c.checkSimpleType(member)
	}
}

func (c *checker) checkFacets(v SimpleType) {
	for _, pattern := range v.Patterns {
		if !c.checkedPatterns[pattern] {
			c.checkedPatterns[pattern] = true
			c.checkText(pattern)
			_, err := regex.Translate(pattern)
			c.require(err == nil, "%v", err)
		}
	}
	for _, bound := range []Bound{v.Min, v.Max} {
		c.require(bound == Bound{} || v.Type.IsOrdered() && v.Type.Accepts([]byte(bound.Value)), "%q cannot bound a value of type %s", bound.Value, v.Type)
	}
	for _, limit := range []*int{&v.MinLength, v.MaxLength, v.TotalDigits, v.FractionDigits} {
		c.require(limit == nil || *limit >= 0, "a length or a number of digits is negative")
	}
	c.require(v.TotalDigits == nil && v.FractionDigits == nil || v.Type.Primitive() == xsdtype.Decimal, "a value of type %s has no digits to count", v.Type)
}

func (c *checker) checkEntities() {
	c.prefix = "entities: "
	c.require(c.NamespaceUnaware || len(c.Entities) == 0, "only a namespace-unaware schema may have entities")
	for i, e := range c.Entities {
		c.require(xmlio.IsNCName(e.Name), "%q is not an XML name without a colon", e.Name)
		c.require(i == 0 || c.Entities[i-1].Name < e.Name, "entity %q is repeated or out of order", e.Name)
		c.require(e.External && e.Text == "" || !e.External && e.SystemID+e.Notation == "", "entity %q is both internal and external", e.Name)
		c.require(e.Notation == "" || xsdtype.Name.Accepts([]byte(e.Notation)), "notation %q is not an XML name", e.Notation)
		c.require(!strings.Contains(e.SystemID, `"`) || !strings.Contains(e.SystemID, "'"), "the system identifier of entity %q has both kinds of quote", e.Name)
		c.checkText(e.Text)
		c.checkText(e.SystemID)
	}
}
