package learn

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/internal/samples"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// maxRank limits the ranks in Options.Alphabet, so that random trees stay small.
const maxRank = 100

// parseFile calls parse on the content of path, or of s.Stdin. Its error names the file.
func (s *session) parseFile[T any](path string, parse func([]byte) (T, error)) (value T, err error) {
	var data []byte
	if path == corpus.StandardInput && s.Stdin != nil {
		data, err = io.ReadAll(s.Stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err == nil {
		value, err = parse(data)
	}
	return value, wrapFileError(path, err)
}

// wrapFileError returns err prefixed with path, or nil if err is nil.
func wrapFileError(path string, err error) error {
	if err == nil {
		return nil
	}
	return &corpus.BadFile{Name: path, Err: err}
}

func (s *session) readWords(path string, known notation.Alphabet) (passive.Sample, error) {
	return s.parseFile(path, func(data []byte) (passive.Sample, error) { return samples.ParseWords(data, known) })
}

// readTestWords returns an empty sample if there is no test.
func (s *session) readTestWords(known notation.Alphabet) (passive.Sample, error) {
	if s.TestPath == "" {
		return passive.Sample{}, nil
	}
	return s.readWords(s.TestPath, known)
}

func splitAlphabet(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// parseAlphabet parses text as a list of names or, if it has one field, as a regular expression.
func parseAlphabet(text string) (names notation.Alphabet, err error) {
	if names = splitAlphabet(text); len(names) <= 1 {
		if names, err = notation.ListNames(text); err != nil {
			return nil, newOptionError("alphabet: %w", err)
		}
	}
	return names.Union(nil), nil
}

// parseRankedAlphabet parses text such as "f/2 g/1 a".
func parseRankedAlphabet(text string) (names notation.Alphabet, ranks []int, err error) {
	for _, field := range splitAlphabet(text) {
		name, digits, _ := strings.Cut(field, "/")
		rank, err := strconv.Atoi(cmp.Or(digits, "0"))
		if err != nil || name == "" || rank < 0 || rank > maxRank {
			return nil, nil, newOptionError("alphabet has %q; expected a name, a slash and a rank up to %d, as in f/2", field, maxRank)
		}
		if slices.Contains(names, name) {
			return nil, nil, newOptionError("alphabet has %q twice", name)
		}
		names, ranks = append(names, name), append(ranks, rank)
	}
	return names, ranks, nil
}
