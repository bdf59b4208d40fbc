// Package hypothesis implements the statistical tests that inference and drift detection share.
package hypothesis

import "math"

// FisherLogP returns the natural logarithm of the p-value of Fisher's exact test, one-sided, for a
// 2x2 table with an empty cell. It is the hypergeometric probability that all successes fall in a
// sample of sampleSize items and none in another of otherSize items:
//
//	C(sampleSize, successes) / C(sampleSize+otherSize, successes)
//
// The counts may be fractional. successes must not exceed sampleSize.
func FisherLogP(successes, sampleSize, otherSize float64) float64 {
	return logBinomial(sampleSize, successes) - logBinomial(sampleSize+otherSize, successes)
}

// logBinomial returns the natural logarithm of the binomial coefficient C(n, k).
func logBinomial(n, k float64) float64 {
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}

func logFactorial(n float64) float64 {
	result, _ := math.Lgamma(n + 1) // The sign is positive for n >= 0.
	return result
}
