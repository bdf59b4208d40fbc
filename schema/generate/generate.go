// Package generate generates documents for a schema: valid ones that together cover it, and near
// misses, which are invalid in exactly one way.
package generate

import (
	"bytes"
	"math/rand/v2"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/schema/internal/sample"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Generator generates the documents of one schema. It is not safe for concurrent use.
type Generator struct{ builder *instance.Builder }

// New returns a Generator for s, which must not change afterwards.
func New(s *schema.Schema) *Generator { return &Generator{instance.New(s)} }

// A Document is a generated document.
type Document struct {
	Name      string // a stem for a file name, not unique: the element under test, and any finding code
	Data      []byte
	Violation *Violation // nil if the document is valid
}

// A session is the state of one call to Cover or NearMisses. It validates every document, because
// keys can forbid what the grammar allows, and a mutation may leave a document valid.
type session struct {
	*instance.Builder
	checker   *validate.Checker
	random    *rand.Rand
	documents []Document
}

func newSession(builder *instance.Builder, seed uint64) (*session, error) {
	validator, err := validate.Compile(builder.Schema)
	if err != nil {
		return nil, err
	}
	return &session{Builder: builder, checker: validator.NewChecker(), random: sample.NewRandom(seed)}, nil
}

func (s *session) listFindings(document []byte) (findings []validate.Finding) {
	// Check returns only read errors, and a bytes.Reader has none.
	_ = s.checker.Check(bytes.NewReader(document), func(f validate.Finding) { findings = append(findings, f) })
	return findings
}

// findShortestPaths returns, by TypeID, a shortest path from one of roots to each type, or nil if there is none.
func (s *session) findShortestPaths(roots []instance.Tag) [][]instance.Tag {
	paths := make([][]instance.Tag, len(s.Types))
	s.WalkPaths(roots, func(path []instance.Tag) bool {
		if tag := path[len(path)-1]; paths[tag.TypeID] == nil && !tag.IsNil && !s.isExcludedVariant(tag) {
			paths[tag.TypeID] = path
		}
		return true
	})
	return paths
}

// needsDeclaration reports whether a value of t names an entity or notation. Validators disagree on
// where those are declared, so such values are generated only where the schema requires them.
func needsDeclaration(t schema.SimpleType) bool {
	return len(t.Enumeration) == 0 && t.Uses(xsdtype.Entity, xsdtype.Entities, xsdtype.Notation)
}

// isExcludedVariant reports whether the xsi:type of tag selects a text that needs a declaration.
func (s *session) isExcludedVariant(tag instance.Tag) bool {
	return tag.TypeID != tag.Declaration.Type && needsDeclaration(s.Schema.Types[tag.TypeID].Value)
}

// isExcludedAttribute reports whether a needs a declaration or is in the xsi namespace. A generated
// xsi:schemaLocation would make validators try to open a file.
func (s *session) isExcludedAttribute(a *schema.Attribute) bool {
	return needsDeclaration(a.Value) || a.Name.Space == xmlio.XSINamespace ||
		s.Schema.NamespaceUnaware && strings.HasPrefix(a.Name.Local, "xsi:")
}
