package schema

import (
	"slices"
)

// IsWildcard reports whether e has the name [AnyName].
func (e Element) IsWildcard() bool { return e.Name == AnyName }

// Admits reports whether w matches the names in the namespace space, with "" for none.
func (w Wildcard) Admits(space string) bool { return slices.Contains(w.Namespaces, space) == w.Only }
