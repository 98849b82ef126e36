package explain

import (
	"fmt"
	"iter"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

// places is a set of a unit's cells. Bit i stands for its cell i.
type places uint16

// A unit is the candidates of nine cells, as a player would look at them.
type unit struct {
	solver.Unit
	candidates [9]digits
}

func unitOf(s *matching.Step) unit {
	u := unit{Unit: s.Unit}
	for i, cell := range s.Unit.Cells() {
		u.candidates[i] = digits(s.Candidates[cell])
	}
	return u
}

// where returns the places whose candidates pass a test.
func (u *unit) where(test func(i int, candidates digits) bool) (p places) {
	for i, candidates := range u.candidates {
		if test(i, candidates) {
			p |= 1 << i
		}
	}
	return p
}

// holding returns the places that can hold any of a set.
func (u *unit) holding(set digits) places {
	return u.where(func(_ int, candidates digits) bool { return candidates&set != 0 })
}

// confinedTo returns the places that can hold nothing but a set.
func (u *unit) confinedTo(set digits) places {
	return u.where(func(_ int, candidates digits) bool { return candidates&^set == 0 })
}

// settled reports whether cell i is filled, and its digit gone from the others.
func (u *unit) settled(i int) bool {
	return size(u.candidates[i]) == 1 && u.holding(u.candidates[i]) == 1<<i
}

// A tuple is a strongly connected component: some cells that share out as many digits.
type tuple struct {
	cells  places
	digits digits
	// A naked tuple's cells hold no other digits, so the other cells lose its
	// digits. A hidden one's digits fit no other cells, so its cells lose the rest.
	hidden bool
}

// filter puts into words all that the unit loses by its components.
func (u *unit) filter(components *[9]digits) (sentences []sentence) {
	for t := range u.tuples(components) {
		sentences = append(sentences, u.tell(t, u.apply(t)))
	}
	return sentences
}

// tuples yields the reasons for what the unit loses. The caller must apply each.
//
// The solver removes it at one stroke, but a player needs a reason that can be
// seen in the grid. The edges between components form no cycle, so there is
// always one that they only enter or only leave, which is a naked or a hidden
// tuple. Applying the smallest such, over and over, removes the same edges.
func (u *unit) tuples(components *[9]digits) iter.Seq[tuple] {
	return func(yield func(tuple) bool) {
		for {
			t, found := u.plainestTuple(components)
			if !found || !yield(t) {
				return
			}
		}
	}
}

// plainestTuple returns the smallest component that removes something as it stands.
func (u *unit) plainestTuple(components *[9]digits) (best tuple, found bool) {
	for _, set := range components {
		cells := u.where(func(i int, _ digits) bool { return components[i] == set })
		naked, hidden := u.confinedTo(set)&cells == cells, u.holding(set) == cells
		if naked == hidden {
			continue // it is neither yet, or is cut off already
		}
		smaller := size(set) < size(best.digits)
		plainer := size(set) == size(best.digits) && naked && best.hidden
		if !found || smaller || plainer {
			best, found = tuple{cells, set, hidden}, true
		}
	}
	return best, found
}

// cells returns the cells at some places.
func (u *unit) cells(p places) (cells []solver.Cell) {
	for i, cell := range u.Cells() {
		if p>>i&1 != 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}

// apply removes what the tuple rules out, and returns that.
func (u *unit) apply(t tuple) *marks {
	lost := new(marks)
	for i, cell := range u.Cells() {
		if t.cells>>i&1 != 0 {
			lost[cell] = u.candidates[i] &^ t.digits // nothing, if the tuple is naked
		} else {
			lost[cell] = u.candidates[i] & t.digits // nothing, if it is hidden
		}
		u.candidates[i] &^= lost[cell]
	}
	return lost
}

func mustBe(cell solver.Cell, digit uint8) string {
	return cell.String() + " must be " + digitName(digit)
}

// tell words a tuple that has just been applied.
func (u *unit) tell(t tuple, lost *marks) sentence {
	var filled []string
	for i, cell := range u.Cells() {
		if !t.hidden && lost[cell] != 0 && size(u.candidates[i]) == 1 {
			filled = append(filled, mustBe(cell, lowest(u.candidates[i])))
		}
	}
	reason := holdOnly(u.cells(t.cells), t.digits)
	if t.hidden {
		reason = fitOnly(t.digits, u.cells(t.cells))
	}
	text := reason + ", so " + lost.removal()
	if filled != nil {
		text += "; " + allOf(filled)
	}
	return sentence{text, t.technique()}
}

var setNames = [...]string{"single", "pair", "triple", "quad", "quint", "sextet", "septet", "octet"}

// technique returns the players' name for the tuple. They have none for crossing
// out the digit of a filled cell.
func (t tuple) technique() string {
	name := setNames[size(t.digits)-1]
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
func (u *unit) deadEnd(tooFew digits) []sentence {
	cells := u.cells(u.confinedTo(tooFew))
	if tooFew == 0 {
		return []sentence{{Text: "no digit fits " + oneOf(cells)}}
	}
	text := fmt.Sprintf("%s, which is %s for %d cells",
		holdOnly(cells, tooFew), human.Plural(size(tooFew), "digit"), len(cells))
	sentences := []sentence{{Text: text}}

	// Then the other digits have too few cells, which may be easier to see.
	others := allDigits &^ tooFew
	for i, candidates := range u.candidates {
		if u.settled(i) {
			others &^= candidates
		}
	}
	if size(others) >= len(cells) {
		return sentences
	}
	text = "put another way, " + fitOnly(others, u.cells(u.holding(others)))
	return append(sentences, sentence{Text: text})
}
