package main

import (
	"os"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/shard"
)

// splitInputPaths separates documents from evidence files, and lists each evidence file once.
func splitInputPaths(paths []string) (documentPaths, shardPaths []string) {
	var seen []os.FileInfo
	for _, path := range paths {
		if !commandline.IsEvidence(path) {
			documentPaths = append(documentPaths, path)
			continue
		}
		info, _ := os.Stat(path) // A nil info equals no other file, and loading reports the error.
		if !slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(other, info) }) {
			shardPaths, seen = append(shardPaths, path), append(seen, info)
		}
	}
	return documentPaths, shardPaths
}

// collectEvidence merges the evidence of documents with the files at shardPaths. It prints each bad
// document, and fails on one unless --skip-bad is set.
func collectEvidence(c *cli.Context, documents *corpus.Collection, shardPaths []string) (evidence *corpus.Evidence, skippedCount int, err error) {
	start := time.Now()
	shards := make([]*corpus.Evidence, len(shardPaths))
	for i, path := range shardPaths { // These are loaded first, so that a corrupt file fails fast.
		if shards[i], err = loadEvidence(path); err != nil {
			return nil, 0, commandline.NewFileError(path, err)
		}
	}
	evidence = &corpus.Evidence{}
	if len(documents.Paths)+len(documents.Sources) > 0 {
		totals, err := runPass(c, documents, func() (totals corpus.Totals, err error) {
			evidence, totals, err = documents.Read(c.Context)
			return totals, err
		})
		if err != nil {
			return nil, 0, err
		}
		if err := commandline.CheckBadFiles(c, totals, len(shards)); err != nil {
			return nil, 0, err
		}
		skippedCount = len(totals.Bad)
	}
	evidence.MergeApart(shards...)
	return evidence, skippedCount, commandline.CheckEvidence(c, evidence, skippedCount, time.Since(start))
}

func loadEvidence(path string) (*corpus.Evidence, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return shard.Read(file)
}
