package hypothesis

import (
	"math"
	"testing"
)

func TestFisherLogP(t *testing.T) {
	for _, test := range []struct{ successes, sampleSize, otherSize, expected float64 }{
		{0, 10, 10, 1},
		{3, 10, 0, 1},
		{1, 10, 30, 0.25},
		{4, 4, 4, 1.0 / 70},     // Fisher's tea-tasting experiment
		{1, 2.5, 7.5, 0.25},     // fractional counts
		{2, 1e6, 1e6, 0.249999}, // no overflow
	} {
		actual := math.Exp(FisherLogP(test.successes, test.sampleSize, test.otherSize))
		if math.Abs(actual-test.expected) > 1e-6 {
			t.Errorf("%+v: actual p-value %v", test, actual)
		}
	}
}
