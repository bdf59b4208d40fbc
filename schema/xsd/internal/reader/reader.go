// Package reader translates the documents of an XML Schema 1.0 into a [schema.Schema].
//
// It first loads every document and indexes the global components. Each component is then resolved
// on first reference, so their order is irrelevant and circular definitions are detected.
package reader

import (
	"cmp"
	"path/filepath"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/readutil"
	"github.com/xmlearn/xmlearn/xmlio"
)

const (
	// maxDepth limits the stack depth for nested and derived definitions.
	maxDepth = 500
	// maxExpandedSize limits time and memory where groups and derivation multiply particles,
	// attributes and variants. DocBook 5 uses about 5% of it.
	maxExpandedSize = 2_000_000
)

type reader struct {
	readFile func(path string) ([]byte, error)
	scanner  *xmlio.Scanner

	loadedDocuments  map[documentKey]bool
	loadedNamespaces map[string]bool
	deferredImports  []*node // those without a local file; another import may supply their namespace
	components       map[componentKey]*node
	globals          map[string][]*node // by symbol space, in document order

	// The components resolved so far.
	definitions       map[*node]*typeDefinition
	builtins          map[string]*typeDefinition
	attributeGroups   map[*node]attributeSet
	declarations      map[*node]schema.Element
	substitutes       map[*node][]*node // by head, the direct members of its substitution group
	variants          map[variantKey][]schema.Variant
	constraintIndexes map[*node]int
	sharedKeys        map[*node]bool // the keys that a keyref of another element refers to

	inProgress   map[*node]bool
	expandedSize int

	result          schema.Schema
	definitionsByID []*typeDefinition // parallel to result.Types
	typeNames       readutil.NameAllocator
	constraintNames readutil.NameAllocator
	hasLaxWildcard  bool
}

// A bailout is the panic value that aborts reading. Nearly every step can fail, and none can recover.
type bailout struct{ error }

// Read reads the schema whose main document is at path. It accesses files only through readFile.
func Read(path string, readFile func(path string) ([]byte, error)) (s *schema.Schema, err error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case bailout:
			s, err = nil, cause.error
		default:
			panic(cause)
		}
	}()
	r := newReader(readFile)
	root := r.loadAllDocuments(filepath.Clean(path), data)
	r.translate(root)
	locations := make([]xmlio.Location, len(r.definitionsByID))
	for id, d := range r.definitionsByID {
		locations[id] = cmp.Or(d.node, root).Location
	}
	if err := readutil.Finalize(&r.result, locations, root.Location); err != nil {
		return nil, err
	}
	return new(r.result), nil // a copy, so that the parsed documents can be garbage collected
}

func newReader(readFile func(path string) ([]byte, error)) *reader {
	return &reader{
		readFile:          readFile,
		scanner:           new(xmlio.Options).NewScanner(),
		loadedDocuments:   map[documentKey]bool{},
		loadedNamespaces:  map[string]bool{},
		components:        map[componentKey]*node{},
		globals:           map[string][]*node{},
		definitions:       map[*node]*typeDefinition{},
		builtins:          newBuiltins(),
		attributeGroups:   map[*node]attributeSet{},
		declarations:      map[*node]schema.Element{},
		substitutes:       map[*node][]*node{},
		variants:          map[variantKey][]schema.Variant{},
		constraintIndexes: map[*node]int{},
		sharedKeys:        map[*node]bool{},
		inProgress:        map[*node]bool{},
		typeNames:         readutil.NameAllocator{},
		constraintNames:   readutil.NameAllocator{},
	}
}

// translate fills r.result with the global declarations and everything reachable from them.
func (r *reader) translate(root *node) {
	r.linkDerivedTypes()
	r.linkSubstitutes()
	r.findSharedKeys()
	var unsatisfiable []xmlio.Name
	for _, n := range r.globals["element"] {
		if element, isSatisfiable := r.resolveElement(n); isSatisfiable {
			r.result.Roots = append(r.result.Roots, element)
		} else {
			unsatisfiable = append(unsatisfiable, element.Name)
		}
	}
	if len(r.result.Roots) == 0 {
		root.raiseError("the schema declares no global element that can be a document root")
	}
	r.buildTypes()
	if r.hasLaxWildcard && len(unsatisfiable) > 0 {
		// If these were omitted, a lax wildcard would accept them as undeclared names.
		id := r.assignTypeID(&typeDefinition{preferredName: "nothing", kind: schema.Elements, isUnsatisfiable: true})
		r.buildTypes()
		for _, name := range unsatisfiable {
			r.result.Roots = append(r.result.Roots, schema.Element{Name: name, Type: id})
		}
	}
	attributes := map[xmlio.Name]schema.Attribute{}
	for _, n := range r.globals["attribute"] {
		a := r.readAttributeDeclaration(n)
		a.Default = nil
		attributes[a.Name] = a
	}
	r.result.Attributes = sortAttributes(attributes)
}

// enter marks n as in progress until leave is called. It fails on a cycle or excessive depth.
func (r *reader) enter(n *node) (leave func()) {
	if r.inProgress[n] {
		n.raiseError("%s has a circular definition", n)
	}
	if len(r.inProgress) >= maxDepth {
		n.raiseError("the nesting depth of definitions exceeds the limit of %d", maxDepth)
	}
	r.inProgress[n] = true
	return func() { delete(r.inProgress, n) }
}

// addSize accounts for the count components that n adds to the expanded schema.
func (r *reader) addSize(n *node, count int) {
	if r.expandedSize += count; r.expandedSize > maxExpandedSize {
		n.raiseError("with its groups and derivations expanded, the schema exceeds the limit of %d components", maxExpandedSize)
	}
}
