package results

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gridmill/gridmill/internal/testkit"
)

func TestBucketsTileTheIntegers(t *testing.T) {
	next := int64(0)
	for bucket := range bucketOf(math.MaxInt64) + 1 {
		low, high := bounds(bucket)
		if low != next || bucketOf(low) != bucket || bucketOf(high) != bucket {
			t.Fatalf("bucket %d is %d to %d, and should start at %d", bucket, low, high, next)
		}
		next = high + 1
	}
}

func TestQuantilesAreCloseAndNeverLow(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Int64Range(0, 1e12), 1, 300).Draw(t, "values")
		var h Histogram
		for _, v := range values {
			h.Add(v)
		}
		slices.Sort(values)
		for _, q := range []float64{.5, .9, .999, 1} {
			want := values[int(math.Ceil(q*float64(len(values))))-1]
			if got := h.Quantile(q); got < want || got > want+want/64 || got > h.Max() {
				t.Fatalf("quantile %g is %d, want %d", q, got, want)
			}
		}
	})
}
