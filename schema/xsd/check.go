package xsd

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Check returns an error if no XSD can represent s. A target namespace must be a URI, although XML
// allows any string as a namespace. A root must have a name of XML 1.0, fourth edition, and must not
// contradict its xsi attributes.
func Check(s *schema.Schema) error {
	roots := listNamedRoots(s)
	if len(roots) == 0 && len(s.Roots) > 0 {
		return errors.New("XSD must declare each root element by name, and the schema allows any name; use RELAX NG")
	}
	if index := slices.IndexFunc(roots, newSkipPredicate(s)); index >= 0 {
		return fmt.Errorf("XSD cannot accept the root element %q, which contradicts xsi:nil or xsi:type in some documents; use RELAX NG or DTD", roots[index].Name.Local)
	}
	if !mayBeUndeclarable(s) {
		return nil
	}
	w := translate(s, "")
	for _, f := range w.files.all {
		if !isValidTargetNamespace(f.namespace) {
			return fmt.Errorf("XSD cannot state the namespace %q, which its validators reject as an invalid URI; use RELAX NG or DTD", f.namespace)
		}
	}
	return w.err
}

// mayBeUndeclarable reports whether s has a name or namespace that XSD cannot declare. That is an
// error only if the files need a declaration for it, which takes a full translation to determine.
func mayBeUndeclarable(s *schema.Schema) bool {
	for element := range s.Elements() {
		if isNonPortable(element.Name) || slices.ContainsFunc(element.Variants, isNonPortableVariant) {
			return true
		}
	}
	for namespace := range s.Prefixes() {
		if !isValidTargetNamespace(namespace) {
			return true
		}
	}
	return s.NamespaceUnaware || slices.ContainsFunc(slices.Concat(s.PrefixUsages, s.MapKeys), func(usage schema.PrefixUsage) bool {
		if usage.IsWildcard() { // map keys with an xsi:type may need global declarations
			return len(usage.Types) > 0
		}
		return isNonPortable(usage.Name) || slices.ContainsFunc(usage.Types, isNonPortable)
	})
}

func isNonPortable(name xmlio.Name) bool { return !writeutil.IsPortableName(name.Local) }

func isNonPortableVariant(v schema.Variant) bool { return isNonPortable(v.Name) }

// requirePortableName records an error if validators reject a name that no wildcard can replace.
func (w *writer) requirePortableName(role string, name xmlio.Name) {
	if w.err == nil && isNonPortable(name) {
		w.err = fmt.Errorf("XSD cannot declare the %s %q, as its validators accept only the names of XML 1.0, fourth edition; use RELAX NG or DTD", role, name.Local)
	}
}

// The grammar of RFC 3986, which libxml2 follows. Validators escape the characters outside it,
// such as spaces, so only the delimiters matter.
const (
	uriPlain     = `(?:[^%\[\]#/?:@]|%[0-9A-Fa-f]{2})`
	uriPathChar  = `(?:` + uriPlain + `|[:@])`
	uriSegments  = `(?:/` + uriPathChar + `*)*`
	uriScheme    = `[A-Za-z][A-Za-z0-9+.-]*:`
	uriAuthority = `//(?:(?:` + uriPlain + `|:)*@)?(?:\[[0-9A-Fa-f:.]+\]|` + uriPlain + `*)(?::\d+)?`
	uriRooted    = uriAuthority + uriSegments + `|/(?:` + uriPathChar + `+` + uriSegments + `)?`
	uriAbsolute  = uriScheme + `(?:` + uriRooted + `|` + uriPathChar + `+` + uriSegments + `)?`
	uriRelative  = uriRooted + `|(?:` + uriPlain + `|@)+` + uriSegments
	uriQuery     = `\?(?:` + uriPathChar + `|[/?])*`
	uriFragment  = `#(?:` + uriPathChar + `|[/?\[\]])*`
)

var uriReference = regexp.MustCompile(`^(?:` + uriAbsolute + `|` + uriRelative + `)?(?:` + uriQuery + `)?(?:` + uriFragment + `)?$`)

// bareScheme matches a URI such as WebDAV's "DAV:". Xerces follows RFC 2396, which rejects it.
var bareScheme = regexp.MustCompile(`^` + uriScheme + `(?:#|$)`)

func isValidTargetNamespace(namespace string) bool {
	// Xerces trims a target namespace, which then differs from the one in the documents.
	return namespace == strings.Trim(namespace, " \t\r\n") && uriReference.MatchString(namespace) && !bareScheme.MatchString(namespace)
}
