package reader

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A node is an element of a schema document.
type node struct {
	xmlio.Location
	tag        string      // the local name
	attributes namedValues // those without a namespace
	bindings   namedValues // from prefix to namespace
	document   *document
	parent     *node
	children   []*node // without annotations

	original    *node // in an xs:redefine, the component that this one replaces
	isRedefined bool
}

// A document is one file, loaded into one target namespace.
type document struct {
	root            *node
	targetNamespace string
	isChameleon     bool // it declares no target namespace, and takes that of the including document
}

type namedValue struct{ name, value string }

type namedValues []namedValue

func (list namedValues) lookup(name string) (value string, found bool) {
	for _, item := range list {
		if item.name == name {
			return item.value, true
		}
	}
	return "", false
}

// raiseError aborts reading with an error at the location of n.
func (n *node) raiseError(format string, args ...any) {
	panic(bailout{readutil.ErrorAt(n.Location, format, args...)})
}

// String describes n for error messages, as in `xs:group "inline"`.
func (n *node) String() string {
	if n.hasAttribute("name") {
		return "xs:" + n.tag + " " + strconv.Quote(n.getAttribute("name"))
	}
	return "xs:" + n.tag
}

func (n *node) hasAttribute(attribute string) bool {
	_, found := n.attributes.lookup(attribute)
	return found
}

// getAttribute returns the value of attribute without leading and trailing white space, or "" if it is absent.
func (n *node) getAttribute(attribute string) string {
	value, _ := n.attributes.lookup(attribute)
	return strings.TrimSpace(value)
}

// requireAttribute is like get, but fails if attribute is absent.
func (n *node) requireAttribute(attribute string) string {
	if !n.hasAttribute(attribute) {
		n.raiseError("%s is missing the attribute %s", n, attribute)
	}
	return n.getAttribute(attribute)
}

// parseKeyword returns the value of attribute, which must be one of keywords, or "" if it is absent.
func (n *node) parseKeyword(attribute string, keywords ...string) string {
	value := n.getAttribute(attribute)
	if n.hasAttribute(attribute) && !slices.Contains(keywords, value) {
		n.raiseError("found %s=%q, expected one of %s", attribute, value, strings.Join(keywords, ", "))
	}
	return value
}

func (n *node) parseBool(attribute string) bool {
	value := n.parseKeyword(attribute, "true", "false", "1", "0")
	return value == "true" || value == "1"
}

// parseCount parses a non-negative integer. It clamps the value to 31 bits, a count that no document reaches.
func (n *node) parseCount(attribute string) int {
	count, err := strconv.ParseUint(strings.TrimPrefix(n.requireAttribute(attribute), "+"), 10, 31)
	if errors.Is(err, strconv.ErrSyntax) {
		n.raiseError("found %s=%q, expected a non-negative integer", attribute, n.getAttribute(attribute))
	}
	return int(min(count, math.MaxInt32))
}

// findChild returns the child that has one of tags, or nil. It fails if there are several.
func (n *node) findChild(tags ...string) (found *node) {
	for _, child := range n.children {
		if slices.Contains(tags, child.tag) {
			if found != nil {
				child.raiseError("%s cannot have both xs:%s and xs:%s", n, found.tag, child.tag)
			}
			found = child
		}
	}
	return found
}

func (n *node) requireChild(tags ...string) *node {
	child := n.findChild(tags...)
	if child == nil {
		n.raiseError("%s is missing the child xs:%s", n, strings.Join(tags, " or xs:"))
	}
	return child
}

func (n *node) isGlobal() bool { return n.parent == n.document.root || n.parent.tag == "redefine" }

// parseName returns the expanded name that n declares.
func (n *node) parseName() xmlio.Name {
	name := xmlio.Name{Space: n.document.targetNamespace, Local: n.requireAttribute("name")}
	if !xmlio.IsNCName(name.Local) {
		n.raiseError("found name=%q, expected an XML name without a colon", name.Local)
	}
	if !n.isGlobal() && (n.tag == "element" || n.tag == "attribute") {
		forms := []string{"qualified", "unqualified"}
		if cmp.Or(n.parseKeyword("form", forms...), n.document.root.parseKeyword(n.tag+"FormDefault", forms...)) != "qualified" {
			name.Space = ""
		}
	}
	return name
}

// resolveQName expands a reference, such as xs:string, in the scope of n.
func (n *node) resolveQName(reference string) xmlio.Name {
	if !readutil.IsQName(reference) {
		n.raiseError("found %q, expected a name or prefix:name", reference)
	}
	prefix, local, hasPrefix := strings.Cut(reference, ":")
	if !hasPrefix {
		prefix, local = "", reference
	}
	namespace := n.requirePrefix(prefix)
	if namespace == "" && n.document.isChameleon {
		namespace = n.document.targetNamespace
	}
	return xmlio.Name{Space: namespace, Local: local}
}

// requirePrefix is like lookupPrefix, but fails if prefix is undeclared.
func (n *node) requirePrefix(prefix string) string {
	namespace, isDeclared := n.lookupPrefix(prefix)
	if !isDeclared {
		n.raiseError("the prefix %s is not declared", prefix)
	}
	return namespace
}

// lookupPrefix returns the namespace that prefix is bound to in the scope of n.
func (n *node) lookupPrefix(prefix string) (namespace string, isDeclared bool) {
	if prefix == "xml" {
		return xmlio.XMLNamespace, true
	}
	for scope := n; scope != nil; scope = scope.parent {
		if namespace, found := scope.bindings.lookup(prefix); found {
			return namespace, true
		}
	}
	return "", prefix == ""
}
