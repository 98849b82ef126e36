// Package column is the table of the values that gridmill computes for a record.
// The encoders, conditions, groups, help and completion all read it, so a new
// column is one entry in table.go.
package column

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Row is the outcome of one input record.
type Row struct {
	File string
	// Line is where the record starts in its file, from 1.
	Line int64
	// Puzzle is nil if the record is malformed.
	Puzzle *solver.Grid
	// Zeros writes the puzzle's blanks as "0" in place of ".".
	Zeros  bool
	Result *solver.Result
	// Rating is nil unless the puzzle is unique and has been rated.
	Rating *rating.Rating
	// MarksBounds says that the row shows its technique, which marks a rating that is
	// only a lower bound. Otherwise the cells that would pass for exact stay empty.
	MarksBounds bool
	// WithoutClue is the status of a unique puzzle that has lost a clue: Unique if any
	// clue is spare, and Multiple if none is. It is Pending until they have been tried.
	WithoutClue solver.Status
}

// A Type says what a column holds. Values of every type travel as text, which is
// empty for none.
type Type uint8

// The types.
const (
	Text    Type = iota
	Integer      // in decimal
	Float        // as strconv.ParseFloat reads it
	Boolean      // true or false
	JSON         // a list or an object
	Grid         // 81 characters, or the text of a damaged grid
	Steps        // JSON: a list of [cell, digit, technique], each a number below 256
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

	// Derived are the needs that take more work on a puzzle that is known to be unique.
	Derived = Minimality | Rating
)

// A Column is one of the values that a row can show.
type Column struct {
	Name  string
	Type  Type
	Needs Needs
	Help  string
	// Words lists the values of a text column that has only a few.
	Words []string

	// A column has grid if its type is Grid, and otherwise text.
	grid func(row *Row) *solver.Grid
	text func(dst []byte, row *Row) []byte
	// zeros makes a grid's blanks follow the input's.
	zeros bool
}

// Grid returns the row's value in a column of type [Grid], or nil if it has none.
func (c *Column) Grid(row *Row) *solver.Grid { return c.grid(row) }

// Append appends the row's value as text, without any quoting.
func (c *Column) Append(dst []byte, row *Row) []byte {
	if c.Type != Grid {
		return c.text(dst, row)
	}
	if grid := c.grid(row); grid != nil {
		return grid.Append(dst, blank(c.zeros && row.Zeros))
	}
	return dst
}

func blank(zeros bool) byte {
	if zeros {
		return '0'
	}
	return '.'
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
		if columns[i] = Lookup(name); columns[i] == nil {
			return nil, advice.Unknown("column", name, Names(0))
		}
		if slices.Contains(names[:i], name) {
			return nil, fmt.Errorf("column %s is named twice", name)
		}
	}
	return columns, nil
}

// KeptName returns the name under which an input's column is written behind others.
// It gains the prefix "input_" while it is one of those, or one of the first
// release's ten. A later name must not do that unless it is written too, or each
// new column would change the headers of the users who keep one of that name.
func KeptName(name string, written []string) string {
	for slices.Contains(Names(0)[:firstRelease], name) || slices.Contains(written, name) {
		name = "input_" + name
	}
	return name
}
