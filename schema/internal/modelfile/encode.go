package modelfile

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"slices"
	"strings"
)

// multilineKeys are the keys whose value has a line for each member. So has each type. The choice
// depends on the key and never on the length, so that one change to a schema touches few lines.
var multilineKeys = strings.Fields(`namespaces roots types attributes children content sequence choice any_order
	automaton states keys constraints entities spellings trees labels rules`)

// Encode returns the text of f.
func (f *File) Encode() ([]byte, error) {
	compact, err := json.Marshal(f, json.Deterministic(true), jsontext.EscapeForJS(true))
	if err != nil {
		return nil, err
	}
	p := printer{tokens: jsontext.NewDecoder(bytes.NewBuffer(compact), jsontext.AllowDuplicateNames(true)), text: make([]byte, 0, 2*len(compact))}
	p.printValue("", true)
	return append(p.text, '\n'), p.err
}

// A printer adds white space to compact JSON.
type printer struct {
	tokens *jsontext.Decoder
	text   []byte
	err    error
}

// printValue prints the next value. key is its key, or "" in an array.
func (p *printer) printValue(key string, isMultiline bool) {
	opening := p.tokens.PeekKind()
	if opening != '{' && opening != '[' {
		p.copyScalar()
		return
	}
	p.copyDelimiter()
	p.breakLine(isMultiline, 0)
	for index := 0; p.err == nil && p.tokens.PeekKind() != '}' && p.tokens.PeekKind() != ']'; index++ {
		if index > 0 {
			p.text = append(p.text, ',')
			p.breakLine(isMultiline, 0)
			if next := p.tokens.PeekKind(); !isMultiline && (next == '"' || next == '{') { // none between numbers
				p.text = append(p.text, ' ')
			}
		}
		memberKey := ""
		if opening == '{' {
			if quoted := p.copyScalar(); isMultiline {
				memberKey = string(bytes.Trim(quoted, `"`))
			}
			p.text = append(p.text, ": "...)
		}
		p.printValue(memberKey, isMultiline && (key == "types" || slices.Contains(multilineKeys, memberKey)))
	}
	p.breakLine(isMultiline, -1)
	p.copyDelimiter()
}

func (p *printer) copyScalar() jsontext.Value {
	value, err := p.tokens.ReadValue()
	p.text, p.err = append(p.text, value...), cmp.Or(p.err, err)
	return value
}

func (p *printer) copyDelimiter() {
	token, err := p.tokens.ReadToken()
	p.text, p.err = append(p.text, byte(token.Kind())), cmp.Or(p.err, err)
}

// breakLine starts a line if isMultiline, indented by the current depth plus depthOffset.
func (p *printer) breakLine(isMultiline bool, depthOffset int) {
	if isMultiline {
		p.text = append(append(p.text, '\n'), strings.Repeat("  ", p.tokens.StackDepth()+depthOffset)...)
	}
}
