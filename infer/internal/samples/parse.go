package samples

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
	"github.com/xmlearn/xmlearn/infer/internal/notation"
	"github.com/xmlearn/xmlearn/infer/passive"
)

// maxSymbolCount limits the alphabet, because every state has a transition table entry for each symbol.
const maxSymbolCount = 1 << 16

// ParseWords parses a sample of words in either of two formats.
//
// The Abbadingo format starts with the numbers of words and of symbols. Each further line has a
// label, the word's length, and its symbols, which are numbered from 0:
//
//	2 2
//	1 3 0 1 1
//	0 0
//
// The labeled format has a label and a word on each line. The symbols are characters, unless some
// word contains a space or known has a name of several characters: then spaces separate them. The
// empty word is ε or nothing.
//
//	$ cat letters     $ cat names
//	+ abb             + head body
//	- ε               - head
//
// A label is + or 1 for a positive word, and - or 0 for a negative one. A file that is valid in both
// formats is parsed as Abbadingo; a file with + and - labels never is.
func ParseWords(data []byte, known notation.Alphabet) (passive.Sample, error) {
	lines, err := splitLines(data)
	if err != nil {
		return passive.Sample{}, err
	}
	if len(lines) == 0 {
		return passive.Sample{}, errors.New("the sample has no words")
	}
	if wordCount, symbolCount, ok := parseHeader(lines[0]); ok {
		// A header that counts 0 or 1 words may be a labeled word of digits instead.
		if sample, err := parseAbbadingo(lines, wordCount, symbolCount); err == nil || wordCount > 1 || hasSpacedWord(lines) {
			return sample, err
		}
	}
	return parseLabeled(lines, hasSpacedWord(lines) || known.HasLongName())
}

func parseHeader(l line) (wordCount, symbolCount int, ok bool) {
	fields := l.appendFields(nil)
	if len(fields) != 2 {
		return 0, 0, false
	}
	wordCount, hasWordCount := parseNumber(fields[0])
	symbolCount, hasSymbolCount := parseNumber(fields[1])
	return wordCount, symbolCount, hasWordCount && hasSymbolCount
}

func parseNumber(digits string) (int, bool) {
	value, err := strconv.ParseUint(digits, 10, 31)
	return int(value), err == nil
}

// hasSpacedWord reports whether some line has more than one field after its label.
func hasSpacedWord(lines []line) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return len(l.appendFields(nil)) > 2 })
}

func parseAbbadingo(lines []line, wordCount, symbolCount int) (passive.Sample, error) {
	if symbolCount > maxSymbolCount {
		return passive.Sample{}, lines[0].errorf("the symbol count %d exceeds the limit of %d", symbolCount, maxSymbolCount)
	}
	sample, err := parseExamples(lines[1:], func(fields []string) (automata.Word, error) { return parseNumberedWord(fields, symbolCount) })
	if err == nil && CountWords(sample) != wordCount {
		err = lines[0].errorf("the header gives the number of words as %d, but the file has %d", wordCount, CountWords(sample))
	}
	sample.Symbols, sample.Alphabet = automata.Symbol(symbolCount), newNumberedAlphabet(symbolCount)
	return sample, err
}

// newNumberedAlphabet returns the alphabet 0, 1, 2 and so on.
func newNumberedAlphabet(symbolCount int) []string {
	names := make([]string, symbolCount)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}

func parseNumberedWord(fields []string, symbolCount int) (automata.Word, error) {
	if len(fields) == 0 {
		return nil, errors.New("found only a label, expected a length after it")
	}
	word := make(automata.Word, len(fields)-1)
	if length, ok := parseNumber(fields[0]); !ok || length != len(word) {
		return nil, fmt.Errorf("the length is given as %q, but is %d", fields[0], len(word))
	}
	for i, field := range fields[1:] {
		symbol, ok := parseNumber(field)
		if !ok || symbol >= symbolCount {
			return nil, fmt.Errorf("found the symbol %q, expected a number below %d", field, symbolCount)
		}
		word[i] = automata.Symbol(symbol)
	}
	return word, nil
}

func parseLabeled(lines []line, isSpaced bool) (passive.Sample, error) {
	var alphabet notation.Alphabet // in order of first appearance
	symbolByName := map[string]automata.Symbol{}
	sample, err := parseExamples(lines, func(names []string) (word automata.Word, err error) {
		if !isSpaced && len(names) == 1 {
			names = strings.Split(names[0], "")
		}
		for _, name := range names {
			if name == notation.EmptyWord {
				continue
			}
			if _, known := symbolByName[name]; !known {
				symbolByName[name], alphabet = automata.Symbol(len(alphabet)), append(alphabet, name)
			}
			word = append(word, symbolByName[name])
		}
		if len(alphabet) > maxSymbolCount {
			return nil, fmt.Errorf("the symbol count exceeds the limit of %d", maxSymbolCount)
		}
		return word, nil
	})
	if err != nil {
		return passive.Sample{}, err
	}
	sample.Symbols, sample.Alphabet = automata.Symbol(len(alphabet)), alphabet
	return Renumber(sample, alphabet.Union(nil)), nil
}

// parseExamples parses the label of each line, and calls parseWord on the fields that follow it.
func parseExamples(lines []line, parseWord func(fields []string) (automata.Word, error)) (sample passive.Sample, err error) {
	type occurrence struct {
		lineNumber int
		positive   bool
	}
	firstOccurrences := make(map[string]occurrence, len(lines)) // by encoded word
	var key []byte
	var fields []string
	for _, l := range lines {
		fields = l.appendFields(fields[:0])
		positive, err := l.parseLabel(fields[0])
		if err != nil {
			return passive.Sample{}, err
		}
		word, err := parseWord(fields[1:])
		if err != nil {
			return passive.Sample{}, l.errorf("%w", err)
		}
		key = key[:0]
		for _, symbol := range word {
			key = binary.AppendUvarint(key, uint64(symbol))
		}
		if first, repeated := firstOccurrences[string(key)]; !repeated {
			firstOccurrences[string(key)] = occurrence{l.number, positive}
		} else if first.positive != positive {
			return passive.Sample{}, l.errorf("%w: line %d has it with the other label", ErrContradiction, first.lineNumber)
		}
		AddWord(&sample, word, positive)
	}
	return sample, nil
}

// ParseTrees parses a sample of trees, with lines such as "+ f(a, b)". It maps each tree to its label.
func ParseTrees(data []byte, alphabet notation.Alphabet, ranks []int) (map[*tree.Tree]bool, error) {
	lines, err := splitLines(data)
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, errors.New("the sample has no trees")
	}
	labels := make(map[*tree.Tree]bool, len(lines))
	for _, l := range lines {
		label := l.appendFields(nil)[0]
		positive, err := l.parseLabel(label)
		if err != nil {
			return nil, err
		}
		t, err := alphabet.ParseTerm(strings.Replace(l.text, label, " ", 1), ranks) // the space preserves column numbers
		if err != nil {
			return nil, fmt.Errorf("line %d, %w", l.number, err)
		}
		labels[t] = positive
	}
	return labels, nil
}
