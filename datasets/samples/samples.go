// Package samples holds the puzzles that come with gridmill: a thousand minimal
// ones, made by the command below.
package samples

import (
	_ "embed"
	"io"
	"strings"

	"github.com/gridmill/gridmill/solver"
)

//go:generate go run ../../cmd/gridmill generate -n 1000 --seed 81 -o puzzles.csv

//go:embed puzzles.csv
var text string

// Open returns the sample as CSV, with the columns puzzle, solution, clues and
// guesses under a header.
func Open() io.Reader { return strings.NewReader(text) }

// Puzzles returns the sample's puzzles in a new slice.
func Puzzles() []solver.Grid {
	_, rows, _ := strings.Cut(text, "\n")
	var puzzles []solver.Grid
	for row := range strings.Lines(rows) {
		puzzle, err := solver.ParseGrid(row[:solver.NumCells])
		if err != nil {
			panic("samples: puzzles.csv is damaged: " + err.Error())
		}
		puzzles = append(puzzles, puzzle)
	}
	return puzzles
}
