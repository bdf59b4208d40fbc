// Package refine searches for the least restrictive rules that make a schema reject some documents
// that are known to be invalid.
package refine

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/contexts"
	"github.com/xmlearn/xmlearn/infer/internal/rules"
	"github.com/xmlearn/xmlearn/infer/internal/types"
	"github.com/xmlearn/xmlearn/infer/internal/util"
	"github.com/xmlearn/xmlearn/schema/validate"
)

// A Verdict is the result for one invalid document.
type Verdict struct {
	File string
	// Finding is the schema's first finding in the document, or nil if it is accepted.
	Finding *validate.Finding
	// Reason is the rule that was added to reject it, if any; or why it could not be rejected.
	Reason string
}

// Constraints is the input of one round of learning.
type Constraints struct {
	Refinements []rules.Refinement
	Isolated    []contexts.Path // see [contexts.Options]
}

// An action is a refinement, or the isolation of the node at its path.
type action struct {
	rules.Refinement
	isIsolation bool
}

// A counterexample is an invalid document, with the state of the search for a rule that rejects it.
type counterexample struct {
	Verdict
	content  []byte
	evidence *corpus.Evidence // empty if the document is ill-formed

	tried    map[action]bool
	retained []action // isolations and the rules that they must preserve, which apply along with current
	current  *action
}

// maxRoundCount bounds how often the schema is learned. Most documents need one more round.
const maxRoundCount = 24

// Search calls learn until its schema rejects all of sources that it can, and returns their verdicts
// for the last schema. In each round, every document that is still accepted replaces its action by
// the next in rank.
func Search(ctx context.Context, sources []corpus.Source, learn func(Constraints) (*types.Grammar, error)) ([]Verdict, error) {
	counterexamples, err := readCounterexamples(ctx, sources)
	if err != nil {
		return nil, err
	}
	for round := 1; ; round++ {
		grammar, err := learn(collectConstraints(counterexamples))
		if err != nil || len(sources) == 0 {
			return nil, err
		}
		validator, err := validate.Compile(grammar.Schema)
		if err != nil {
			return nil, err
		}
		var verdicts []Verdict
		hasChanged := false
		for _, c := range counterexamples {
			if err := c.validate(validator.NewChecker()); err != nil {
				return nil, err
			}
			hasChanged = c.Finding == nil && c.advance(ctx, grammar, round >= maxRoundCount) || hasChanged
			if verdicts = append(verdicts, c.Verdict); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
		if !hasChanged {
			return verdicts, nil
		}
	}
}

func readCounterexamples(ctx context.Context, sources []corpus.Source) (all []*counterexample, err error) {
	for _, source := range sources {
		c := &counterexample{File: source.Name, tried: map[action]bool{}}
		if c.content, err = util.ReadSource(source); err != nil {
			return nil, &corpus.BadFile{Name: source.Name, Err: err}
		}
		if c.evidence, _, err = corpus.Of(corpus.FromBytes(source.Name, c.content)).Read(ctx); err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	return all, nil
}

func collectConstraints(counterexamples []*counterexample) (result Constraints) {
	for _, c := range counterexamples {
		if c.current == nil {
			continue
		}
		for _, a := range append(slices.Clip(c.retained), *c.current) {
			if a.isIsolation {
				result.Isolated = append(result.Isolated, a.Path)
			} else {
				result.Refinements = append(result.Refinements, a.Refinement)
			}
		}
	}
	return result
}

func (c *counterexample) validate(checker *validate.Checker) error {
	c.Finding = nil
	return checker.Check(bytes.NewReader(c.content), func(finding validate.Finding) { c.Finding = cmp.Or(c.Finding, &finding) })
}

// advance replaces the current action, which did not reject the document, and reports whether the
// constraints changed. With isLastRound, or if no action is left, it withdraws all of them.
func (c *counterexample) advance(ctx context.Context, grammar *types.Grammar, isLastRound bool) bool {
	hadAction := c.current != nil
	if hadAction && c.current.isIsolation {
		c.retained = append(c.retained, *c.current)
	}
	proposals, failureReason := proposeActions(ctx, grammar, c.evidence)
	index := slices.IndexFunc(proposals, func(p proposal) bool { return !c.tried[p.action] })
	if index < 0 || isLastRound {
		c.current, c.retained, c.Reason = nil, nil, failureReason
		return hadAction
	}
	next := proposals[index]
	if c.current, c.tried[next.action], c.Reason = &next.action, true, next.description; next.isIsolation {
		// Each part of a split cluster has less support, and might otherwise lose the cluster's rules.
		definition := grammar.ByCluster[grammar.Clustering.FindCluster(next.Path)]
		for _, node := range definition.Nodes {
			for _, candidate := range definition.Rules {
				c.retained = append(c.retained, action{Path: node.Path, Statement: candidate.Statement()})
			}
		}
	}
	return true
}
