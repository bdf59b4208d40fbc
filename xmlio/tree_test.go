package xmlio_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/automatatest"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/xmlio"
)

func generateUnrankedTree(r *rand.Rand, height int) *xmlio.Tree {
	t := &xmlio.Tree{Label: automata.Symbol(1 + r.IntN(4))}
	for range r.IntN(height + 1) {
		t.Children = append(t.Children, generateUnrankedTree(r, height-1))
	}
	return t
}

func TestEncodeAddsOneChildAtATime(t *testing.T) {
	actual := xmlio.Encode(&xmlio.Tree{Label: 1, Children: []*xmlio.Tree{{Label: 2}, {Label: 3}}})
	expected := tree.New(xmlio.Apply, tree.New(xmlio.Apply, tree.New(1), tree.New(2)), tree.New(3))
	if diff := cmp.Diff(expected, actual); diff != "" {
		t.Error(diff)
	}
}

func TestDecodeInvertsEncode(t *testing.T) {
	for seed := range 200 {
		original := generateUnrankedTree(automatatest.NewRand(seed), 5)
		if diff := cmp.Diff(original, xmlio.Decode(xmlio.Encode(original))); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}
