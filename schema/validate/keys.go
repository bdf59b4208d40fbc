package validate

import (
	"fmt"
	"slices"

	"github.com/xmlearn/xmlearn/schema"
	"github.com/xmlearn/xmlearn/schema/internal/findingcode"
	"github.com/xmlearn/xmlearn/schema/internal/xsdtype"
	"github.com/xmlearn/xmlearn/xmlio"
)

// This file checks the keys whose scope is the whole document: each [schema.Key], and the IDs.

// idKey returns the index in keyTables.sets of the IDs, which follow the keys of the schema.
func (v *Validator) idKey() int { return len(v.inferredKeys) }

// A keyField is an attribute that defines the values of a key, or refers to them.
type keyField struct {
	key         int // index into Validator.keys
	attribute   nameIndex
	datatype    xsdtype.Builtin
	isReference bool
}

func (c *compiler) compileKeys(s *schema.Schema) {
	if len(s.Keys) == 0 {
		return
	}
	c.inferredKeys = slices.Clone(s.Keys)
	datatypes := findKeyDatatypes(s)
	for keyIndex, key := range s.Keys {
		for i, field := range slices.Concat([]schema.Field{key.Field}, key.References) {
			element, attribute := c.internName(field.Element), c.internName(field.Attribute)
			c.inferredKeyFields = append(c.inferredKeyFields, make([][]keyField, len(c.names)-len(c.inferredKeyFields))...)
			c.inferredKeyFields[element] = append(c.inferredKeyFields[element], keyField{keyIndex, attribute, datatypes[key.Field], i > 0})
		}
	}
}

// findKeyDatatypes returns the datatype of each attribute that defines a key.
func findKeyDatatypes(s *schema.Schema) map[schema.Field]xsdtype.Builtin {
	hasKey := map[xmlio.Name]bool{}
	for _, key := range s.Keys {
		hasKey[key.Element] = true
	}
	datatypes := map[schema.Field]xsdtype.Builtin{}
	for _, t := range s.Types {
		for _, element := range t.Children {
			if !hasKey[element.Name] {
				continue
			}
			for id := range element.Types() {
				for _, a := range s.Types[id].Attributes {
					datatypes[schema.Field{Element: element.Name, Attribute: a.Name}] = a.Value.Type
				}
			}
		}
	}
	return datatypes
}

// keyTables holds the key values and unresolved references of one document.
//
// A reference may precede its key, so it is known to dangle only at the end of the document. To
// preserve document order, all findings after the first forward reference are delayed until then.
type keyTables struct {
	sets        []valueSet // by key
	possibleIDs valueSet   // values that went unchecked because of a violation
	delayed     []Finding

	forwardRefs []forwardReference
	refValues   []byte     // of all forwardRefs, concatenated
	refPaths    []pathStep // likewise
}

type forwardReference struct {
	key                  int
	position             xmlio.Position
	valueStart, valueEnd int // in keyTables.refValues
	pathEnd              int // in keyTables.refPaths; it starts at the pathEnd of the previous reference
	delayedCount         int // the number of delayed findings that precede it
}

func (k *keyTables) reset() {
	for i := range k.sets {
		k.sets[i].reset()
	}
	k.possibleIDs.reset()
	k.forwardRefs, k.refValues, k.refPaths, k.delayed = k.forwardRefs[:0], k.refValues[:0], k.refPaths[:0], nil
}

// checkKeys checks the key fields of the current element. An element that is not declared still
// defines its keys, so that the references to it are not reported too.
func (c *Checker) checkKeys(fields []keyField, isDeclared bool) {
	for _, field := range fields {
		attr, set := c.findAttr(field.attribute), &c.keys.sets[field.key]
		switch {
		case attr == nil:
		case attr.Unresolved:
			set.incomplete = set.incomplete || !field.isReference
		case !field.datatype.Accepts(attr.Value): // checkAttributes has reported it
		case field.isReference:
			if value := field.datatype.Canonical(attr.Value, &c.scratch); isDeclared && !set.contains(value) {
				c.addForwardReference(field.key, attr, value)
			}
		default:
			c.defineKey(field.key, field.datatype.Canonical(attr.Value, &c.scratch), attr.Value, attr, isDeclared)
		}
	}
}

// defineKey adds to key the canonical form of text, which is that of attr or of the current element.
func (c *Checker) defineKey(key int, canonical, text []byte, attr *xmlio.Attr, reportDuplicate bool) {
	position := c.getValuePosition(attr)
	if firstLine := c.keys.sets[key].add(canonical, position.Line); firstLine > 0 && reportDuplicate {
		c.reportDuplicateKey(position, attr, quoteValue(text), firstLine)
	}
}

func (c *Checker) reportDuplicateKey(position xmlio.Position, attr *xmlio.Attr, label string, firstLine int) {
	found := fmt.Sprintf("%s here and on line %d", label, firstLine)
	c.emit(c.locateCurrent(position, attr).describe(findingcode.DuplicateKey, found, "a unique value"))
}

func (c *Checker) addForwardReference(key int, attr *xmlio.Attr, value []byte) {
	k := &c.keys
	k.refValues, k.refPaths = append(k.refValues, value...), c.appendPath(k.refPaths, attr)
	k.forwardRefs = append(k.forwardRefs, forwardReference{
		key: key, position: c.getValuePosition(attr), delayedCount: len(k.delayed),
		valueStart: len(k.refValues) - len(value), valueEnd: len(k.refValues), pathEnd: len(k.refPaths),
	})
}

// flushFindings reports the delayed findings, merged in order with the dangling references. Unless
// reachedEnd is set, the document was not read completely and no reference is known to dangle.
func (c *Checker) flushFindings(reachedEnd bool) {
	k, reportedCount, pathStart := &c.keys, 0, 0
	reportDelayed := func(end int) {
		for ; reportedCount < end; reportedCount++ {
			c.report(k.delayed[reportedCount])
		}
	}
	for _, ref := range k.forwardRefs {
		value, set := k.refValues[ref.valueStart:ref.valueEnd], &k.sets[ref.key]
		if reachedEnd && !set.incomplete && !set.contains(value) && (ref.key != c.schema.idKey() || !k.possibleIDs.contains(value)) {
			reportDelayed(ref.delayedCount)
			expected := c.schema.describeKey(ref.key) + " in this document"
			c.report(c.locate(ref.position, k.refPaths[pathStart:ref.pathEnd]).describe(findingcode.DanglingReference, quoteValue(value), expected))
		}
		pathStart = ref.pathEnd
	}
	reportDelayed(len(k.delayed))
}

func (v *Validator) describeKey(key int) string {
	if key == v.idKey() {
		return "the ID of some element"
	}
	return fmt.Sprintf("the %s of some <%s>", formatName(v.inferredKeys[key].Attribute.Local), formatName(v.inferredKeys[key].Element.Local))
}

// addPossibleID records text that went unchecked because of a violation. It may be an ID, so a
// reference to it is not reported.
func (c *Checker) addPossibleID(text []byte) {
	if c.schema.hasIDs {
		c.keys.possibleIDs.add(xsdtype.ID.Normalize(text, &c.scratch), 1)
	}
}

// markIDsIncomplete records that a value of type v is missing or invalid, if v may hold an ID.
func (c *Checker) markIDsIncomplete(v *valueType) {
	if v.usesID && v.Value.Uses(xsdtype.ID) {
		c.keys.sets[c.schema.idKey()].incomplete = true
	}
}
