package column

import (
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// firstRelease is how many of the table's columns the first release had. New ones
// go behind them.
const firstRelease = 10

var table = []Column{
	{Name: "file", Type: Text, Needs: Place, Help: "the input's name",
		text: func(dst []byte, row *Row) []byte { return append(dst, row.File...) }},
	{Name: "line", Type: Integer, Needs: Place, Help: "where the record starts in its file",
		text: func(dst []byte, row *Row) []byte { return appendCount(dst, row.Line) }},
	{Name: "puzzle", Type: Grid, Help: "the puzzle's cells", zeros: true, grid: puzzle},
	{Name: "solution", Type: Grid, Needs: Result, Help: "the solution, or one of them", grid: (*Row).Solution},
	{Name: "status", Type: Text, Needs: Result, Help: "how the search ended",
		Words: []string{"unique", "multiple", "solved", "unsolvable", "invalid", "undecided", "malformed"},
		text:  func(dst []byte, row *Row) []byte { return append(dst, row.Result.Status.String()...) }},
	{Name: "solutions", Type: Integer, Needs: Result, Help: "how many solutions were found",
		text: func(dst []byte, row *Row) []byte { return appendCount(dst, row.Result.Solutions) }},
	{Name: "guesses", Type: Integer, Needs: Result, Help: "the branch points in the search",
		text: func(dst []byte, row *Row) []byte { return appendCount(dst, row.Result.Guesses) }},
	{Name: "time_ns", Type: Integer, Needs: Result | Timing, Help: "the solving time",
		text: func(dst []byte, row *Row) []byte { return appendCount(dst, int64(row.Result.Time)) }},
	{Name: "clues", Type: Integer, Help: "the number of givens", text: appendClues},
	{Name: "minlex", Type: Grid, Needs: Minlex, Help: "the least of the puzzle's equivalents", grid: minlex},
	{Name: "work", Type: Integer, Needs: Result, Help: "the cost of the search, which is the same in every run",
		text: func(dst []byte, row *Row) []byte { return appendCount(dst, row.Result.Work) }},

	{Name: "se_rating", Type: Float, Needs: Result | Rating | Hardest, Help: "the difficulty on Sudoku Explainer's scale",
		text: exactOrMarked(appendValue)},
	{Name: "technique", Type: Text, Needs: Result | Rating | Hardest | Mark, Help: "the hardest step",
		Words: techniques(), text: rated(appendTechnique)},
	{Name: "level", Type: Text, Needs: Result | Rating, Help: "the rating in a word", Words: levels(), text: rated(appendLevel)},
	{Name: "se_pearl", Type: Float, Needs: Result | Rating | Opening, Help: "the hardest step up to the first placement",
		text: rated(func(dst []byte, r *rating.Rating) []byte { return appendKnown(dst, r.Pearl) })},
	{Name: "se_diamond", Type: Float, Needs: Result | Rating | Opening, Help: "the first step",
		text: rated(func(dst []byte, r *rating.Rating) []byte { return appendKnown(dst, r.Diamond) })},
	{Name: "steps", Type: Steps, Needs: Result | Rating | Hardest | Placements, Help: "the cells in the order in which they are filled",
		text: exactOrMarked(appendSteps)},
	{Name: "minimal", Type: Boolean, Needs: Result | Minimality, Help: "whether a unique puzzle needs every clue", text: appendMinimal},
	{Name: "size", Type: Integer, Help: "the number of rows, from 4 to 25", text: appendSize},
}

func appendMinimal(dst []byte, row *Row) []byte {
	switch row.WithoutClue {
	case solver.Multiple:
		return append(dst, "true"...)
	case solver.Unique:
		return append(dst, "false"...)
	default:
		return dst
	}
}

func puzzle(row *Row) solver.Board {
	if row.Puzzle == nil {
		return solver.Board{}
	}
	return *row.Puzzle
}

func appendSize(dst []byte, row *Row) []byte {
	if row.Puzzle == nil {
		return dst
	}
	return appendCount(dst, int64(row.Puzzle.Shape.Size()))
}

func appendClues(dst []byte, row *Row) []byte {
	if row.Puzzle == nil {
		return dst
	}
	return appendCount(dst, int64(row.Clues()))
}

func minlex(row *Row) solver.Board {
	grid := puzzle(row).Grid()
	if grid == nil {
		return solver.Board{}
	}
	return new(symmetry.Minlex(grid)).Board()
}

// Usual names the columns that solve writes by default.
var Usual = []string{"line", "puzzle", "solution", "status", "solutions", "guesses", "time_ns"}

// Rated names those that rate writes by default.
var Rated = []string{"line", "puzzle", "status", "se_rating", "technique", "level"}

// Generated names those that generate writes by default.
var Generated = []string{"puzzle", "solution", "clues", "guesses"}

// AppendUsual appends a puzzle's [Usual] columns with separators between them. A
// run on easy puzzles is a twentieth faster than with a call for each column.
func AppendUsual(dst []byte, row *Row, separator byte) []byte {
	result := row.Result
	dst = append(appendCount(dst, row.Line), separator)
	dst = append(row.AppendBoard(dst, row.Puzzle, row.Zeros), separator)
	switch {
	case !result.Status.HasSolution():
	case row.BoardSolution != nil:
		dst = row.AppendBoard(dst, row.BoardSolution, false)
	default:
		dst = result.Solution.Append(dst, '.')
	}
	dst = append(dst, separator)
	dst = append(append(dst, result.Status.String()...), separator)
	dst = append(appendCount(dst, result.Solutions), separator)
	dst = append(appendCount(dst, result.Guesses), separator)
	return appendCount(dst, int64(result.Time))
}
