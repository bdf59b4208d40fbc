// Package rpni implements Oncina and García's RPNI, which learns a regular language from labeled
// words by state merging.
//
// It follows Algorithms 5 to 7 of Björklund, Björklund and Martens, "Learning Algorithms". Blue
// and red states are both tried shortest word first, and the blue set is recomputed after a merge
// as well as after a promotion, which the listing omits.
package rpni

import (
	"github.com/xmlearn/xmlearn/infer/internal/merging"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// Learn is a [passive.Learner]. It returns the language's minimal automaton if the sample includes
// a characteristic sample.
func Learn(sample passive.Sample, options passive.Options) (passive.Result, error) {
	m, err := merging.New(sample, merging.PositivePrefixes, options)
	if err != nil {
		return passive.Result{}, err
	}
	if err := m.Run(nil); err != nil {
		return passive.Result{Merges: m.MergeCount}, err
	}
	return passive.Result{DFA: m.DFA(), Merges: m.MergeCount}, nil
}
