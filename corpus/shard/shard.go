// Package shard reads and writes evidence files, so that the parts of a collection can be read at
// different times or on different machines.
//
// A file is the line "xmlearn evidence 1" followed by gzipped JSON, so gzip provides its checksum
// and length. It contains sample values and file names.
package shard

import (
	"bufio"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/xmlearn/xmlearn/corpus"
)

// Extension is the file name extension of evidence files.
const Extension = ".evidence"

const (
	headerPrefix  = "xmlearn evidence "
	formatVersion = 1
	maxJSONBytes  = 1 << 30 // the largest evidence measured is a few megabytes
)

// Errors of [Read], for use with [errors.Is].
var (
	ErrNotEvidence = errors.New("not an evidence file")
	ErrNewer       = errors.New("the evidence is from a newer xmlearn")
	ErrDamaged     = errors.New("the evidence is corrupt")
)

// Write writes evidence to w. Equal evidence gives equal bytes.
func Write(w io.Writer, evidence *corpus.Evidence) error {
	if _, err := fmt.Fprintf(w, "%s%d\n", headerPrefix, formatVersion); err != nil {
		return err
	}
	compressor := gzip.NewWriter(w)
	// The escaping reproduces the bytes of earlier releases. Map keys need no check for duplicates.
	encoder := jsontext.NewEncoder(compressor, jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowDuplicateNames(true))
	err := json.MarshalEncode(encoder, encodeEvidence(evidence), json.Deterministic(true), json.FormatNilSliceAsNull(true))
	return errors.Join(err, compressor.Close())
}

// Read reads evidence from r. To combine the evidence of several files, use its MergeApart method.
func Read(r io.Reader) (*corpus.Evidence, error) {
	buffered := bufio.NewReader(r)
	header, err := buffered.ReadSlice('\n')
	if err != nil && err != io.EOF && err != bufio.ErrBufferFull {
		return nil, err
	}
	versionText, hasPrefix := strings.CutPrefix(strings.TrimSpace(string(header)), headerPrefix)
	switch version, err := strconv.Atoi(versionText); {
	case !hasPrefix || err != nil || version < 1:
		return nil, ErrNotEvidence
	case version > formatVersion:
		return nil, fmt.Errorf("%w: found format version %d, expected at most %d", ErrNewer, version, formatVersion)
	}
	evidence, err := readBody(buffered)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return evidence, nil
}

func readBody(r io.Reader) (*corpus.Evidence, error) {
	decompressor, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	var record fileRecord
	if err := json.UnmarshalRead(io.LimitReader(decompressor, maxJSONBytes), &record, json.RejectUnknownMembers(true)); err != nil {
		return nil, err
	}
	return decodeEvidence(&record)
}
