package datasets

import (
	"errors"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/find"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/jsons"
	"github.com/gridmill/gridmill/solver"
)

var errSeveralPuzzles = errors.New("has several puzzles, and nothing shows which are examples")

// ReadPuzzle reads one value that is in no file: a grid in any notation, or a prompt or
// a conversation in JSON, of which the puzzle after any solved examples counts.
// CellOffset is as in [Options], but is never detected.
//
// Zeros is as in [Record]. An error is [ErrEmpty], or words to follow the value's name.
func ReadPuzzle(g *solver.Grid, value []byte, cellOffset int) (zeros bool, err error) {
	if cellOffset != 0 {
		var numbers gridfield.Numbers
		if numbers.Find(value) && !numbers.Joined {
			_, err := gridfield.Format{Offset: cellOffset}.Read(g, value)
			return false, err
		}
	}
	if isArray, err := jsons.ReadArray(g, value); isArray {
		return false, err
	}
	if form, blanks := cells.Read(g, value); form > cells.Trailed {
		return blanks == cells.Zeros, nil
	}
	var prompt find.Prompt
	if prompt.Read(cells.Unescape(value)) != nil {
		// This finds the best words for the fault.
		_, err := gridfield.Format{Text: gridfield.LastPuzzle}.Read(g, value)
		return false, err
	}
	if prompt.Several {
		return false, errSeveralPuzzles
	}
	*g = prompt.Last
	return false, nil
}
