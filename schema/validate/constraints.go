package validate

import (
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/lookup"
	"github.com/xmlearn/xmlearn/xmlio"
)

// This file checks xs:unique, xs:key and xs:keyref. As in XML Schema, a target is an element that a
// selector matches, and its key sequence is the tuple of the values of its fields.

// A scope is an identity constraint within one open element.
type scope struct {
	*constraint
	index, depth int // in Validator.constraints; of the element

	// keys holds the key sequence of each target. For a keyref it holds those of the referenced
	// constraint instead, which are added as the scopes of that constraint end.
	keys       valueSet
	references []pendingReference
}

// A pendingReference is a target of a keyref that is resolved at the end of its scope.
type pendingReference struct {
	keySequence, label string
	path               []pathStep
	position           xmlio.Position
}

// A target is an open element that a selector has matched.
type target struct {
	scopeIndex, depth int
	position          xmlio.Position
	priorFindingCount int // Checker.findingCount before its start tag
	fields            []fieldValue
}

// A fieldValue is what one field of a target has matched.
type fieldValue struct {
	matchCount      int
	pendingDepth    int // of the open element whose text will be the value, or 0
	isSet           bool
	canonical, text []byte
}

// constraintState holds the open scopes and targets, outermost first.
type constraintState struct {
	scopes      []scope
	targets     []target
	keySequence []byte // of the target being closed
}

// pushReusing extends stack by one entry, which keeps its previous buffers, and returns that entry.
func pushReusing[T any](stack *[]T) *T {
	*stack = slices.Grow(*stack, 1)[:len(*stack)+1]
	return &(*stack)[len(*stack)-1]
}

func (state *constraintState) openScope(c *constraint, index, depth int) {
	s := pushReusing(&state.scopes)
	s.constraint, s.index, s.depth, s.references = c, index, depth, s.references[:0]
	s.keys.reset()
}

func (state *constraintState) openTarget(scopeIndex, depth int, position xmlio.Position, priorFindingCount int) {
	t := pushReusing(&state.targets)
	t.scopeIndex, t.depth, t.position, t.priorFindingCount, t.fields = scopeIndex, depth, position, priorFindingCount, t.fields[:0]
	for range state.scopes[scopeIndex].Fields {
		field := pushReusing(&t.fields)
		*field = fieldValue{canonical: field.canonical[:0], text: field.text[:0]}
	}
}

// startConstraints opens the scopes and targets of the current element e, and matches it against
// all fields. t declares its attributes, and is nil after a violation.
func (c *Checker) startConstraints(e *element, t *elementType, priorFindingCount int) {
	state := &c.constraints
	if t == nil {
		for i := range state.scopes {
			state.scopes[i].keys.incomplete = true
		}
		return
	}
	if e.declaration.isWildcard() && e.declaration.wildcard.ProcessContents == schema.Skip {
		return
	}
	for _, index := range e.declaration.constraints {
		state.openScope(&c.schema.identityConstraints[index], index, e.depth)
	}
	// If no path ends in this name, only the scopes and targets that open here can match.
	name, firstScope, firstTarget := c.getNameIndex(e.name), len(state.scopes)-len(e.declaration.constraints), len(state.targets)
	if c.schema.selectorFilter.contains(name) {
		firstScope = 0
	}
	if c.schema.fieldFilter.contains(name) {
		firstTarget = 0
	}
	for i := firstScope; i < len(state.scopes); i++ {
		if c.matchesSelector(&state.scopes[i], name) {
			state.openTarget(i, e.depth, c.scanner.Position(), priorFindingCount)
		}
	}
	for index := firstTarget; index < len(state.targets); index++ {
		target := &state.targets[index]
		for i, field := range state.scopes[target.scopeIndex].Fields {
			c.matchField(field, target.depth, &target.fields[i], t)
		}
	}
}

// matchField matches the current element, of type t, and its attributes against a field of the
// target at targetDepth, and stores the result in value.
func (c *Checker) matchField(field []schema.Path, targetDepth int, value *fieldValue, t *elementType) {
	attributeSteps := make([]xmlio.Name, 0, 2)
	matchesElement := false
	for _, path := range field {
		if !c.matchesPath(path, targetDepth) {
			continue
		}
		if path.Attribute {
			attributeSteps = append(attributeSteps, path.Steps[len(path.Steps)-1])
		} else {
			matchesElement = true
		}
	}
	if matchesElement && c.countFieldMatch(field, value) {
		if c.getCurrentFrame().isField = true; t.kind == schema.Simple {
			value.pendingDepth = len(c.stack)
		} else {
			c.emitAtTag(findingcode.InvalidValue, c.formatCurrentTag()+" as a field of a key", "a simple value")
		}
	}
	if len(attributeSteps) > 0 {
		c.visitAttributes(t, func(name xmlio.Name, v *valueType, text []byte, attr *xmlio.Attr) {
			if slices.ContainsFunc(attributeSteps, func(step xmlio.Name) bool { return lookup.MatchStep(step, name) }) && c.countFieldMatch(field, value) {
				c.setField(value, v, text, attr != nil && attr.Unresolved, attr)
			}
		})
	}
}

// countFieldMatch counts a match of field, and reports whether it is the first. A second is a violation.
func (c *Checker) countFieldMatch(field []schema.Path, value *fieldValue) bool {
	if value.matchCount++; value.matchCount == 2 && !c.getParentFrame().isRecovering() {
		c.emitAtTag(findingcode.RepeatedElement, formatOccurrences(2, formatField(field)), "at most 1")
	}
	return value.matchCount == 1
}

// setField stores text, which is that of attr or of the current element, in value if v accepts it.
func (c *Checker) setField(value *fieldValue, v *valueType, text []byte, unresolved bool, attr *xmlio.Attr) {
	if unresolved && v.acceptsAll { // for any other type, checkValue has reported it
		c.reportUnresolvedEntity(attr)
	} else if !unresolved && v.Accepts(text, &c.scratch) {
		value.isSet, value.canonical, value.text = true, v.AppendIdentity(value.canonical, text, &c.scratch), append(value.text, text...)
	}
}

// isAffectedByEnd reports whether the end of e may complete a field, a target or a scope.
func (state *constraintState) isAffectedByEnd(e *element) bool {
	return e.isField || state.scopes[len(state.scopes)-1].depth == e.depth ||
		len(state.targets) > 0 && state.targets[len(state.targets)-1].depth == e.depth
}

// endConstraints stores the text of e in the fields that matched it, and closes its targets and
// scopes. Their findings therefore follow those of its content.
func (c *Checker) endConstraints(e *element) {
	state := &c.constraints
	for index := 0; e.isField && index < len(state.targets); index++ {
		fields := state.targets[index].fields
		for i := range fields {
			if value := &fields[i]; value.pendingDepth == e.depth {
				if value.pendingDepth = 0; e.typ != nil && e.typ != nilledType {
					v, text := c.getTextValue(e)
					c.setField(value, v, text, c.scanner.Text().Unresolved, nil)
				}
			}
		}
	}
	for last := len(state.targets) - 1; last >= 0 && state.targets[last].depth == e.depth; last-- {
		c.closeTarget(&state.targets[last], &state.scopes[state.targets[last].scopeIndex])
		state.targets = state.targets[:last]
	}
	first := len(state.scopes)
	for ; first > 0 && state.scopes[first-1].depth == e.depth; first-- {
		state.propagateKeys(&state.scopes[first-1])
	}
	for i := range state.scopes[first:] {
		c.resolveReferences(&state.scopes[first+i])
	}
	state.scopes = state.scopes[:first]
}

// fieldSeparator occurs in no XML text, and differs from the zero byte that ends each list item.
const fieldSeparator = 1

func (c *Checker) closeTarget(t *target, s *scope) {
	state, isValid := &c.constraints, t.priorFindingCount == c.findingCount
	state.keySequence = state.keySequence[:0]
	for i := range t.fields {
		value := &t.fields[i]
		if !value.isSet && s.Kind == schema.RequiredKey && isValid {
			c.reportMissingField(t, s.Fields[i])
		}
		if !value.isSet || value.matchCount > 1 {
			s.keys.incomplete = s.keys.incomplete || s.Kind != schema.KeyRef && t.priorFindingCount != c.findingCount
			return
		}
		state.keySequence = append(append(state.keySequence, value.canonical...), fieldSeparator)
	}
	if s.Kind != schema.KeyRef {
		if firstLine := s.keys.add(state.keySequence, t.position.Line); firstLine > 0 {
			c.reportDuplicateKey(t.position, nil, t.formatFields(), firstLine)
		}
	} else if !state.isResolved(s) {
		path := c.appendPath(make([]pathStep, 0, min(len(c.stack), trailingStepCount)), nil)
		s.references = append(s.references, pendingReference{string(state.keySequence), t.formatFields(), path, t.position})
	}
}

// isResolved reports whether a key that keyref refers to already contains state.keySequence.
func (state *constraintState) isResolved(keyref *scope) bool {
	for i := range state.scopes {
		if key := &state.scopes[i]; key.index == keyref.Refers && key.depth >= keyref.depth && key.keys.contains(state.keySequence) {
			return true
		}
	}
	return keyref.keys.contains(state.keySequence)
}

func (c *Checker) reportMissingField(t *target, field []schema.Path) {
	code, missing := Code(findingcode.MissingElement), formatField(field)
	if len(field[0].Steps) == 1 && field[0].Attribute {
		code = findingcode.MissingAttribute
	}
	c.emitMissing(t.position, code, missing, c.formatCurrentTag()+" without "+missing, "a value for it")
}

// propagateKeys adds the key sequences of a closing scope to the open keyrefs that refer to it.
func (state *constraintState) propagateKeys(closing *scope) {
	for i := range state.scopes {
		s := &state.scopes[i]
		if isDone := s.depth == closing.depth && len(s.references) == 0; s.Kind == schema.KeyRef && s.Refers == closing.index && !isDone {
			s.keys.addAll(&closing.keys)
		}
	}
}

func (c *Checker) resolveReferences(s *scope) {
	for _, ref := range s.references {
		if !s.keys.incomplete && !s.keys.contains([]byte(ref.keySequence)) {
			expected := "a value of the key " + formatName(c.schema.identityConstraints[s.Refers].Name) + " in " + c.formatCurrentTag()
			c.emit(c.locate(ref.position, ref.path).describe(findingcode.DanglingReference, ref.label, expected))
		}
	}
}

func (t *target) formatFields() string {
	return formatList(t.fields, "with", func(value fieldValue) string { return quoteValue(value.text) })
}

func formatField(field []schema.Path) string {
	return formatName(schema.FormatPaths(field, func(name xmlio.Name) string { return name.Local }))
}
