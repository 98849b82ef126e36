package explain_test

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// This file knows the rules of Sudoku and the meaning of the events, and imports
// nothing of gridmill's.

// An event has -1 for a number that does not apply.
type event struct {
	Kind, Technique    string
	Cell, Digit, Depth int
}

// units has the rows, the columns and then the boxes.
var units = func() (all [27][]int) {
	for c := range 81 {
		for _, u := range unitsOf(c) {
			all[u] = append(all[u], c)
		}
	}
	return all
}()

func unitsOf(c int) [3]int { return [3]int{c / 9, 9 + c%9, 18 + c/27*3 + c%9/3} }

// A position has bit d of a cell's marks set for each digit d that it may hold.
type position struct {
	grid  [81]int
	marks [81]uint
}

func pencilled(puzzle string) (p position) {
	for c := range p.marks {
		p.marks[c] = 0b11_1111_1110
	}
	for c, given := range puzzle {
		if given != '.' {
			p.put(c, int(given-'0'))
		}
	}
	return p
}

func (p *position) put(cell, digit int) {
	for _, u := range unitsOf(cell) {
		for _, c := range units[u] {
			p.marks[c] &^= 1 << digit
		}
	}
	p.grid[cell], p.marks[cell] = digit, 1<<digit
}

// places counts the cells of a unit that may hold a digit.
func (p *position) places(u, digit int) (n int) {
	for _, c := range units[u] {
		n += int(p.marks[c] >> digit & 1)
	}
	return n
}

// canFill reports whether some cells can take different digits, other than those used.
func (p *position) canFill(cells []int, used uint) bool {
	if len(cells) == 0 {
		return true
	}
	for left := p.marks[cells[0]] &^ used; left != 0; left &= left - 1 {
		if p.canFill(cells[1:], used|left&-left) {
			return true
		}
	}
	return false
}

func (p *position) hasUnfillableUnit() bool {
	return slices.ContainsFunc(units[:], func(cells []int) bool { return !p.canFill(cells, 0) })
}

// canSolve tries every way on, from the cell with the fewest marks.
func (p position) canSolve() bool {
	best, fewest := -1, 10
	for c, marks := range p.marks {
		if n := bits.OnesCount(marks); p.grid[c] == 0 && n < fewest {
			best, fewest = c, n
		}
	}
	if best < 0 {
		return true
	}
	for left := p.marks[best]; left != 0; left &= left - 1 {
		next := p
		next.put(best, bits.TrailingZeros(left))
		if next.canSolve() {
			return true
		}
	}
	return false
}

// mustHold reports whether the technique's reason for a placement is in the position.
func (p position) mustHold(e event) bool {
	in := unitsOf(e.Cell)
	alone := func(u int) bool { return p.places(u, e.Digit) == 1 }
	switch e.Technique {
	case "naked-single", "full-house":
		return p.marks[e.Cell] == 1<<e.Digit
	case "hidden-single-box":
		return alone(in[2])
	case "hidden-single-line":
		return alone(in[0]) || alone(in[1])
	}
	p.marks[e.Cell] &^= 1 << e.Digit
	return e.Technique != "" && !p.canSolve()
}

// cannotHold reports whether a removal is sound. A set must show that within one unit.
func (p position) cannotHold(e event) bool {
	if strings.HasPrefix(e.Technique, "naked-") || strings.HasPrefix(e.Technique, "hidden-") {
		p.marks[e.Cell] = 1 << e.Digit
		return p.hasUnfillableUnit()
	}
	p.put(e.Cell, e.Digit)
	return e.Technique != "" && !p.canSolve()
}

func (p *position) isDead(e event) bool {
	switch {
	case e.Cell >= 0:
		return p.marks[e.Cell] == 0
	case e.Digit >= 0:
		for u := range units {
			if p.places(u, e.Digit) == 0 {
				return true
			}
		}
		return false
	}
	return p.hasUnfillableUnit()
}

// A referee replays events.
type referee struct {
	position
	guesses []event
	before  []position // each of those
	last    string     // the kind of the last event
}

// take applies an event, and reports whether it was true of the position.
func (r *referee) take(e event) (ok bool) {
	if r.last == "solved" || (r.last == "dead-end") != (e.Kind == "back") {
		return false
	}
	r.last = e.Kind
	open := e.Cell >= 0 && e.Digit > 0 && r.grid[e.Cell] == 0 && r.marks[e.Cell]>>e.Digit&1 == 1
	switch {
	case e.Kind == "place" && open:
		ok = r.mustHold(e)
		r.put(e.Cell, e.Digit)
	case e.Kind == "remove" && open:
		ok = r.cannotHold(e)
		r.marks[e.Cell] &^= 1 << e.Digit
	case e.Kind == "guess" && open:
		r.guesses, r.before = append(r.guesses, e), append(r.before, r.position)
		r.put(e.Cell, e.Digit)
		ok = true
	case e.Kind == "back" && len(r.guesses) > 0:
		n := len(r.guesses) - 1
		ok = r.guesses[n].Cell == e.Cell && r.guesses[n].Digit == e.Digit
		r.position, r.guesses, r.before = r.before[n], r.guesses[:n], r.before[:n]
		r.marks[e.Cell] &^= 1 << e.Digit
	case e.Kind == "dead-end":
		ok = r.isDead(e)
	case e.Kind == "solved":
		ok = !slices.Contains(r.grid[:], 0) && !r.hasUnfillableUnit()
	}
	return ok && (e.Depth == len(r.guesses) || e.Depth < 0 && len(r.guesses) == 0)
}

// replay returns the solution that the events give, or "" if they prove that there is none.
func replay(puzzle string, events []event) (solution string, err error) {
	r := referee{position: pencilled(puzzle)}
	for i, e := range events {
		if !r.take(e) {
			return "", fmt.Errorf("event %d, %+v, is not true of the position", i, e)
		}
	}
	if r.last == "dead-end" && len(r.guesses) == 0 {
		return "", nil
	}
	if r.last != "solved" {
		return "", fmt.Errorf("the events stop early, at %q", r.last)
	}
	for _, digit := range r.grid {
		solution += fmt.Sprint(digit)
	}
	return solution, nil
}
