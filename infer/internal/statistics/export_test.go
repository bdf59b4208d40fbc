package statistics

import "github.com/xmlearn/xmlearn/infer/internal/rule"

// GetStatement returns the rule of r.
func GetStatement(r Reason) rule.Statement { return r.statement }

const MaxExampleCount, MaxExampleBytes = maxExampleCount, maxExampleBytes
