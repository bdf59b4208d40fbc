package modelfile

import (
	"bufio"
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"
)

// maxFileBytes bounds the memory that an endless stream can take.
const maxFileBytes = 1 << 30

var errNotModel = errors.New("not an xmlearn model")

// Decode reads a model file of any version up to [LatestVersion]. It rejects unknown keys.
func Decode(r io.Reader) (*File, error) {
	data, err := readObject(r)
	if err != nil {
		return nil, err
	}
	var file File
	err = json.Unmarshal(data, &file, json.RejectUnknownMembers(true))
	if err != nil {
		// A later version may redefine every other key, so the header is decoded on its own.
		if syntaxErr, ok := errors.AsType[*jsontext.SyntacticError](json.Unmarshal(data, &file.Header)); ok {
			return nil, newCorruptError(data[:syntaxErr.ByteOffset], syntaxErr.Err.Error())
		}
	}
	switch semanticErr, isSemantic := errors.AsType[*json.SemanticError](err); {
	case file.Format != Format:
		return nil, fmt.Errorf(`%w: expected "format": %q`, errNotModel, Format)
	case file.Version > LatestVersion:
		return nil, fmt.Errorf("the model has version %d, and this xmlearn reads up to %d: upgrade xmlearn", file.Version, LatestVersion)
	case isSemantic && errors.Is(err, json.ErrUnknownName):
		return nil, newCorruptError(data[:semanticErr.ByteOffset], fmt.Sprintf("unknown key %q", semanticErr.JSONPointer.LastToken()))
	case isSemantic:
		return nil, newCorruptError(data[:semanticErr.ByteOffset], fmt.Sprintf("unexpected %s at %s", semanticErr.JSONKind, semanticErr.JSONPointer))
	case err != nil:
		return nil, fmt.Errorf("corrupt model: %w", err)
	case file.Version < 1:
		return nil, errors.New(`corrupt model: "version" must be 1 or more`)
	}
	return &file, nil
}

// readObject reads r without a byte order mark. It stops early if r does not start with a JSON object.
func readObject(r io.Reader) ([]byte, error) {
	const byteOrderMark = "\uFEFF"
	buffered := bufio.NewReader(io.LimitReader(r, maxFileBytes+1))
	head, err := buffered.Peek(buffered.Size())
	if err != nil && err != io.EOF {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(bytes.TrimPrefix(head, []byte(byteOrderMark))), []byte("{")) {
		return nil, fmt.Errorf("%w: expected a JSON object", errNotModel)
	}
	data, err := io.ReadAll(buffered)
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("%w: its size exceeds the limit of %d bytes", errNotModel, maxFileBytes)
	}
	return bytes.TrimPrefix(data, []byte(byteOrderMark)), err
}

// newCorruptError returns an error at the line and column that follow prefix.
func newCorruptError(prefix []byte, message string) error {
	line, column := 1+bytes.Count(prefix, []byte("\n")), 1+utf8.RuneCount(prefix[bytes.LastIndexByte(prefix, '\n')+1:])
	return fmt.Errorf("corrupt model: line %d, column %d: %s", line, column, message)
}
