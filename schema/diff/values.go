package diff

import (
	"fmt"
	"math"
	"reflect"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/values"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/instance"
	"github.com/xmlearn/xmlearn/xmlio"
)

// maxListedValues is how many members of an enumeration a message shows.
const maxListedValues = 6

// A valueLocation is an attribute or the text of an element.
type valueLocation struct {
	location
	attribute   xmlio.Name // zero for the text
	description string     // of messages
}

func (l location) locateText() valueLocation {
	return valueLocation{location: l, description: "the text"}
}

func (v valueLocation) isText() bool { return v.attribute == xmlio.Name{} }

func (v valueLocation) getElementName() xmlio.Name { return v.steps[len(v.steps)-1].Name }

func (v valueLocation) formatPath() string {
	if v.isText() {
		return v.path
	}
	return v.path + "/@" + formatAttributeName(v.attribute)
}

// newEdit returns an edit that sets the value to text.
func (v valueLocation) newEdit(text string) edit {
	return func(d *instance.Draft) *instance.Draft {
		if v.isText() {
			return d.SetText(text)
		}
		return d.SetAttribute(v.attribute, text)
	}
}

// getTextType returns the texts that an element of type t allows when it has no children.
func getTextType(t *schema.Type, hasDefault bool) schema.SimpleType {
	switch {
	case t.Kind == schema.Empty:
		return values.EmptyString
	case t.Kind == schema.Elements:
		return values.Blank
	case t.Kind == schema.Mixed:
		return schema.SimpleType{}
	case hasDefault && !t.Value.AcceptsAll():
		return schema.SimpleType{Members: []schema.SimpleType{t.Value, values.EmptyString}}
	}
	return t.Value
}

// compareMixedContent compares two types that both allow children.
func (c *comparison) compareMixedContent(p *typePair) {
	for _, side := range sides {
		if p.types[side].Kind == schema.Mixed && p.types[side.other()].Kind != schema.Mixed {
			c.addChange(p.newOneSidedChange(side, p.locateText().newEdit("text"), textTemplate, "text among the children"))
		}
	}
}

// compareText compares two types that both allow an element without children.
func (c *comparison) compareText(p *typePair) {
	var valueTypes [2]schema.SimpleType
	for _, side := range sides {
		// If both sides have a default, both allow the empty text, so the message omits it.
		valueTypes[side] = getTextType(p.types[side], p.hasDefault[side] && !p.hasDefault[side.other()])
	}
	target := p.locateText()
	for _, side := range sides {
		switch own, other := p.types[side].Kind, p.types[side.other()].Kind; {
		case own == schema.Elements && other == schema.Empty:
			c.addChange(p.newOneSidedChange(side, target.newEdit(" "), textTemplate, "white space"))
			return
		case valueTypes[side].AcceptsAll() && (other == schema.Elements || other == schema.Empty):
			c.addChange(p.newOneSidedChange(side, target.newEdit("text"), textTemplate, "text"))
			return
		}
	}
	c.compareValueTypes(target, valueTypes)
}

// getTypeKey returns a map key that is equal for simple types with the same definition.
func getTypeKey(v schema.SimpleType) string {
	return fmt.Sprint(v.Colons, values.Describe(v, math.MaxInt))
}

// compareValueTypes reports a changed simple type. Simple types have no names, so those with the
// same facets before and after are assumed to be one shared type, which is reported once.
func (c *comparison) compareValueTypes(target valueLocation, valueTypes [2]schema.SimpleType) {
	if reflect.DeepEqual(valueTypes[Old], valueTypes[New]) {
		return
	}
	keys := [2]string{getTypeKey(valueTypes[Old]), getTypeKey(valueTypes[New])}
	isKeyField := c.grammars[Old].isKeyField(target) && c.grammars[New].isKeyField(target)
	if indexes, isShared := c.indexesByTypeKey[keys]; isShared && !isKeyField {
		for _, i := range indexes {
			c.changes[i].Also = append(c.changes[i].Also, target.formatPath())
		}
		return
	}
	firstIndex := len(c.changes)
	c.reportValueChanges(target, valueTypes, keys, isKeyField)
	for i := firstIndex; i < len(c.changes) && !isKeyField && valueTypes[Old].IsRestricted() && valueTypes[New].IsRestricted(); i++ {
		c.indexesByTypeKey[keys] = append(c.indexesByTypeKey[keys], i)
	}
}

// reportValueChanges checks inclusion in both directions. keys holds getTypeKey of each value type.
func (c *comparison) reportValueChanges(target valueLocation, valueTypes [2]schema.SimpleType, keys [2]string, isKeyField bool) {
	change := target.newChange(codeValueChanged, "")
	bothEnumerated := len(valueTypes[Old].Enumeration) > 0 && len(valueTypes[New].Enumeration) > 0
	for _, side := range sides {
		own, other, cacheKey := valueTypes[side], valueTypes[side.other()], [2]string{keys[side], keys[side.other()]}
		if _, cached := c.verdicts[cacheKey]; !cached {
			c.verdicts[cacheKey] = values.Compare(own, other)
		}
		switch verdict := c.verdicts[cacheKey]; {
		case verdict.Included:
		case !verdict.Refuted:
			change.assumeValidOnlyIn(side)
		case bothEnumerated && len(values.ListRejectedMembers(own, other)) > 0:
			members := values.ListRejectedMembers(own, other)
			c.addChange(target.newOneSidedChange(side, target.newEdit(members[0]), enumerationTemplate, target.description, values.FormatList(members, "or", maxListedValues)))
		default:
			change.markValidOnlyIn(side, target.newEdit(verdict.Counterexample))
		}
	}
	c.addIdentityEffects(&change, target, valueTypes, isKeyField)
	if change.Breaking || change.Widening {
		before, after := values.Describe(valueTypes[Old], maxListedValues), values.Describe(valueTypes[New], maxListedValues)
		change.Message = fmt.Sprintf("%s is now %s, and was %s", target.description, after, before)
		c.addChange(change)
	}
}

// addIdentityEffects updates change for a value that is an ID or an IDREF on only one side, or a key
// field whose equality has changed. Validity then depends on the rest of the document, and is undecided.
func (c *comparison) addIdentityEffects(change *Change, target valueLocation, valueTypes [2]schema.SimpleType, isKeyField bool) {
	for _, side := range sides {
		own, other := valueTypes[side], valueTypes[side.other()]
		if isKeyField && !values.HaveSameEquality(own, other) {
			change.assumeValidOnlyIn(side)
		}
		if values.IsIdentifier(own) && !values.IsIdentifier(other) {
			change.assumeValidOnlyIn(side.other())
			change.violations[side.other()] = keyViolation{findingcode.DuplicateKey, target.getElementName().Local}
			if c.grammars[Old].hasIDRefs && c.grammars[New].hasIDRefs {
				change.assumeValidOnlyIn(side) // a reference to this ID dangles on the other side
			}
		} else if values.IsReference(own) && !values.IsReference(other) {
			change.assumeValidOnlyIn(side.other())
			change.markValidOnlyIn(side.other(), target.newEdit("nowhere"))
		}
	}
}
