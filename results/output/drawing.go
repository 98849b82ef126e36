package output

import (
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
			value := string(f.Append(nil, row, cells))
			if grid, err := solver.ParseGrid(value); f.Type == column.Grid && err == nil {
				grids = Beside(grids, DrawGrid(nil, &grid, nil))
			} else if f.Type != column.Grid || value != "" {
				title = append(title, safetext.Terminal(" "+f.Name+"="+value)...)
			}
		}
		if title != nil || grids == nil {
			dst = append(append(append(dst, '#'), title...), '\n')
		}
		return append(append(dst, grids...), '\n'), nil
	}}, nil
}
