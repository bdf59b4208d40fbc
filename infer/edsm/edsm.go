// Package edsm implements Price's evidence-driven state merging (EDSM), which learns a regular
// language from labeled words. Among all merges of a blue state into a red one, it applies the
// one with the most evidence.
//
// It follows section 4 of Björklund, Björklund and Martens, "Learning Algorithms", and departs
// from it in these ways:
//
//   - The prefix tree includes the negative words, since they are evidence too.
//   - A merge is scored by how much it raises |D| − |S|, which ranks merges as that figure does.
//     Ties are broken by the blue state's parent, and then by the red state.
//   - A merge that contradicted the sample is not retried: no later merge can make it consistent.
//   - The result is minimized, which drops the states that only negative words reach.
package edsm

import (
	"slices"

	"github.com/xmlearn/xmlearn/infer/internal/merging"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// Learn is a [passive.Learner]. It needs fewer random words than RPNI to identify a language, but
// is not guaranteed to identify one from its characteristic sample.
func Learn(sample passive.Sample, options passive.Options) (passive.Result, error) {
	m, err := merging.New(sample, merging.AllPrefixes, options)
	if err != nil {
		return passive.Result{}, err
	}
	l := learner{m, make([]*candidateList, m.NodeCount())}
	for l.Promote(merging.Root); ; {
		if err := merging.CheckLimits(options, l.MergeCount); err != nil {
			return passive.Result{Merges: l.MergeCount}, err
		}
		if !l.applyStep() {
			return passive.Result{DFA: l.DFA().Minimize(), Merges: l.MergeCount}, nil
		}
	}
}

type learner struct {
	*merging.Merger
	mergeCandidates []*candidateList // by node, once it is blue
}

// A candidateList holds the red states that a blue state has not yet failed to merge into.
type candidateList struct {
	candidates []candidate
	redCount   int // the number of red states added to candidates so far
}

type candidate struct {
	red      merging.Node
	evidence int
	scored   bool // evidence is current; a merge invalidates it, a promotion does not
}

// applyStep promotes a blue state that has no compatible red state, or else applies the best merge.
// It reports false if no state is blue.
func (l *learner) applyStep() bool {
	blue := slices.Collect(l.BlueEdges())
	for _, edge := range blue {
		if !l.canMerge(edge) {
			l.Promote(l.Target(edge))
			return true
		}
	}
	best, bestEdge := candidate{evidence: -1}, merging.Edge{}
	for _, edge := range blue {
		list := l.getCandidates(edge)
		kept := list.candidates[:0]
		for _, c := range list.candidates {
			if l.updateScore(edge, &c) {
				if c.evidence > best.evidence {
					best, bestEdge = c, edge
				}
				kept = append(kept, candidate{red: c.red}) // the next merge invalidates the score
			}
		}
		list.candidates = kept
	}
	return len(blue) > 0 && l.Merge(bestEdge, best.red)
}

// canMerge reports whether the target of edge is compatible with some red state. It stops at the first.
func (l *learner) canMerge(edge merging.Edge) bool {
	list := l.getCandidates(edge)
	for len(list.candidates) > 0 && !l.updateScore(edge, &list.candidates[0]) {
		list.candidates = list.candidates[1:]
	}
	return len(list.candidates) > 0
}

// updateScore computes c.evidence if it is stale, and reports whether the merge is consistent.
func (l *learner) updateScore(edge merging.Edge, c *candidate) bool {
	if !c.scored {
		c.evidence, c.scored = l.ScoreMerge(edge, c.red)
	}
	return c.scored
}

func (l *learner) getCandidates(edge merging.Edge) *candidateList {
	blue := l.Target(edge)
	if l.mergeCandidates[blue] == nil {
		l.mergeCandidates[blue] = &candidateList{}
	}
	list := l.mergeCandidates[blue]
	for ; list.redCount < len(l.Red); list.redCount++ {
		list.candidates = append(list.candidates, candidate{red: l.Red[list.redCount]})
	}
	return list
}
