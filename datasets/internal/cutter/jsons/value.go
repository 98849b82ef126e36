package jsons

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

// readGrid reads a value that is a string or an array.
func readGrid(g *solver.Grid, value []byte, f notation.Format) (cells.Blanks, error) {
	switch {
	case len(value) == 0 || !isOpener(value[0]) || f != (notation.Format{}):
		return f.Read(g, unquoted(value))
	case value[0] == '{':
		return cells.Bad, errors.New("is an object, want a string or an array")
	}
	var a array
	if err := a.read(value); err != nil {
		if only := unlisted(value); len(only) < len(value) {
			return readGrid(g, only, f)
		}
		if kind := cells.OtherKind(value); kind != 0 {
			err = kind.Fault()
		}
		return cells.Bad, err
	}
	*g = a.grid
	return cells.BlanksOf(g), nil
}

// unlisted returns the grid in a list of one, and any other value as it is.
func unlisted(value []byte) []byte {
	if len(value) == 0 || value[0] != '[' {
		return value
	}
	c := newCursor(value)
	if !c.next() {
		return value
	}
	if only := c.value; !c.next() && c.finish() == nil && resembles(only) {
		return only
	}
	return value
}

// isTokens reports whether a value is a text as a model's tokens: a list too long for
// a grid, or with the number by which training masks a token.
func isTokens(value []byte) bool {
	n := 0
	for c := newCursor(value); value[0] == '[' && c.next() && !isOpener(c.value[0]) && !isQuote(c.value[0]); n++ {
		if n == 2*solver.NumCells || string(c.value) == "-100" {
			return !resembles(value)
		}
	}
	return false
}

// An array is a grid as 81 cells, or as nine rows that are each an array or a string.
type array struct {
	grid   solver.Grid
	places cells.Map
	// n counts the cells, bad those that are something else, and widest the
	// cells of the widest row.
	n, bad, rows, widest int
	fault                error // the first
}

func (a *array) fail(fault error) {
	if a.fault == nil {
		a.fault = fault
	}
}

func (a *array) read(value []byte) error {
	c := newCursor(value)
	for a.n < 2*solver.NumCells && c.next() && c.err == nil {
		before := a.n
		switch {
		case c.value[0] == '[':
			a.addList(value, c.value)
		case isQuote(c.value[0]) && len(c.value) > 6:
			a.addString(value, unquoted(c.value))
		case a.rows == 0:
			a.add(value, c.value)
			continue
		}
		a.rows, a.widest = a.rows+1, max(a.widest, a.n-before)
		if a.n != 9*a.rows && a.fault == nil {
			a.fault = fmt.Errorf("has %s in row %d, want 9", human.Plural(a.n-9*(a.rows-1), "cell"), a.rows)
		}
	}
	switch {
	case c.err != nil:
		a.bad = a.n
		a.fail(fmt.Errorf("is unreadable: %w", c.err))
	case a.n >= 2*solver.NumCells:
		a.fail(errors.New("has far more than 81 cells"))
	case a.n == 0:
		a.fail(cells.ErrEmpty)
	case a.rows > 0 && a.rows != 9:
		a.fail(fmt.Errorf("has %s, want 9", human.Plural(a.rows, "row")))
	case a.n != solver.NumCells:
		a.fail(cells.Miscount(a.n))
	}
	return a.fault
}

func (a *array) add(value, token []byte) {
	digit, ok := cells.Token(token)
	switch {
	case !ok && a.fault == nil && a.n < solver.NumCells:
		a.fault = cells.BadToken(token, a.n)
		fallthrough
	case !ok:
		a.bad++
	case a.n < solver.NumCells:
		a.grid[a.n], a.places[a.n] = digit, cells.Of(value, token)
	}
	a.n++
}

func (a *array) addList(value, row []byte) {
	c := newCursor(row)
	for c.next() && c.err == nil {
		a.add(value, c.value)
	}
	if c.err != nil {
		a.fail(fmt.Errorf("is unreadable: %w", c.err))
	}
}

// addString adds a row like "53..7...." or "5 3 . . 7 . . . .".
func (a *array) addString(value, row []byte) {
	for i, c := range row {
		if between := len(row) > 9 && i%2 == 1 && (c == ' ' || c == ','); !between {
			a.add(value, row[i:i+1])
		}
	}
}

// resembles reports whether a value is a grid, or was meant for one.
func resembles(value []byte) bool {
	switch {
	case len(value) == 0 || value[0] == '{':
		return false
	case value[0] == '[':
		var a array
		return len(value) > cells.Half && (a.read(value) == nil ||
			cells.Half <= a.n && a.n < 2*solver.NumCells && a.bad <= a.n/8 && a.widest <= 20 || a.rows != 1 && new(notation.Numbers).Find(value))
	}
	return cells.IsGrid(value) || cells.Resembles(value)
}

// A search says what is taken for a grid while records are sought.
type search struct {
	// inText also takes a string or a conversation that has one.
	inText bool
	// objects takes each of many objects for one record, whatever lists it holds.
	objects bool
}

var (
	roleKeys    = []string{"role", "from", "speaker", "author", "type"}
	modelRoles  = []string{"assistant", "gpt", "model", "ai"}
	askingRoles = []string{"system", "developer", "user", "human"}
	otherRoles  = slices.Concat(askingRoles, []string{"tool", "function", "observation", "environment", "ipython", "function_call_output"})
)

// isAmong reports whether a value is one of some words, in any letter case.
func isAmong(value []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.EqualFold(unquoted(value), []byte(word)) })
}

// isChat reports whether a value is a list of messages, which belong together.
func isChat(value []byte) bool {
	if len(value) == 0 || value[0] != '[' {
		return false
	}
	list := newCursor(value)
	if !list.next() || list.value[0] != '{' {
		return false
	}
	for c := newCursor(list.value); c.next(); {
		if string(c.key) == "role" || slices.Contains(roleKeys, string(c.key)) && (isAmong(c.value, modelRoles) || isAmong(c.value, askingRoles)) {
			return true
		}
	}
	return false
}

func (s search) isGrid(value []byte) bool {
	return resembles(value) || s.inText && len(value) > 0 && (isQuote(value[0]) || isChat(value)) && find.Holds(value)
}

// holdsGrid reports whether a value is a grid, or has one anywhere in it.
func (s search) holdsGrid(value []byte) bool {
	if s.isGrid(value) {
		return true
	}
	if len(value) >= cells.Half && isOpener(value[0]) && !isChat(value) {
		for c := newCursor(value); c.next(); {
			if s.holdsGrid(c.value) {
				return true
			}
		}
	}
	return false
}
