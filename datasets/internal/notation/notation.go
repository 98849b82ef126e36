// Package notation reads and rewrites the grids in a field of a record, whatever the
// file: written plainly (package cells), within text (package find), as the lines of a
// file (package drawn), or as numbers with an offset. These packages say what a symbol,
// a blank and a grid's size are, and package frame which rows make a grid.
package notation

import (
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/tokens"
)

// A Format says how a column holds its grids. The zero value is a grid and no more.
type Format struct {
	// Text says which grid of a text is meant, if the column holds text.
	Text Choice
	// Offset is as in package tokens.
	Offset int
	// Size is that of the grids with that offset.
	Size int
}

// A Choice is one of the grids of a text.
type Choice uint8

// The choices.
const (
	LastPuzzle Choice = iota + 1
	FirstPuzzle
	OnlyPuzzle // the last, if nothing but worked examples stands before it
	Answer     // as by [find.Answer]
)

// Describe returns words to follow the name of a column.
func (f Format) Describe() string {
	if f.Text != 0 {
		return " (within text)"
	}
	return tokens.Describe(f.Offset, f.Size)
}

// Read reads a field, which may still be quoted. Its errors are as from [cells.Fault].
func (f Format) Read(g *cells.Grid, field []byte) (cells.Blanks, error) {
	if f.Offset != 0 {
		if isNumbers, err := f.readNumbers(g, field); isNumbers && err != nil {
			return cells.Bad, err
		} else if isNumbers {
			return cells.BlanksOf(g), nil
		}
	}
	form, blanks := cells.Read(g, field)
	switch {
	case form > cells.Trailed || form == cells.Trailed && f.Text == 0:
		return blanks, nil
	case cells.Absent(field):
		return cells.Bad, cells.ErrEmpty
	case f.Text == 0 || cells.Stump(field) && f.Text != Answer:
		return cells.Bad, cells.Fault(field)
	}
	err := f.readText(g, cells.Unescape(field))
	if errors.Is(err, find.ErrNone) {
		if cells.Stump(field) || cells.Resembles(field) || cells.HoldsCandidates(field) {
			err = cells.Fault(field)
		}
	}
	if err != nil {
		return cells.Bad, err
	}
	return cells.BlanksOf(g), nil
}

func (f Format) readText(g *cells.Grid, text []byte) error {
	if f.Text == Answer {
		return find.Answer(g, text)
	}
	var p find.Prompt
	err := p.Read(text)
	puzzle := &p.Last
	switch {
	case f.Text == FirstPuzzle:
		puzzle = &p.First
	case f.Text == OnlyPuzzle && p.Several && err == nil:
		return errSeveral
	}
	puzzle.Want = g.Want
	*g = *puzzle
	return err
}

var errSeveral = errors.New("has several puzzles in its text, and nothing shows which are examples")

// Reply reads the solution that follows the puzzle in one field, as in a conversation.
func Reply(g *cells.Grid, field []byte) error {
	var p find.Prompt
	field = cells.Unescape(field)
	if p.Read(field) != nil {
		return cells.ErrEmpty
	}
	err := find.Reply(g, field, &p)
	if errors.Is(err, find.ErrNone) {
		return cells.ErrEmpty
	}
	return err
}
