package lanes

import (
	"math/bits"
	"slices"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/internal/specimen"
)

// A view is a board as one digit sees it, by line and by place in the line.
type view struct {
	*board
	digit     uint8 // its bit
	byColumns bool
}

func (v view) cell(line, i int) solver.Cell {
	if v.byColumns {
		return solver.Cell(9*i + line)
	}
	return solver.Cell(9*line + i)
}

func (v view) has(line, i int) bool { return v.bytes[v.cell(line, i)]&v.digit != 0 }

// places returns where a line has the digit, for each triad that is open.
func (v view) places(line int) (triads [][]int) {
	for first := 0; first < 9; first += 3 {
		places := slices.DeleteFunc([]int{first, first + 1, first + 2}, func(i int) bool {
			return !v.has(line, i)
		})
		if len(places) > 0 {
			triads = append(triads, places)
		}
	}
	return triads
}

func (v view) isPair(line, i int) bool {
	nines, bit := v.nine(v.cell(line, i))
	return bits.OnesCount8(v.bytes[v.cell(line, i)])+bits.OnesCount8(*nines&bit) <= 2
}

// scoreBox follows the table in docs/lanes.md.
func (v view) scoreBox(line, box int) int {
	crossing := view{v.board, v.digit, !v.byColumns}
	score, pair, lines := 0, 0, map[int]bool{}
	for i := 3 * box; i < 3*box+3; i++ {
		beside := false
		for l := line / 3 * 3; l < line/3*3+3; l++ {
			if !v.has(l, i) {
				continue
			}
			lines[l], beside = true, beside || l != line
			if v.isPair(l, i) {
				pair = 2
			}
		}
		if beside != v.has(line, i) {
			score += 2
			if len(crossing.places(i)) == 2 {
				score += 2
			}
		}
	}
	return score + pair + len(lines)/3
}

// rank returns how good a guess in a line is, or -1 if it has none, and its cell.
func (v view) rank(line int) (rank int, cell solver.Cell) {
	triads := v.places(line)
	if len(triads) < 2 {
		return -1, 0
	}
	first, last := triads[0], triads[len(triads)-1]
	rank = v.scoreBox(line, first[0]/3) + v.scoreBox(line, last[0]/3)
	alone := slices.IndexFunc(triads, func(places []int) bool { return len(places) == 1 })
	if len(triads) == 2 && alone >= 0 {
		rank += 32
	}
	if len(triads) == 2 && len(first)+len(last) == 2 {
		rank++
	}
	return rank, v.cell(line, triads[max(alone, 0)][0])
}

// bestGuess is what choose must find, worked out one line at a time.
func bestGuess(b *board) (cell solver.Cell, digit uint8) {
	best := -1
	for d := range 8 {
		for line := range 18 {
			if rank, c := (view{b, 1 << d, line >= 9}).rank(line % 9); rank > best {
				best, cell, digit = rank, c, 1<<d
			}
		}
	}
	return cell, digit
}

// All kernels come from one description, so their agreement cannot show this.
func TestChooseFindsTheBestGuess(t *testing.T) {
	maker, k := specimen.NewMaker(1), new(plain)
	for i := range 200 {
		b := boardOf(k, [...]solver.Grid{maker.Shuffle(specimen.Hard), maker.Solvable(i % 30)}[i%2])
		k.round(slices.Repeat([]*board{b}, k.lanes()), new(report))
		wantCell, wantDigit := bestGuess(b)
		k.choose([]*board{b})
		cell, digit := solver.Cell(b.bytes[guessCell]), b.bytes[guessDigits]
		if digit != wantDigit || digit != 0 && cell != wantCell {
			t.Fatalf("%v:\n got %08b in %s\nwant %08b in %s", b, digit, cell, wantDigit, wantCell)
		}
	}
}
