package jsons

import (
	"bytes"
	"errors"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
)

// readGrid reads a value that is a string or an array.
func readGrid(g *cells.Grid, value []byte, f notation.Format) (cells.Blanks, error) {
	switch {
	case len(value) == 0 || !isOpener(value[0]) || f != (notation.Format{}):
		return f.Read(g, unquoted(value))
	case value[0] == '{':
		return cells.Bad, errors.New("is an object, want a string or an array")
	}
	var a array
	if err := a.read(g, value); err != nil {
		if only := unlisted(value); len(only) < len(value) {
			return readGrid(g, only, f)
		}
		if cells.HoldsCandidates(value) {
			err = cells.ErrCandidates
		}
		return cells.Bad, err
	}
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
	for c, n := newCursor(value), 0; value[0] == '[' && c.next(); n++ {
		if isOpener(c.value[0]) || isQuote(c.value[0]) {
			return false
		}
		if n == 2*cells.UsualCells || string(c.value) == "-100" {
			return !resembles(value)
		}
	}
	return false
}

// resembles reports whether a value is a grid, or was meant for one.
func resembles(value []byte) bool {
	switch {
	case len(value) < cells.Fewest/4 || value[0] == '{':
		return false
	case value[0] != '[':
		return cells.IsGrid(value) || cells.Resembles(value)
	case len(value) < cells.Fewest:
		return false
	}
	var a array
	var g cells.Grid
	if a.read(&g, value) == nil {
		return g.MayBeMeant()
	}
	return a.isDamagedGrid() || a.rows != 1 && notation.IsNumbers(value)
}

// A search says what is taken for a grid while records are sought.
type search struct {
	// inText also takes a string or a conversation that has one.
	inText bool
	// objects takes each of many objects for one record, whatever lists it holds.
	objects bool
	// hasUsual says that the file has a 9×9, so that a small grid must look like a Sudoku.
	hasUsual bool
}

var (
	roleKeys    = []string{"role", "from", "speaker", "author", "type"}
	modelRoles  = []string{"assistant", "gpt", "model", "ai"}
	askingRoles = []string{"system", "developer", "user", "human"}
	otherRoles  = slices.Concat(askingRoles, []string{
		"tool", "function", "observation", "environment", "ipython", "function_call_output",
	})
)

// isAmong reports whether a value is one of some words, in any letter case.
func isAmong(value []byte, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return bytes.EqualFold(unquoted(value), []byte(word))
	})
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
		if !slices.Contains(roleKeys, string(c.key)) {
			continue
		}
		if string(c.key) == "role" || isAmong(c.value, modelRoles) || isAmong(c.value, askingRoles) {
			return true
		}
	}
	return false
}

func (s search) isGrid(value []byte) bool {
	if resembles(value) {
		return !s.hasUsual || !isChance(value)
	}
	mayHoldText := s.inText && len(value) > 0 && (isQuote(value[0]) || isChat(value))
	return mayHoldText && find.Holds(value)
}

// isChance reports whether a value is a small grid only by its length, as 16 counts are.
func isChance(value []byte) bool {
	var g cells.Grid
	_, err := readGrid(&g, value, notation.Format{})
	return err == nil && g.Size() < cells.Usual && !g.IsMeant()
}

// holdsGrid reports whether a value is a grid, or has one anywhere in it.
func (s search) holdsGrid(value []byte) bool {
	if s.isGrid(value) {
		return true
	}
	if len(value) >= cells.Fewest && isOpener(value[0]) && !isChat(value) {
		for c := newCursor(value); c.next(); {
			if s.holdsGrid(c.value) {
				return true
			}
		}
	}
	return false
}
