// Package learn runs one learning algorithm by itself, on words or trees rather than on XML. It is
// the library form of the learn command, whose inputs docs/learners.md describes.
package learn

import (
	"context"
	"encoding/json/jsontext"
	"fmt"
	"io"
	"slices"

	"github.com/xmlearn/xmlearn/infer/edsm"
	"github.com/xmlearn/xmlearn/infer/gold"
	"github.com/xmlearn/xmlearn/infer/internal/automatonfile"
	"github.com/xmlearn/xmlearn/infer/krpni"
	"github.com/xmlearn/xmlearn/infer/lstar"
	"github.com/xmlearn/xmlearn/infer/nlstar"
	"github.com/xmlearn/xmlearn/infer/oracle"
	"github.com/xmlearn/xmlearn/infer/pac"
	"github.com/xmlearn/xmlearn/infer/rpni"
)

// Options configure [Run]. A passive algorithm requires SamplePath. An active one requires either
// Target, or Oracle with Alphabet and Sampling.
type Options struct {
	Algorithm string // one of [ListAlgorithms]
	Alphabet  string // additional symbols: "ab", "[a-z]" or "head body"; for trees, "f/2 g/1 a"

	SamplePath string    // the training sample
	TestPath   string    // a sample to measure Result.Accuracy on, or ""
	Stdin      io.Reader // the content of a sample whose path is "-"

	Target     string          // a regular expression, or the path of an automaton file or a model
	Oracle     *oracle.Program // answers membership queries instead of Target; the caller closes it
	Sampling   *pac.Sampler    // the parameters for testing conjectures, or nil for exact equivalence
	MaxQueries int             // the maximum number of membership queries, or 0 for no limit

	Trace                       func(line string) // receives each step of the algorithm; may be nil
	WithText, WithJSON, WithDOT bool              // select the formats of the automaton in the result
}

// A Result describes the learned automaton. A count that does not apply to the algorithm is nil.
// Its JSON encoding is the output of "xmlearn learn --format json".
type Result struct {
	Algorithm       string   `json:"algorithm"`
	StateCount      int      `json:"states"`
	Expression      string   `json:"expression,omitempty"` // only if a short one was found
	MergeCount      *int     `json:"merges,omitzero"`
	ComparisonCount *int     `json:"comparisons,omitzero"` // of rows, in Gold's algorithm
	QueryCount      *int     `json:"queries,omitzero"`
	ConjectureCount *int     `json:"conjectures,omitzero"`
	DrawCount       *int     `json:"samples,omitzero"` // of random examples
	OracleRunCount  *int     `json:"oracle_runs,omitzero"`
	Accuracy        *float64 `json:"accuracy,omitzero"`

	JSON jsontext.Value `json:"automaton,omitzero"` // the automaton file
	DOT  []byte         `json:"-"`
	Text []string       `json:"-"` // a line for each state or rule

	IsPrefixTree      bool     `json:"-"` // the sample was too sparse to generalize from
	UnknownSymbols    []string `json:"-"` // the symbols of the test that the automaton lacks, and rejects
	OracleRejectedAll bool     `json:"-"` // more often a wrong command than the empty language
	LastOracleOutput  string   `json:"-"`
}

// An OptionError reports an invalid option. Its message starts with the name of the corresponding
// flag of the learn command.
type OptionError struct{ error }

func newOptionError(format string, args ...any) error {
	return OptionError{fmt.Errorf(format, args...)}
}

// A session holds the state of one call of [Run].
type session struct {
	Options
	ctx    context.Context
	result Result
}

type algorithm struct {
	name     string
	isActive bool // it queries a teacher instead of reading a sample
	run      func(*session) (automatonfile.Automaton, error)
}

var algorithms = []algorithm{
	{"gold", false, passiveLearner{learn: gold.Learn, comparesRows: true}.run},
	{"rpni", false, passiveLearner{learn: rpni.Learn}.run},
	{"edsm", false, passiveLearner{learn: edsm.Learn}.run},
	{"krpni", false, passiveLearner{learn: krpni.Learn, learnsIntervals: true}.run},
	{"lstar", true, activeLearner(lstar.Run).run},
	{"nlstar", true, activeLearner(nlstar.Run).run},
	{"tree", true, (*session).learnTrees},
}

// ListAlgorithms returns the names of the algorithms that read a sample, and of those that query a teacher.
func ListAlgorithms() (passive, active []string) {
	for _, a := range algorithms {
		if a.isActive {
			active = append(active, a.name)
		} else {
			passive = append(passive, a.name)
		}
	}
	return passive, active
}

// Run learns an automaton. It reads the test sample before it starts learning, so that an error in
// that file does not waste a long run.
func Run(ctx context.Context, options Options) (Result, error) {
	index := slices.IndexFunc(algorithms, func(a algorithm) bool { return a.name == options.Algorithm })
	switch {
	case index < 0:
		return Result{}, newOptionError("algorithm %q is unknown", options.Algorithm)
	case algorithms[index].isActive && (options.Target == "") == (options.Oracle == nil):
		return Result{}, newOptionError("target or oracle is required, but not both")
	case options.Oracle != nil && options.Sampling == nil:
		return Result{}, newOptionError("oracle requires sampling parameters")
	}
	s := &session{options, ctx, Result{Algorithm: options.Algorithm, OracleRejectedAll: options.Oracle != nil}}
	if s.Sampling != nil {
		s.Sampling = new(*s.Sampling) // sampling modifies it
	}
	automaton, err := algorithms[index].run(s)
	if err != nil {
		return Result{}, err
	}
	s.result.StateCount = int(automaton.StateCount())
	if options.WithText {
		s.result.Text = automaton.FormatText()
	}
	if options.WithJSON {
		s.result.JSON = automaton.FormatJSON()
	}
	if options.WithDOT {
		s.result.DOT = automaton.FormatDOT()
	}
	return s.result, nil
}
