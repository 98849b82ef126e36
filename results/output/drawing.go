package output

import (
	"github.com/gridmill/gridmill/internal/safetext"
	"github.com/gridmill/gridmill/results/column"
)

// newDrawing draws a row's grids side by side, under a comment line that holds
// its other fields.
func newDrawing(table *Table) (*Encoder, error) {
	return &Encoder{Append: func(dst []byte, row *column.Row, cells Cells) ([]byte, error) {
		var title, grids []byte
		for _, f := range table.Fields {
			value := f.Append(nil, row, cells)
			if f.Type == column.Grid {
				if board, err := row.ParseBoard(value); err == nil {
					grids = Beside(grids, DrawBoard(nil, board, row.Symbols, nil))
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
