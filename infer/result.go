package infer

import (
	"context"
	"time"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/refine"
	"github.com/xmlearn/xmlearn/infer/internal/statistics"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/stats"
)

// A Result is a learned schema with its statistics.
type Result struct {
	Schema    *schema.Schema
	Reasons   []Reason // in order of type
	Omissions []Omission
	Verdicts  []Verdict // for [Options.Invalid], in order
	// RejectionEstimate has the RejectedCount out of DocumentCount in leave-one-out validation.
	RejectionEstimate statistics.RejectionEstimate
	// Withheld has the fields whose closed sets of values the privacy policy omitted, in order,
	// as paths for [Hints]: "order/@channel".
	Withheld []string
	Stages   []Stage
	// Warnings are the limitations of the schema, such as a learner that exceeded its budget.
	Warnings []string

	summary *statistics.Summary
}

type (
	// A Reason is a Rule of one Type of the schema, with its support in Documents and Occurrences.
	Reason = statistics.Reason
	// An Omission is the Description and the support of rare structure in an Element, which the schema rejects.
	Omission = statistics.Omission
	// A Verdict is the schema's first Finding in an invalid File, if any, and the Reason for that result.
	Verdict = refine.Verdict
)

// A Stage is a step of learning, as reported to the user.
type Stage struct {
	Name     string
	Summary  string
	Duration time.Duration
}

// Account returns the statistics that a report shows with the schema. Like the schema, they contain no
// file name and no value but an enumeration's. Each call computes them from the evidence that was
// given to [Learn], which must not have changed since.
func (r *Result) Account() *stats.Account { return r.summary.BuildAccount(r.Warnings) }

// AccountWithExamples is [Result.Account] with sample values, and the files and lines of rare
// structures. Evidence keeps values only where they are few and short, so documents is read again for
// the rest. It may be nil, or a subset of the documents that were learned from.
func (r *Result) AccountWithExamples(ctx context.Context, documents *corpus.Collection) (*stats.Account, error) {
	return r.summary.BuildAccountWithExamples(ctx, r.Warnings, documents)
}
