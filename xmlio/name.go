package xmlio

import (
	"cmp"

	"github.com/xmlearn/xmlearn/xmlio/internal/chars"
)

// Namespaces that XML and XML Schema reserve.
const (
	XMLNamespace = "http://www.w3.org/XML/1998/namespace"
	XSINamespace = "http://www.w3.org/2001/XMLSchema-instance"
	XSDNamespace = "http://www.w3.org/2001/XMLSchema"
)

// A Name is an expanded name: it identifies an element or attribute regardless of its prefix.
type Name struct {
	Space string // the namespace URI, or "" for none
	Local string
}

// String returns the name as {namespace}local, or as local alone if it has no namespace.
func (n Name) String() string {
	if n.Space == "" {
		return n.Local
	}
	return "{" + n.Space + "}" + n.Local
}

// Compare orders names by local part, then by namespace.
func (n Name) Compare(other Name) int {
	return cmp.Or(cmp.Compare(n.Local, other.Local), cmp.Compare(n.Space, other.Space))
}

// A QName is an expanded name and the prefix that it was written with.
type QName struct {
	Name
	Prefix string
}

// String returns the name as prefix:local, or as local alone if it has no prefix.
func (q QName) String() string {
	if q.Prefix == "" {
		return q.Local
	}
	return q.Prefix + ":" + q.Local
}

// IsNCName reports whether s is an XML name without a colon, as a prefix or a local name must be.
func IsNCName(s string) bool {
	prefix, _, ok := chars.SplitQName([]byte(s))
	return ok && len(prefix) == 0
}
