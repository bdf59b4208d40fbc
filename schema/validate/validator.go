// Package validate checks documents against a schema in one streaming pass.
//
// [Compile] turns a schema into tables indexed by small integers, and a [Checker] runs them over
// the scanner's events with a stack of open elements. Valid input touches only those tables.
// Recovery, suggestions, messages, paths and positions are computed only after a violation, in
// time bounded by the size of the schema.
package validate

import (
	"context"
	"io"
	"sync"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Validator is a compiled schema. It is safe for concurrent use.
type Validator struct {
	names             map[xmlio.Name]nameIndex
	document          elementType  // its children are the roots, and its attributes the global attributes
	inferredKeys      []schema.Key // document-wide keys of a learned schema, unlike the scoped identityConstraints of an XSD
	inferredKeyFields [][]keyField // by element name
	hasIDs            bool         // some type uses ID, IDREF or IDREFS

	identityConstraints         []constraint
	selectorFilter, fieldFilter nameFilter // over all the constraints

	isDTD    bool             // see schema.Schema.NamespaceUnaware
	entities *xmlio.EntitySet // nil unless isDTD
	checkers sync.Pool
}

// Check returns the findings in document, which is valid if there are none. The error comes from
// the reader or from ctx. To stream the findings instead of collecting them, use a [Checker].
func (v *Validator) Check(ctx context.Context, document io.Reader) (findings []Finding, err error) {
	checker, reused := v.checkers.Get().(*Checker)
	if !reused {
		checker = v.NewChecker()
	}
	defer v.checkers.Put(checker)
	err = checker.Check(contextReader{ctx, document}, func(f Finding) { findings = append(findings, f) })
	return findings, err
}

// A contextReader fails once ctx is canceled.
type contextReader struct {
	ctx context.Context
	io.Reader
}

func (r contextReader) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}

// Entities returns the general entities of the DTD that the schema was read from, or nil for any
// other schema. [Checker.CheckNext] installs them in its scanner. A scanner that reads ahead of
// the first check, as it does after [xmlio.Scanner.Select], needs them as [xmlio.Options.Entities].
func (v *Validator) Entities() *xmlio.EntitySet { return v.entities }
