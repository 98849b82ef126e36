package results

import (
	"encoding/json"
	"errors"
	"iter"
	"math"
	"math/bits"
)

// A Histogram counts values that are not negative. Two merge without loss, so
// the percentiles of a run do not depend on how it was split. The zero value is
// empty.
//
// Values below 128 are counted exactly, and each doubling above has 64 buckets,
// as in HdrHistogram. This one is written out because it is updated for every
// row and merged for every block, and so must cost only what its range needs.
type Histogram struct {
	buckets         []int64
	count, sum, max int64
}

const precisionBits = 6

func bucketOf(v int64) int {
	shift := max(bits.Len64(uint64(v))-precisionBits-1, 0)
	return shift<<precisionBits + int(v>>shift)
}

// bounds returns the least and the greatest value of a bucket.
func bounds(bucket int) (low, high int64) {
	shift := max(bucket>>precisionBits-1, 0)
	low = int64(bucket-shift<<precisionBits) << shift
	return low, low + (1<<shift - 1)
}

// Add counts v, or 0 if v is negative.
func (h *Histogram) Add(v int64) {
	v = max(v, 0)
	bucket := bucketOf(v)
	if bucket >= len(h.buckets) {
		h.grow(bucket + 1)
	}
	h.buckets[bucket]++
	h.count++
	h.sum += v
	h.max = max(h.max, v)
}

func (h *Histogram) grow(buckets int) {
	h.buckets = append(h.buckets, make([]int64, max(buckets-len(h.buckets), 0))...)
}

// merge adds the values of other.
func (h *Histogram) merge(other *Histogram) {
	h.grow(len(other.buckets))
	for bucket, n := range other.buckets {
		h.buckets[bucket] += n
	}
	h.count += other.count
	h.sum += other.sum
	h.max = max(h.max, other.max)
}

// emptied returns an empty histogram that reuses h's memory.
func (h *Histogram) emptied() Histogram { return Histogram{buckets: h.buckets[:0]} }

// Count returns the number of values.
func (h *Histogram) Count() int64 { return h.count }

// Max returns the greatest value, exactly.
func (h *Histogram) Max() int64 { return h.max }

// Mean returns the mean, exactly, or 0 if there are no values.
func (h *Histogram) Mean() float64 { return float64(h.sum) / float64(max(h.count, 1)) }

// Quantile returns the value that a share q of the values do not exceed. It is
// at most 1.6% too high.
func (h *Histogram) Quantile(q float64) int64 {
	rank := int64(math.Ceil(q * float64(h.count)))
	for low, n := range h.Buckets() {
		rank -= n
		if rank <= 0 {
			_, high := bounds(bucketOf(low))
			return min(high, h.max)
		}
	}
	return h.max
}

// Buckets yields the least value and the count of each bucket that is not
// empty, in rising order.
func (h *Histogram) Buckets() iter.Seq2[int64, int64] {
	return func(yield func(int64, int64) bool) {
		for bucket, n := range h.buckets {
			if low, _ := bounds(bucket); n > 0 && !yield(low, n) {
				return
			}
		}
	}
}

// histogramJSON is the stored form. The mean and the percentiles are for the
// reader's convenience, and follow from the rest.
type histogramJSON struct {
	Mean    float64    `json:"mean"`
	P50     int64      `json:"p50"`
	P90     int64      `json:"p90"`
	P99     int64      `json:"p99"`
	P999    int64      `json:"p99_9"`
	Max     int64      `json:"max"`
	Total   int64      `json:"total"`
	Buckets [][2]int64 `json:"histogram"`
}

// MarshalJSON implements [json.Marshaler].
func (h Histogram) MarshalJSON() ([]byte, error) {
	stored := histogramJSON{
		Mean: h.Mean(), Max: h.max, Total: h.sum, Buckets: [][2]int64{},
		P50: h.Quantile(.5), P90: h.Quantile(.9), P99: h.Quantile(.99), P999: h.Quantile(.999),
	}
	for low, n := range h.Buckets() {
		stored.Buckets = append(stored.Buckets, [2]int64{low, n})
	}
	return json.Marshal(stored)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (h *Histogram) UnmarshalJSON(data []byte) error {
	var stored histogramJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*h = Histogram{sum: stored.Total, max: stored.Max}
	for _, pair := range stored.Buckets {
		low, n := pair[0], pair[1]
		if low < 0 || n < 0 {
			return errors.New("a histogram holds a negative number")
		}
		h.grow(bucketOf(low) + 1)
		h.buckets[bucketOf(low)] += n
		h.count += n
	}
	return nil
}
