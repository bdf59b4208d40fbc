// Package drift compares a collection of documents with a schema or with another collection.
// docs/drift.md describes the significance test that separates drift from sampling error.
package drift

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/check"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/findings"
	"github.com/xmlearn/xmlearn/schema/validate"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Side is an operand of [Compare]. Exactly one of Schema and Collection must be set.
type Side struct {
	Name   string // identifies the side in errors
	Schema *schema.Schema
	// Collection is read more than once if both sides are collections or ExtractWitnesses is set.
	Collection *corpus.Collection
	// ExtractWitnesses sets Witness in the significant deviations of Collection.
	ExtractWitnesses bool
	// WrapPass, if not nil, must call pass, which learns from or validates Collection. It can show
	// progress, or inspect the totals and return another error.
	WrapPass func(pass func() (corpus.Totals, error)) (corpus.Totals, error)
}

// A Result lists the deviations of the new side and then of the old, each most frequent first.
type Result struct {
	Relation      diff.Relation // follows the sides of the Significant deviations
	Significant   []Deviation
	Insignificant []Deviation // consistent with sampling error
}

// A Deviation is a cause for which the documents of one side are invalid under the other side's schema.
type Deviation struct {
	diff.Change
	Side          diff.Side // the side whose documents deviate
	DocumentCount int
	First         findings.Record
	PValue        *float64 // nil unless both sides are collections
	Witness       []byte   // the document of First, if [Side.ExtractWitnesses] is set
}

// Compare validates each collection against the other side's schema, which it first infers if that
// side is a collection too. An unreadable or ill-formed document is an error, because it may be the
// one that changed.
func Compare(ctx context.Context, older, newer Side) (*Result, error) {
	sides := [2]*sideState{diff.Old: {Side: older}, diff.New: {Side: newer}}
	for _, s := range sides {
		if (s.Schema == nil) == (s.Collection == nil) || older.Collection == nil && newer.Collection == nil {
			return nil, errors.New("drift: expected two collections, or one collection and one schema")
		} else if older.Collection != nil && newer.Collection != nil {
			if err := s.inferSchema(ctx); err != nil {
				return nil, err
			}
		}
	}
	for _, side := range []diff.Side{diff.New, diff.Old} {
		if err := sides[side].validateAgainst(ctx, sides[diff.New-side]); err != nil {
			return nil, err
		}
	}
	result := classifyDeviations(sides)
	for side, s := range sides {
		if err := s.extractWitnesses(ctx, diff.Side(side), result.Significant); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// A sideState is a Side and the results of the passes over its collection.
type sideState struct {
	Side
	documentCount int
	// elementSupport is the number of documents that contain each local name, with all of them under
	// "". Only those documents can violate the element's rules, so they are its sample size.
	elementSupport map[string]int
	ruleCount      int               // the number of restrictions in the inferred schema
	groups         []*findings.Group // the findings under the other side's schema
	validator      *validate.Validator
}

func (s *sideState) runPass(pass func() (corpus.Totals, error)) (err error) {
	var totals corpus.Totals
	if s.WrapPass != nil {
		totals, err = s.WrapPass(pass)
	} else {
		totals, err = pass()
	}
	switch s.documentCount = totals.Documents; {
	case err != nil:
		return err
	case len(totals.Bad) > 0:
		return totals.Bad[0]
	case totals.Documents == 0:
		return fmt.Errorf("%s: %w", s.Name, infer.ErrNoDocuments)
	}
	return nil
}

func (s *sideState) inferSchema(ctx context.Context) error {
	var evidence *corpus.Evidence
	if err := s.runPass(func() (totals corpus.Totals, err error) {
		evidence, totals, err = s.Collection.Read(ctx)
		return totals, err
	}); err != nil {
		return err
	}
	result, err := infer.LearnContext(ctx, evidence, infer.Options{})
	if err != nil {
		return err
	}
	s.Schema, s.ruleCount, s.elementSupport = result.Schema, len(result.Reasons), map[string]int{"": s.documentCount}
	for name, support := range evidence.Elements {
		s.elementSupport[name.Local] = min(s.elementSupport[name.Local]+support.Documents, s.documentCount)
	}
	return nil
}

func (s *sideState) validateAgainst(ctx context.Context, other *sideState) (err error) {
	if s.Collection == nil {
		return nil
	}
	if s.validator, err = validate.Compile(other.Schema); err != nil {
		return fmt.Errorf("%s: %w", other.Name, err)
	}
	w := &syntaxErrorFilter{Writer: findings.NewGroupWriter(math.MaxInt, func(groups []*findings.Group, _ int, _ findings.Summary) error {
		s.groups = groups
		return nil
	})}
	return s.runPass(func() (corpus.Totals, error) {
		summary, totals, err := check.Validate(ctx, s.validator, s.Collection, w)
		totals.Bad, totals.Documents = append(totals.Bad, w.illFormed...), totals.Documents-len(w.illFormed)
		return totals, errors.Join(err, w.Finish(summary))
	})
}

// A syntaxErrorFilter turns the findings for ill-formed documents into bad files.
type syntaxErrorFilter struct {
	findings.Writer
	illFormed []*corpus.BadFile
}

func (f *syntaxErrorFilter) Add(record findings.Record) {
	if record.Code != "ill-formed" {
		f.Writer.Add(record)
		return
	}
	err := &xmlio.SyntaxError{Line: record.Line, Column: record.Column, Message: record.Message}
	f.illFormed = append(f.illFormed, &corpus.BadFile{Name: record.File, Err: err})
}

// extractWitnesses sets Witness in the deviations that belong to side.
func (s *sideState) extractWitnesses(ctx context.Context, side diff.Side, deviations []Deviation) error {
	selected, indexes := map[corpus.Document]bool{}, map[corpus.Document][]int{}
	for i, d := range deviations {
		if document := (corpus.Document{File: d.First.File, Start: d.First.Start}); d.Side == side {
			selected[document], indexes[document] = true, append(indexes[document], i)
		}
	}
	if !s.ExtractWitnesses || len(selected) == 0 {
		return nil
	}
	collection := *s.Collection
	collection.Scanning.Entities = s.validator.Entities()
	extracts, _, err := collection.Extract(ctx, selected)
	if err == nil && len(extracts) < len(selected) {
		return fmt.Errorf("%s changed while it was being read", s.Name)
	}
	for _, extract := range extracts {
		for _, i := range indexes[extract.Document] {
			deviations[i].Witness = extract.Content
		}
	}
	return err
}
