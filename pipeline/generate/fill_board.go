package generate

import (
	"github.com/gridmill/gridmill/internal/random"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// uphillBits makes a swap that adds a clash pass one time in 2^uphillBits. Without such
// swaps the search could get stuck, and with many it would never settle.
const uphillBits = 11

// randomBoard is [randomGrid] for any shape, and reuses b's memory. Backtracking would
// get lost on 25×25. So it shuffles each row, and swaps cells within rows until
// no column or box has a digit twice.
func randomBoard(b *solver.Board, shape solver.Shape, stream *random.Stream) {
	size := shape.Size()
	*b = solver.Board{Shape: shape, Cells: run.Resize(b.Cells, shape.NumCells())}
	s := swapper{height: shape.BoxRows()}
	for column := range size {
		s.stackOf[column] = column / shape.BoxColumns()
	}
	for r := range size {
		row := b.Cells[r*size:][:size]
		for column := range row {
			row[column] = uint8(column + 1)
		}
		stream.Shuffle(row)
		for column, digit := range row {
			s.put(r, column, digit)
		}
	}
	for s.clashes > 0 {
		r, one := stream.Below(size), stream.Below(size)
		row := b.Cells[r*size:][:size]
		if !s.clashesAt(r, one, row[one]) && stream.Below(size*size) != 0 {
			continue // most swaps go to the cells at fault
		}
		other, before := stream.Below(size), s.clashes
		s.swap(r, row, one, other)
		if added := s.clashes - before; added > 0 && stream.Uint64()>>(64-uphillBits*added) != 0 {
			s.swap(r, row, one, other)
		}
	}
}

// A swapper counts how often each column and box has each digit.
type swapper struct {
	height         int
	stackOf        [solver.MaxSize]int
	columns, boxes [solver.MaxSize][solver.MaxSize + 1]uint8
	clashes        int // the counts' total excess over 1
}

func (s *swapper) counts(r, column int, digit uint8) (inColumn, inBox *uint8) {
	box := r - r%s.height + s.stackOf[column]
	return &s.columns[column][digit], &s.boxes[box][digit]
}

func (s *swapper) clashesAt(r, column int, digit uint8) bool {
	inColumn, inBox := s.counts(r, column, digit)
	return *inColumn > 1 || *inBox > 1
}

func (s *swapper) put(r, column int, digit uint8) {
	inColumn, inBox := s.counts(r, column, digit)
	s.clashes += int(min(*inColumn, 1) + min(*inBox, 1))
	*inColumn++
	*inBox++
}

func (s *swapper) take(r, column int, digit uint8) {
	inColumn, inBox := s.counts(r, column, digit)
	*inColumn--
	*inBox--
	s.clashes -= int(min(*inColumn, 1) + min(*inBox, 1))
}

func (s *swapper) swap(r int, row []uint8, one, other int) {
	if one == other {
		return
	}
	s.take(r, one, row[one])
	s.take(r, other, row[other])
	row[one], row[other] = row[other], row[one]
	s.put(r, one, row[one])
	s.put(r, other, row[other])
}
