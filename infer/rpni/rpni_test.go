package rpni_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/passive"
	"github.com/xmlearn/xmlearn/infer/rpni"
)

// In Figure 2, p1 is ε, p2 a, p3 b, p5 ba, p6 bb, p8 baa, p9 bab, p10 bba and p11 bbb. The paper
// ends by merging bbb into bb, but ba comes first and the sample allows it.
func TestTheMergesOfExample41(t *testing.T) {
	sample := learnertest.ParseSample(t, "+ ba\n+ bb\n+ aba\n+ bba\n+ bbb\n+ babb\n+ baaba\n- ε\n- a\n- b\n- aa\n- bab\n")
	var trace learnertest.Trace
	if _, err := rpni.Learn(sample, passive.Options{Trace: trace.AddLine}); err != nil {
		t.Fatal(err)
	}
	const expected = `promote ε
merge a into ε
  b into ε: no, it joins accepting ba and rejecting ε
promote b
  ba into ε: no, it joins accepting ba and rejecting ε
  ba into b: no, it joins accepting ba and rejecting b
promote ba
  bb into ε: no, it joins accepting bb and rejecting ε
  bb into b: no, it joins accepting bb and rejecting b
  bb into ba: no, it joins accepting bbb and rejecting bab
promote bb
merge baa into ε
  bab into ε: no, it joins accepting babb and rejecting b
merge bab into b
  bba into ε: no, it joins accepting bba and rejecting ε
  bba into b: no, it joins accepting bba and rejecting b
merge bba into ba
  bbb into ε: no, it joins accepting bbb and rejecting ε
  bbb into b: no, it joins accepting bbb and rejecting b
merge bbb into ba
`
	if diff := cmp.Diff(expected, trace.String()); diff != "" {
		t.Error(diff)
	}
}
