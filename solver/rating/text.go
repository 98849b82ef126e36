package rating

import (
	"fmt"
	"math"
	"strconv"
)

// MarshalText implements [encoding.TextMarshaler].
func (t Tenths) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads a rating such as "7.2" or "12".
func (t *Tenths) UnmarshalText(text []byte) error {
	// Unlike a multiplication, the exponent makes a whole number of every rating.
	tenths, err := strconv.ParseFloat(string(text)+"e1", 64)
	inRange := 0 <= tenths && tenths <= 1000
	if err != nil || !inRange || tenths != math.Trunc(tenths) {
		return fmt.Errorf("%.20q is no rating (want a number with one decimal at most, such as 7.2)",
			text)
	}
	*t = Tenths(tenths)
	return nil
}
