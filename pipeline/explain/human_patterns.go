package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// noRoom ends the reason of a hidden set.
const noRoom = ", which leaves those cells no room for other digits"

// pattern is the reason of a single, a set, a fish or a wing.
func (d deduction) pattern() string {
	switch d.Technique {
	case ladder.FullHouse:
		return fmt.Sprintf("%s is the last empty cell of %s", d.Cells[0], d.Units[0])
	case ladder.NakedSingle:
		return fmt.Sprintf("%s has no other candidate left", d.Cells[0])
	case ladder.HiddenSingleInBox, ladder.HiddenSingleInLine:
		return d.confined()
	case ladder.Pointing, ladder.Claiming:
		return d.locked()
	case ladder.DirectPointing, ladder.DirectClaiming:
		return fmt.Sprintf("%s; then %d has one place in %s", d.locked(), d.Placed.Digit, d.Units[1])
	case ladder.NakedPair, ladder.NakedTriple, ladder.NakedQuad:
		return fmt.Sprintf("in %s, %s, which no other cell there can then have",
			d.Units[0], holdOnly(d.Cells, d.Digits))
	case ladder.HiddenPair, ladder.HiddenTriple, ladder.HiddenQuad:
		return d.confined() + noRoom
	case ladder.DirectHiddenPair, ladder.DirectHiddenTriple:
		return fmt.Sprintf("%s; then %d has one place in %s",
			d.confined()+noRoom, d.Placed.Digit, d.Units[0])
	case ladder.XWing, ladder.Swordfish, ladder.Jellyfish:
		return fmt.Sprintf("every place for %d in %s lies in %s, which have no room for another %[1]d",
			lowest(d.Digits), unitNames(d.Units), unitNames(d.Covers))
	default:
		return d.wing()
	}
}

func (d deduction) confined() string {
	return inUnit(d.Units[0], d.Digits) + fitOnly(d.Digits, d.Cells)
}

// inUnit stands before some digits. "In column 1, 2 and 4" would read as three columns.
func inUnit(u solver.Unit, set digits) string {
	return "in " + u.String() + agree(size(set), ", ", ", the digits ")
}

func (d deduction) locked() string {
	return fmt.Sprintf("every place for %d in %s lies in %s, which has no room for a second %[1]d",
		lowest(d.Digits), d.Units[0], d.Covers[0])
}

// unitNames returns "rows 2 and 7" for several units of a kind.
func unitNames(units []solver.Unit) string {
	var numbers []uint8
	for _, u := range units {
		numbers = append(numbers, uint8(u%9)+1)
	}
	kind, _, _ := strings.Cut(units[0].String(), " ")
	return kind + "s " + allOf(numbers)
}

func (d deduction) wing() string {
	pivot, target := d.Cells[0], lowest(d.ExtraDigits)
	text := fmt.Sprintf("%s is %s", pivot, oneOf(digitList(d.Digits)))
	for _, wing := range d.Cells[1:] {
		text += fmt.Sprintf("; if it is %d, %s is %d",
			lowest(d.Candidates[wing]&^d.ExtraDigits), wing, target)
	}
	holders := d.holding(d.Cells, d.ExtraDigits)
	return fmt.Sprintf("%s; a cell that sees %s then cannot be %d", text, allOf(holders), target)
}

func (d deduction) uniqueLoop() string {
	roof, pair := d.holding(d.Cells, ^d.Digits), digitList(d.Digits)
	text := fmt.Sprintf("if %s held only %s, these could swap and give a second solution; ",
		allOf(d.Cells), allOf(pair))
	switch d.Form {
	case ladder.Type1:
		return text + fmt.Sprintf("only %s has another candidate", roof[0])
	case ladder.Type3Hidden:
		const message = "at most one of %s can therefore be %s; %s%s fit only that one and %s" + noRoom
		return text + fmt.Sprintf(message,
			allOf(roof), oneOf(pair), inUnit(d.Units[0], d.SetDigits), allOf(digitList(d.SetDigits)),
			allOf(d.ExtraCells))
	case ladder.Type4:
		return text + fmt.Sprintf("in %s, %s, and with %d in one, the other must not be %d",
			d.Units[0], fitOnly(d.SetDigits, roof), lowest(d.SetDigits), lowest(d.Digits&^d.SetDigits))
	default:
		return text + d.oneIsExtra(roof)
	}
}

// oneIsExtra ends the reason of a type 2 or a naked type 3.
func (d deduction) oneIsExtra(cells []solver.Cell) string {
	text := fmt.Sprintf("%s is therefore %s", oneOf(cells), oneOf(digitList(d.ExtraDigits)))
	if d.Form == ladder.Type2 {
		return text + ", which a cell that sees each of them cannot be"
	}
	return fmt.Sprintf("%s, and with %s that uses up %s in %s",
		text, allOf(d.ExtraCells), allOf(digitList(d.SetDigits)), d.Units[0])
}

func (d deduction) bug() string {
	extras := d.bugExtras().clauses(func(set digits, cells []solver.Cell) string {
		return allOf(digitList(set)) + " in " + allOf(cells)
	})
	text := "without the extra " + extras + ", every empty cell would have two candidates, " +
		"and every missing digit two places in its row, column and box; " +
		"such a grid never has exactly one solution"
	switch d.Form {
	case ladder.Type1:
		return text
	case ladder.Type4:
		return fmt.Sprintf("%s; in %s, %s, and with %d in one, the other must take an extra digit",
			text, d.Units[0], fitOnly(d.SetDigits, d.Cells), lowest(d.SetDigits))
	default:
		return text + "; " + d.oneIsExtra(d.Cells)
	}
}

// bugExtras returns the candidates that keep the position from being a BUG: each
// spoils the two places of its digit in a unit, where no other could.
func (d deduction) bugExtras() *marks {
	extras := new(marks)
	for _, cell := range d.Cells {
		isOther := func(c solver.Cell) bool { return c != cell && slices.Contains(d.Cells, c) }
		for digit := range d.Candidates[cell].All() {
			for _, u := range cell.Units() {
				cells := u.Cells()
				places := d.holding(cells[:], only(digit))
				if len(places) != 2 && !slices.ContainsFunc(places, isOther) {
					extras[cell] |= only(digit)
				}
			}
		}
	}
	return extras
}

// exclusion has a case for each candidate that is removed, with a line for each
// way to fill the other cells.
func (d deduction) exclusion() (string, []argument) {
	var cases []argument
	for _, victim := range d.Removed {
		a := argument{
			Lines: []line{{Text: "suppose " + claim(victim, true), Nodes: []int{0}}},
			Nodes: []node{{Cell: victim.Cell, Digit: victim.Digit, On: true}},
		}
		others := slices.DeleteFunc(slices.Clone(d.Cells), func(c solver.Cell) bool {
			return c == victim.Cell
		})
		d.tryFillings(&a, []ladder.Candidate{victim}, others)
		cases = append(cases, a)
	}
	return fmt.Sprintf("if %s, then every way to fill %s fails",
		oneOf(claims(d.Removed)), allOf(d.Cells)), cases
}

// tryFillings says why each way to fill the rest fails, after those chosen.
func (d deduction) tryFillings(a *argument, chosen []ladder.Candidate, rest []solver.Cell) {
	if failure := d.failure(chosen); failure != "" {
		a.Lines = append(a.Lines, line{
			Text: fmt.Sprintf("if %s, %s", allOf(claims(chosen[1:])), failure),
		})
	} else if len(rest) > 0 {
		for digit := range d.Candidates[rest[0]].All() {
			next := ladder.Candidate{Cell: rest[0], Digit: digit}
			d.tryFillings(a, append(slices.Clip(chosen), next), rest[1:])
		}
	}
}

// failure says what is wrong with filling some cells so, or returns "".
func (d deduction) failure(chosen []ladder.Candidate) string {
	var used digits
	last := chosen[len(chosen)-1]
	for _, c := range chosen {
		used |= only(c.Digit)
		if c.Digit == last.Digit && sees(c.Cell, last.Cell) {
			return fmt.Sprintf("%s and %s clash", c.Cell, last.Cell)
		}
	}
	for _, c := range d.ExtraCells {
		if d.Candidates[c]&^used == 0 {
			return fmt.Sprintf("%s has no candidate left", c)
		}
	}
	return ""
}
