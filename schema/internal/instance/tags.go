package instance

import (
	"slices"
	"strconv"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Step selects a root or a child. If Name is [schema.AnyName], the builder chooses a name that
// the first wildcard at that position admits.
type Step struct {
	Name xmlio.Name
	Type xmlio.Name // the xsi:type; if zero, the element has one only if it is required
}

// A Tag is one possible start tag of a root or child: its name, xsi:type and xsi:nil.
type Tag struct {
	Step
	Symbol      automata.Symbol // the index among the parent's children
	Declaration *schema.Element
	TypeID      schema.TypeID
	IsNil       bool
}

// ExampleNamespace is the namespace of generated names that must not be in the schema's namespaces.
const ExampleNamespace = "urn:example:other"

// listSiblingTags returns the tags of each of siblings.
func (builder *Builder) listSiblingTags(siblings []schema.Element) [][]Tag {
	tags := make([][]Tag, len(siblings))
	for i := range siblings {
		tags[i] = builder.listTags(siblings, i, builder.listNames(siblings, i)...)
	}
	return tags
}

// listNames returns names that match siblings[index]. The names of a wildcard match no other sibling.
func (builder *Builder) listNames(siblings []schema.Element, index int) []xmlio.Name {
	child := &siblings[index]
	if child.Name != schema.AnyName {
		return []xmlio.Name{child.Name}
	}
	var names []xmlio.Name
	// Under Strict, libxml2 rejects an undeclared name even with an xsi:type.
	if namespace, ok := FindAdmittedNamespace(child.Wildcard); ok && child.Wildcard.ProcessContents != schema.Strict {
		names = append(names, builder.MakeUndeclaredElementName(siblings, namespace, "any"))
	}
	if child.Wildcard.ProcessContents != schema.Skip {
		for _, root := range builder.Schema.Roots {
			if root.Name != schema.AnyName && child.Wildcard.Admits(root.Name.Space) && !containsName(siblings, root.Name) {
				names = append(names, root.Name)
			}
		}
	}
	return names
}

// listTags returns the tags of elements whose names match siblings[index], simplest first for each name.
func (builder *Builder) listTags(siblings []schema.Element, index int, names ...xmlio.Name) (tags []Tag) {
	for _, name := range names {
		declaration := &siblings[index]
		if declaration.Name == schema.AnyName {
			governing, _ := lookup.FindDeclaration(builder.Schema, *declaration, name)
			declaration = &governing
		}
		addTags := func(xsiType xmlio.Name, id schema.TypeID) {
			tag := Tag{Step{name, xsiType}, automata.Symbol(index), declaration, id, false}
			if tags = append(tags, tag); declaration.Nillable {
				tag.IsNil = true
				tags = append(tags, tag)
			}
		}
		if declaration.Type != schema.NoType {
			addTags(xmlio.Name{}, declaration.Type)
		}
		for _, variant := range declaration.Variants {
			addTags(variant.Name, variant.Type)
		}
	}
	return tags
}

// resolveStep returns the tags that step can select among the children of parent.
func (builder *Builder) resolveStep(parent *schema.Type, step Step) (tags []Tag) {
	if step.Name != schema.AnyName {
		for i := range lookup.MatchChildren(parent, step.Name) {
			tags = append(tags, builder.listTags(parent.Children, i, step.Name)...)
		}
	}
	for i := range parent.Children {
		if step.Name == schema.AnyName && parent.Children[i].Name == schema.AnyName {
			tags = append(tags, builder.listTags(parent.Children, i, builder.listNames(parent.Children, i)...)...)
		}
	}
	return slices.DeleteFunc(tags, func(tag Tag) bool { return step.Type != xmlio.Name{} && tag.Type != step.Type })
}

// FindAdmittedNamespace returns a namespace that w admits, preferring no namespace.
func FindAdmittedNamespace(w schema.Wildcard) (string, bool) {
	namespaces := append([]string{"", ExampleNamespace}, w.Namespaces...)
	if index := slices.IndexFunc(namespaces, w.Admits); index >= 0 {
		return namespaces[index], true
	}
	return "", false
}

func containsName(elements []schema.Element, name xmlio.Name) bool {
	return slices.ContainsFunc(elements, func(e schema.Element) bool { return e.Name == name })
}

// MakeUndeclaredElementName returns a name that starts with stem and is neither a root nor among siblings.
func (builder *Builder) MakeUndeclaredElementName(siblings []schema.Element, namespace, stem string) xmlio.Name {
	return makeUnusedName(namespace, stem, func(name xmlio.Name) bool {
		return containsName(siblings, name) || containsName(builder.Schema.Roots, name)
	})
}

// MakeUndeclaredAttributeName returns an attribute name in namespace that t does not declare.
func MakeUndeclaredAttributeName(t *schema.Type, namespace string) xmlio.Name {
	return makeUnusedName(namespace, "other", func(name xmlio.Name) bool { return lookup.FindAttribute(t.Attributes, name) != nil })
}

func makeUnusedName(namespace, stem string, isUsed func(xmlio.Name) bool) xmlio.Name {
	name := xmlio.Name{Space: namespace, Local: stem}
	for n := 2; isUsed(name); n++ {
		name.Local = stem + strconv.Itoa(n)
	}
	return name
}

// WalkPaths calls visit with a path to each tag at or below roots, breadth first, until visit returns
// false. It descends into each type once.
func (builder *Builder) WalkPaths(roots []Tag, visit func(path []Tag) bool) {
	visited := make([]bool, len(builder.Types))
	for queue := [][]Tag{nil}; len(queue) > 0; queue = queue[1:] {
		prefix, tags := queue[0], roots
		if prefix != nil {
			tags = builder.ListFeasibleChildren(prefix[len(prefix)-1].TypeID)
		}
		for _, tag := range tags {
			path := append(slices.Clip(prefix), tag)
			if !visit(path) {
				return
			}
			if !tag.IsNil && !visited[tag.TypeID] {
				visited[tag.TypeID], queue = true, append(queue, path)
			}
		}
	}
}
