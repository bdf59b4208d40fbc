package gold_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/infer/gold"
	"github.com/xmlearn/xmlearn/infer/internal/learnertest"
	"github.com/xmlearn/xmlearn/infer/passive"
)

func learnWithTrace(t *testing.T, text string) (result passive.Result, trace string) {
	t.Helper()
	sample := learnertest.ParseSample(t, text)
	var out learnertest.Trace
	result, err := gold.Learn(sample, passive.Options{Trace: out.AddLine})
	if err != nil {
		t.Fatal(err)
	}
	return result, out.String()
}

// The sample is the words that L* asks about in Example 3.1, so the first two columns repeat that
// example's last table. The edge from ba on b leads to b, where the paper misprints a.
func TestTheTableOfExample31(t *testing.T) {
	result, trace := learnWithTrace(t, "- ε\n- a\n- b\n- aa\n+ ba\n+ bb\n- baa\n- bab\n+ bba\n+ bbb\n- baaa\n+ baba\n- bbaa\n+ bbba\n")
	_, trace, _ = strings.Cut(trace, "promote bb\n")
	var actual []string
	for line := range strings.Lines(trace) {
		if strings.HasPrefix(line, "    ") {
			actual = append(actual, strings.Join(strings.Fields(line)[:3], " "))
		} else if strings.HasPrefix(line, "map") {
			actual = append(actual, strings.TrimSpace(line))
		}
	}
	expected := []string{
		"ε a b", // the heading
		"ε 0 0", "b 0 1", "ba 1 0", "bb 1 1",
		"= = =",
		"a 0 0", "baa 0 0", "bab 0 1", "bba 1 0", "bbb 1 1",
		"map baa to ε", "map bab to b", "map bba to ba", "map bbb to bb",
	}
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Error(diff)
	}
	if result.IsPrefixTree || result.DFA.StateCount() != 4 {
		t.Errorf("got %d states, prefix tree: %t", result.DFA.StateCount(), result.IsPrefixTree)
	}
}

func TestTooFewWordsGiveThePrefixTree(t *testing.T) {
	result, trace := learnWithTrace(t, "+ aa\n- a\n+ b\n")
	const expected = `promote ε
       ε  a  b  aa
    ε  ·  0  1  1
    =  =  =  =  =
    a  0  1  ·  ·
    b  1  ·  ·  ·
  a to ε: no, they conflict in column a
promote a
        ε  a  b  aa
    ε   ·  0  1  1
    a   0  1  ·  ·
    =   =  =  =  =
    b   1  ·  ·  ·
    aa  1  ·  ·  ·
    ab  ·  ·  ·  ·
map b to ε
map aa to ε
map ab to ε
the table's automaton misclassifies aa: fall back to the prefix tree
`
	if diff := cmp.Diff(expected, trace); diff != "" {
		t.Error(diff)
	}
	if !result.IsPrefixTree || result.DFA.StateCount() != 4 || result.DFA.Accepts(automata.Word{1, 1}) {
		t.Errorf("got %d states, prefix tree: %t", result.DFA.StateCount(), result.IsPrefixTree)
	}
}
