package archive

import (
	"errors"
	"fmt"
	"sync/atomic"
)

// The default expansion limits differ by format, because a decompression bomb in one format has a
// lower ratio than a repetitive table in another.
const (
	DeflateExpansion = 500  // between identical rows (340) and a bomb (1,030)
	DenseExpansion   = 2000 // between numbered rows of 100 empty columns (1,300 with xz) and a bomb (6,500 or more)
)

const (
	// exemptBytes of output are not subject to the limit, because small files can have very high
	// ratios. A bomb produces that much in a fraction of a second.
	exemptBytes = 16 << 20
	// maxDeclaredSize clamps the size in a member's header, so that sums of sizes do not overflow.
	maxDeclaredSize = 1 << 60
)

// ErrExpansion is wrapped by the error for a file that exceeds its expansion limit.
var ErrExpansion = errors.New("archive expansion exceeds the limit")

// An expansionBudget limits the output of a file, over all its layers and members, relative to the
// bytes read so far. The file size is unsuitable: a stream has none, and it would let a large bomb
// run for a long time.
type expansionBudget struct {
	maxRatio, decompressedBytes atomic.Int64
	compressedBytes             compressedCounter
}

// raiseMaxRatio sets b.maxRatio to ratio if that is higher.
func (b *expansionBudget) raiseMaxRatio(ratio int) {
	for old := b.maxRatio.Load(); old < int64(ratio) && !b.maxRatio.CompareAndSwap(old, int64(ratio)); {
		old = b.maxRatio.Load()
	}
}

// chargeBytes adds byteCount to the output, and returns an error if the total exceeds the budget.
func (b *expansionBudget) chargeBytes(byteCount int64) error {
	if ratio := b.maxRatio.Load(); (b.decompressedBytes.Add(min(byteCount, maxDeclaredSize))-exemptBytes)/ratio > b.compressedBytes.Load() {
		return fmt.Errorf("%w of %d times the compressed size; --max-expansion raises it", ErrExpansion, ratio)
	}
	return nil
}

// A compressedCounter counts the bytes of the outermost file, which an [io.TeeReader] writes to it.
type compressedCounter struct{ atomic.Int64 }

func (c *compressedCounter) Write(p []byte) (int, error) {
	c.Add(int64(len(p)))
	return len(p), nil
}

// A decompressedCounter charges the output of a decoder, which an [io.TeeReader] writes to it, to a budget.
type decompressedCounter struct{ budget *expansionBudget }

func (d decompressedCounter) Write(p []byte) (int, error) {
	if err := d.budget.chargeBytes(int64(len(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}
