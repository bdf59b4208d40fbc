package nlstar

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"github.com/xmlearn/xmlearn/infer/internal/observation"
)

// rowSets holds the rows of a table as bit sets, for the covering (superset) test.
type rowSets struct {
	table *observation.WordTable
	ones  []bitset.BitSet // by word
}

// update copies the 1s that were added to the table. In each row they follow all the earlier ones.
func (r *rowSets) update() {
	r.ones = append(r.ones, make([]bitset.BitSet, len(r.table.Prefixes)-len(r.ones))...)
	for prefix := range r.ones {
		for column := range r.table.CountOnes(r.table.Row(prefix)) {
			if r.ones[prefix].Test(uint(column)) {
				break
			}
			r.ones[prefix].Set(uint(column))
		}
	}
}

// covers reports whether the row of large has a 1 wherever that of small has.
func (r *rowSets) covers(large, small int) bool { return r.ones[large].IsSuperSet(&r.ones[small]) }

// findUncoveredColumn returns the first column in which small has a 1 and large has none, if there is one.
func (r *rowSets) findUncoveredColumn(large, small int) (column uint, found bool) {
	if r.covers(large, small) {
		return 0, false
	}
	return r.ones[small].Difference(&r.ones[large]).NextSet(0)
}

// findPrimes returns a word for each row that is not the join of other rows, from S_pre if possible.
// A join of rows is a join of primes with fewer 1s, so only those need to be tested.
func (r *rowSets) findPrimes() []int {
	type candidate struct {
		prefix   int
		oneCount uint
	}
	var candidates []candidate
	seen := map[observation.Row]bool{}
	addCandidate := func(prefix int) {
		if row := r.table.Row(prefix); !seen[row] {
			seen[row], candidates = true, append(candidates, candidate{prefix, r.ones[prefix].Count()})
		}
	}
	for _, prefix := range r.table.Upper {
		addCandidate(prefix)
	}
	for prefix := range r.ones {
		addCandidate(prefix)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.oneCount, b.oneCount) })

	var primes []int
	var join bitset.BitSet
	for _, c := range candidates {
		join.ClearAll()
		for _, prime := range primes {
			if r.covers(c.prefix, prime) {
				join.InPlaceUnion(&r.ones[prime])
			}
		}
		if join.Count() < c.oneCount {
			primes = append(primes, c.prefix)
		}
	}
	return primes
}
