package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/xmlearn/xmlearn/cmd/internal/commandline"
	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/infer/oracle"
	"github.com/xmlearn/xmlearn/xmlio"
)

// learnSchema infers a schema from evidence. With --oracle, documents are the seeds.
func learnSchema(c *cli.Context, documents *corpus.Collection, evidence *corpus.Evidence, options infer.Options) (result *infer.Result, queryCount int, err error) {
	if !c.IsSet("oracle") {
		result, err = infer.LearnContext(c.Context, evidence, options)
		return result, 0, err
	}
	seeds, _, err := documents.Extract(c.Context, nil)
	if err != nil {
		return nil, 0, err
	}
	session, err := startOracle(c, cmp.Or(seeds[0].Extension(), ".xml"))
	if err != nil {
		return nil, 0, err
	}
	options.Oracle = &infer.Oracle{Seeds: listSources(seeds), Ask: func(document []byte) (oracle.Answer, error) { return session.Ask(c.Context, document) }}
	result, err = infer.LearnContext(c.Context, evidence, options)
	return result, session.QueryCount(), session.finish(err)
}

// readInvalidDocuments reads --invalid. It skips ill-formed documents, which every schema rejects.
func readInvalidDocuments(c *cli.Context) ([]corpus.Source, error) {
	collection, err := commandline.ParseCollection(c, c.StringSlice("invalid")...)
	if err != nil {
		return nil, err
	}
	var invalid []corpus.Extract
	totals, err := runPass(c, collection, func() (totals corpus.Totals, err error) {
		invalid, totals, err = collection.Extract(c.Context, nil)
		return totals, err
	})
	if err != nil {
		return nil, fmt.Errorf("--invalid: %w", err)
	}
	for _, bad := range totals.Bad {
		syntaxErr, isIllFormed := errors.AsType[*xmlio.SyntaxError](bad)
		if !isIllFormed {
			return nil, bad
		}
		commandline.PrintStatus(c.App, "%s:%d:%d: rejected: %s", bad.Name, syntaxErr.Line, syntaxErr.Column, syntaxErr.Message)
	}
	return listSources(invalid), nil
}

func listSources(extracts []corpus.Extract) (sources []corpus.Source) {
	for _, extract := range extracts {
		sources = append(sources, extract.Source())
	}
	return sources
}
