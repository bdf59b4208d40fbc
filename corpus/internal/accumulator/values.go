package accumulator

import (
	"github.com/xmlearn/xmlearn/corpus/internal/evidence"
	"github.com/xmlearn/xmlearn/schema/datatype"
)

// A valueAccumulator accumulates an [evidence.ValueStats].
type valueAccumulator struct {
	seen                  supportCounter
	distinctValues, masks counterSet
	forms                 [datatype.FormCount]*supportCounter // allocated on first use
}

// inheritOverflow disables the sets that have overflowed in primary, since merging would discard them.
func (v *valueAccumulator) inheritOverflow(primary *valueAccumulator) {
	v.distinctValues.isOverflowed, v.masks.isOverflowed = primary.distinctValues.isOverflowed, primary.masks.isOverflowed
}

// recordValue adds value to v, skipping the work for sets that have overflowed. isUnresolved means
// that value includes an unread entity, so it counts as arbitrary text and overflows both sets.
func (t *transaction) recordValue(v *valueAccumulator, value []byte, isUnresolved bool) {
	t.countOccurrence(&v.seen)
	form, key := datatype.FormText, value
	if isUnresolved || len(value) > evidence.MaxValueBytes {
		key = nil
	}
	if !v.distinctValues.isOverflowed && len(key) > 0 {
		if member := v.distinctValues.findMember(value); member != nil {
			t.countOccurrence(&member.supportCounter)
			t.countOccurrence(member.formCounter)
			if !v.masks.isOverflowed {
				t.countOccurrence(member.maskCounter)
			}
			return
		}
	}
	if !isUnresolved {
		form = datatype.Classify(value)
	}
	if v.forms[form] == nil {
		v.forms[form] = &supportCounter{}
	}
	t.countOccurrence(v.forms[form])
	if form == datatype.FormEmpty || form == datatype.FormBlank {
		return
	}
	var maskCounter *supportCounter
	if !v.masks.isOverflowed {
		var buffer [evidence.MaxValueBytes]byte
		var mask []byte
		if key != nil {
			mask = evidence.ComputeMask(value, &buffer)
		}
		if member := t.countMember(&v.masks, mask, evidence.MaxMasks); member != nil {
			maskCounter = &member.supportCounter
		}
	}
	if !v.distinctValues.isOverflowed {
		if member := t.countMember(&v.distinctValues, key, evidence.MaxDistinctValues); member != nil {
			member.formCounter, member.maskCounter = v.forms[form], maskCounter
		}
	}
}

func (t *transaction) exportValues(v *valueAccumulator, scope scope) evidence.ValueStats {
	stats := evidence.ValueStats{Seen: t.exportSupport(&v.seen, scope), DistinctValues: t.exportSet(&v.distinctValues, scope), Masks: t.exportSet(&v.masks, scope)}
	for form, counter := range v.forms {
		if counter != nil {
			stats.Forms[form] = t.exportSupport(counter, scope)
		}
	}
	return stats
}
