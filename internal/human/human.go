// Package human writes numbers and summaries for people to read.
package human

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
)

// Count returns n with its thousands marked: "1,234".
func Count[N ~int | ~int64](n N) string { return humanize.Comma(int64(n)) }

// Plural returns n and a noun whose plural is regular: "1 row", "1,234 rows", "2 guesses".
func Plural[N ~int | ~int64](n N, noun string) string {
	if n != 1 && strings.HasSuffix(noun, "s") {
		noun += "es"
	} else if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}

// Nanoseconds returns a time to three digits, in the unit that suits it: "1.25 ms".
func Nanoseconds[N ~int64 | ~float64](ns N) string {
	value := float64(ns)
	for _, unit := range []string{"ns", "µs", "ms"} {
		if value < 999.5 {
			return Number(value) + " " + unit
		}
		value /= 1000
	}
	return Number(value) + " s"
}

// Number returns x to three digits, or whole if it has more: "0.25", "12.3", "1,234".
func Number(x float64) string {
	if math.Abs(x) >= 999.5 {
		return Count(int64(math.Round(x)))
	}
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Percent returns a share from 0 to 1 as "12.5%". Only none and all are "0%" and "100%".
func Percent(share float64) string {
	switch text := strconv.FormatFloat(100*share, 'f', 1, 64); {
	case share == 0 || share == 1:
		return Number(100*share) + "%"
	case text == "0.0":
		return "<0.1%"
	case text == "100.0":
		return ">99.9%"
	default:
		return text + "%"
	}
}
