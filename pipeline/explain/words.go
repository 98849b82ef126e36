package explain

import (
	"math/bits"
	"slices"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

type digits = ladder.Digits

const allDigits digits = 1<<9 - 1

func only(digit uint8) digits { return 1 << (digit - 1) }

// lowest returns the lowest digit of a set that is not empty.
func lowest(set digits) uint8 { return uint8(bits.TrailingZeros16(uint16(set))) + 1 }

func size[Set ~uint16](set Set) int { return bits.OnesCount16(uint16(set)) }

func digitName(digit uint8) string { return "0123456789"[digit : digit+1] }

// allOf returns "3, 5 and 8", and oneOf "3, 5 or 8".
func allOf[T listed](items []T) string { return list(items, " and ") }

func oneOf[T listed](items []T) string { return list(items, " or ") }

// listed are the things that a sentence may list: words, cells and digits.
type listed interface{ string | solver.Cell | uint8 }

func digitList(set digits) []uint8 {
	return slices.AppendSeq(make([]uint8, 0, size(set)), set.All())
}

// list joins items with commas, and the last two with conjunction.
func list[T listed](items []T, conjunction string) string {
	if len(items) == 1 {
		return wordFor(items[0])
	}
	text := make([]byte, 0, 128)
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			text = append(text, conjunction...)
		} else if i > 0 {
			text = append(text, ", "...)
		}
		text = append(text, wordFor(item)...)
	}
	return string(text)
}

// wordFor does without package fmt, which would take most of the time of a trace.
func wordFor[T listed](item T) string {
	switch item := any(item).(type) {
	case solver.Cell:
		return item.String()
	case uint8:
		return digitName(item)
	}
	return any(item).(string)
}

// agree returns the form of a word that goes with a number.
func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// clauses words some candidates, with one clause for the cells that have the same.
func (m *marks) clauses(word func(set digits, cells []solver.Cell) string) string {
	var clauses []string
	var done []digits
	for first, set := range m {
		if set == 0 || slices.Contains(done, set) {
			continue
		}
		var cells []solver.Cell
		for c := solver.Cell(first); c < solver.NumCells; c++ {
			if m[c] == set {
				cells = append(cells, c)
			}
		}
		done = append(done, set)
		clauses = append(clauses, word(set, cells))
	}
	return list(clauses, ", and ")
}

// removal returns "remove 3 from r1c1 and r1c2, and 4 and 5 from r2c2".
func (m *marks) removal() string {
	return "remove " + m.clauses(func(set digits, cells []solver.Cell) string {
		return allOf(digitList(set)) + " from " + allOf(cells)
	})
}

// denial returns "r1c1 and r1c2 are not 3, and r2c2 is not 4 or 5".
func (m *marks) denial() string {
	return m.clauses(func(set digits, cells []solver.Cell) string {
		return allOf(cells) + agree(len(cells), " is not ", " are not ") + oneOf(digitList(set))
	})
}

// sees reports whether two different cells share a unit.
func sees(a, b solver.Cell) bool {
	one, other := a.Units(), b.Units()
	sharesUnit := one[0] == other[0] || one[1] == other[1] || one[2] == other[2]
	return a != b && sharesUnit
}

// holdOnly is the reason of a naked set: "r1c1 and r1c2 can hold only 3 and 5".
func holdOnly(cells []solver.Cell, set digits) string {
	if len(cells) == 1 && size(set) == 1 {
		return cells[0].String() + " is " + digitName(lowest(set))
	}
	return allOf(cells) + " can hold only " + allOf(digitList(set))
}

// fitOnly is the reason of a hidden set: "3 and 5 fit only r1c1 and r1c2".
func fitOnly(set digits, cells []solver.Cell) string {
	text := allOf(digitList(set)) + agree(size(set), " fits ", " fit ")
	if len(cells) == 0 {
		return text + "no cell"
	}
	return text + "only " + allOf(cells)
}
