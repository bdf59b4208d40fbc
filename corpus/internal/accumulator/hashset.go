package accumulator

import "slices"

// A hashSet is a set of 64-bit hashes. Unlike a map, it does not rehash its keys, and the cost of
// clearing it does not depend on its peak size.
type hashSet struct {
	slots []uint64 // open addressing, with 0 for a free slot and a load factor of at most 1/2
	size  int
}

// Every slot count is a power of two.
const minSlotCount, maxRetainedSlotCount = 16, 1 << 14

// findSlot returns the slot that contains hash, or the free slot for it.
func (s *hashSet) findSlot(hash uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	for index := hash; ; index++ {
		if slot := &s.slots[index&mask]; *slot == hash || *slot == 0 {
			return slot
		}
	}
}

func (s *hashSet) add(hash uint64) {
	if 2*s.size >= len(s.slots) {
		s.grow()
	}
	hash = max(hash, 1)
	if slot := s.findSlot(hash); *slot == 0 {
		*slot, s.size = hash, s.size+1
	}
}

func (s *hashSet) addAll(other *hashSet) {
	for _, hash := range other.slots {
		if hash != 0 {
			s.add(hash)
		}
	}
}

func (s *hashSet) grow() {
	oldSlots, usedCount := s.slots, 0
	// Compacting first avoids a branch that would be mispredicted half the time.
	for _, hash := range oldSlots {
		oldSlots[usedCount] = hash
		usedCount += int(min(hash, 1))
	}
	// A growth factor of 4 saves time on small tables, and a factor of 2 saves memory on large ones.
	s.slots = allocateSlots[uint64](max(minSlotCount, min(4*len(oldSlots), maxRetainedSlotCount), 2*len(oldSlots)))
	for _, hash := range oldSlots[:usedCount] {
		*s.findSlot(hash) = hash
	}
}

func (s *hashSet) containsAll(other *hashSet) bool {
	isMissing := func(hash uint64) bool { return hash != 0 && *s.findSlot(hash) == 0 }
	return other.size <= s.size && !slices.ContainsFunc(other.slots, isMissing)
}

// clear empties the set. It retains the table for the next document unless it is large or sparse.
func (s *hashSet) clear() {
	if len(s.slots) > min(maxRetainedSlotCount, 4*minSlotCount*max(s.size, 1)) {
		s.slots = nil
	}
	clear(s.slots)
	s.size = 0
}

// allocateSlots writes to the new table immediately. A new page that is read before it is written
// causes two page faults, and the second interrupts the other cores.
func allocateSlots[Slot uint64 | *setMember](count int) []Slot {
	slots := make([]Slot, count)
	clear(slots)
	return slots
}
