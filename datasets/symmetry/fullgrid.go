package symmetry

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/gridmill/gridmill/solver"
)

// In a solution grid all 23,328 ways to write a first row give 123456789, so
// a search row by row would have to keep them all. This file looks up the least
// first band in the [bandTable] instead. That leaves no choice about the other rows.

// A line is a row or a column of a solution.
type line [9]uint8

// places says where a line has each digit. Its length spares the checks of bounds.
type places [16]uint8

// A packedRow holds the first eight cells of a line, a byte each with the first at
// the top. They fix the ninth.
type packedRow uint64

func (r packedRow) unpack(cells *line) {
	binary.BigEndian.PutUint64(cells[:], uint64(r))
	sum := uint8(r * 0x0101010101010101 >> 56)
	cells[8] = 45 - sum
}

// A columnOrder reorders the columns, and relabels the digits so that the first row
// reads 123456789.
type columnOrder struct {
	source [9]uint8  // where each column comes from
	label  [16]uint8 // what the digit at the top of each source becomes
}

func (o *columnOrder) put(column, source uint8) {
	o.source[column], o.label[source%16] = source, column+1
}

// write returns what a row becomes under a first one.
func (o *columnOrder) write(row *line, first *places) packedRow {
	cell := func(i int) packedRow {
		return packedRow(o.label[first[row[o.source[i]]%16]%16]) << (56 - 8*i)
	}
	return cell(0) | cell(1) | cell(2) | cell(3) | cell(4) | cell(5) | cell(6) | cell(7)
}

// A top is a choice of the first three lines, which make a band.
type top struct{ first, second, third uint8 }

// tops lists every choice. One at an odd index swaps the first two lines of that before it.
var tops = func() (all [36]top) {
	for i := range uint8(18) {
		band := i / 3 * 3
		next, last := band+(i+1)%3, band+(i+2)%3
		all[2*i], all[2*i+1] = top{i, next, last}, top{next, i, last}
	}
	return all
}()

// A fullSearch finds the minlex of a solution, row after row.
type fullSearch struct {
	table  *bandTable
	lines  [18]line // the rows, and then the columns
	places [18]places

	// For each top, its way, and what the table then says of its third row.
	ways   [len(tops)]way
	thirds [len(tops)]leastThird

	class *rowClass // of the least second row
	best  [9]packedRow
}

// solutionMinlex returns the minlex of a full grid without a clash.
func solutionMinlex(g *solver.Grid) (minlex solver.Grid) {
	var s fullSearch
	s.start(g)
	for tied := s.thirdRow(s.secondRow()); tied != 0; tied &= tied - 1 {
		i := bits.TrailingZeros64(tied)
		for keepers := s.thirds[i].keepers; keepers != 0; keepers &= keepers - 1 {
			keeper := &s.class.keepers[bits.TrailingZeros32(keepers)]
			s.lastRows(tops[i].first, &s.table.orders[s.ways[i].order()], keeper)
		}
	}
	for r, row := range &s.best {
		row.unpack((*line)(minlex[9*r:]))
	}
	return minlex
}

// start is written out, since the compiler unrolls no loop.
func (s *fullSearch) start(g *solver.Grid) {
	s.table = firstBands()
	s.best = [9]packedRow{0x0102030405060708, 3: math.MaxUint64}
	for i := range 9 {
		s.lines[i] = line(g[9*i:])
		from, column := (*[73]uint8)(g[i:]), &s.lines[9+i]
		column[0], column[1], column[2] = from[0], from[9], from[18]
		column[3], column[4], column[5] = from[27], from[36], from[45]
		column[6], column[7], column[8] = from[54], from[63], from[72]
	}
	for i := range s.lines {
		digit, place := &s.lines[i], &s.places[i]
		place[digit[0]%16], place[digit[1]%16], place[digit[2]%16] = 0, 1, 2
		place[digit[3]%16], place[digit[4]%16], place[digit[5]%16] = 3, 4, 5
		place[digit[6]%16], place[digit[7]%16], place[digit[8]%16] = 6, 7, 8
	}
}

// secondRow finds the least second row, and returns a bit for each top that gives it.
func (s *fullSearch) secondRow() uint64 {
	var keys [len(tops) / 2]uint16
	for i := range keys {
		t := &tops[2*i]
		keys[i] = s.table.key(&s.lines[t.second], &s.places[t.first])
	}
	// In a loop of their own and without a branch, the misses of the cache overlap.
	var topsOf [16]uint64 // each class
	bit := uint64(1)
	for i, key := range &keys {
		pair := s.table.pairs[key]
		s.ways[2*i], s.ways[2*i+1] = pair.straight, pair.swapped
		topsOf[pair.straight.class()] |= bit
		topsOf[pair.swapped.class()] |= bit << 1
		bit <<= 2
	}
	least := 0
	for topsOf[least] == 0 {
		least++
	}
	s.class = &s.table.classes[least]
	s.best[1] = s.class.second
	return topsOf[least]
}

// thirdRow finds the least third row of some tops, and returns those that give it.
func (s *fullSearch) thirdRow(among uint64) (tied uint64) {
	least := packedRow(math.MaxUint64)
	for rest := among; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		order := &s.table.orders[s.ways[i].order()]
		var row line
		order.write(&s.lines[tops[i].third], &s.places[tops[i].first]).unpack(&row)
		s.thirds[i] = s.class.thirds[s.table.key(&row, &ascendingPlaces)%arrangements]
		least = min(least, s.thirds[i].row)
	}
	for rest := among; rest != 0; rest &= rest - 1 {
		if s.thirds[bits.TrailingZeros64(rest)].row == least {
			tied |= rest & -rest
		}
	}
	s.best[2] = least
	return tied
}

// lastRows keeps the last six rows, if they are the least so far. They follow from a
// first line, an order of the columns, and a keeper after that.
func (s *fullSearch) lastRows(first uint8, before, keeper *columnOrder) {
	var order columnOrder
	for column, source := range &keeper.source {
		order.put(uint8(column), before.source[source])
	}
	side, band := first/9*9, first/3
	a0, a1, a2 := s.sortBand(side+(band+1)%3*3, first, &order)
	b0, b1, b2 := s.sortBand(side+(band+2)%3*3, first, &order)
	if b0 < a0 {
		a0, a1, a2, b0, b1, b2 = b0, b1, b2, a0, a1, a2
	}
	less := false
	for i, tag := range &[6]uint{a0, a1, a2, b0, b1, b2} {
		row := order.write(&s.lines[uint8(tag)], &s.places[first])
		if !less && row > s.best[3+i] {
			return
		}
		less = less || row < s.best[3+i]
		s.best[3+i] = row
	}
}

// sortBand sorts three lines, from one on. Their first cells differ, and so decide it.
// It returns a tag for each: that cell, and then a byte with the line's number.
func (s *fullSearch) sortBand(from, first uint8, order *columnOrder) (low, middle, high uint) {
	column, places := order.source[0], &s.places[first]
	tag := func(i uint8) uint {
		return uint(order.label[places[s.lines[i][column]%16]%16])<<8 | uint(i)
	}
	a, b, c := tag(from), tag(from+1), tag(from+2)
	low, high = min(a, b, c), max(a, b, c)
	return low, a + b + c - low - high, high
}
