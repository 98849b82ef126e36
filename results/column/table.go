package column

import (
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// reserved is how many names, from the table's start, no kept column may have. It must not
// grow, or a new column would change the headers of those who keep one of its name.
const reserved = 10

var table = []Column{
	{Name: "file", Type: Text, Needs: Place, Help: "the input's name",
		text: func(dst []byte, row *Row) []byte { return append(dst, row.File...) }},
	{Name: "line", Type: Integer, Needs: Place, Help: "where the record starts in its file",
		count: func(row *Row) int64 { return row.Line }},
	{Name: "puzzle", Type: Grid, Help: "the puzzle's cells", grid: puzzle, text: appendPuzzle},
	{Name: "solution", Type: Grid, Needs: Result, Help: "the solution, or one of them",
		grid: (*Row).Solution, text: appendSolution},
	{Name: "status", Type: Text, Needs: Result, Help: "how the search ended",
		Words: []string{
			"unique", "multiple", "solved", "unsolvable", "invalid", "undecided", "malformed",
		},
		text: func(dst []byte, row *Row) []byte { return append(dst, row.Result.Status.String()...) }},
	{Name: "solutions", Type: Integer, Needs: Result, Help: "how many solutions were found",
		count: func(row *Row) int64 { return row.Result.Solutions }},
	{Name: "guesses", Type: Integer, Needs: Result, Help: "the branch points in the search",
		count: func(row *Row) int64 { return row.Result.Guesses }},
	{Name: "time_ns", Type: Integer, Needs: Result | Timing, Help: "the solving time",
		count: func(row *Row) int64 { return int64(row.Result.Time) }},
	{Name: "clues", Type: Integer, Help: "the number of givens", count: clues},
	{Name: "minlex", Type: Grid, Needs: Minlex, Help: "the least of the puzzle's equivalents",
		grid: minlex, text: appendMinlex},
	{Name: "work", Type: Integer, Needs: Result,
		Help:  "the cost of the search, which is the same in every run",
		count: func(row *Row) int64 { return row.Result.Work }},

	{Name: "se_rating", Type: Float, Needs: Result | Rating | Hardest,
		Help: "the difficulty on Sudoku Explainer's scale",
		text: exactOrMarked(appendValue)},
	{Name: "technique", Type: Text, Needs: Result | Rating | Hardest | Mark, Help: "the hardest step",
		Words: techniques(), text: rated(appendTechnique)},
	{Name: "level", Type: Text, Needs: Result | Rating, Help: "the rating in a word",
		Words: levels(), text: rated(appendLevel)},
	{Name: "se_pearl", Type: Float, Needs: Result | Rating | Opening,
		Help: "the hardest step up to the first placement",
		text: rated(func(dst []byte, r *rating.Rating) []byte { return appendKnown(dst, r.Pearl) })},
	{Name: "se_diamond", Type: Float, Needs: Result | Rating | Opening, Help: "the first step",
		text: rated(func(dst []byte, r *rating.Rating) []byte { return appendKnown(dst, r.Diamond) })},
	{Name: "steps", Type: Steps, Needs: Result | Rating | Hardest | Placements,
		Help: "the cells in the order in which they are filled",
		text: exactOrMarked(appendSteps)},
	{Name: "minimal", Type: Boolean, Needs: Result | Minimality,
		Help: "whether a unique puzzle needs every clue", text: appendMinimal},
	{Name: "size", Type: Integer, Help: "the number of rows, from 4 to 25", count: size},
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

func appendPuzzle(dst []byte, row *Row) []byte {
	if row.Puzzle == nil {
		return dst
	}
	return row.AppendBoard(dst, row.Puzzle, row.Zeros)
}

func appendSolution(dst []byte, row *Row) []byte {
	switch {
	case !row.Result.Status.HasSolution():
		return dst
	case row.BoardSolution != nil:
		return row.AppendBoard(dst, row.BoardSolution, false)
	}
	return row.Result.Solution.Append(dst, '.')
}

func appendMinlex(dst []byte, row *Row) []byte {
	return row.AppendBoard(dst, new(minlex(row)), false)
}

func size(row *Row) int64 {
	if row.Puzzle == nil {
		return NoCount
	}
	return int64(row.Puzzle.Shape.Size())
}

func clues(row *Row) int64 {
	if row.Puzzle == nil {
		return NoCount
	}
	return int64(row.Clues())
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
