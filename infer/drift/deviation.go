package drift

import (
	"cmp"
	"fmt"
	"math"

	"github.com/xmlearn/xmlearn/infer/internal/hypothesis"
	"github.com/xmlearn/xmlearn/schema/diff"
	"github.com/xmlearn/xmlearn/schema/findings"
)

// significanceLevel is the target family-wise error rate for two samples of one source.
const significanceLevel = 0.01

// classifyDeviations splits the findings of both sides by significance. Against a schema, every
// deviation is significant.
func classifyDeviations(sides [2]*sideState) *Result {
	// Bonferroni correction: sampling error can violate each inferred rule and, once per cause, the
	// implicit rule that no other name occurs.
	testCount := 0
	for _, s := range sides {
		testCount += s.ruleCount + len(s.groups)
	}
	result := &Result{}
	var directions []diff.Change
	for _, side := range []diff.Side{diff.New, diff.Old} {
		for _, group := range sides[side].groups {
			if d := newDeviation(sides, side, group); d.PValue != nil && *d.PValue > significanceLevel/float64(testCount) {
				result.Insignificant = append(result.Insignificant, d)
			} else {
				result.Significant = append(result.Significant, d)
				directions = append(directions, diff.Change{Breaking: side == diff.Old, Widening: side == diff.New})
			}
		}
	}
	result.Relation = diff.RelationOf(directions)
	return result
}

var sideNames = [2]string{diff.Old: "old", diff.New: "new"}

func newDeviation(sides [2]*sideState, side diff.Side, group *findings.Group) Deviation {
	own, other, otherName := sides[side], sides[diff.New-side], sideNames[diff.New-side]
	d := Deviation{
		Side: side, DocumentCount: group.DocumentCount, First: group.Records[0],
		Code: diff.ClassifyFinding(group.Code, side),
		Path: cmp.Or(group.Path, group.Detail), // The path of an unknown root is its name.
		// Consumers rely on the schema, on either side, or else on the rules of the old documents.
		Breaking: other.Collection == nil || side == diff.New,
		Widening: side == diff.New,
	}
	sampleSize, suffix := own.documentCount, ", which the "+otherName+" schema does not allow"
	if other.Collection != nil {
		otherSize := other.elementSupport[group.Element]
		sampleSize, suffix = max(own.elementSupport[group.Element], d.DocumentCount), fmt.Sprintf(" and in 0 of %d %s", otherSize, otherName)
		d.PValue = new(math.Exp(hypothesis.FisherLogP(float64(d.DocumentCount), float64(sampleSize), float64(otherSize))))
	}
	d.Message = fmt.Sprintf("%s in %d of %d %s documents%s", group.Observation, d.DocumentCount, sampleSize, sideNames[side], suffix)
	return d
}
