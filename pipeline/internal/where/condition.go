package where

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
)

// A Condition is true of some records. Many workers may test it at once.
type Condition struct {
	// Needs are those of its columns.
	Needs column.Needs

	op    operation
	parts []*Condition
	// Left is a column. A comparison holds if it stands to right in one of the orders.
	left, right value
	orders      order
}

type operation uint8

const (
	comparison operation = iota
	truth                // of a column by itself
	negation
	allOf
	anyOf
)

// A value is a column or a constant.
type value struct {
	field    *run.Field
	text     []byte
	number   float64
	isNumber bool
	unknown  error // why a bare word is not a column
}

// An order is a set of the ways in which two values can stand.
type order uint8

const (
	less order = 1 << iota
	equal
	greater
	unordered // as a missing number stands to any other
	unequal   = less | greater | unordered
)

func (o order) reversed() order { return o&(equal|unordered) | o&less<<2 | o&greater>>2 }

func orderOf(comparison int) order { return less << (comparison + 1) }

// A Getter returns a column of the record in hand. That is valid until the next call.
type Getter func(*run.Field) ([]byte, error)

// Holds tests a record. It asks only for the columns that decide the answer.
func (c *Condition) Holds(get Getter) (bool, error) {
	switch c.op {
	case negation:
		holds, err := c.parts[0].Holds(get)
		return !holds, err
	case allOf, anyOf:
		for _, part := range c.parts {
			if holds, err := part.Holds(get); err != nil || holds == (c.op == anyOf) {
				return holds, err
			}
		}
		return c.op == allOf, nil
	}
	right := c.right
	if right.field != nil {
		text, err := get(right.field)
		if err != nil {
			return false, err
		}
		right.text = slices.Clone(text)
		right.number, right.isNumber = parseNumber(text)
	}
	left, err := get(c.left.field)
	if err != nil {
		return false, err
	}
	if c.op == truth {
		return c.isTrue(left)
	}
	return c.compare(left, &right)
}

func (c *Condition) isTrue(cell []byte) (bool, error) {
	holds, err := strconv.ParseBool(string(bytes.TrimSpace(cell)))
	if err != nil && !isMissing(cell) {
		return false, fmt.Errorf("column %s holds %.40q, which is neither true nor false", c.left.field.Name, cell)
	}
	return holds, nil
}

func (c *Condition) compare(left []byte, right *value) (bool, error) {
	ordered := c.orders != equal && c.orders != unequal
	var stands order
	switch number, isNumber := parseNumber(left); {
	case isNumber && right.isNumber && number != right.number:
		stands = orderOf(cmp.Compare(number, right.number))
	case isNumber && right.isNumber:
		stands = orderOf(compareWhole(left, right.text))
	case right.isNumber && hasComma(left):
		return false, fmt.Errorf("column %s holds %.40q, whose comma may stand for a point or for thousands; compare it as text", c.left.field.Name, left)
	case right.isNumber && (!ordered || isMissing(left)), right.field != nil && ordered && (isMissing(left) || isMissing(right.text)):
		stands = unordered
	case right.isNumber, isNumber && ordered && right.field != nil:
		return false, fmt.Errorf("column %s holds %.40q, which cannot be ranked against %.40q", c.left.field.Name, left, right.text)
	case isBoolean(right.text) && bytes.EqualFold(left, right.text):
		stands = equal
	default:
		stands = orderOf(bytes.Compare(left, right.text))
	}
	return c.orders&stands != 0, nil
}

// parseNumber reads a decimal number.
func parseNumber(text []byte) (float64, bool) {
	if n, ok := column.ParseCount(text); ok {
		return float64(n), true
	}
	text = bytes.TrimSpace(text)
	if digits := bytes.TrimLeft(text, "+-."); len(digits) == 0 || digits[0]-'0' > 9 || len(digits) > 1 && digits[1]|0x20 == 'x' {
		return 0, false
	}
	number, err := strconv.ParseFloat(string(text), 64)
	return number, err == nil
}

// compareWhole compares two numbers that are the same float. Long whole numbers,
// such as ids and grids, may still differ.
func compareWhole(a, b []byte) int {
	if bytes.ContainsAny(a, ".eE") || bytes.ContainsAny(b, ".eE") {
		return 0
	}
	if bytes.HasPrefix(bytes.TrimSpace(a), []byte("-")) {
		a, b = b, a
	}
	a, b = bytes.TrimLeft(bytes.TrimSpace(a), "+-0"), bytes.TrimLeft(bytes.TrimSpace(b), "+-0")
	return cmp.Or(cmp.Compare(len(a), len(b)), bytes.Compare(a, b))
}

func hasComma(cell []byte) bool {
	_, isNumber := parseNumber(bytes.ReplaceAll(cell, []byte(","), nil))
	return isNumber
}

func isMissing(cell []byte) bool { return isOneOf(cell, "", "null", "none", "nan", "na", "n/a") }
func isBoolean(cell []byte) bool { return isOneOf(cell, "true", "false") }

func isOneOf(cell []byte, words ...string) bool {
	cell = bytes.TrimSpace(cell)
	return slices.ContainsFunc(words, func(word string) bool { return len(cell) == len(word) && bytes.EqualFold(cell, []byte(word)) })
}
