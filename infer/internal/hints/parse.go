// Package hints parses the user's corrections, which docs/hints.md describes, and matches their paths.
package hints

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Set is the hints of one file. A nil Set is empty.
type Set struct{ hints []*Hint }

// A Hint is one table of the file.
type Hint struct {
	Optional    *bool
	Repeats     *bool
	Value       string
	Enumeration *bool
	Values      []string
	Open        *bool
	Name        string

	Line      int      `toml:"-"`
	Elements  []string `toml:"-"` // the element steps of the path, innermost first
	Attribute string   `toml:"-"` // its attribute step without the @, or ""
	path      string
}

// An Error is a hint that is ill-formed, matches nothing, or is contradicted by a document.
type Error struct {
	Line    int // in the file of hints
	Message string
}

// Errors lists the hints that cannot be applied, in order of line.
type Errors []Error

func (e Errors) Error() string {
	lines := make([]string, len(e))
	for i, err := range e {
		lines[i] = fmt.Sprintf("line %d: %s", err.Line, err.Message)
	}
	return strings.Join(lines, "\n")
}

// Errorf returns an error whose message continues the sentence "the hint for PATH".
func (h *Hint) Errorf(format string, args ...any) Errors {
	return Errors{{h.Line, fmt.Sprintf("the hint for %q ", h.path) + fmt.Sprintf(format, args...)}}
}

// Read parses a file of hints. Invalid hints give [Errors].
func Read(r io.Reader) (*Set, error) {
	text, err := io.ReadAll(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	var tables map[string]*Hint
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&tables); err != nil {
		return nil, translateTOMLError(err)
	}
	var hints []*Hint
	for path, line := range findTableLines(text) {
		h := tables[path]
		h.path, h.Line, hints = path, line, append(hints, h)
	}
	slices.SortFunc(hints, func(a, b *Hint) int { return a.Line - b.Line })
	var errs Errors
	byName := map[string]*Hint{}
	for _, h := range hints {
		err := h.parse()
		if earlier := byName[h.Name]; err == nil && earlier != nil && h.Name != "" {
			err = h.Errorf("gives the same name as the one on line %d", earlier.Line)
		}
		byName[h.Name], errs = h, append(errs, err...)
	}
	if errs != nil {
		return nil, errs
	}
	return &Set{hints}, nil
}

// typeErrorPattern matches the decoder's message about a setting, which names Go types.
var typeErrorPattern = regexp.MustCompile(`TOML (.+) into struct field \S+\.(\w+) of type \*?(\S+)`)

var settingTypes = map[string]string{"bool": "true or false", "string": "a string in quotes", "[]string": "a list of strings"}

func translateTOMLError(err error) error {
	if strictErr, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := strictErr.Errors[0].Position()
		key := strictErr.Errors[0].Key()
		return Errors{{line, fmt.Sprintf("%q is not a setting; expected optional, repeats, value, enumeration, values, open or name, under a path in quotes", key[len(key)-1])}}
	}
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decodeErr.Position()
		message := strings.TrimPrefix(decodeErr.Error(), "toml: ")
		if match := typeErrorPattern.FindStringSubmatch(message); match != nil {
			return Errors{{line, fmt.Sprintf("%s has a TOML %s; expected %s", strings.ToLower(match[2]), match[1], settingTypes[match[3]])}}
		}
		if strings.HasPrefix(message, "cannot ") { // the rest is about Go's types
			message = "this is not a hint"
		}
		return Errors{{line, message + `; a hint is a quoted path such as ["order/@id"], then its settings`}}
	}
	return err
}

// findTableLines returns the line on which each table of a well-formed file begins.
func findTableLines(text []byte) map[string]int {
	lines, inTable := map[string]int{}, false
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		expression := parser.Expression()
		if inTable = inTable || expression.Kind == unstable.Table; inTable && expression.Kind != unstable.Table {
			continue
		}
		if key := expression.Key(); key.Next() && lines[string(key.Node().Data)] == 0 {
			lines[string(key.Node().Data)] = parser.Shape(key.Node().Raw).Start.Line
		}
	}
	return lines
}

// stepPattern matches a name, which may have its namespace before it in braces.
var stepPattern = regexp.MustCompile(`@?(?:\{[^}]*\})?[^/]+`)

// parse splits the path into steps, and validates the settings.
func (h *Hint) parse() Errors {
	steps := stepPattern.FindAllString(h.path, -1)
	if h.path == "" || strings.Join(steps, "/") != h.path || slices.Contains(steps, "@") {
		return h.Errorf("has a step without a name; expected a path such as order/item/@id")
	}
	if last := len(steps) - 1; last >= 0 && strings.HasPrefix(steps[last], "@") {
		steps, h.Attribute = steps[:last], steps[last][1:]
	}
	slices.Reverse(steps)
	h.Elements = steps
	_, isDatatype := datatype.Lookup(h.Value)
	switch {
	case len(steps) > len(corpus.Path{}):
		return h.Errorf("names more than %d elements; the last %[1]d are enough", len(corpus.Path{}))
	case h.Enumeration != nil && !*h.Enumeration:
		return h.Errorf(`has enumeration = false; for any value, write value = "text"`)
	case h.Open != nil && !*h.Open:
		return h.Errorf("has open = false; an element that is not a map is closed unless a hint opens it")
	case h.Optional == nil && h.Repeats == nil && !h.SetsValue() && h.Open == nil && h.Name == "":
		return h.Errorf("has no settings; expected optional, repeats, value, enumeration, values, open or name")
	case h.Attribute != "" && (h.Repeats != nil || h.Open != nil || h.Name != ""):
		return h.Errorf("is about an attribute, which cannot repeat, be open or have a type's name")
	case h.Value != "" && h.Value != "text" && !isDatatype:
		return h.Errorf("has the value %q; expected text or a built-in datatype such as integer", h.Value)
	case h.Value != "" && (h.Enumeration != nil || h.Values != nil), h.Open != nil && h.SetsValue():
		return h.Errorf("may have only one of value, values and open")
	case h.Values != nil && len(h.Values) == 0:
		return h.Errorf("lists no values")
	case slices.ContainsFunc(h.Values, isInvalidMember):
		return h.Errorf("lists a value that is blank or has a control character")
	case h.Name != "" && !xmlio.IsNCName(h.Name):
		return h.Errorf("gives the name %q, which is not an XML name without a colon", h.Name)
	}
	return nil
}

func isInvalidMember(value string) bool {
	return strings.TrimSpace(value) == "" || strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r == 0xFFFE || r == 0xFFFF })
}
