package drift

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff"
)

// newSide returns a collection of count copies of document.
func newSide(count int, document string) Side {
	collection := &corpus.Collection{}
	for i := range count {
		collection.Sources = append(collection.Sources, corpus.FromString(fmt.Sprint(i, ".xml"), document))
	}
	return Side{Name: "side", Collection: collection, ExtractWitnesses: true}
}

func TestSignificanceDependsOnSampleSize(t *testing.T) {
	const oldDocument, newDocument = `<a/>`, `<b/>`
	small, err := Compare(t.Context(), newSide(2, oldDocument), newSide(2, newDocument))
	if err != nil || small.Relation != diff.Equal || len(small.Insignificant) != 2 || math.Abs(*small.Insignificant[0].PValue-1.0/6) > 1e-12 {
		t.Errorf("result %+v and error %v, expected two insignificant deviations with p = 1/6", small, err)
	}
	large, err := Compare(t.Context(), newSide(20, oldDocument), newSide(20, newDocument))
	if err != nil || large.Relation != diff.Incomparable || len(large.Significant) != 2 {
		t.Fatalf("result %+v and error %v, expected two significant deviations", large, err)
	}
	if added := large.Significant[0]; added.Code != "root-added" || !added.Breaking || string(added.Witness) != newDocument {
		t.Errorf("first deviation is %+v, expected a breaking root-added with its witness", added)
	}
}

func TestCompareErrors(t *testing.T) {
	empty := Side{Schema: &schema.Schema{}}
	if _, err := Compare(t.Context(), empty, empty); err == nil {
		t.Error("two schemas: expected an error")
	}
	if _, err := Compare(t.Context(), empty, newSide(1, "<a")); !errors.As(err, new(*corpus.BadFile)) {
		t.Errorf("ill-formed document: error %v, expected a BadFile", err)
	}
	if _, err := Compare(t.Context(), empty, newSide(0, "")); !errors.Is(err, infer.ErrNoDocuments) {
		t.Errorf("empty collection: error %v, expected ErrNoDocuments", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compare(ctx, newSide(1, "<a/>"), newSide(1, "<a/>")); !errors.Is(err, context.Canceled) {
		t.Errorf("canceled context: error %v, expected context.Canceled", err)
	}
}
