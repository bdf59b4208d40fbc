package accumulator

import (
	"github.com/zeebo/xxh3"

	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
)

// A counterSet accumulates an [evidence.StringSet]. Most values of a collection are looked up in
// one, and this hash table takes half the time and memory of a map.
type counterSet struct {
	slots        []*setMember // open addressing, with a load factor of at most 1/2
	size         int
	lastMember   *setMember // avoids hashing a value that repeats consecutively
	isOverflowed bool
	overflow     supportCounter // records whether the document that overflowed the set was committed
}

type setMember struct {
	key string
	supportCounter
	formCounter, maskCounter *supportCounter // cached for a distinct value, to avoid classifying it again
}

// findSlot returns the slot that contains key, or the free slot for it.
func (s *counterSet) findSlot(key []byte) **setMember {
	mask := uint64(len(s.slots) - 1)
	for index := xxh3.Hash(key); ; index++ {
		if slot := &s.slots[index&mask]; *slot == nil || (*slot).key == string(key) {
			return slot
		}
	}
}

// findMember returns the member with the given key, or nil.
func (s *counterSet) findMember(key []byte) *setMember {
	if s.lastMember != nil && s.lastMember.key != string(key) {
		member := *s.findSlot(key)
		if member != nil {
			s.lastMember = member
		}
		return member
	}
	return s.lastMember
}

func (s *counterSet) insertMember(key []byte) *setMember {
	if oldSlots := s.slots; 2*s.size >= len(oldSlots) {
		s.slots = allocateSlots[*setMember](max(4, 4*len(oldSlots)))
		for _, member := range oldSlots {
			if member != nil {
				*s.findSlot([]byte(member.key)) = member
			}
		}
	}
	s.lastMember, s.size = &setMember{key: string(key)}, s.size+1
	*s.findSlot(key) = s.lastMember
	return s.lastMember
}

// countMember counts key and returns its member. If key is nil or set would exceed maxSize, it
// marks set as overflowed and returns nil.
func (t *transaction) countMember(set *counterSet, key []byte, maxSize int) *setMember {
	member := set.findMember(key)
	if member == nil && key != nil && set.size < maxSize {
		member = set.insertMember(key)
	}
	if member == nil {
		set.isOverflowed = true
		t.countOccurrence(&set.overflow)
		return nil
	}
	t.countOccurrence(&member.supportCounter)
	return member
}

func (t *transaction) exportSet(set *counterSet, scope scope) (exported evidence.StringSet) {
	if set.overflow.occursIn(scope) {
		return evidence.StringSet{Overflowed: true}
	}
	for _, member := range set.slots {
		if member != nil && member.occursIn(scope) {
			if exported.Members == nil {
				exported.Members = make(map[string]evidence.Support, set.size)
			}
			exported.Members[member.key] = t.exportSupport(&member.supportCounter, scope)
		}
	}
	return exported
}
