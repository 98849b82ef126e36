package generate

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// A Range is the whole numbers from Min to Max, both included.
type Range struct{ Min, Max int64 }

// ParseRange reads "MIN-MAX" or a single number. Either end may be left out,
// as in "5-" for at least 5.
func ParseRange(text string) (Range, error) {
	return parseRange(text, func(end string) (int64, error) {
		n, err := strconv.ParseUint(end, 10, 63)
		return int64(n), err
	})
}

// ParseRatings is [ParseRange] for ratings, as in "2.5-4", and gives them in tenths.
func ParseRatings(text string) (Range, error) {
	return parseRange(text, func(end string) (int64, error) {
		var value rating.Tenths
		err := value.UnmarshalText([]byte(end))
		return int64(value), err
	})
}

func parseRange(text string, number func(string) (int64, error)) (Range, error) {
	low, high, dash := strings.Cut(text, "-")
	if !dash {
		high = low
	}
	bound := func(text string, open int64) (int64, error) {
		if text == "" {
			return open, nil
		}
		return number(text)
	}
	least, errLow := bound(low, 0)
	most, errHigh := bound(high, math.MaxInt64)
	switch {
	case errors.Join(errLow, errHigh) != nil || low+high == "":
		return Range{}, fmt.Errorf("%q is not a range (want MIN-MAX, MIN-, -MAX or one number)", text)
	case least > most:
		return Range{}, fmt.Errorf("%q is an empty range (try %s-%s)", text, high, low)
	}
	return Range{least, most}, nil
}

// String returns the range as [ParseRange] reads it.
func (r Range) String() string {
	switch r.Max {
	case r.Min:
		return strconv.FormatInt(r.Min, 10)
	case math.MaxInt64:
		return fmt.Sprintf("%d-", r.Min)
	}
	return fmt.Sprintf("%d-%d", r.Min, r.Max)
}

// narrow keeps the part of a range of ratings that lies in another, and reports whether
// there is any.
func (r *Range) narrow(lowest, highest ladder.Value) bool {
	r.Min, r.Max = max(r.Min, int64(lowest)), min(r.Max, int64(highest))
	return r.Min <= r.Max
}

// distance returns how far n lies outside the range. A nil range holds all.
func (r *Range) distance(n int64) int64 {
	if r == nil {
		return 0
	}
	return max(0, r.Min-n, n-r.Max)
}
