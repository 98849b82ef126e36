package output

import (
	"strconv"

	"github.com/gridmill/gridmill/results/column"
)

// A census finds the type that holds all the values of a [Field] whose cells are tagged.
type census struct {
	null bool
	// These say which types have turned up. Text stands for any value that fits no other.
	text, integer, float, boolean, steps bool
	// inexact says that a float would change one of the integers.
	inexact bool
}

func (c *census) add(f *Field, cell []byte) {
	if cell == nil {
		c.null = true
		return
	}
	if c.text {
		return
	}
	switch kind, text := Untag(cell); kind {
	case column.Integer:
		const maxExact = 1 << 53
		n, err := strconv.ParseInt(string(text), 10, 64)
		c.integer, c.text = true, err != nil
		c.inexact = c.inexact || n > maxExact || n < -maxExact
	case column.Float:
		_, err := strconv.ParseFloat(string(text), 64)
		c.float, c.text = true, err != nil
	case column.Boolean:
		c.boolean = true
	case column.JSON, column.Steps:
		c.steps, c.text = true, f.Name != "steps" || !areSteps(text)
	default:
		c.text = true
	}
}

// areSteps reports whether a list is as gridmill writes steps, and so fits an array of them.
func areSteps(text []byte) bool {
	var buffer [maxStepNumbers]byte
	numbers, ok := column.ParseSteps(buffer[:0], text)
	return ok && len(numbers) <= maxStepNumbers
}

// settle returns the column's type. Without nulls in the format, integers that have
// gaps become floats, whose NaN can stand for those.
func (c *census) settle(hasNulls bool) column.Type {
	number := c.integer || c.float
	needsNaN := c.integer && c.null && !hasNulls
	switch {
	case c.text, c.steps && c.boolean:
		return column.Text
	case number && (c.steps || c.boolean):
		return column.Text
	case c.steps:
		return column.Steps
	case c.boolean:
		return column.Boolean
	case c.float && c.inexact:
		return column.Text
	case c.float, needsNaN && !c.inexact:
		return column.Float
	case c.integer:
		return column.Integer
	}
	return column.Text
}
