package datasets

import (
	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// ReadPuzzle reads one value that is in no file: a grid in any notation, or a prompt or
// a conversation in JSON, of which the puzzle after any solved examples counts.
// CellOffset is as in [Options], but is never detected.
//
// Zeros is as in [Record]. An error is [ErrEmpty], or words to follow the value's name.
func ReadPuzzle(g *solver.Grid, value []byte, cellOffset int) (zeros bool, err error) {
	if cellOffset != 0 {
		var numbers notation.Numbers
		if numbers.Find(value) && !numbers.Joined {
			_, err := notation.Format{Offset: cellOffset}.Read(g, value)
			return false, err
		}
	}
	if isArray, err := jsons.ReadArray(g, value); isArray {
		return false, err
	}
	if form, blanks := cells.Read(g, value); form > cells.Trailed {
		return blanks == cells.Zeros, nil
	}
	_, err = notation.Format{Text: notation.OnlyPuzzle}.Read(g, value)
	return false, err
}
