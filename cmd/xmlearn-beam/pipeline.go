package main

import (
	"context"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
)

func init() {
	register.DoFn4x1[context.Context, []byte, func(batch), func(partialResult), error](&matchFn{})
	register.Emitter1[batch]()
	register.Emitter1[partialResult]()
	register.DoFn2x3[context.Context, batch, int, partialResult, error](&readFn{})
	register.Combiner1[partialResult](&mergeFn{})
	register.DoFn2x1[context.Context, partialResult, error](&inferFn{})
}

// mergeKeyCount is the number of parallel merges before the final merge.
const mergeKeyCount = 8

// newPipeline returns
//
//	match ─▶ batches of files ─▶ read ─▶ merge per key ─▶ merge ─▶ learn, write and report
func newPipeline(j job, reportPath string) *beam.Pipeline {
	pipeline, s := beam.NewPipelineWithRoot()
	batches, skippedTotals := beam.ParDo2(s.Scope("Match"), &matchFn{j}, beam.Impulse(s))
	// Without the reshuffle, a runner would read every batch on the worker that matched it.
	read := beam.ParDo(s.Scope("Read"), &readFn{j}, beam.Reshuffle(s, batches))
	parts := beam.DropKey(s, beam.CombinePerKey(s.Scope("MergePerKey"), &mergeFn{}, read))
	merged := beam.Combine(s.Scope("Merge"), &mergeFn{}, beam.Flatten(s, parts, skippedTotals))
	beam.ParDo0(s.Scope("Infer"), &inferFn{j, reportPath}, merged)
	return pipeline
}
