package symmetry

// In a solution grid all 23,328 ways to write a first row give 123456789, so
// a search row by row would have to keep them all. This file finds the first
// two rows together instead. A digit of the second row is then the number of
// the column in which the first row has it, and that column can go straight to
// the first place that is free.

// A pairing is a choice of the first two rows of a solution grid.
type pairing struct {
	*search
	base  prefix    // all but the columns and labels
	top   *[9]uint8 // the first row
	above [9]uint8  // for each column, where the first row has the second's digit
}

// A seating is an order of the columns in the making. Stacks are filled from
// the left, and so are the columns of each.
type seating struct {
	columns [9]uint8 // the source of each column
	seat    [9]uint8 // the place of each source column from 1, else 0
	stack   [3]uint8 // the place of each source stack from 1, else 0
	filled  [3]uint8 // how many columns each stack has
	stacks  uint8    // how many stacks have a place
}

// place returns the place of a source column, giving it the first that is free
// if it has none.
func (o *seating) place(column uint8) uint8 {
	if o.seat[column] == 0 {
		if o.stack[column/3] == 0 {
			o.stacks++
			o.stack[column/3] = o.stacks
		}
		stack := o.stack[column/3] - 1
		at := 3*stack + o.filled[stack]
		o.filled[stack]++
		o.columns[at], o.seat[column] = column, at+1
	}
	return o.seat[column] - 1
}

// firstTwoRows stands in for two calls of nextRow, on a full grid without a
// clash. It returns the second row.
func (s *search) firstTwoRows() uint64 {
	s.beginRow()
	for t := range uint8(2) {
		for first := range uint8(9) {
			band := first / 3
			for second := 3 * band; second < 3*band+3; second++ {
				if second != first {
					s.pair(prefix{transposed: t, band: band, used: 1<<first | 1<<second, labelled: 9}, first, second)
				}
			}
		}
	}
	return s.endRow()
}

func (s *search) pair(base prefix, first, second uint8) {
	p := pairing{search: s, base: base, top: &s.lines[base.transposed][first]}
	var columnOf [10]uint8
	for c, digit := range p.top {
		columnOf[digit] = uint8(c)
	}
	for c, digit := range &s.lines[base.transposed][second] {
		p.above[c] = columnOf[digit]
	}
	p.seatFrom(&seating{}, 0, 0)
}

// seatFrom writes the second row from the given place on, trying every column
// that may stand at a place which is still free. It may change o.
func (p *pairing) seatFrom(o *seating, at uint8, cells uint64) {
	for ; at < 9 && at%3 < o.filled[at/3]; at++ {
		cells = cells<<4 | uint64(o.place(p.above[o.columns[at]])+1)
		if cells > p.best>>(32-4*at) {
			return
		}
	}
	if at == 9 {
		found := p.base
		found.columns = o.columns
		for c, digit := range p.top {
			found.labels[digit] = o.seat[c]
		}
		p.keep(&found, cells)
		return
	}
	for column := range uint8(9) {
		if o.seat[column] == 0 {
			if next := *o; next.place(column) == at {
				p.seatFrom(&next, at, cells)
			}
		}
	}
}
