package infer

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/content"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/hints"
	"github.com/xmlearn/xmlearn/infer/internal/privacy"
	"github.com/xmlearn/xmlearn/infer/internal/probe"
	"github.com/xmlearn/xmlearn/infer/internal/refine"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/infer/internal/statistics"
	"github.com/xmlearn/xmlearn/infer/internal/types"
)

// runPipeline learns a schema once. Each stage reads the results of earlier ones and does not modify them:
//
//	evidence ─▶ contexts ─▶ rules ─▶ content ─▶ types.Define ─▶ probe ─▶ types.BuildGrammar ─▶ statistics
//	                        hints, values, keys                 oracle   keys, tree learner
func runPipeline(ctx context.Context, evidence *corpus.Evidence, options Options, constraints refine.Constraints) (*Result, *types.Grammar, error) {
	log := &stageLog{stageStart: time.Now()}

	clustering, err := contexts.Build(ctx, evidence, contexts.Options{
		MinSupport: options.MinSupport,
		MatchHints: func(path contexts.Path) []int { return hints.Match(options.Hints, path) },
		IsOpen:     func(path contexts.Path) bool { return hints.IsOpen(options.Hints, path) },
		Isolated:   constraints.Isolated,
	})
	if err != nil {
		return nil, nil, err
	}
	log.add("contexts", "%d contexts in %d clusters, %d maps", len(clustering.Nodes), len(clustering.Clusters), len(clustering.Maps))

	selection, err := rules.Select(ctx, clustering, rules.Options{
		CostRatio: costRatios[options.Fit], Privacy: options.getPrivacyMode(), MinSupport: options.MinSupport,
		Hints: options.Hints, Refinements: constraints.Refinements,
	})
	if err != nil {
		return nil, nil, err
	}
	heldCount, selectedCount := selection.Selector.CountCandidates()
	log.add("rules", "%d rules hold, and %d are selected", heldCount, selectedCount)

	models, work, err := content.Learn(ctx, selection.ListBuilders(), content.Learner(1+slices.Index(Learners(), options.Learner)))
	if err != nil {
		return nil, nil, err
	}
	definitions := types.Define(selection, models)
	log.addLearners(work)

	var warnings []string
	if options.Oracle != nil {
		corrected, err := probe.Correct(ctx, options.Oracle, selection, definitions, options.Hints)
		if err != nil {
			return nil, nil, err
		}
		definitions, warnings = corrected.Definitions, corrected.Warnings
		log.add("oracle", "L* learned the children of %d of %d clusters", corrected.LearnedCount, len(definitions))
	}

	grammar, err := types.BuildGrammar(ctx, selection, definitions)
	if err != nil {
		return nil, nil, err
	}
	summary, err := statistics.Summarize(ctx, grammar, statistics.Options{
		MinSupport: options.MinSupport, HasHints: len(hints.List(options.Hints)) > 0, HasOracle: options.Oracle != nil,
	})
	if err != nil {
		return nil, nil, err
	}
	log.addTypes(len(grammar.Schema.Types), grammar.Merging)

	return &Result{
		Schema: grammar.Schema, Reasons: summary.Reasons, Omissions: summary.Omissions, Withheld: summary.Withheld,
		RejectionEstimate: summary.RejectionEstimate, Stages: log.stages, Warnings: append(warnings, grammar.Warnings...), summary: summary,
	}, grammar, nil
}

func (o Options) getPrivacyMode() privacy.Mode {
	switch {
	case o.NoValues:
		return privacy.NoValues
	case o.AllValues:
		return privacy.AllValues
	}
	return privacy.FormatValues
}

// A stageLog times consecutive stages.
type stageLog struct {
	stages     []Stage
	stageStart time.Time
}

func (l *stageLog) add(name, format string, args ...any) {
	l.stages = append(l.stages, Stage{name, fmt.Sprintf(format, args...), time.Since(l.stageStart)})
	l.stageStart = time.Now()
}

// addLearners adds a stage for each word learner. The chain expressions get the remaining time.
func (l *stageLog) addLearners(work *content.Work) {
	index := len(l.stages)
	l.add(content.Chain.String(), "%s won", english.Plural(work.Efforts[content.Chain].Wins, "content model", ""))
	for _, learner := range work.EnabledLearners() {
		effort := work.Efforts[learner]
		summary := fmt.Sprintf("%s won, in %s and %d queries", english.Plural(effort.Wins, "content model", ""), english.Plural(effort.Runs, "run", ""), effort.Queries)
		l.stages = append(l.stages, Stage{learner.String(), summary, effort.Duration})
		l.stages[index].Duration = max(0, l.stages[index].Duration-effort.Duration)
	}
}

func (l *stageLog) addTypes(typeCount int, m types.Merging) {
	if m.Trees == nil {
		l.add("types", "%d types, over the tree learner's budget", typeCount)
		return
	}
	l.add("types", "the tree learner merged %d of %d types, with %d states, %d queries and %d conjectures",
		m.MergedCount, typeCount+m.MergedCount, m.Automaton.StateCount(), m.Queries, m.Conjectures)
}
