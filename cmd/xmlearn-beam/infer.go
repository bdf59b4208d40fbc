package main

import (
	"bytes"
	"context"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/shard"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/xmlio/crash"
)

// inferFn learns from the merged result and writes the outputs. An error in the documents goes into
// the report and does not fail the step, because a runner would retry it.
type inferFn struct {
	Job        job
	ReportPath string
}

func (fn *inferFn) ProcessElement(ctx context.Context, merged partialResult) error {
	defer crash.HandlePanic()
	var stdout, stderr bytes.Buffer
	c, err := fn.Job.parse(&stdout, &stderr)
	if err != nil {
		return err
	}
	files := &storage{ctx: ctx}
	defer files.close()
	var r report
	if err := fn.inferSchema(c, files, merged); err != nil {
		r.ErrorMessage = err.Error()
	}
	r.Stdout, r.Stderr = stdout.Bytes(), stderr.Bytes()
	return r.save(files, fn.ReportPath)
}

func (fn *inferFn) inferSchema(c *cli.Context, files *storage, merged partialResult) error {
	outputs, err := commandline.ParseOutputs(c)
	if err != nil {
		return err
	}
	options, err := commandline.ParseOptions(c, func(string) ([]byte, error) { return fn.Job.Hints, nil })
	if err != nil {
		return err
	}
	documents, shardPaths := partition(c.Args().Slice(), commandline.IsEvidence)
	shards, err := loadShards(c, files, shardPaths)
	if err != nil {
		return err
	}
	if len(documents) > 0 {
		if err := checkTotals(c, documents, merged.totals, len(shards)); err != nil {
			return err
		}
	}
	evidence, skippedCount := &corpus.Evidence{}, len(merged.totals.Bad)
	evidence.Merge(merged.evidence) // a step must not change its input
	evidence.MergeApart(shards...)
	if err := commandline.CheckEvidence(c, evidence, skippedCount, time.Since(fn.Job.Start)); err != nil {
		return err
	}
	return commandline.InferJob{
		Evidence: evidence, SkippedCount: skippedCount, Outputs: outputs, Destination: newDestination(c, files),
		IsRemote: slices.ContainsFunc(c.StringSlice("output"), isURL),
		Learn: func() (*infer.Result, int, error) {
			result, err := infer.LearnContext(files.ctx, evidence, options)
			return result, 0, err
		},
	}.Run(c)
}

func checkTotals(c *cli.Context, documents []string, totals corpus.Totals, shardCount int) error {
	collection, err := commandline.ParseCollection(c, documents...)
	if err != nil {
		return err
	}
	if err := commandline.CheckTotals(c, collection, totals, collection.CheckSelection(totals)); err != nil {
		return err
	}
	return commandline.CheckBadFiles(c, totals, shardCount)
}

func loadShards(c *cli.Context, files *storage, paths []string) (shards []*corpus.Evidence, err error) {
	names, _, err := matchFiles(c, files, paths)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		content, err := files.read(name)
		if err != nil {
			return nil, commandline.NewFileError(name, err)
		}
		evidence, err := shard.Read(bytes.NewReader(content))
		if err != nil {
			return nil, commandline.NewFileError(name, err)
		}
		shards = append(shards, evidence)
	}
	return shards, nil
}
