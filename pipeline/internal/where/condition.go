package where

import (
	"bytes"
	"cmp"
	"errors"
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
	field *run.Field
	run.Comparand
	unknown error // why a bare word is not a column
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

// ranks reports whether the order is that of <, <=, > or >=.
func (o order) ranks() bool { return o != equal && o != unequal }

func orderOf(comparison int) order { return less << (comparison + 1) }

// A Source gives the columns of records, as a [run.Worker] does.
type Source interface {
	Against(*run.Record, *run.Field, *run.Comparand) ([]byte, error)
}

// Holds tests a record. It asks only for the columns that decide the answer, and for
// those only as far as they do. An error has the record's file and line. It wraps a
// [run.OpenError] if a bound on the work leaves the answer open.
func (c *Condition) Holds(source Source, r *run.Record) (bool, error) {
	holds, err := c.test(source, r)
	if err != nil {
		return false, r.Locate(err)
	}
	return holds, nil
}

func (c *Condition) test(source Source, r *run.Record) (bool, error) {
	switch c.op {
	case negation:
		holds, err := c.parts[0].test(source, r)
		return !holds, err
	case allOf, anyOf:
		return c.testParts(source, r)
	case truth:
		cell, err := source.Against(r, c.left.field, nil)
		if err != nil {
			return false, err
		}
		return c.isTrue(cell)
	}
	right := &c.right.Comparand
	if c.right.field != nil {
		text, err := source.Against(r, c.right.field, nil)
		if err != nil {
			return false, err
		}
		right = &run.Comparand{Text: slices.Clone(text), TieIsAbove: right.TieIsAbove}
		right.Number, right.IsNumber = parseNumber(text)
	}
	left, err := source.Against(r, c.left.field, right)
	if err != nil {
		return false, err
	}
	return c.compare(left, right)
}

// testParts goes on past a part that is left open, since a later one may decide.
func (c *Condition) testParts(source Source, r *run.Record) (bool, error) {
	decisive := c.op == anyOf
	var open error
	for _, part := range c.parts {
		holds, err := part.test(source, r)
		if _, isOpen := errors.AsType[run.OpenError](err); isOpen {
			open = cmp.Or(open, err)
		} else if err != nil || holds == decisive {
			return holds, err
		}
	}
	return !decisive, open
}

func (c *Condition) isTrue(cell []byte) (bool, error) {
	holds, err := strconv.ParseBool(string(bytes.TrimSpace(cell)))
	if err != nil && !isMissing(cell) {
		return false, fmt.Errorf("column %s holds %.40q, which is neither true nor false",
			c.left.field.Name, cell)
	}
	return holds, nil
}

func (c *Condition) compare(left []byte, right *run.Comparand) (bool, error) {
	ordered, twoColumns := c.orders.ranks(), c.right.field != nil
	ranksColumns := ordered && twoColumns
	var stands order
	switch number, isNumber := parseNumber(left); {
	case isNumber && right.IsNumber && number != right.Number:
		stands = orderOf(cmp.Compare(number, right.Number))
	case isNumber && right.IsNumber:
		stands = orderOf(compareWhole(left, right.Text))
	case right.IsNumber && hasComma(left):
		return false, commaError(c.left.field, left)
	case isNumber && twoColumns && hasComma(right.Text):
		return false, commaError(c.right.field, right.Text)
	case right.IsNumber && (!ordered || isMissing(left)):
		stands = unordered
	case ranksColumns && (isMissing(left) || isMissing(right.Text)):
		stands = unordered
	case right.IsNumber, isNumber && ranksColumns:
		const message = "column %s holds %.40q, which cannot be ranked against %.40q"
		return false, fmt.Errorf(message, c.left.field.Name, left, right.Text)
	case isBoolean(right.Text) && bytes.EqualFold(left, right.Text):
		stands = equal
	default:
		stands = orderOf(bytes.Compare(left, right.Text))
	}
	return c.orders&stands != 0, nil
}

func commaError(f *run.Field, cell []byte) error {
	const message = "column %s holds %.40q, whose comma may stand for a point or for thousands; " +
		"compare it as text"
	return fmt.Errorf(message, f.Name, cell)
}

// parseNumber reads a decimal number.
func parseNumber(text []byte) (float64, bool) {
	if n, ok := column.ParseCount(text); ok {
		return float64(n), true
	}
	text = bytes.TrimSpace(text)
	// ParseFloat would also take "inf", "nan" and "0x1p4".
	digits := bytes.TrimLeft(text, "+-.")
	isHex := len(digits) > 1 && digits[1]|0x20 == 'x'
	if len(digits) == 0 || digits[0]-'0' > 9 || isHex {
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
	a = bytes.TrimLeft(bytes.TrimSpace(a), "+-0")
	b = bytes.TrimLeft(bytes.TrimSpace(b), "+-0")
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
	return slices.ContainsFunc(words, func(word string) bool {
		return len(cell) == len(word) && bytes.EqualFold(cell, []byte(word))
	})
}
