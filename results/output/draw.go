package output

import (
	"bytes"
	"cmp"
	"strings"

	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// newDrawing draws a row's grids side by side, under a comment line that holds
// its other fields.
func newDrawing(table *Table) (*Encoder, error) {
	return &Encoder{Append: func(dst []byte, row *column.Row, cells Cells) ([]byte, error) {
		var title, grids []byte
		for _, f := range table.Fields {
			value := f.appendText(nil, row, cells)
			if f.Type == column.Grid {
				if board, err := row.ParseBoard(value); err == nil {
					grids = Beside(grids, drawBoard(nil, board, row.Symbols, nil))
					continue
				}
			}
			if f.Type != column.Grid || len(value) > 0 {
				title = append(title, safetext.Terminal(" "+f.Name+"="+string(value))...)
			}
		}
		if title != nil || grids == nil {
			dst = append(append(append(dst, '#'), title...), '\n')
		}
		return append(append(dst, grids...), '\n'), nil
	}}, nil
}

// DrawGrid appends g in a box, 13 lines of 25 characters. A star stands before
// each cell for which marked, which may be nil, is true.
func DrawGrid(dst []byte, g *solver.Grid, marked func(solver.Cell) bool) []byte {
	isMarked := func(cell int) bool { return marked != nil && marked(solver.Cell(cell)) }
	return drawBoard(dst, g.Board(), "", isMarked)
}

// drawBoard is [DrawGrid] for any board, in some symbols, or in the usual ones for "".
// A cell with pencilmarks is nine characters wide.
func drawBoard(dst []byte, b solver.Board, symbols string, marked func(cell int) bool) []byte {
	text := b.Append(nil, cmp.Or(symbols, solver.Symbols), '.')
	size := b.Shape.Size()
	boxWidth := b.Shape.BoxColumns()
	cellWidth := len(text) / len(b.Cells)
	dashes := strings.Repeat("-", boxWidth*(1+cellWidth)+1)
	rule := strings.Repeat("+"+dashes, size/boxWidth) + "+\n"
	for c := range b.Cells {
		if c%(size*b.Shape.BoxRows()) == 0 {
			dst = append(dst, rule...)
		}
		if c%size == 0 {
			dst = append(dst, '|')
		}
		if marked != nil && marked(c) {
			dst = append(dst, '*')
		} else {
			dst = append(dst, ' ')
		}
		dst = append(dst, text[c*cellWidth:][:cellWidth]...)
		if (c+1)%boxWidth == 0 {
			dst = append(dst, " |"...)
		}
		if (c+1)%size == 0 {
			dst = append(dst, '\n')
		}
	}
	return append(dst, rule...)
}

// Beside returns two drawings of the same height side by side, or the right
// one if the left is empty.
func Beside(left, right []byte) []byte {
	if len(left) == 0 {
		return right
	}
	var both []byte
	for line := range bytes.Lines(left) {
		var other []byte
		other, right, _ = bytes.Cut(right, []byte("\n"))
		both = append(both, bytes.TrimSuffix(line, []byte("\n"))...)
		both = append(both, "   "...)
		both = append(both, other...)
		both = append(both, '\n')
	}
	return both
}
