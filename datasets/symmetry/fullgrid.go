package symmetry

import (
	"math"
	"slices"
	"sync"

	"github.com/gridmill/gridmill/solver"
)

// In a solution grid all 23,328 ways to write a first row give 123456789, so
// a search row by row would have to keep them all. This file looks up the first
// two rows instead.
//
// Two rows of a band are a permutation of the columns: it leads from each digit
// in the second row to the same digit in the first. There are only 12,096 such
// permutations, and reordering the columns sorts them into 15 classes. A table
// gives each one's class, and the orders that make its second row the least of
// that class. The first two rows then leave no choice about the others.

// A packedRow holds nine cells of four bits, the first at the top.
type packedRow = uint64

// columnOrders is the number of orders that keep each stack together.
const columnOrders = 6 * 6 * 6 * 6

// A pairTable numbers each way to reach the least second row of a class as
// class × columnOrders + order. A smaller class has a smaller second row.
type pairTable struct {
	orders [columnOrders][9]uint8 // the source of each column
	first  map[packedRow]uint16   // a way for each permutation
	next   []uint16               // for each way, another for the same permutation, or noWay
}

const noWay = math.MaxUint16

// pairs takes a few milliseconds, so it is made on first use.
var pairs = sync.OnceValue(func() *pairTable {
	t := &pairTable{first: make(map[packedRow]uint16, 12096)}
	for n := range t.orders {
		within := [3]int{n / 6 % 6, n / 36 % 6, n / 216}
		for i := range 9 {
			t.orders[n][i] = 3*orders[n%6][i/3] + orders[within[i/3]][i%3]
		}
	}
	t.addClasses(0, 0, 0)
	return t
})

// addClasses finishes a second row of so many cells in every way, in ascending
// order. One that is not yet in the table is therefore the least of a new class.
func (t *pairTable) addClasses(second packedRow, length int, used uint16) {
	if length < 9 {
		for column := range 9 {
			if used>>column&1 == 0 && column/3 != length/3 {
				t.addClasses(second<<4|packedRow(column), length+1, used|1<<column)
			}
		}
		return
	}
	if _, known := t.first[second]; known {
		return
	}
	for n := range t.orders {
		order := &t.orders[n]
		var permutation packedRow
		for i, source := range order {
			permutation |= packedRow(order[second>>(32-4*i)&15]) << (32 - 4*source)
		}
		other, known := t.first[permutation]
		if !known {
			other = noWay
		}
		t.first[permutation] = uint16(len(t.next))
		t.next = append(t.next, other)
	}
}

// solutionRows returns the rows of the minlex of a full grid without a clash.
func solutionRows(g *solver.Grid) [9]packedRow {
	var lines [2][9][9]uint8
	splitLines(&lines, g)
	table := pairs()

	// For each line as the first row, the ways with each of its band's other two.
	var ways [2][9][2]uint16
	least := uint16(noWay)
	for t := range lines {
		for first := range 9 {
			var columnOf [16]uint8
			for c, digit := range &lines[t][first] {
				columnOf[digit%16] = uint8(c)
			}
			for k := range 2 {
				var permutation packedRow
				for _, digit := range &lines[t][bandMate(first, k)] {
					permutation = permutation<<4 | packedRow(columnOf[digit%16])
				}
				ways[t][first][k] = table.first[permutation]
				least = min(least, ways[t][first][k])
			}
		}
	}

	best := [9]packedRow{2: math.MaxUint64}
	for t := range lines {
		for first := range 9 {
			for k, way := range ways[t][first] {
				if way/columnOrders != least/columnOrders {
					continue
				}
				for ; way != noWay; way = table.next[way] {
					improve(&best, &lines[t], first, k, &table.orders[way%columnOrders])
				}
			}
		}
	}
	return best
}

// bandMate returns the next line of the same band if k is 0, and the one after if it is 1.
func bandMate(line, k int) int { return line/3*3 + (line+1+k)%3 }

// improve replaces best with the grid that has these first two rows and this
// order of columns, if that is smaller. Their first two rows must be equal.
func improve(best *[9]packedRow, lines *[9][9]uint8, first, k int, order *[9]uint8) {
	var labels [16]uint8
	for i, source := range order {
		labels[lines[first][source]%16] = uint8(i + 1)
	}
	write := func(line int) (cells packedRow) {
		for _, source := range order {
			cells = cells<<4 | packedRow(labels[lines[line][source]%16])
		}
		return cells
	}
	third := write(bandMate(first, 1-k))
	if third > best[2] {
		return
	}

	var bands [2][3]packedRow
	for b := range bands {
		top := (first/3 + 1 + b) % 3 * 3
		bands[b] = [3]packedRow{write(top), write(top + 1), write(top + 2)}
		slices.Sort(bands[b][:])
	}
	if bands[1][0] < bands[0][0] {
		bands[0], bands[1] = bands[1], bands[0]
	}
	rows := [9]packedRow{0x123456789, write(bandMate(first, k)), third}
	copy(rows[3:], bands[0][:])
	copy(rows[6:], bands[1][:])
	if slices.Compare(rows[2:], best[2:]) < 0 {
		*best = rows
	}
}
