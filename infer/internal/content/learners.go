package content

import (
	"time"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/active"
	"github.com/xmlearn/xmlearn/infer/edsm"
	"github.com/xmlearn/xmlearn/infer/gold"
	"github.com/xmlearn/xmlearn/infer/internal/wordutil"
	"github.com/xmlearn/xmlearn/infer/krpni"
	"github.com/xmlearn/xmlearn/infer/lstar"
	"github.com/xmlearn/xmlearn/infer/nlstar"
	"github.com/xmlearn/xmlearn/infer/passive"
	"github.com/xmlearn/xmlearn/infer/rpni"
)

// A Learner is a source of content models.
type Learner uint8

const (
	Chain Learner = iota // a chain expression: a sequence of children, choices and any-order groups
	LStar
	RPNI
	NLStar
	Gold
	EDSM
	KRPNI

	LearnerCount // their number
)

// learnerTable has each learner's name as a user types it, its title, and its algorithm of either kind.
var learnerTable = [LearnerCount]struct {
	name, title string
	active      active.Learner
	passive     passive.Learner
}{
	Chain:  {title: "chains"},
	LStar:  {name: "lstar", title: "L*", active: lstar.Run},
	RPNI:   {name: "rpni", title: "RPNI", passive: rpni.Learn},
	NLStar: {name: "nlstar", title: "NL*", active: nlstar.Run},
	Gold:   {name: "gold", title: "Gold", passive: gold.Learn},
	EDSM:   {name: "edsm", title: "EDSM", passive: edsm.Learn},
	KRPNI:  {name: "krpni", title: "KRPNI", passive: krpni.Learn},
}

// Name returns what a user types for the learner. That of [Chain] is empty.
func (l Learner) Name() string { return learnerTable[l].name }

func (l Learner) String() string { return learnerTable[l].title }

// Work is the learners' task, and what they did.
type Work struct {
	// Only is the learner that is to write every content model that it can, or Chain to let
	// chain expressions, L* and RPNI compete.
	Only    Learner
	Efforts [LearnerCount]Effort
}

// EnabledLearners returns the learners that are run.
func (w *Work) EnabledLearners() []Learner {
	if w.Only == Chain {
		return []Learner{LStar, RPNI}
	}
	return []Learner{w.Only}
}

// An Effort is what one learner did.
type Effort struct {
	Runs     int
	Queries  int // put to the teacher
	Wins     int // content models that it wrote some part of
	Duration time.Duration
}

// The budgets of one run. They are counted in steps so that no result depends on the machine.
const (
	maxQueryCount = 50_000
	maxMergeCount = 5_000
	maxRoundCount = 8  // of a passive learner
	maxWordCount  = 24 // that it starts from
	maxWordLength = 16
)

// run returns an automaton that accepts at least the teacher's language, or nil if the learner
// found none within its budget.
func (w *Work) run(learner Learner, t *teacher, seen []automata.Word) *automata.DFA {
	effort, start := &w.Efforts[learner], time.Now()
	defer func() { effort.Runs, effort.Duration = effort.Runs+1, effort.Duration+time.Since(start) }()
	if learn := learnerTable[learner].passive; learn != nil {
		return runPassive(learn, t, seen, effort)
	}
	result, _ := learnerTable[learner].active(t, active.Options{Budget: maxQueryCount}) // the only error is the budget's
	effort.Queries += result.Queries
	return result.DFA
}

// runPassive learns from the words that were seen, and from those of their neighbors that the
// teacher rejects. The learner may reject more than the teacher does, which no rule justifies; a word
// that shows this joins the sample, and it tries again.
func runPassive(learn passive.Learner, t *teacher, seen []automata.Word, effort *Effort) *automata.DFA {
	sample := passive.Sample{Symbols: t.SymbolCount()}
	add := func(word automata.Word) {
		sample.Positive = append(sample.Positive, word)
		for _, near := range wordutil.ListNeighbors(word, t.SymbolCount()) {
			if effort.Queries++; !t.language.Accepts(near) {
				sample.Negative = append(sample.Negative, near)
			}
		}
	}
	for _, word := range seen[:min(len(seen), maxWordCount)] {
		if len(word) <= maxWordLength {
			add(word)
		}
	}
	for range maxRoundCount {
		result, err := learn(sample, passive.Options{Budget: maxMergeCount})
		if err != nil {
			return nil
		}
		missing, included := result.DFA.Includes(t.language)
		if included {
			return result.DFA
		}
		add(missing)
	}
	return nil
}

func (w *Work) add(other *Work) {
	for learner, more := range other.Efforts {
		sum := &w.Efforts[learner]
		sum.Wins, sum.Runs, sum.Queries, sum.Duration = sum.Wins+more.Wins, sum.Runs+more.Runs, sum.Queries+more.Queries, sum.Duration+more.Duration
	}
}
