package main

import (
	"bytes"
	"encoding/gob"
	"errors"
	"reflect"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/corpus/shard"
	"github.com/xmlearn/xmlearn/xmlio"
)

func init() {
	beam.RegisterCoder(reflect.TypeFor[partialResult](), encodePartialResult, decodePartialResult)
	gob.Register(&xmlio.SyntaxError{})
	gob.Register(messageError(""))
}

// A partialResult is the evidence and the totals of a subset of the files.
type partialResult struct {
	evidence *corpus.Evidence
	totals   corpus.Totals
}

// mergeFn is the CombineFn. Its inputs, accumulators and output all have one type.
type mergeFn struct{}

func (*mergeFn) CreateAccumulator() partialResult { return partialResult{evidence: &corpus.Evidence{}} }

// AddInput is required: without it Beam would merge into an input, which must not change.
func (fn *mergeFn) AddInput(sum, input partialResult) partialResult {
	return fn.MergeAccumulators(sum, input)
}

func (*mergeFn) MergeAccumulators(sum, other partialResult) partialResult {
	sum.evidence.Merge(other.evidence)
	sum.totals.Merge(other.totals)
	return sum
}

// A messageError replaces an error whose type gob cannot encode.
type messageError string

func (e messageError) Error() string { return string(e) }

// encodePartialResult writes the totals as a gob, and then the evidence as a shard.
func encodePartialResult(result partialResult) ([]byte, error) {
	totals := result.totals
	totals.Bad = nil
	for _, bad := range result.totals.Bad {
		if _, isSyntaxError := bad.Err.(*xmlio.SyntaxError); !isSyntaxError {
			bad = &corpus.BadFile{Name: bad.Name, Err: messageError(strings.TrimPrefix(bad.Error(), bad.Name+": "))}
		}
		totals.Bad = append(totals.Bad, bad)
	}
	var encoded bytes.Buffer
	err := errors.Join(gob.NewEncoder(&encoded).Encode(totals), shard.Write(&encoded, result.evidence))
	return encoded.Bytes(), err
}

func decodePartialResult(encoded []byte) (result partialResult, err error) {
	r := bytes.NewReader(encoded) // gob does not read ahead in an io.ByteReader
	if err := gob.NewDecoder(r).Decode(&result.totals); err != nil {
		return result, err
	}
	result.evidence, err = shard.Read(r)
	return result, err
}
