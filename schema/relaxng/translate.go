package relaxng

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A translator holds the state of the translation of one schema to a grammar.
type translator struct {
	nameFormatter
	schema     *schema.Schema
	typeUsages []typeUsage // by TypeID
	comments   []string

	definitionNames   writeutil.Scope
	definitions       []definition
	sharedDefinitions []definition        // they follow the definitions of the types
	sharedReferences  map[string]*pattern // by key
}

func translate(s *schema.Schema) grammar {
	s, comments := writeutil.ResolveNamespaces(addSchemaLocations(s))
	s, nameComments := writeutil.ReplaceNonPortableNames(s)
	t := &translator{
		nameFormatter: newNameFormatter(s), schema: s, typeUsages: collectTypeUsages(s),
		comments: append(comments, nameComments...), sharedReferences: map[string]*pattern{},
	}
	for _, typ := range s.Types {
		t.allocateReference(typ.Name)
	}
	roots := writeutil.MapSlice(s.Roots, func(root schema.Element) *pattern { return t.translateElement(root, s.Roots) })
	for id := range s.Types {
		t.defineType(schema.TypeID(id))
	}
	for _, constraint := range s.Constraints {
		t.addComment("Wider: RELAX NG does not check the identity constraint " + constraint.Name + ".")
	}
	t.describeKeys(s.Keys)
	return grammar{t.defaultNamespace, t.listBindings(), join(choice, roots...), append(t.definitions, t.sharedDefinitions...), t.comments}
}

// addSchemaLocations allows the schema location attributes on the roots of a schema that was read
// from XSD. A learned schema lists them where they were observed.
func addSchemaLocations(s *schema.Schema) *schema.Schema {
	if s.NamespaceUnaware || len(s.PrefixUsages) > 0 {
		return s
	}
	s = new(*s)
	s.Types = slices.Clone(s.Types)
	for _, root := range s.Roots {
		for id := range root.Types() {
			typ := &s.Types[id]
			for _, local := range []string{"noNamespaceSchemaLocation", "schemaLocation"} {
				name := xmlio.Name{Space: xmlio.XSINamespace, Local: local}
				if _, isAllowed := lookup.FindAttributeType(s, typ, name); !isAllowed {
					typ.Attributes = append(slices.Clone(typ.Attributes), schema.Attribute{Name: name})
					slices.SortFunc(typ.Attributes, func(a, b schema.Attribute) int { return a.Name.Compare(b.Name) })
				}
			}
		}
	}
	return s
}

// addComment adds a comment to the end of the grammar, unless it is a duplicate.
func (t *translator) addComment(comment string) {
	if !slices.Contains(t.comments, comment) {
		t.comments = append(t.comments, comment)
	}
}

// describeKeys adds a comment for each key and each reference.
func (t *translator) describeKeys(keys []schema.Key) {
	if len(keys) > 0 {
		t.addComment("RELAX NG does not check these keys:")
	}
	formatField := func(f schema.Field) string {
		return t.formatElementName(f.Element) + "/@" + t.formatPrefixedName(f.Attribute)
	}
	for _, key := range keys {
		t.comments = append(t.comments, "  "+formatField(key.Field)+" is unique in each document")
		for _, reference := range key.References {
			t.comments = append(t.comments, "  "+formatField(reference)+" refers to "+formatField(key.Field))
		}
	}
}

// allocateReference returns a ref pattern with an unused name that is based on preferredName.
func (t *translator) allocateReference(preferredName string) *pattern {
	return &pattern{kind: ref, name: t.definitionNames.Reserve(xmlio.Name{Local: preferredName}).Local}
}

// definePattern adds a definition of body, and returns a reference to it.
func (t *translator) definePattern(preferredName string, body *pattern) *pattern {
	reference := t.allocateReference(preferredName)
	t.definitions = append(t.definitions, definition{name: reference.name, body: body})
	return reference
}

// defineOnce returns a reference to the definition for key, and calls buildBody on first use.
// buildBody may add definitions and refer to key recursively.
func (t *translator) defineOnce(key, preferredName, comment string, buildBody func() *pattern) *pattern {
	if t.sharedReferences[key] == nil {
		t.sharedReferences[key] = t.allocateReference(preferredName)
		body := buildBody()
		t.sharedDefinitions = append(t.sharedDefinitions, definition{t.sharedReferences[key].name, comment, body})
	}
	return t.sharedReferences[key]
}
