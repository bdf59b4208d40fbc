package findings

import (
	"fmt"
	"math"
	"testing"

	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
)

func TestCausesBeyondTheLimitShareOverflowGroup(t *testing.T) {
	const excessCount = 50
	var groups []*Group
	w := NewGroupWriter(math.MaxInt, func(sorted []*Group, _ int, _ Summary) error {
		groups = sorted
		return nil
	})
	for i := range maxCauses - 1 + excessCount {
		file := fmt.Sprint(i/2, ".xml")
		w.Add(Record{File: file, Code: findingcode.UnknownElement, OfParent: true, Parent: "map", Element: "common"})
		w.Add(Record{File: file, Code: findingcode.UnknownElement, OfParent: true, Parent: "map", Element: fmt.Sprint("key", i)})
	}
	if err := w.Finish(Summary{}); err != nil || len(groups) != maxCauses+1 {
		t.Fatalf("%d groups and error %v, expected %d groups", len(groups), err, maxCauses+1)
	}
	for i, expected := range []string{
		"map: <common> is unknown: 10049 in 5025, 3 retained",
		Cause{Code: findingcode.UnknownElement}.formatHeading() + ": 50 in 26, 3 retained",
		"map: <key0> is unknown: 1 in 1, 1 retained",
	} {
		group := groups[i]
		actual := fmt.Sprintf("%s: %d in %d, %d retained", group.formatHeading(), group.FindingCount, group.DocumentCount, len(group.Records))
		if actual != expected || group.IsOverflow != (i == 1) {
			t.Errorf("group %d is %q with IsOverflow %t, expected %q", i, actual, group.IsOverflow, expected)
		}
	}
}
