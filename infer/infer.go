// Package infer turns the evidence about a collection of documents into a schema.
//
// The contexts of each name are clustered unless the evidence distinguishes them. Rules about order,
// counts and values are proposed for each cluster, and those with enough support are selected. The
// word learners turn them into content models, and the tree learner merges equivalent types.
package infer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/hints"
	"github.com/xmlearn/xmlearn/infer/internal/probe"
	"github.com/xmlearn/xmlearn/infer/internal/refine"
	"github.com/xmlearn/xmlearn/infer/internal/types"
)

// Options configures learning. The zero Options are the defaults.
type Options struct {
	Fit Fit
	// NoValues keeps enumerations and patterns out of the schema, even those that hints ask for.
	NoValues bool
	// AllValues writes every closed set of values and every pattern, and keeps the keys of maps for a
	// DTD. By default a literal is written only if it evidently belongs to the format.
	AllValues bool
	// MinSupport omits the structure that fewer documents than this have, unless they are at least
	// half of those that could have it. [Result.Omissions] lists them.
	MinSupport int
	Hints      *Hints
	// Learner is one of [Learners], to write every content model that it can within its budget.
	// This is for comparison; by default L* and RPNI compete with chain expressions.
	Learner string
	// Invalid is documents for the schema to reject, by the least restrictive rules that do so. They
	// are held in memory. [Result.Verdicts] has the result for each.
	Invalid []corpus.Source
	// Oracle, if set, is asked what is valid. Without one, the documents alone decide.
	Oracle *Oracle
}

// Fit trades false rejects against false accepts.
type Fit int

const (
	Balanced Fit = iota // the fewest errors of both kinds together
	Tight               // rejects more documents, invalid and valid
	Loose               // rejects fewer
)

// costRatios has the cost of a false accept under each Fit, relative to that of a false reject.
var costRatios = map[Fit]float64{Balanced: 1, Tight: 8, Loose: 1.0 / 8}

// An Oracle is a program that decides which documents are valid. Its field Seeds is the documents that
// the evidence is about, and its field Ask runs the program on one document, from many goroutines.
type Oracle = probe.Oracle

// Hints are corrections that apply each time a schema is learned. docs/hints.md describes their file.
type Hints = hints.Set

// HintErrors lists the hints that are invalid or cannot be applied, each with a Line and a Message.
type HintErrors = hints.Errors

// ReadHints parses a file of hints. Invalid hints give [HintErrors].
func ReadHints(r io.Reader) (*Hints, error) { return hints.Read(r) }

// Learners returns the names of the word learners.
func Learners() (names []string) {
	for learner := content.Chain + 1; learner < content.LearnerCount; learner++ {
		names = append(names, learner.Name())
	}
	return names
}

var (
	// ErrNoDocuments is the error for evidence of no documents.
	ErrNoDocuments = errors.New("no documents to learn from")
	// ErrRejectedSeed is the error for a seed document that the oracle does not accept.
	ErrRejectedSeed = probe.ErrRejectedSeed
)

// From reads a collection and learns its schema. If some files are unreadable or ill-formed, the
// error joins a [*corpus.BadFile] for each. To learn from the rest, use [corpus.Collection.Read] and [Learn].
func From(ctx context.Context, documents *corpus.Collection, options Options) (*Result, error) {
	evidence, totals, err := documents.Read(ctx)
	errs := []error{err}
	for _, bad := range totals.Bad {
		errs = append(errs, bad)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return LearnContext(ctx, evidence, options)
}

// Learn returns a schema that accepts all the documents that the evidence is about, except those
// that [Options.MinSupport] omits. Hints that cannot be applied give [HintErrors].
func Learn(evidence *corpus.Evidence, options Options) (*Result, error) {
	return LearnContext(context.Background(), evidence, options)
}

// LearnContext is like [Learn], but stops and returns the error of ctx if that is canceled.
func LearnContext(ctx context.Context, evidence *corpus.Evidence, options Options) (result *Result, err error) {
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case evidence.Documents == 0:
		return nil, ErrNoDocuments
	case costRatios[options.Fit] == 0:
		return nil, fmt.Errorf("infer: invalid Options.Fit %d: expected Balanced, Tight or Loose", options.Fit)
	case options.Learner != "" && !slices.Contains(Learners(), options.Learner):
		return nil, fmt.Errorf("infer: invalid Options.Learner %q: expected one of %s", options.Learner, strings.Join(Learners(), ", "))
	case options.NoValues && options.AllValues:
		return nil, errors.New("infer: Options.NoValues and Options.AllValues are mutually exclusive")
	case len(options.Invalid) > 0 && options.Oracle != nil:
		return nil, errors.New("infer: Options.Invalid and Options.Oracle are mutually exclusive")
	}
	verdicts, err := refine.Search(ctx, options.Invalid, func(constraints refine.Constraints) (grammar *types.Grammar, err error) {
		result, grammar, err = runPipeline(ctx, evidence, options, constraints)
		return grammar, err
	})
	if err != nil {
		return nil, err
	}
	result.Verdicts = verdicts
	return result, nil
}
