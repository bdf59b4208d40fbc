// Package rule selects the restrictions that the evidence supports.
//
// That no document violates a rule says little by itself: the next one may. But a collection shows
// how often rules of each kind fail in it, because a rule that exactly one document violates would
// have held without that document. This leave-one-out estimate gives the probability that a new
// document violates a rule, which is selected if the errors it would detect outweigh that risk.
package rule

import (
	"github.com/xmlearn/xmlearn/corpus"
)

// A Candidate is a rule with its statistics in the collection.
type Candidate struct {
	Kind            Kind
	Subject, Object Operand
	// PeerGroup separates candidates of one kind whose violation rates are expected to differ.
	PeerGroup int
	// RiskFactor is how many times likelier than its peers the rule is to fail. 0 means 1.
	RiskFactor float64
	// Coverage is the number of errors that the rule would detect in a document that it applies to,
	// if each name in the document had one. 0 means 1.
	Coverage float64

	Trials     corpus.Support // where the rule could have been violated
	Violations corpus.Support // where it was
	// Singletons is for a rule that lists what is allowed, and so has no violations. It is the
	// documents that are the only source of some member of the list.
	Singletons corpus.Support

	Override Override

	// gain and loss are set by [Selector.ScorePending], in documents of a similar collection: the
	// invalid ones that the rule would reject, and the valid ones.
	gain, loss float64
}

// An Override is a decision of the user that replaces a candidate's score.
type Override uint8

const (
	NoOverride Override = iota
	Imposed             // selected if it holds
	Disabled            // never selected
)

const imposedGain = 1e12

// Holds reports whether no document violates the rule. A nil Candidate does not hold.
func (c *Candidate) Holds() bool { return c != nil && !c.Violations.IsObserved() }

// IsSelected reports whether the rule holds and its gain exceeds its loss.
func (c *Candidate) IsSelected() bool { return c.Holds() && c.Override != Disabled && c.NetGain() > 0 }

// IsImposed reports whether the user requires the rule.
func (c *Candidate) IsImposed() bool { return c != nil && c.Override == Imposed }

// NetGain returns the rule's expected gain minus its expected loss.
func (c *Candidate) NetGain() float64 {
	if c.Override == Imposed {
		return imposedGain
	}
	return c.gain - c.loss
}

// Statement returns the identity of the rule.
func (c *Candidate) Statement() Statement { return Statement{c.Kind, c.Subject, c.Object} }
