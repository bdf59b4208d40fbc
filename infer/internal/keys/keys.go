// Package keys is the stage that learns identity constraints: the attributes that are unique in
// their document, and those that refer to them.
package keys

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/corpus"
	"github.com/xmlearn/xmlearn/infer/internal/rule"
	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/datatype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A Candidate is the rule that a field is a key, followed by the rules that other fields refer to it.
type Candidate []fieldRule

type fieldRule struct {
	field corpus.Field
	*rule.Candidate
}

// keyNamePattern matches the usual names of key attributes.
var keyNamePattern = regexp.MustCompile(`(?i)(?:id|key|name|code|number|label)$`)

func isID(field corpus.Field) bool { return strings.EqualFold(field.Attribute.Local, "id") }

// ProposeRules adds the candidates about keys to selector. Many fields are unique by chance, so one
// is a key only if it is named id, or if its name suggests a key and another field refers to it.
func ProposeRules(selector *rule.Selector, evidence *corpus.Evidence) (keys []Candidate) {
	fields := slices.SortedFunc(maps.Keys(evidence.Fields), corpus.Field.Compare)
	references := map[corpus.Field][]fieldRule{}
	for _, field := range fields {
		observed := evidence.Fields[field]
		targets := slices.DeleteFunc(slices.Clone(observed.RefersTo), func(key corpus.Field) bool {
			// Two fields with the same values are copies, unless one is named id.
			isMutual := slices.Contains(evidence.Fields[key].RefersTo, field)
			return !evidence.Fields[key].Multiple.IsObserved() || !keyNamePattern.MatchString(key.Attribute.Local) || isMutual && !isID(key)
		})
		if len(targets) == 1 && !isID(field) {
			key := targets[0]
			candidate := rule.Candidate{Kind: rule.Reference, Subject: rule.Attribute(field.Attribute), Object: rule.Field(key.Element, key.Attribute), Trials: observed.Seen}
			references[key] = append(references[key], fieldRule{field, selector.AddCandidate(candidate)})
		}
	}
	for _, field := range fields {
		if observed := evidence.Fields[field]; observed.Unique && observed.Multiple.IsObserved() && (isID(field) || references[field] != nil) {
			unique := selector.AddCandidate(rule.Candidate{Kind: rule.Unique, Subject: rule.Attribute(field.Attribute), Trials: observed.Multiple})
			keys = append(keys, append(Candidate{{field, unique}}, references[field]...))
		}
	}
	return keys
}

// ListRejectingRules returns the unselected rules about element that document may violate.
func (c Candidate) ListRejectingRules(element xmlio.Name, document *corpus.Evidence) (rejecting []*rule.Candidate) {
	for _, r := range c {
		observed, isPresent := document.Fields[r.field]
		holds := r.Kind == rule.Unique && observed.Unique || slices.Contains(observed.RefersTo, c[0].field)
		if r.field.Element == element && isPresent && !holds && !r.IsSelected() {
			rejecting = append(rejecting, r.Candidate)
		}
	}
	return rejecting
}

// Impose imposes the rule about element that matches statement, and the key that it needs.
func (c Candidate) Impose(element xmlio.Name, statement rule.Statement) {
	for _, r := range c {
		if r.field.Element == element && r.Statement() == statement {
			r.Override, c[0].Override = rule.Imposed, rule.Imposed
		}
	}
}

// A Member is an attribute declaration that is part of a key or of a reference.
type Member struct {
	Type           schema.TypeID
	AttributeIndex int
	Datatype       datatype.Builtin // that the declaration must have, for values to be comparable
	Rule           *rule.Candidate
}

// Select returns the selected keys that s can express, and their members. isImposed reports whether
// the user has determined an attribute's type. A schema with a wildcard gets no keys: a field's
// element might match it without a type, and XSD could not compare its values.
func Select(s *schema.Schema, candidates []Candidate, isImposed func(schema.TypeID, xmlio.Name) bool) (keys []schema.Key, members []Member) {
	if slices.ContainsFunc(s.Types, func(t schema.Type) bool { return t.AnyAttributes || len(t.Children) == 1 && t.Children[0].IsWildcard() }) {
		return nil, nil
	}
	for _, c := range candidates {
		key, keyMembers := schema.Key{Field: schema.Field(c[0].field)}, c[0].findMembers(s, isImposed)
		if keyMembers == nil {
			continue
		}
		for _, r := range c[1:] {
			if found := r.findMembers(s, isImposed); found != nil && found[0].Datatype == keyMembers[0].Datatype {
				key.References, keyMembers = append(key.References, schema.Field(r.field)), append(keyMembers, found...)
			}
		}
		if key.References != nil || isID(c[0].field) {
			keys, members = append(keys, key), append(members, keyMembers...)
		}
	}
	return keys, members
}

// findMembers returns the declarations of r's field, or nil if r is not selected or a type is imposed.
// All must be tokens or all integers: in those datatypes, values are equal exactly if their inferred
// lexical forms are, which is how the evidence compared them.
func (r fieldRule) findMembers(s *schema.Schema, isImposed func(schema.TypeID, xmlio.Name) bool) (members []Member) {
	if !r.IsSelected() {
		return nil
	}
	for _, parent := range s.Types {
		index, isDeclared := slices.BinarySearchFunc(parent.Children, r.field.Element, func(e schema.Element, name xmlio.Name) int { return e.Name.Compare(name) })
		if !isDeclared {
			continue
		}
		for id := range parent.Children[index].Types() {
			attributes := s.Types[id].Attributes
			if i := slices.IndexFunc(attributes, func(a schema.Attribute) bool { return a.Name == r.field.Attribute }); i >= 0 {
				members = append(members, Member{id, i, cmp.Or(attributes[i].Value.Type, datatype.Token), r.Candidate})
			}
		}
	}
	if slices.ContainsFunc(members, func(m Member) bool {
		return isImposed(m.Type, r.field.Attribute) || m.Datatype != members[0].Datatype || m.Datatype != datatype.Token && m.Datatype != datatype.Integer
	}) {
		return nil
	}
	return members
}
