package instance

import (
	"fmt"
	"slices"
	"strings"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// A repairResult is the result of enforcing one constraint. Results combine by maximum.
type repairResult uint8

const (
	satisfied repairResult = iota
	repaired               // the draft changed, so the other constraints must be checked again
	failed
)

// maxRepairRounds terminates repairs that keep undoing each other.
const maxRepairRounds = 24

// repair changes the draft until its prefixes, IDs, keys and references are valid, or sets d.Err.
func (d *Draft) repair() {
	for round := 0; d.Err == nil; round++ {
		result := max(d.g.bindPrefixes([]*Element{d.Root}), d.repairIDs(), d.repairConstraints())
		if result == satisfied {
			break
		}
		if result == failed || round == maxRepairRounds {
			d.Err = fmt.Errorf("%w: cannot satisfy the constraints on IDs, keys and prefixes", ErrNoValidDocument)
		}
	}
}

// bindPrefixes adds the xmlns attributes that a DTD's prefixed names need in the subtree at the end
// of path. Each goes on the outermost element that allows it.
func (builder *Builder) bindPrefixes(path []*Element) (result repairResult) {
	if !builder.Schema.NamespaceUnaware {
		return satisfied
	}
	e := path[len(path)-1]
	if !builder.bindPrefix(path, e.Name) {
		result = failed
	}
	for _, a := range slices.Clone(e.Attributes) {
		if !builder.bindPrefix(path, a.Name) {
			result = max(result, a.remove())
		}
	}
	for _, child := range e.Children {
		result = max(result, builder.bindPrefixes(append(path, child)))
	}
	return result
}

func (builder *Builder) bindPrefix(path []*Element, name xmlio.Name) bool {
	prefix, _, prefixed := strings.Cut(name.Local, ":")
	return !prefixed || prefix == "xml" || prefix == "xmlns" ||
		slices.ContainsFunc(path, func(e *Element) bool { return builder.EnsureAttribute(e, xmlio.Name{Local: "xmlns:" + prefix}) != nil })
}

// listIDs returns the IDs that v would define if it had the given literal.
func (builder *Builder) listIDs(v *Value, literal string) []string {
	if builder.IsXMLID(v.Name) {
		return []string{literal}
	}
	if !v.Domain.Type.Uses(xsdtype.ID) {
		return nil
	}
	return v.Domain.ListAtoms(literal, xsdtype.ID)
}

func (v *Value) listReferences() []string {
	if !v.Domain.Type.Uses(xsdtype.IDRef, xsdtype.IDRefs) {
		return nil
	}
	return v.Domain.ListAtoms(v.Literal, xsdtype.IDRef)
}

// ListValues returns all the values of the draft. Fixed values come first, as they win any conflict.
func (d *Draft) ListValues() []*Value {
	var fixed, mutable []*Value
	for _, e := range d.Root.ListSubtree() {
		for _, v := range e.ListValues() {
			if v.Fixed {
				fixed = append(fixed, v)
			} else {
				mutable = append(mutable, v)
			}
		}
	}
	return append(fixed, mutable...)
}

// repairIDs makes IDs unique and ID references resolvable.
func (d *Draft) repairIDs() (result repairResult) {
	d.addDefaultReferences()
	values, defined := d.ListValues(), map[string]bool{}
	var ids []string
	for _, v := range values {
		isUnique := func(literal string) bool {
			own := slices.Sorted(slices.Values(d.g.listIDs(v, literal)))
			return !slices.ContainsFunc(own, func(id string) bool { return defined[id] }) && len(slices.Compact(own)) == len(own)
		}
		if !isUnique(v.Literal) && !d.ResampleValue(v, isUnique) {
			return v.remove()
		}
		for _, id := range d.g.listIDs(v, v.Literal) {
			ids, defined[id] = append(ids, id), true
		}
	}
	for _, v := range values {
		references := v.listReferences()
		redirect := func(id string) bool { return v.Set(strings.Join(slices.Repeat([]string{id}, len(references)), " ")) }
		switch dangling := slices.IndexFunc(references, func(id string) bool { return !defined[id] }); {
		case dangling < 0:
		case !v.Fixed && slices.ContainsFunc(ids, redirect):
			result = repaired
		case d.DefineID(references[dangling]):
			return repaired
		default:
			return v.remove()
		}
	}
	return result
}

// addDefaultReferences adds the IDREF attributes that have a default, which must resolve even if they are absent.
func (d *Draft) addDefaultReferences() {
	for _, e := range d.Root.ListSubtree() {
		for _, a := range d.g.Schema.Types[e.TypeID].Attributes {
			if a.Default != nil && a.Value.Uses(xsdtype.IDRef, xsdtype.IDRefs) {
				d.g.EnsureAttribute(e, a.Name)
			}
		}
	}
}

// ResampleValue assigns v a valid literal that satisfies predicate, preferably a random one. It
// reports false if v is fixed or none is found.
func (d *Draft) ResampleValue(v *Value, predicate func(string) bool) bool {
	if v.Fixed {
		return false
	}
	literal, ok := v.Domain.DrawMember(d.Random, predicate)
	if !ok {
		literal, ok = v.Domain.FindMember(predicate)
	}
	if ok {
		v.Literal = literal
	}
	return ok
}

// DefineID assigns id to an element of the draft, or else to a new element, and reports whether it could.
func (d *Draft) DefineID(id string) bool {
	assign := func(v *Value) bool {
		if v == nil || !v.Set(id) {
			return false
		}
		v.Pinned, v.Fixed, v.Owner.Pinned = true, true, true
		return true
	}
	define := func(e *Element) bool {
		t := &d.g.Schema.Types[e.TypeID]
		return slices.ContainsFunc(t.Attributes, func(a schema.Attribute) bool {
			return a.Value.Uses(xsdtype.ID) && assign(d.g.EnsureAttribute(e, a.Name))
		}) || t.Value.Uses(xsdtype.ID) && assign(e.Text)
	}
	return slices.ContainsFunc(d.Root.ListSubtree(), define) || d.g.insertDescendant(d.Root, func(tag Tag) bool {
		t := &d.g.Schema.Types[tag.TypeID]
		return t.Value.Uses(xsdtype.ID) || slices.ContainsFunc(t.Attributes, func(a schema.Attribute) bool { return a.Value.Uses(xsdtype.ID) })
	}, define)
}
