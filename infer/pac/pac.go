// Package pac answers equivalence queries by sampling, for a language that is accessible only through
// membership queries.
//
// A learner that terminates with one of its teachers is probably approximately correct, in the sense
// of section 7 of Björklund, Björklund and Martens, "Learning Algorithms": with probability at least
// 1 − δ, it misclassifies a random example with probability at most ε. That section gives no
// algorithm, and its learner has only examples. This is Angluin's reduction, which keeps the
// membership queries: the i-th conjecture must classify (ln 1/δ + i ln 2) / ε fresh examples correctly.
// A conjecture with an error above ε passes with probability below δ/2^i, and those sum to less than δ.
package pac

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// A Sampler tests the conjectures of one run. Set the first four fields, and create one teacher.
type Sampler struct {
	Epsilon, Delta float64 // both in the open interval (0, 1)
	Seed           uint64
	MaxSize        int // the maximum length of a word, or approximate node count of a tree

	DrawCount int // the number of examples drawn so far, each at the cost of a membership query

	random          *rand.Rand
	conjectureCount int
}

// maxExampleSize prevents a mistyped MaxSize from exhausting memory.
const maxExampleSize = 100_000

// validateAndSeed validates the parameters of s, and seeds its random source.
func (s *Sampler) validateAndSeed() error {
	isProbability := func(p float64) bool { return 0 < p && p < 1 }
	switch {
	case !isProbability(s.Epsilon):
		return fmt.Errorf("epsilon is %v; expected more than 0 and less than 1", s.Epsilon)
	case !isProbability(s.Delta):
		return fmt.Errorf("delta is %v; expected more than 0 and less than 1", s.Delta)
	case s.MaxSize < 1 || s.MaxSize > maxExampleSize:
		return fmt.Errorf("max-size is %d; expected 1 to %d", s.MaxSize, maxExampleSize)
	}
	s.random = rand.New(rand.NewPCG(s.Seed, 0))
	return nil
}

// findCounterexample tests the next conjecture, and returns the first example that it misclassifies, if any.
func findCounterexample[E any](s *Sampler, draw func() E, member func(E) (bool, error), conjecture func(E) bool) (example E, found bool, err error) {
	s.conjectureCount++
	requiredCount := (float64(s.conjectureCount)*math.Ln2 - math.Log(s.Delta)) / s.Epsilon
	for testedCount := 0.0; testedCount < requiredCount; testedCount++ {
		example = draw()
		s.DrawCount++
		if isMember, err := member(example); err != nil || isMember != conjecture(example) {
			return example, err == nil, err
		}
	}
	return example, false, nil
}
