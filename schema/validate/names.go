package validate

import (
	"math/bits"

	"github.com/xmlearn/xmlearn/xmlio"
)

// A nameIndex identifies an expanded name, regardless of its prefix. The names of the schema come
// first, and each Checker assigns the following indexes to the undeclared names that it reads.
type nameIndex int32

const (
	noName nameIndex = iota
	xsiType
	xsiNil
	xsiSchemaLocation
	xsiNoNamespaceSchemaLocation
)

// newNameIndexes returns the indexes that are predefined in every schema.
func newNameIndexes() map[xmlio.Name]nameIndex {
	return map[xmlio.Name]nameIndex{
		{}: noName,
		{Space: xmlio.XSINamespace, Local: "type"}:                      xsiType,
		{Space: xmlio.XSINamespace, Local: "nil"}:                       xsiNil,
		{Space: xmlio.XSINamespace, Local: "schemaLocation"}:            xsiSchemaLocation,
		{Space: xmlio.XSINamespace, Local: "noNamespaceSchemaLocation"}: xsiNoNamespaceSchemaLocation,
	}
}

func (n nameIndex) isXSI() bool { return n <= xsiNoNamespaceSchemaLocation }

const notFound = -1

// A nameTable maps a name to its index among the children or attributes of one type. It is a hash
// table with linear probing, because an array over all names would take quadratic space in a large
// schema. The hash is the identity: the names of one type tend to be consecutive, and do not collide.
type nameTable []nameSlot

type nameSlot struct {
	name         nameIndex
	indexPlusOne int32 // so that an empty slot yields notFound
}

func newNameTable(nameCount int) nameTable { return make(nameTable, 1<<bits.Len(uint(2*nameCount))) }

func (t nameTable) findSlot(name nameIndex) *nameSlot {
	for i := int(name); ; i++ {
		if slot := &t[i&(len(t)-1)]; slot.name == name || slot.name == noName {
			return slot
		}
	}
}

func (t nameTable) add(name nameIndex, index int) {
	*t.findSlot(name) = nameSlot{name, int32(index + 1)}
}

func (t nameTable) find(name nameIndex) int { return int(t.findSlot(name).indexPlusOne) - 1 }

// getQName returns a name as it is written in the document.
func (c *Checker) getQName(id xmlio.NameID) xmlio.QName {
	if id < 0 {
		return c.xmlns.names[^id]
	}
	return c.scanner.QName(id)
}

// getName returns a name as the schema matches it. For a DTD, the prefix is part of the local name.
func (c *Checker) getName(id xmlio.NameID) xmlio.Name {
	if c.schema.isDTD {
		return xmlio.Name{Local: c.getQName(id).String()}
	}
	return c.scanner.QName(id).Name
}

// getNameIndex converts a name ID of the scanner.
func (c *Checker) getNameIndex(id xmlio.NameID) nameIndex {
	if uint(id) < uint(len(c.nameIndexes)) {
		return c.nameIndexes[id]
	}
	return c.extendNameIndexes(id)
}

// extendNameIndexes is the slow path of getNameIndex. It converts all new IDs up to lastID.
func (c *Checker) extendNameIndexes(lastID xmlio.NameID) nameIndex {
	if lastID < 0 {
		return c.xmlns.indexes[^lastID]
	}
	for id := xmlio.NameID(len(c.nameIndexes)); id <= lastID; id++ {
		c.nameIndexes = append(c.nameIndexes, c.internName(c.getName(id)))
	}
	return c.nameIndexes[lastID]
}

func (c *Checker) internName(name xmlio.Name) nameIndex {
	index, known := c.schema.names[name]
	if !known {
		index, known = c.undeclaredNames[name]
	}
	if !known {
		index = nameIndex(len(c.siblings.counts))
		c.undeclaredNames[name], c.siblings.counts = index, append(c.siblings.counts, siblingCount{})
	}
	return index
}

// siblingCounts counts the children of the open elements by name. The counts are the ordinals in
// paths, and the values of the counters of content models.
//
// Each name has one count, which belongs to the innermost element that has such a child. The count
// that it overwrites is restored when that element ends, so the table is never cleared.
type siblingCounts struct {
	counts  []siblingCount // by nameIndex
	undoLog []savedCount
}

type siblingCount struct{ parentDepth, count int }

type savedCount struct {
	name nameIndex
	siblingCount
}

// add counts a child of the open element at parentDepth, and returns the new count for name.
func (s *siblingCounts) add(name nameIndex, parentDepth int) int {
	entry := &s.counts[name]
	if entry.parentDepth != parentDepth {
		s.undoLog = append(s.undoLog, savedCount{name, *entry})
		*entry = siblingCount{parentDepth: parentDepth}
	}
	entry.count++
	return entry.count
}

// restore undoes the entries of s.undoLog from index mark on.
func (s *siblingCounts) restore(mark int) {
	for i := len(s.undoLog) - 1; i >= mark; i-- {
		s.counts[s.undoLog[i].name] = s.undoLog[i].siblingCount
	}
	s.undoLog = s.undoLog[:mark]
}

// countChildren returns how often counted has occurred in e. If e has an open child, that child
// must have no children yet.
func (c *Checker) countChildren(e *element, counted *child) int {
	if entry := c.siblings.counts[counted.index]; entry.parentDepth == e.depth {
		return entry.count
	}
	return 0
}
