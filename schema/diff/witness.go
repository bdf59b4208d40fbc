package diff

import (
	"bytes"
	"context"
	"slices"

	"github.com/xmlearn/xmlearn/schema/generate"
	"github.com/xmlearn/xmlearn/schema/validate"
)

// Witness returns a smallest document that contains the path of change, and is valid for side and
// invalid for the other side. It returns nil if the validator confirms no candidate, and an error
// if a schema is too large to compile.
func (r *Result) Witness(change Change, side Side) ([]byte, error) {
	own, other := r.grammars[side], r.grammars[side.other()]
	candidates, err := other.listNearMisses(change.violations[side])
	if err != nil {
		return nil, err
	}
	if applyEdit := change.edits[side]; applyEdit != nil {
		// An error here only means that the generator cannot produce such a document.
		if document, err := applyEdit(own.getBuilder().DraftPath(change.steps...)).Bytes(); err == nil {
			candidates = slices.Insert(candidates, 0, document)
		}
	}
	for _, document := range candidates {
		if findings, err := own.validateDocument(document); err != nil {
			return nil, err
		} else if len(findings) > 0 {
			continue
		}
		if findings, err := other.validateDocument(document); err != nil {
			return nil, err
		} else if len(findings) > 0 {
			return document, nil
		}
	}
	return nil, nil
}

// A keyViolation identifies the findings that violate a key. With an empty code it matches none.
type keyViolation struct {
	code    validate.Code
	element string // a local name, or "" for any element
}

func (v keyViolation) matches(f validate.Finding) bool {
	return f.Code == v.code && (v.element == "" || f.Element == v.element)
}

// listNearMisses returns the generated documents whose only violation is the given one.
func (g *grammar) listNearMisses(violation keyViolation) (documents [][]byte, err error) {
	if violation.code == "" {
		return nil, nil
	}
	if g.nearMisses == nil {
		if g.nearMisses, err = generate.New(g.Schema).NearMisses(0); err != nil {
			return nil, err
		}
	}
	for _, nearMiss := range g.nearMisses {
		if nearMiss.Violation.Code != violation.code {
			continue
		}
		if findings, err := g.validateDocument(nearMiss.Data); err != nil {
			return nil, err
		} else if slices.ContainsFunc(findings, violation.matches) {
			documents = append(documents, nearMiss.Data)
		}
	}
	return documents, nil
}

func (g *grammar) validateDocument(document []byte) (findings []validate.Finding, err error) {
	if g.validator == nil {
		if g.validator, err = validate.Compile(g.original); err != nil {
			return nil, err
		}
	}
	return g.validator.Check(context.Background(), bytes.NewReader(document))
}
