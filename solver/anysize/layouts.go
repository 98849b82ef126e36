package anysize

import "github.com/gridmill/gridmill/solver"

// layouts keeps the tables of each shape that has been met, by its box.
type layouts[T any] [6][6]*T

func (l *layouts[T]) get(shape solver.Shape, build func(solver.Shape) *T) *T {
	slot := &l[shape.BoxRows()][shape.BoxColumns()]
	if *slot == nil {
		*slot = build(shape)
	}
	return *slot
}
