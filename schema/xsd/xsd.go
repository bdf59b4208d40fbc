// Package xsd reads and writes W3C XML Schema 1.0.
//
// A written XSD accepts every document that the schema does, in both libxml2 and Xerces. Where XSD
// cannot express a restriction, it accepts more, and has a comment that starts with "Wider".
//
// Only roots are global elements, and the few that xsi:nil needs inside xs:anyType. All other
// declarations are local, so that a name can have a different type in each context.
package xsd

import (
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/schema/internal/writeutil"
	"github.com/xmlearn/xmlearn/schema/xsd/internal/reader"
	"github.com/xmlearn/xmlearn/xmlio"
)

// Read reads the schema document at path, with the local files that it includes and imports.
// An error inside a file, or an unsupported construct, is an [*xmlio.PlacedError].
func Read(path string) (*schema.Schema, error) { return reader.Read(path, readutil.ReadFile) }

// ReadWith is [Read] with readFile as its only access to files.
func ReadWith(path string, readFile func(path string) ([]byte, error)) (*schema.Schema, error) {
	return reader.Read(path, readFile)
}

// Write returns one file per target namespace. The first is the main file, which has the given name
// and validates every root. The others belong in the same directory: those of schema.xsd are named
// schema-PREFIX.xsd. Validators load the files only if s passes [Check].
func Write(s *schema.Schema, name string) []schema.File { return translate(s, name).files.render() }

// A writer holds the state of one call of [Write].
type writer struct {
	schema *schema.Schema
	files  *fileSet
	err    error // for a name that needs a declaration and cannot have one

	// The results of planning.
	replacements    map[schema.TypeID]replacement
	baseTypes       map[xmlio.Name]baseType
	laxElements     []schema.Element       // the elements inside xs:anyType
	madeEmptiable   map[schema.TypeID]bool // widened to accept empty content
	defaultTypes    []*complexType         // by TypeID, for elements without xsi:type
	variantTypes    map[xmlio.Name]*complexType
	contentModels   []contentModel // by TypeID
	descendantPaths map[schema.TypeID]*schema.Path
	needsEmptyValue map[schema.TypeID]bool // empty types that a field selects, which requires a simple value

	// The components written so far, in order of first reference.
	complexTypes     []*complexType
	simpleTypes      []*simpleType
	simpleTypesByKey map[string]*simpleType
	groups           map[groupKey]xmlio.Name

	// Each kind of component has its own symbol space.
	typeNames, groupNames, attributeGroupNames, constraintNames writeutil.Scope
}

// translate returns a writer whose files are complete.
func translate(s *schema.Schema, name string) *writer {
	s, comments := writeutil.ResolveNamespaces(s)
	portable, nameComments := writeutil.ReplaceNonPortableNames(s)
	comments = append(comments, nameComments...)
	w := newWriter(portable, name)
	if widened, hasIDRefs := widenIDRefs(portable); hasIDRefs && (hasNonPortableID(s) || w.hasUntypedIDs()) {
		comments = append(comments, "Wider: IDREF and IDREFS are checked only as names, as some IDs are in content that is not checked.")
		w = newWriter(widened, name)
	}
	for _, comment := range comments {
		addComment(w.files.main.globals, comment)
	}
	w.writeRoots()
	w.writeLaxElements()
	w.writeGlobalAttributes()
	w.writeComplexTypes()
	w.writeSimpleTypes()
	return w
}

// newWriter plans the type definitions and content models of s.
func newWriter(s *schema.Schema, name string) *writer {
	w := &writer{
		files:            newFileSet(s, name),
		madeEmptiable:    map[schema.TypeID]bool{},
		variantTypes:     map[xmlio.Name]*complexType{},
		descendantPaths:  map[schema.TypeID]*schema.Path{},
		needsEmptyValue:  map[schema.TypeID]bool{},
		simpleTypesByKey: map[string]*simpleType{},
		groups:           map[groupKey]xmlio.Name{},
	}
	s, w.replacements = enforceUniqueAttribution(w.files.prefixQNameValues(s))
	w.baseTypes = recoverBaseTypes(s)
	if widened := w.planLaxContent(s); widened && w.baseTypes != nil {
		w.baseTypes = nil // they do not hold for the widened types
		clear(w.madeEmptiable)
		w.planLaxContent(s)
	}
	w.planComplexTypes()
	for id := range w.schema.Types {
		w.contentModels = append(w.contentModels, w.planContent(&w.schema.Types[id]))
	}
	return w
}
