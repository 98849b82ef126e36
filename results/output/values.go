package output

import (
	"fmt"
	"strconv"
)

// These read the text of a field for the formats that have types. The type of a
// column of JSON is that of its first rows, so a later one may break it.

func (f *Field) parseInt(text []byte) (int64, error) {
	n, err := strconv.ParseInt(string(text), 10, 64)
	return n, f.mistyped(err, text, "integers")
}

func (f *Field) parseFloat(text []byte) (float64, error) {
	x, err := strconv.ParseFloat(string(text), 64)
	return x, f.mistyped(err, text, "numbers")
}

func (f *Field) parseBool(text []byte) (bool, error) {
	if string(text) != "true" && string(text) != "false" {
		return false, f.mistyped(strconv.ErrSyntax, text, "true or false")
	}
	return text[0] == 't', nil
}

func (f *Field) mistyped(err error, text []byte, want string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("column %.40q has %.40q, but began with %s; write CSV or JSON Lines, whose columns have no type", f.Name, text, want)
}

// stepSize is how many numbers a step has.
const stepSize = 3

// parseSteps returns the numbers of a list of steps, or nil for a null.
func parseSteps(text []byte) []byte {
	if len(text) == 0 {
		return nil
	}
	numbers := make([]byte, 0, len(text)/2)
	for i, c := range text[1:] {
		if last := text[i]; c < '0' || c > '9' {
			continue
		} else if last < '0' || last > '9' {
			numbers = append(numbers, 0)
		}
		numbers[len(numbers)-1] = 10*numbers[len(numbers)-1] + c - '0'
	}
	return numbers
}
