package schema

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Check returns the first violation of the invariants that this package documents, or nil. Writers
// and validators assume all of them. The order of Types is not checked.
func (s *Schema) Check() error {
	c := checker{Schema: s, typesByXSIType: map[xmlio.Name]TypeID{}, checkedNames: map[xmlio.Name]bool{}, checkedPatterns: map[string]bool{},
		prefix: "roots: "}
	c.checkElements(s.Roots)
	c.require(len(s.Roots) == 1 || !slices.ContainsFunc(s.Roots, Element.IsWildcard), "a root wildcard must be the only root")
	c.require(!s.NamespaceUnaware || len(s.Keys)+len(s.Constraints)+len(s.PrefixUsages) == 0, "a namespace-unaware schema has keys, constraints or prefix usages")
	c.prefix = "global attributes: "
	c.checkAttributes(s.Attributes)
	c.require(!slices.ContainsFunc(s.Attributes, func(a Attribute) bool { return a.Required }), "a global attribute cannot be required")
	c.checkConstraints()
	usedNames := map[string]bool{}
	for i := range s.Types {
		t := &s.Types[i]
		c.enterType(t.Name)
		c.checkDefinitionName(t.Name, usedNames)
		c.checkType(t)
	}
	if c.err == nil { // the keys are found through the types
		c.checkKeys()
	}
	c.checkEntities()
	c.checkPrefixUsages()
	if s.Trees != nil {
		c.checkTreeAutomaton()
	}
	return c.err
}

// An errorRecorder keeps the first error of a series of checks, so that callers need not test each.
type errorRecorder struct {
	prefix string // names the component that is being checked
	err    error
}

func (f *errorRecorder) enterType(name string) { f.prefix = fmt.Sprintf("type %q: ", name) }

// require records an error unless ok is true, and returns ok.
func (f *errorRecorder) require(ok bool, format string, args ...any) bool {
	if !ok && f.err == nil {
		f.err = errors.New(f.prefix + fmt.Sprintf(format, args...))
	}
	return ok
}

type checker struct {
	*Schema
	errorRecorder
	typesByXSIType  map[xmlio.Name]TypeID // by xsi:type
	checkedNames    map[xmlio.Name]bool   // a cache, since a name recurs in many types
	checkedPatterns map[string]bool       // likewise for patterns
}

const xmlnsNamespace = "http://www.w3.org/2000/xmlns/"

var illegalCharPattern = regexp.MustCompile(`[^\t\n\r -\x{D7FF}\x{E000}-\x{FFFD}\x{10000}-\x{10FFFF}]`)

func isXMLText(s string) bool { return utf8.ValidString(s) && !illegalCharPattern.MatchString(s) }

// checkDefinitionName checks the name of a type or constraint, and adds it to used.
func (c *checker) checkDefinitionName(name string, used map[string]bool) {
	c.require(xmlio.IsNCName(name), "its name is not an XML name without a colon")
	c.require(!used[name], "it is defined twice")
	used[name] = true
}

func (c *checker) checkName(name xmlio.Name) {
	if !c.checkedNames[name] {
		c.checkedNames[name] = true
		legal := xmlio.IsNCName(name.Local) && isXMLText(name.Space) && name.Space != xmlnsNamespace
		if c.NamespaceUnaware {
			legal = name.Space == "" && xmlio.IsNCName(strings.ReplaceAll(name.Local, ":", "_"))
		}
		c.require(legal, "%q is not a legal name", name)
	}
}

func (c *checker) checkAttributeName(name xmlio.Name) {
	c.checkName(name)
	c.require(c.NamespaceUnaware || name != xmlio.Name{Local: "xmlns"}, "xmlns is not an attribute")
}

func (c *checker) checkTypeID(id TypeID, referrer xmlio.Name) {
	c.require(0 <= id && int(id) < len(c.Types), "the type of %q does not exist", referrer)
}

func (c *checker) checkElements(elements []Element) {
	seen := map[xmlio.Name]bool{}
	for _, e := range elements {
		if e.IsWildcard() {
			c.checkWildcard(e.Wildcard)
		} else {
			c.checkName(e.Name)
			c.require(!seen[e.Name], "%q is declared twice", e.Name)
			seen[e.Name] = true
		}
		c.checkText(e.Default)
		for _, index := range e.Constraints {
			c.checkConstraintIndex(index)
		}
		c.require(!c.NamespaceUnaware || !e.Nillable && len(e.Variants) == 0, "%q is nillable or has variants in a namespace-unaware schema", e.Name)
		if e.Type != NoType {
			c.checkTypeID(e.Type, e.Name)
		} else {
			c.require(len(e.Variants) > 0 || e.IsWildcard() && e.Wildcard.ProcessContents == Strict, "%q has neither a type nor variants", e.Name)
		}
		for i, variant := range e.Variants {
			c.checkName(variant.Name)
			c.checkTypeID(variant.Type, variant.Name)
			c.require(i == 0 || e.Variants[i-1].Name.Compare(variant.Name) < 0, "variant %q is repeated or out of order", variant.Name)
			earlier, known := c.typesByXSIType[variant.Name]
			c.require(!known || earlier == variant.Type, "xsi:type %q selects another type elsewhere", variant.Name)
			c.typesByXSIType[variant.Name] = variant.Type
		}
	}
}

func (c *checker) checkWildcard(w Wildcard) {
	c.require(w.ProcessContents <= Strict, "a wildcard has an invalid ProcessContents")
	for i, space := range w.Namespaces {
		c.checkText(space)
		c.require(i == 0 || w.Namespaces[i-1] < space, "namespace %q is repeated or out of order", space)
	}
}

func (c *checker) checkAttributes(attributes []Attribute) {
	for i, a := range attributes {
		c.checkAttributeName(a.Name)
		c.require(i == 0 || attributes[i-1].Name.Compare(a.Name) < 0, "attribute %q is repeated or out of order", a.Name)
		isOptional := isSchemaLocation(a.Name) || a.Name == XSIType || a.Name == XSINil
		c.require(!isOptional || !a.Required, "xsi:%s is required", a.Name.Local)
		c.checkSimpleType(a.Value)
		c.checkText(a.DefaultText())
	}
}

func (c *checker) checkType(t *Type) {
	c.checkAttributes(t.Attributes)
	if t.AttributeWildcard != nil {
		c.require(!t.AnyAttributes, "it has two wildcards for attributes")
		c.checkWildcard(*t.AttributeWildcard)
	}
	c.require(t.Kind <= Mixed, "its kind is unknown")
	c.checkSimpleType(t.Value)
	c.checkElements(t.Children)
	if c.require(t.Content != nil, "its content is nil") {
		c.require(t.Kind >= Elements || t.Content.IsEpsilon() && len(t.Children) == 0, "its kind allows no children")
		c.checkContent(t)
	}
}

func (k Key) listFields() []Field { return append([]Field{k.Field}, k.References...) }

func (c *checker) checkKeys() {
	c.prefix = "keys: "
	keyElements := map[xmlio.Name]bool{}
	for _, key := range c.Keys {
		for _, field := range key.listFields() {
			keyElements[field.Element] = true
		}
	}
	datatypes := map[Field][]xsdtype.Builtin{}
	for _, parent := range c.Types {
		for _, e := range parent.Children {
			if !keyElements[e.Name] {
				continue
			}
			for id := range e.Types() {
				for _, a := range c.Types[id].Attributes {
					if field := (Field{e.Name, a.Name}); !slices.Contains(datatypes[field], a.Value.Type) {
						datatypes[field] = append(datatypes[field], a.Value.Type)
					}
				}
			}
		}
	}
	for _, key := range c.Keys {
		for _, field := range key.listFields() {
			c.checkName(field.Element)
			path := field.Element.String() + "/@" + field.Attribute.String()
			c.require(len(datatypes[field]) > 0, "%q is not declared below the root", path)
			c.require(len(datatypes[field]) == 1 && slices.Equal(datatypes[field], datatypes[key.Field]), "%q must have one datatype, which is that of its key", path)
		}
	}
}

func (c *checker) checkPrefixUsages() {
	type role struct {
		name      xmlio.Name
		attribute bool
	}
	seen := map[role]bool{}
	for i, s := range c.PrefixUsages {
		c.prefix = fmt.Sprintf("prefix usage of %q: ", s.Name)
		switch {
		case s.IsWildcard():
			c.require(len(s.Prefixes)+len(s.Declares) == 0, "a wildcard has prefixes")
		case s.Attribute:
			c.checkAttributeName(s.Name)
		default:
			c.checkName(s.Name)
		}
		c.require(!seen[role{s.Name, s.Attribute}] && (i == 0 || c.PrefixUsages[i-1].Name.Compare(s.Name) <= 0), "it is repeated or out of order")
		seen[role{s.Name, s.Attribute}] = true
		c.checkPrefixes(s.Prefixes)
		c.checkPrefixes(s.Declares)
		for j, name := range s.Types {
			c.checkName(name)
			c.require(j == 0 || s.Types[j-1].Compare(name) < 0, "xsi:type %q is repeated or out of order", name)
		}
		for _, prefix := range s.Prefixes {
			c.require(s.allowsPrefix(prefix), "prefix %q cannot be bound to its namespace", prefix)
		}
	}
}

func (s PrefixUsage) allowsPrefix(prefix string) bool {
	switch {
	case s.Name.Space == "":
		return prefix == ""
	case s.Name.Space == xmlio.XMLNamespace:
		return prefix == "xml"
	case prefix == "":
		return !s.Attribute // the default namespace is only for elements
	}
	return prefix != "xml"
}

func (c *checker) checkPrefixes(prefixes []string) {
	for i, prefix := range prefixes {
		c.require(prefix == "" || xmlio.IsNCName(prefix) && prefix != "xmlns", "%q is not a legal prefix", prefix)
		c.require(i == 0 || prefixes[i-1] < prefix, "prefix %q is repeated or out of order", prefix)
	}
}

func (c *checker) checkTreeAutomaton() {
	c.prefix = "tree automaton: "
	if !c.require(c.Trees.Automaton != nil, "Automaton is nil") {
		return
	}
	stored := c.Trees.Automaton.Encode()
	_, err := stored.Decode(automata.Symbol(len(c.Trees.Labels)))
	c.require(err == nil, "%v", err)
	c.require(!slices.ContainsFunc(stored.Rules, func(rule tree.Rule) bool {
		return rule.Symbol == xmlio.Apply && len(rule.Args) != 2 || rule.Symbol != xmlio.Apply && len(rule.Args) != 0
	}), "symbol 0 must have two arguments, and every other symbol none")
}
