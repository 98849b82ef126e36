package column

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// A Row is the outcome of one input record.
type Row struct {
	File string
	// Line is where the record starts in its file, from 1.
	Line int64
	// Puzzle is nil if the record is malformed.
	Puzzle *solver.Board
	// Symbols are the characters for the digits from 1 up, or "" for [solver.Symbols].
	Symbols string
	// Zeros writes the puzzle's blanks as "0" in place of ".".
	Zeros  bool
	Result *solver.Result
	// BoardSolution, if not nil, stands for that of Result, which has room only for 9×9.
	// [Row.Solution] gives the one that counts.
	BoardSolution *solver.Board
	// Rating is nil unless the puzzle is unique and has been rated.
	Rating *rating.Rating
	// MarksBounds says that the row shows its technique, which marks a rating that is
	// only a lower bound. Otherwise the cells that would pass for exact stay empty.
	MarksBounds bool
	// WithoutClue is the status of a unique puzzle that has lost a clue: Unique if any
	// clue is spare, and Multiple if none is. It is Pending until they have been tried.
	WithoutClue solver.Status
}

// Solution returns a view of the row's solution, which has no cells if there is none.
func (r *Row) Solution() solver.Board {
	switch {
	case !r.Result.Status.HasSolution():
		return solver.Board{}
	case r.BoardSolution != nil:
		return *r.BoardSolution
	}
	return r.Result.Solution.Board()
}

// Clues counts the givens of a well-formed row.
func (r *Row) Clues() int { return r.Puzzle.Clues() }

// AppendBoard appends a board in the row's symbols. Zeros writes its blanks as "0".
func (r *Row) AppendBoard(dst []byte, b *solver.Board, zeros bool) []byte {
	if len(b.Cells) == solver.NumCells && b.Marks == nil && r.Symbols == "" {
		return (*solver.Grid)(b.Cells).Append(dst, blank(zeros))
	}
	return b.Append(dst, cmp.Or(r.Symbols, solver.Symbols), blank(zeros))
}

func blank(zeros bool) byte {
	if zeros {
		return '0'
	}
	return '.'
}

// ParseBoard is the inverse of [Row.AppendBoard], for a board of the puzzle's shape.
func (r *Row) ParseBoard(text []byte) (solver.Board, error) {
	usual := string(text)
	if r.Symbols != "" {
		usual = strings.Map(r.usualSymbol, usual)
	}
	var shape solver.Shape
	if r.Puzzle != nil {
		shape = r.Puzzle.Shape
	}
	isMarks := len(text) == solver.NumMarks && shape == solver.Shape{}
	if len(text) != shape.NumCells() && !isMarks {
		return solver.Board{}, fmt.Errorf("%d cells, want %d", len(text), shape.NumCells())
	}
	b, err := solver.ParseBoard(usual)
	b.Shape = shape
	return b, err
}

func (r *Row) usualSymbol(symbol rune) rune {
	if i := strings.IndexRune(r.Symbols, symbol); i >= 0 {
		return rune(solver.Symbols[i])
	}
	if strings.ContainsRune(solver.Symbols, symbol) {
		return '?'
	}
	return symbol
}
