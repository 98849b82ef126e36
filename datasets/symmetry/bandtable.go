package symmetry

import (
	"math"
	"slices"
	"sync"
)

// Under a first row of 123456789 there are only 12,096 second rows, and reordering
// the columns sorts them into 15 classes. The table here gives each one's class, and
// an order that makes it the least of that class. Under that row there are 216 third
// rows. For each, the table gives the least that it can become while the second stays.

const (
	// columnOrders is the number of orders that keep each stack together.
	columnOrders = 6 * 6 * 6 * 6
	// arrangements is the number of rows that have the same digits in each stack.
	arrangements = 6 * 6 * 6
)

// A way is a second row's class, in four bits, and then its order. A class with a
// smaller row has a smaller number.
type way uint16

const (
	orderBits     = 12
	noWay     way = math.MaxUint16
)

func (w way) class() way { return w >> orderBits }
func (w way) order() way { return w % (1 << orderBits) }

// A pair has the way for two rows, and that for the same two swapped.
type pair struct{ straight, swapped way }

// A rowClass is about the bands that start with 123456789 and the least row of a class.
type rowClass struct {
	second packedRow
	// keepers are the orders that leave those two rows as they are. There are at most 18.
	keepers []columnOrder
	thirds  [arrangements]leastThird
}

// A leastThird is the least that a third row can become, and a bit for each keeper that does it.
type leastThird struct {
	row     packedRow
	keepers uint32
}

type bandTable struct {
	orders  [columnOrders]columnOrder
	classes []rowClass

	// A row's key is the sum of a part for each stack, which depends on where the first
	// row has those three digits. Keys are dense, so that the table stays in the cache.
	keyParts [3][9 * 9 * 9]uint16
	pairs    [20 * 3 * arrangements]pair
}

// firstBands takes a few milliseconds, so it is made on first use.
var firstBands = sync.OnceValue(func() *bandTable {
	t := new(bandTable)
	t.addOrders()
	t.addKeyParts()
	for key := range t.pairs {
		t.pairs[key].straight = noWay
	}
	// The rows ascend, so one that is not yet in the table is the least of a new class.
	eachRowUnder([]line{ascending}, func(second *line) {
		if t.pairs[t.key(second, &ascendingPlaces)].straight == noWay {
			t.addClass(second)
		}
	})
	return t
})

var (
	ascending       = line{1, 2, 3, 4, 5, 6, 7, 8, 9}
	ascendingPlaces = places{0, 0, 1, 2, 3, 4, 5, 6, 7, 8}
)

// key returns the key of a row under a first one. Its remainder by arrangements tells it
// from the rows that have the same digits in each stack.
func (t *bandTable) key(row *line, first *places) uint16 {
	column := func(i int) uint { return uint(first[row[i]%16]) }
	return t.keyParts[0][(column(0)*9+column(1))*9+column(2)] +
		t.keyParts[1][(column(3)*9+column(4))*9+column(5)] +
		t.keyParts[2][(column(6)*9+column(7))*9+column(8)]
}

func (t *bandTable) addOrders() {
	for n := range t.orders {
		within := [3]int{n / 6 % 6, n / 36 % 6, n / 216}
		for i := range uint8(9) {
			t.orders[n].put(i, 3*orders[n%6][i/3]+orders[within[i/3]][i%3])
		}
	}
}

// addKeyParts numbers three things. The first stack leads to one of 20 sets of columns.
// That leaves the second at most three, which differ in the sum of the columns that they
// take from the first stack, and the third one. Then each set is in one of six orders.
func (t *bandTable) addKeyParts() {
	var firstSets []uint16
	for triple := range t.keyParts[0] {
		columns := [3]uint64{uint64(triple / 81), uint64(triple / 9 % 9), uint64(triple % 9)}
		order, distinct := sortThree(&columns, 0b111)
		if !distinct {
			continue
		}
		var set, sum uint16
		for _, column := range columns {
			set |= 1 << column
			if column < 3 {
				sum += uint16(column)
			}
		}
		if set&0b111 == 0 && !slices.Contains(firstSets, set) {
			firstSets = append(firstSets, set)
		}
		place := uint16(slices.Index(orders[:], order))
		t.keyParts[0][triple] = uint16(slices.Index(firstSets, set))*3*arrangements + place*36
		t.keyParts[1][triple] = sum%3*arrangements + place*6
		t.keyParts[2][triple] = place
	}
}

// addClass adds all the second rows that some order of the columns turns into least.
func (t *bandTable) addClass(least *line) {
	class := rowClass{second: t.orders[0].write(least, &ascendingPlaces)}
	for n, order := range &t.orders {
		var second, swapped line
		for i, from := range order.source {
			to := order.source[least[i]-1]
			second[from], swapped[to] = to+1, from+1
		}
		w := way(len(t.classes)<<orderBits | n)
		t.pairs[t.key(&second, &ascendingPlaces)].straight = w
		t.pairs[t.key(&swapped, &ascendingPlaces)].swapped = w
		if second == *least {
			class.keepers = append(class.keepers, order)
		}
	}
	eachRowUnder([]line{ascending, *least}, func(third *line) {
		class.thirds[t.key(third, &ascendingPlaces)%arrangements] = class.lessen(third)
	})
	t.classes = append(t.classes, class)
}

func (c *rowClass) lessen(third *line) leastThird {
	least := leastThird{row: math.MaxUint64}
	for k := range c.keepers {
		row := c.keepers[k].write(third, &ascendingPlaces)
		if row < least.row {
			least = leastThird{row: row}
		}
		if row == least.row {
			least.keepers |= 1 << k
		}
	}
	return least
}

// eachRowUnder visits, in ascending order, the rows that can join some others in a band.
func eachRowUnder(above []line, visit func(*line)) {
	var inBox [3]uint16
	for _, other := range above {
		for i, digit := range other {
			inBox[i/3] |= 1 << digit
		}
	}
	var row line
	var finish func(length int, used uint16)
	finish = func(length int, used uint16) {
		if length == len(row) {
			visit(&row)
			return
		}
		for _, digit := range &ascending {
			if (used|inBox[length/3])>>digit&1 == 0 {
				row[length] = digit
				finish(length+1, used|1<<digit)
			}
		}
	}
	finish(0, 0)
}
