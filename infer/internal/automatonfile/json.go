package automatonfile

import (
	"bytes"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/xmlearn/xmlearn/automata"
	"github.com/xmlearn/xmlearn/automata/tree"
)

const (
	formatName    = "xmlearn-automaton"
	formatVersion = 1
)

// ErrOtherFormat reports JSON whose header is not that of an automaton, such as a model file.
var ErrOtherFormat = fmt.Errorf(`not an automaton: it lacks "format": %q`, formatName)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type jsonFile struct {
	header
	Alphabet []string `json:"alphabet"`
	Words    *struct {
		Initial []automata.State     `json:"initial"`
		States  []automata.JSONState `json:"states"`
	} `json:"words"`
	Trees *tree.JSONAutomaton `json:"trees"`
}

// FormatJSON is the inverse of [Parse]. It puts each state or rule on its own line.
func (a Automaton) FormatJSON() []byte {
	out := fmt.Appendf(nil, "{\n  \"format\": %q,\n  \"version\": %d,\n  \"alphabet\": %s,\n", formatName, formatVersion, formatInline(a.Alphabet))
	if a.TreeAutomaton != nil {
		trees := a.TreeAutomaton.Encode()
		return fmt.Appendf(out, "  \"trees\": {\n    \"states\": %d,\n    \"accepting\": %s,\n    \"rules\": %s\n  }\n}\n",
			trees.StateCount, formatInline(trees.Accepting), formatMultiline(trees.Rules))
	}
	return fmt.Appendf(out, "  \"words\": {\n    \"initial\": %s,\n    \"states\": %s\n  }\n}\n",
		formatInline(a.WordAutomaton.Initial), formatMultiline(a.WordAutomaton.EncodeStates()))
}

// An item is an element of an array in the file. Marshaling one cannot fail.
type item interface {
	string | automata.State | automata.JSONState | tree.Rule
}

var itemOptions = json.JoinOptions(jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true), jsontext.AllowInvalidUTF8(true))

func formatInline[T item](items []T) []byte { return formatArray(items, "", ", ", "") }

func formatMultiline[T item](items []T) []byte {
	return formatArray(items, "\n      ", ",\n      ", "\n    ")
}

func formatArray[T item](items []T, prefix, separator, suffix string) []byte {
	if len(items) == 0 {
		return []byte("[]")
	}
	parts := make([][]byte, len(items))
	for i, item := range items {
		parts[i], _ = json.Marshal(item, itemOptions)
	}
	return fmt.Appendf(nil, "[%s%s%s]", prefix, bytes.Join(parts, []byte(separator)), suffix)
}

// HasHeader reports whether data is JSON with the format name of an automaton. The rest may be invalid.
func HasHeader(data []byte) bool {
	var h header
	return unmarshal(data, &h) == nil && h.Format == formatName
}

// Parse parses and validates an automaton file.
func Parse(data []byte) (a Automaton, err error) {
	// Another format or version may give the other keys any type, so the header is decoded first.
	var file jsonFile
	if err := unmarshal(data, &file.header); err != nil {
		return a, err
	} else if file.Format != formatName {
		return a, ErrOtherFormat
	} else if file.Version != formatVersion {
		return a, fmt.Errorf("unsupported automaton version %d: expected %d", file.Version, formatVersion)
	} else if err := unmarshal(data, &file, json.RejectUnknownMembers(true)); err != nil {
		return a, err
	}
	a.Alphabet = file.Alphabet
	switch symbolCount := automata.Symbol(len(a.Alphabet)); {
	case (file.Words == nil) == (file.Trees == nil):
		err = errors.New(`expected either "words" or "trees"`)
	case len(a.Alphabet.Union(nil)) < len(a.Alphabet) || slices.Contains(a.Alphabet, ""):
		err = errors.New("the names in the alphabet must be unique and nonempty")
	case file.Words != nil:
		if file.Words.Initial == nil && len(file.Words.States) > 0 {
			file.Words.Initial = []automata.State{automata.Start}
		}
		a.WordAutomaton, err = automata.DecodeNFA(symbolCount, file.Words.Initial, file.Words.States)
	default:
		a.TreeAutomaton, err = file.Trees.Decode(symbolCount)
	}
	if err != nil {
		return Automaton{}, fmt.Errorf("invalid automaton: %w", err)
	}
	return a, nil
}

// unmarshal decodes UTF-8, or UTF-16 with a byte order mark. Its errors give a line number instead of a Go type.
func unmarshal(data []byte, value any, options ...json.Options) error {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // these decoders return no error
	getLine := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	err := json.Unmarshal(text, value, options...)
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("line %d: %w", getLine(syntax.ByteOffset), syntax.Err)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		if errors.Is(err, json.ErrUnknownName) {
			return fmt.Errorf("line %d: unknown field %q", getLine(semantic.ByteOffset), semantic.JSONPointer.LastToken())
		}
		return fmt.Errorf("line %d: unexpected value at JSON pointer %q", getLine(semantic.ByteOffset), semantic.JSONPointer)
	}
	return err
}
