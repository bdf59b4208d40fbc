package diff

import (
	"fmt"
	"strconv"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/diff/internal/values"
	"github.com/xmlearn/xmlearn/schema/internal/simpletype"
)

// compareElementDefaults reports a default only if both sides accept the empty element that it
// applies to. Otherwise the difference is one of validity, which compareText reports.
func (c *comparison) compareElementDefaults(element location, declarations [2]*schema.Element, ids [2]schema.TypeID) {
	if declarations[Old].Default == declarations[New].Default {
		return
	}
	var defaults [2]*string
	var valueTypes [2]schema.SimpleType
	for side, declaration := range declarations {
		t := &c.grammars[side].Types[ids[side]]
		if valueTypes[side] = t.Value; t.Kind == schema.Simple && declaration.Default != "" {
			defaults[side] = &declaration.Default
		} else if !mayBeEmpty(t) {
			return
		}
	}
	if change, changed := c.compareDefaults(element.locateText(), defaults, valueTypes); changed {
		c.addChange(change)
	}
}

// compareDefaults compares two defaults, each nil for none. A default affects validity only as the
// value of a key or of a reference, and that case is undecided.
func (c *comparison) compareDefaults(target valueLocation, defaults [2]*string, valueTypes [2]schema.SimpleType) (change Change, changed bool) {
	if defaults[Old] == nil && defaults[New] == nil ||
		defaults[Old] != nil && defaults[New] != nil && isSameValue(valueTypes[New], *defaults[Old], *defaults[New]) {
		return change, false
	}
	change = target.newChange(codeDefaultChanged,
		fmt.Sprintf("the default of %s is now %s, and was %s", target.description, formatDefault(defaults[New]), formatDefault(defaults[Old])))
	for side, g := range c.grammars {
		if defaults[side] != nil && (g.isKeyField(target) || values.IsReference(valueTypes[side])) {
			change.assumeValidOnlyIn(Old, New)
		}
	}
	return change, true
}

// isSameValue reports whether two literals are equal in the value space of v, as 3 and 03 are for an int.
func isSameValue(v schema.SimpleType, first, second string) bool {
	if first == second {
		return true
	}
	v.Enumeration, v.Pattern, v.OrBlank = []string{second}, "", false
	validator, err := simpletype.Compile(v)
	return err == nil && validator.Accepts([]byte(first), nil)
}

func formatDefault(literal *string) string {
	if literal == nil {
		return "none"
	}
	return strconv.Quote(*literal)
}
