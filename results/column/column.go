// Package column is the table of the values that gridmill computes for a record.
// The encoders, conditions, groups, help and completion all read it, so a new
// column is one entry in table.go.
package column

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// A Type says what a column holds. Values of every type travel as text, which is
// empty for none.
type Type = tabular.Type

// The types. The first five are those that a file's columns have too.
const (
	Text    = tabular.Text
	Integer = tabular.Integer
	Float   = tabular.Float
	Boolean = tabular.Boolean
	JSON    = tabular.JSON
	// Grid is text: a character for each cell, or the text of a damaged grid.
	Grid = tabular.OwnTypes
	// Steps is JSON: a list of [cell, digit, technique], each a number below 256.
	Steps = tabular.OwnTypes + 1
)

// Needs is a set of the things that a column is computed from, besides the puzzle.
type Needs uint16

// The needs.
const (
	Place      Needs = 1 << iota // where the record stands in an input
	Result                       // the solver's
	Timing                       // the time of one search
	Minimality                   // whether each clue is needed
	Rating                       // the rater's, at least as far as the level
	Opening                      // the rater's steps up to the first placement
	Hardest                      // the rater's steps to the end
	Placements                   // the order in which the rater filled the cells
	Mark                         // whether the rating is only a lower bound
	Minlex                       // the least equivalent

	// Derived are the needs that take more work on a puzzle that is known to be unique.
	Derived = Minimality | Rating
	// Limited are the needs that some puzzles cannot meet. See [Needs.Check].
	Limited = Derived | Minlex
)

// Check returns an error if a puzzle is of a kind that cannot meet the needs.
func (n Needs) Check(puzzle *solver.Board) error {
	switch {
	case n&Limited == 0 || puzzle == nil || puzzle.Grid() != nil:
		return nil
	case n&Rating != 0:
		return fmt.Errorf("ratings are for 9×9 givens, not for %s puzzles", puzzle.Kind())
	case n&Minlex != 0:
		return fmt.Errorf("minlex is for 9×9 givens, not for %s puzzles", puzzle.Kind())
	case puzzle.Marks != nil:
		return errors.New("minimal is for givens, not for pencilmark puzzles")
	}
	return nil
}

// A Column is one of the values that a row can show.
type Column struct {
	Name  string
	Type  Type
	Needs Needs
	Help  string
	// Words lists the values of a text column that has only a few.
	Words []string

	// A column has count if its type is Integer, and otherwise text. One of type Grid has grid too.
	grid  func(row *Row) solver.Board
	count func(row *Row) int64
	text  func(dst []byte, row *Row) []byte
}

// Board returns the row's value in a column of type [Grid]. It has no cells if there is none.
func (c *Column) Board(row *Row) solver.Board { return c.grid(row) }

// NoCount is the [Column.Count] of a row that has none.
const NoCount = -1

// Count returns the row's value in a column of type [Integer].
func (c *Column) Count(row *Row) int64 { return c.count(row) }

// Append appends the row's value as text, without any quoting.
func (c *Column) Append(dst []byte, row *Row) []byte {
	if c.Type != Integer {
		return c.text(dst, row)
	}
	if n := c.count(row); n != NoCount {
		return appendCount(dst, n)
	}
	return dst
}

// Lookup returns the column of that name, or nil.
func Lookup(name string) *Column {
	for i := range table {
		if table[i].Name == name {
			return &table[i]
		}
	}
	return nil
}

// Names lists the columns that have none of some needs.
func Names(without Needs) (names []string) {
	for i := range table {
		if table[i].Needs&without == 0 {
			names = append(names, table[i].Name)
		}
	}
	return names
}

// Parse returns the columns of those names.
func Parse(names []string) ([]*Column, error) {
	columns := make([]*Column, len(names))
	for i, name := range names {
		columns[i] = Lookup(name)
		if columns[i] == nil {
			return nil, advice.Unknown("column", name, Names(0))
		}
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("column %s is named twice", name)
		}
	}
	return columns, nil
}

// KeptName returns the name under which an input's column is written behind others.
// It gains the prefix "input_" while it is one of those, or a reserved one.
func KeptName(name string, written []string) string {
	for slices.Contains(Names(0)[:reserved], name) || slices.Contains(written, name) {
		name = "input_" + name
	}
	return name
}
