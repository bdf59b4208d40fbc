package learn

import (
	"fmt"

	"github.com/xmlearn/xmlearn/infer/active"
)

func (s *session) newActiveOptions(alphabet []string) active.Options {
	return active.Options{Budget: s.MaxQueries, Context: s.ctx, Trace: s.Trace, Alphabet: alphabet}
}

// queryOracle runs the oracle on a file that contains line.
func (s *session) queryOracle(line string) (accepted bool, err error) {
	answer, err := s.Oracle.Ask(s.ctx, []byte(line+"\n"))
	if err != nil {
		return false, fmt.Errorf("query %.80q: %w", line, err)
	}
	s.result.OracleRejectedAll = s.result.OracleRejectedAll && !answer.Accepted
	s.result.LastOracleOutput = answer.Output
	return answer.Accepted, nil
}

// recordQueries stores the counts of an active learner in the result.
func (s *session) recordQueries(queryCount, conjectureCount int) {
	s.result.QueryCount, s.result.ConjectureCount = &queryCount, &conjectureCount
	if s.Sampling != nil {
		s.result.DrawCount = &s.Sampling.DrawCount
	}
	if s.Oracle != nil {
		s.result.OracleRunCount = new(s.Oracle.QueryCount())
	}
}
