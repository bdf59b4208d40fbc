// Package writeutil contains the schema transformations that the XSD, DTD and RELAX NG writers share.
package writeutil

import (
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
)

// MapSlice returns the result of convert for each item, or nil if items is nil.
func MapSlice[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// RewriteTypes returns a copy of s after calling update on each of its types. The copy is shallow,
// so update must replace the slices of a type and not modify them.
func RewriteTypes(s *schema.Schema, update func(*schema.Type)) *schema.Schema {
	rewritten := *s
	rewritten.Types = slices.Clone(s.Types)
	for i := range rewritten.Types {
		update(&rewritten.Types[i])
	}
	return &rewritten
}

// RewriteElements returns a copy of s with rewrite applied to each root and each child.
func RewriteElements(s *schema.Schema, rewrite func(schema.Element) schema.Element) *schema.Schema {
	s = RewriteTypes(s, func(t *schema.Type) { t.Children = MapSlice(t.Children, rewrite) })
	s.Roots = MapSlice(s.Roots, rewrite)
	return s
}

// RewriteAttributes returns a copy of s with rewrite applied to each global and each local attribute.
func RewriteAttributes(s *schema.Schema, rewrite func(schema.Attribute) schema.Attribute) *schema.Schema {
	s = RewriteTypes(s, func(t *schema.Type) { t.Attributes = MapSlice(t.Attributes, rewrite) })
	s.Attributes = MapSlice(s.Attributes, rewrite)
	return s
}

// EscapeComment returns text as the content of an XML comment. It separates consecutive hyphens,
// which are valid in a name but not in a comment.
func EscapeComment(text string) string {
	for strings.Contains(text, "--") {
		text = strings.ReplaceAll(text, "--", "- -")
	}
	return " " + text + " "
}
