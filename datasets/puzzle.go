package datasets

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/solver"
)

// ReadBoard reads one value that is in no file: a grid in any notation, or a prompt or
// a conversation in JSON, of which the puzzle after any solved examples counts.
// It reuses the memory of b, and heeds the options Box, Symbols and CellOffset, which
// is never detected.
//
// Zeros is as in [Record]. An error is [ErrEmpty], or words to follow the value's name.
func ReadBoard(b *Board, value []byte, opts Options) (zeros bool, err error) {
	offset := 0
	if opts.CellOffset != nil {
		offset = *opts.CellOffset
	}
	isPlain := opts.Box == "" && opts.Symbols == "" && offset == 0
	if isPlain && len(value) == solver.NumCells { // by far the commonest
		b.Shape, b.Marks, b.Symbols = solver.Shape{}, nil, ""
		b.Cells = slices.Grow(b.Cells[:0], solver.NumCells)[:solver.NumCells]
		blanks := cells.Decode((*solver.Grid)(b.Cells), (*[solver.NumCells]byte)(value))
		if blanks != cells.Bad {
			return blanks == cells.Zeros, nil
		}
	}
	style, err := notation.ParseStyle(opts.Box, opts.Symbols)
	if err != nil {
		return false, err
	}
	var g cells.Grid
	if zeros, err = readPuzzle(&g, value, offset); err != nil {
		return false, err
	}
	if err := style.Apply(&g); err != nil {
		return false, err
	}
	b.CopyFrom(g.Board())
	b.Symbols = g.Symbols
	return zeros && !strings.Contains(g.Symbols, "0"), nil
}

func readPuzzle(g *cells.Grid, value []byte, cellOffset int) (zeros bool, err error) {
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

// IsPuzzle reports whether a word, such as an argument, is a puzzle of any size.
func IsPuzzle(word string) bool {
	if _, err := solver.ParseGrid(word); err == nil {
		return true
	}
	return cells.Word([]byte(word)) == len(word) && cells.IsGrid([]byte(word))
}
