package main

import "github.com/gridmill/gridmill/solver/lanes/internal/compiler"

// Choosing borrows the workspace, and has a byte of each word for each board of
// a group. As in a board, bit d of a byte is about digit d+1, so a gate serves
// eight digits. The ninth is never chosen.
//
// The boards themselves come first, a word for each of their bytes.
const (
	pairsInCell = boardBytes                  // its digits, if it has no more than two
	pairsInBox  = pairsInCell + cells         // those of its nine cells
	records     = pairsInBox + 9              // one for each row, and then for each column
	lineStride  = records + lines*recordWords // of the winning line

	lines = 18
)

// The words of a line's record. Each is a set of digits.
const (
	openIn      = 0          // by triad
	inTwoTriads = openIn + 3 // and not in the third
	inTwoCells  = openIn + 4 // and in no others
	inTheRace   = openIn + 5 // and no guess has beaten it yet
	rank        = openIn + 6 // by bit, from the highest: whether it is preferred, and its score
	recordWords = rank + 1 + scoreBits
	scoreBits   = 5
)

// What a score counts, in the two boxes where the line has the digit.
const (
	closedWorth  = 2 // a crossing triad that one half of the guess closes
	decidedWorth = 2 // more, if that leaves the crossing line one triad
	pairWorth    = 2 // a box in which a cell has the digit and one other
	spreadWorth  = 1 // a box in which all three lines have the digit
	bothWorth    = 1 // once, if both halves of the guess place the digit
)

// records returns where the records of a direction's lines start.
func (dir direction) records() int { return records + dir.number*9*recordWords }

func (dir direction) crossing() direction { return [...]direction{columns, rows}[dir.number] }

// box is like cell, for the nine boxes.
func (dir direction) box(chute, i int) int { return [...]int{3*chute + i, 3*i + chute}[dir.number] }

// A chooser describes the search for a good guess. See docs/lanes.md.
type chooser struct{ routine }

// describeChoose takes a group of boards, and gives a word of cells and a word of digits.
func describeChoose(f *compiler.Func) {
	c := chooser{newRoutine(f)}
	group{c.routine, f.Pointers("boards", f.WordBytes), c.workspace, 1, 1}.gather()
	c.choose()
}

// describeChooseGathered finds the boards in the workspace.
func describeChooseGathered(f *compiler.Func) { chooser{newRoutine(f)}.choose() }

func (c chooser) choose() {
	c.findPairs()
	c.survey(rows)
	c.survey(columns)
	c.score(rows)
	c.score(columns)
	digit := c.race()
	guesses := c.Words("guesses", 2)
	c.Store(guesses.Plus(1), digit)
	c.Store(guesses, c.cellOfWinner(digit))
}

// findPairs fills in pairsInCell and pairsInBox.
func (c chooser) findPairs() {
	one, zero := c.Bytes(1), c.Bytes(0)
	some := func(first address, n int, nines value) {
		for i := range n {
			x := c.Load(first.Plus(i))
			// Take off two candidates, of which one is the 9 if the cell has it.
			rest := c.And(x, c.Subtract(x, c.AndNot(one, nines)))
			rest = c.And(rest, c.Subtract(rest, one))
			c.Store(first.Plus(pairsInCell+i), c.And(x, c.Equal(rest, zero)))
			nines = c.ShiftRight(nines, 1)
		}
	}
	nines := c.workspace.Plus(cells)
	c.Loop(cells/8, walks{c.workspace.By(8), nines.By(1)}, func(at []address) {
		some(at[0], 8, c.Load(at[1]))
	})
	some(c.workspace.Plus(cells-1), 1, c.Load(nines.Plus(cells/8)))

	bands := walks{c.workspace.Plus(pairsInCell).By(27), c.workspace.Plus(pairsInBox).By(3)}
	c.Loop(3, bands, func(at []address) {
		for box := range 3 {
			var pairs value
			for i := range 9 {
				pairs = c.union(pairs, c.Load(at[0].Plus(3*box+i/3*9+i%3)))
			}
			c.Store(at[1].Plus(box), pairs)
		}
	})
}

// triad loads three cells of the line that starts at an address.
func (c chooser) triad(dir direction, line address, box int) (x [3]value) {
	for i := range x {
		x[i] = c.Load(line.Plus(dir.cell(0, box, i)))
	}
	return x
}

// survey fills in the records, but for their scores. A digit is in the race if it
// is open in several triads. It is preferred if those are two, and it has only
// one cell in one of them: to place it there is then to choose between triads.
func (c chooser) survey(dir direction) {
	each := walks{c.workspace.By(dir.acrossLines), c.workspace.Plus(dir.records()).By(recordWords)}
	c.Loop(9, each, func(at []address) {
		var open, crowded [3]value
		record := at[1]
		for box := range 3 {
			open[box], crowded[box] = c.onceAndTwice(c.triad(dir, at[0], box))
			c.Store(record.Plus(openIn+box), open[box])
		}
		_, several := c.onceAndTwice(open)
		two := c.AndNot(several, c.Xor(c.Xor(open[0], open[1]), open[2]))
		oneCrowded, bothCrowded := c.onceAndTwice(crowded)
		c.Store(record.Plus(inTheRace), several)
		c.Store(record.Plus(inTwoTriads), two)
		c.Store(record.Plus(inTwoCells), c.AndNot(two, oneCrowded))
		c.Store(record.Plus(rank), c.AndNot(two, bothCrowded))
	})
}

// score fills in the scores of a direction's lines, a chute at a time.
func (c chooser) score(dir direction) {
	chutes := walks{
		c.workspace.By(3 * dir.acrossLines),
		c.workspace.Plus(dir.records()).By(3 * recordWords),
		c.workspace.Plus(pairsInBox).By(dir.box(1, 0)),
	}
	c.Loop(3, chutes, func(at []address) {
		for line := range 3 {
			c.scoreLine(dir, line, at[0], at[1], at[2])
		}
	})
}

// scoreLine takes the addresses of a chute's first cell, record and box.
func (c chooser) scoreLine(dir direction, line int, cell, record, box address) {
	l1, l2 := others(line)
	has := func(line, box, i int) value { return c.Load(cell.Plus(dir.cell(line, box, i))) }
	word := func(line, which int) address { return record.Plus(line*recordWords + which) }
	open := func(line, box int) value { return c.Load(word(line, openIn+box)) }
	// inItsBoxes returns something about the first and the last box that have the digit.
	inItsBoxes := func(about func(box int) value) (first, last value) {
		middle := about(1)
		return c.Choose(open(line, 0), about(0), middle), c.Choose(open(line, 2), about(2), middle)
	}

	crossing := c.workspace.Plus(dir.crossing().records())
	score := counter{routine: c.routine}
	for i := range 3 {
		// One half of the guess clears this line's cell, and the other half the two
		// beside it. So a crossing triad closes unless the digit is in both places.
		first, last := inItsBoxes(func(b int) value {
			return c.Xor(has(line, b, i), c.Or(has(l1, b, i), has(l2, b, i)))
		})
		firstOfTwo, lastOfTwo := inItsBoxes(func(b int) value {
			return c.Load(crossing.Plus((3*b+i)*recordWords + inTwoTriads))
		})
		score.add(decidedWorth, c.And(first, firstOfTwo), c.And(last, lastOfTwo))
		score.add(closedWorth, first, last)
	}
	first, last := inItsBoxes(func(b int) value { return c.And(open(l1, b), open(l2, b)) })
	score.add(spreadWorth, first, last)
	score.add(bothWorth, c.Load(word(line, inTwoCells)))
	first, last = inItsBoxes(func(b int) value { return c.Load(box.Plus(dir.box(0, b))) })
	score.add(pairWorth, first, last)
	for i, bit := range score.total()[:scoreBits] {
		c.Store(word(line, rank+scoreBits-i), bit)
	}
}

// race leaves in the race only the highest rank, and returns the lowest digit
// that has it. Bit by bit, those who lack the bit drop out, unless all lack it.
func (c chooser) race() (digit value) {
	first := c.workspace.Plus(records)
	running := func(line int) address { return first.Plus(line*recordWords + inTheRace) }
	c.Loop(1+scoreBits, walks{first.Plus(rank).By(1)}, func(at []address) {
		bit := func(line int) value { return c.Load(at[0].Plus(line * recordWords)) }
		var ahead value
		for line := range lines {
			ahead = c.union(ahead, c.And(c.Load(running(line)), bit(line)))
		}
		allLack := c.Equal(ahead, c.Bytes(0))
		for line := range lines {
			c.clear(running(line), c.Or(allLack, bit(line)))
		}
	})
	var best value
	for line := range lines {
		best = c.union(best, c.Load(running(line)))
	}
	return c.AndNot(best, c.Subtract(best, c.Bytes(1)))
}

// cellOfWinner returns a cell of the first line in which a digit has won: the
// first that is the digit's only cell in its triad, or else simply its first.
func (c chooser) cellOfWinner(digit value) value {
	w := winner{unseen: c.Variable(digit), start: c.Variable(c.Bytes(0))}
	for i := range w.cells {
		w.cells[i] = c.Variable(c.Bytes(0))
	}
	c.seek(w, rows)
	stride := c.Choose(c.Equal(w.unseen, c.Bytes(0)), c.Bytes(1), c.Bytes(9))
	c.Store(c.workspace.Plus(lineStride), stride) // to leave the registers to seek
	c.seek(w, columns)

	var alone [3]value
	for box := range alone {
		once, twice := c.onceAndTwice([3]value(w.cells[3*box:]))
		alone[box] = c.AndNot(once, twice)
	}
	someAlone := c.Or(c.Or(alone[0], alone[1]), alone[2])
	cell, found := w.start, value(nil)
	for i, has := range w.cells[:8] {
		found = c.union(found, c.AndNot(has, c.AndNot(someAlone, alone[i/3])))
		step := c.And(c.Load(c.workspace.Plus(lineStride)), c.Equal(found, c.Bytes(0)))
		cell = c.Add(cell, step)
	}
	return cell
}

// A winner is the variables that take a copy of the winning line.
type winner struct {
	unseen value    // the digit, until its line is found
	start  value    // the number of the line's first cell
	cells  [9]value // the digit, in those that have it
}

// seek looks for the winner among the lines of a direction.
func (c chooser) seek(w winner, dir direction) {
	start := c.Variable(c.Bytes(0))
	each := walks{c.workspace.By(dir.acrossLines), c.workspace.Plus(dir.records()).By(recordWords)}
	c.Loop(9, each, func(at []address) {
		won := c.And(w.unseen, c.Load(at[1].Plus(inTheRace)))
		c.Set(w.unseen, c.Xor(w.unseen, won))
		for i, cell := range w.cells {
			c.Set(cell, c.Or(cell, c.And(won, c.Load(at[0].Plus(i*dir.inALine)))))
		}
		c.Set(w.start, c.Or(w.start, c.AndNot(start, c.Equal(won, c.Bytes(0)))))
		c.Set(start, c.Add(start, c.Bytes(uint8(dir.acrossLines))))
	})
}
