package explain

import (
	"fmt"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

const allDigits matching.Digits = 1<<9 - 1

// A unit is the candidates of nine cells, as a player would look at them.
type unit struct {
	solver.Unit
	candidates [9]matching.Digits
}

func unitOf(s *matching.Step) unit {
	u := unit{Unit: s.Unit}
	for i, cell := range s.Unit.Cells() {
		u.candidates[i] = s.Candidates[cell]
	}
	return u
}

// where returns the places whose candidates pass a test.
func (u *unit) where(test func(i int, candidates matching.Digits) bool) (p places) {
	for i, candidates := range u.candidates {
		if test(i, candidates) {
			p |= 1 << i
		}
	}
	return p
}

// holding returns the places that can hold any of digits.
func (u *unit) holding(digits matching.Digits) places {
	return u.where(func(_ int, candidates matching.Digits) bool { return candidates&digits != 0 })
}

// confinedTo returns the places that can hold nothing but digits.
func (u *unit) confinedTo(digits matching.Digits) places {
	return u.where(func(_ int, candidates matching.Digits) bool { return candidates&^digits == 0 })
}

// settled reports whether cell i is filled, and its digit gone from the others.
func (u *unit) settled(i int) bool {
	return size(u.candidates[i]) == 1 && u.holding(u.candidates[i]) == 1<<i
}

// A tuple is a strongly connected component: some cells that share out as many digits.
type tuple struct {
	cells  places
	digits matching.Digits
	// A naked tuple's cells hold no other digits, so its digits leave the other
	// cells. A hidden one's digits fit no other cells, so its cells lose the rest.
	hidden bool
}

// filter puts into words all that the unit loses by its components.
//
// The solver removes it at one stroke, but a player needs a reason that can be
// seen in the grid. The edges between components form no cycle, so there is
// always one that they only enter or only leave, which is a naked or a hidden
// tuple. Applying the smallest such, over and over, removes the same edges.
func (u *unit) filter(components *[9]matching.Digits) (sentences []sentence) {
	for t, found := u.plainestTuple(components); found; t, found = u.plainestTuple(components) {
		sentences = append(sentences, u.apply(t))
	}
	return sentences
}

// plainestTuple returns the smallest component that removes something as it stands.
func (u *unit) plainestTuple(components *[9]matching.Digits) (best tuple, found bool) {
	for _, digits := range components {
		cells := u.where(func(i int, _ matching.Digits) bool { return components[i] == digits })
		naked, hidden := u.confinedTo(digits)&cells == cells, u.holding(digits) == cells
		if naked == hidden {
			continue // it is neither yet, or is cut off already
		}
		if !found || size(digits) < size(best.digits) || size(digits) == size(best.digits) && naked && best.hidden {
			best, found = tuple{cells, digits, hidden}, true
		}
	}
	return best, found
}

// apply removes what the tuple rules out, and says so.
func (u *unit) apply(t tuple) sentence {
	var lost [9]matching.Digits
	var filled []string
	for i, candidates := range u.candidates {
		inside := t.cells>>i&1 != 0
		if inside {
			lost[i] = candidates &^ t.digits // nothing, if the tuple is naked
		} else {
			lost[i] = candidates & t.digits // nothing, if it is hidden
		}
		u.candidates[i] &^= lost[i]
		if !inside && lost[i] != 0 && size(u.candidates[i]) == 1 {
			filled = append(filled, cellName(u.Unit, i)+" must be "+spell(u.candidates[i]))
		}
	}

	n := size(t.digits)
	cells := agree(n, "cell ", "cells ") + t.cells.in(u.Unit)
	reason := fmt.Sprintf("%s %s %s", cells, agree(n, "holds", "hold"), spell(t.digits))
	if t.hidden {
		reason = fmt.Sprintf("only %s can hold %s", cells, spell(t.digits))
	}
	text := reason + ", so " + losses(u.Unit, lost)
	if filled != nil {
		text += "; " + list(filled, " and ")
	}
	return sentence{text, t.technique()}
}

// losses says what leaves which cells, naming together those that lose the same.
func losses(u solver.Unit, lost [9]matching.Digits) string {
	var clauses []string
	for first := range lost {
		digits := lost[first]
		if digits == 0 {
			continue
		}
		var cells places
		for i := range lost {
			if lost[i] == digits {
				cells, lost[i] = cells|1<<i, 0
			}
		}
		clauses = append(clauses, spell(digits)+agree(size(digits), " leaves ", " leave ")+cells.in(u))
	}
	return list(clauses, ", and ")
}

// technique returns the players' name for the tuple. They have none for crossing
// out the digit of a filled cell.
func (t tuple) technique() string {
	name := [...]string{"single", "pair", "triple", "quad", "quint", "sextet", "septet", "octet"}[size(t.digits)-1]
	switch {
	case t.hidden:
		return "hidden " + name
	case size(t.digits) > 1:
		return "naked " + name
	default:
		return ""
	}
}

// deadEnd says why the unit has no perfect matching, given digits that are too
// few for the cells that can hold nothing else.
func (u *unit) deadEnd(digits matching.Digits) []sentence {
	cells := u.confinedTo(digits)
	if digits == 0 {
		return []sentence{{Text: "no digit fits " + agree(size(cells), "cell ", "cells ") + cells.in(u.Unit)}}
	}
	sentences := []sentence{{Text: fmt.Sprintf("cells %s hold only %s, which is %s for %d cells",
		cells.in(u.Unit), spell(digits), human.Plural(size(digits), "digit"), size(cells))}}

	// Then the other digits have too few cells, which may be easier to see.
	others := allDigits &^ digits
	for i, candidates := range u.candidates {
		if u.settled(i) {
			others &^= candidates
		}
	}
	if size(others) >= size(cells) {
		return sentences
	}
	room := "no cell"
	if p := u.holding(others); p != 0 {
		room = "only " + p.in(u.Unit)
	}
	return append(sentences, sentence{Text: "put another way, " + spell(others) + agree(size(others), " fits ", " fit ") + room})
}
