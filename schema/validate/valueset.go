package validate

import (
	"bytes"
	"hash/maphash"
)

// A valueSet is a hash set of the values of one key. The values are concatenated in one buffer,
// because a map of strings would allocate for each.
type valueSet struct {
	slots      []uint32 // open addressing: an index into entries plus one; the load factor is at most 1/2
	entries    []valueEntry
	buffer     []byte
	incomplete bool // a value could not be read, so no reference is known to dangle
}

type valueEntry struct {
	hash      uint64
	end, line int // the value starts in valueSet.buffer at the end of the previous entry
}

const minSlotCount = 16 // every slot count is a power of two

var hashSeed = maphash.MakeSeed()

// reset empties s. It keeps the table, unless clearing it would cost more than filling it did.
func (s *valueSet) reset() {
	if len(s.slots) > minSlotCount*(len(s.entries)+1) {
		s.slots = nil
	}
	clear(s.slots)
	s.entries, s.buffer, s.incomplete = s.entries[:0], s.buffer[:0], false
}

func (s *valueSet) getValue(index int) []byte {
	if index == 0 {
		return s.buffer[:s.entries[0].end]
	}
	return s.buffer[s.entries[index-1].end:s.entries[index].end]
}

// findSlot returns the slot that holds value, or the empty slot where it belongs.
func (s *valueSet) findSlot(hash uint64, value []byte) *uint32 {
	for probe, mask := hash, uint64(len(s.slots)-1); ; probe++ {
		slot := &s.slots[probe&mask]
		if i := int(*slot) - 1; i < 0 || s.entries[i].hash == hash && bytes.Equal(s.getValue(i), value) {
			return slot
		}
	}
}

func (s *valueSet) contains(value []byte) bool {
	return len(s.entries) > 0 && *s.findSlot(maphash.Bytes(hashSeed, value), value) != 0
}

// add inserts value and returns 0, or if value is present, returns the line that it was added with.
func (s *valueSet) add(value []byte, line int) (firstLine int) {
	if 2*len(s.entries) >= len(s.slots) {
		s.slots = make([]uint32, max(minSlotCount, 4*len(s.slots)))
		for i, entry := range s.entries {
			*s.findSlot(entry.hash, nil) = uint32(i + 1)
		}
	}
	hash := maphash.Bytes(hashSeed, value)
	slot := s.findSlot(hash, value)
	if *slot != 0 {
		return s.entries[*slot-1].line
	}
	s.buffer = append(s.buffer, value...)
	s.entries = append(s.entries, valueEntry{hash, len(s.buffer), line})
	*slot = uint32(len(s.entries))
	return 0
}

func (s *valueSet) addAll(other *valueSet) {
	for i, entry := range other.entries {
		s.add(other.getValue(i), entry.line)
	}
	s.incomplete = s.incomplete || other.incomplete
}
