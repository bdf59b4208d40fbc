package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/drift"
	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/formats"
)

// isCollection reports whether the diff operand path names documents instead of a schema.
func isCollection(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || !formats.IsSchema(path)
}

// detectDrift compares the operands, of which at least one is a collection.
func (r *diffReport) detectDrift(c *cli.Context) (err error) {
	if c.String("format") == "unified" {
		return commandline.NewUsageError(c, "--format unified needs two schemas: learn one from a collection with infer")
	} else if r.names == [2]string{corpus.StandardInput, corpus.StandardInput} {
		return commandline.NewUsageError(c, "standard input cannot be both sides")
	}
	var sides [2]drift.Side
	for side, path := range r.names {
		if sides[side], err = r.openDriftSide(c, path); err != nil {
			return err
		}
	}
	result, err := drift.Compare(c.Context, sides[diff.Old], sides[diff.New])
	if err == nil {
		r.Relation, r.Changes, r.Insignificant = result.Relation, convertDeviations(result.Significant), convertDeviations(result.Insignificant)
	}
	return err
}

func convertDeviations(deviations []drift.Deviation) []reportedChange {
	changes := make([]reportedChange, len(deviations))
	for i, d := range deviations {
		changes[i] = reportedChange{Change: d.Change, DocumentCount: d.DocumentCount, First: &d.First, PValue: d.PValue}
		changes[i].witnesses[d.Side] = d.Witness
	}
	return changes
}

func (r *diffReport) openDriftSide(c *cli.Context, path string) (side drift.Side, err error) {
	side = drift.Side{Name: path, ExtractWitnesses: c.String("witnesses") != ""}
	if commandline.IsEvidence(path) {
		return side, commandline.NewUsageError(c, "%s holds evidence: learn a model from it with infer, and compare that", path)
	} else if !isCollection(path) {
		side.Schema, err = r.loadSchema(path)
		return side, err
	}
	r.inputs.AddCollection(c, path)
	if side.Collection, err = commandline.ParseCollection(c, path); err != nil {
		return side, err
	}
	isFirstPass := true
	side.WrapPass = func(pass func() (corpus.Totals, error)) (corpus.Totals, error) {
		totals, err := runPass(c, side.Collection, func() (corpus.Totals, error) {
			totals, err := pass()
			if !isFirstPass {
				totals.Skipped = nil // already reported
			}
			isFirstPass = false
			return totals, err
		})
		if model, found := formats.FindModel(path); found && errors.Is(err, commandline.ErrNoFiles) {
			err = fmt.Errorf("%s has no documents; to compare the schema in it, name %s", path, model)
		} else if err == nil && len(totals.Bad) > 0 {
			err = fmt.Errorf("%s: %s, so nothing was compared", path, commandline.PrintBadFiles(c.App, totals))
		}
		return totals, err
	}
	if side.ExtractWitnesses || isCollection(r.names[diff.Old]) && isCollection(r.names[diff.New]) {
		err = bufferPipes(side.Collection)
	}
	return side, err
}
