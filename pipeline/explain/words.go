package explain

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

type digits = ladder.Digits

const allDigits digits = 1<<9 - 1

func only(digit uint8) digits { return 1 << (digit - 1) }

// lowest returns the lowest digit of a set that is not empty.
func lowest(set digits) uint8 { return uint8(bits.TrailingZeros16(uint16(set))) + 1 }

func size[Set ~uint16](set Set) int { return bits.OnesCount16(uint16(set)) }

// allOf returns "3, 5 and 8", and oneOf "3, 5 or 8".
func allOf[T any](items []T) string { return list(items, " and ") }

func oneOf[T any](items []T) string { return list(items, " or ") }

func digitList(set digits) []uint8 { return slices.Collect(set.All()) }

// list joins items with commas, and the last two with conjunction.
func list[T any](items []T, conjunction string) string {
	var text strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			text.WriteString(conjunction)
		} else if i > 0 {
			text.WriteString(", ")
		}
		fmt.Fprint(&text, item)
	}
	return text.String()
}

// agree returns the form of a word that goes with a number.
func agree(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// clauses words some candidates, with one clause for the cells that have the same.
func (m marks) clauses(word func(set digits, cells []solver.Cell) string) string {
	var order []digits
	cells := map[digits][]solver.Cell{}
	for _, c := range slices.Sorted(maps.Keys(m)) {
		if set := m[c]; set != 0 {
			if cells[set] == nil {
				order = append(order, set)
			}
			cells[set] = append(cells[set], c)
		}
	}
	var clauses []string
	for _, set := range order {
		clauses = append(clauses, word(set, cells[set]))
	}
	return list(clauses, ", and ")
}

// removal returns "remove 3 from r1c1 and r1c2, and 4 and 5 from r2c2".
func (m marks) removal() string {
	return "remove " + m.clauses(func(set digits, cells []solver.Cell) string { return allOf(digitList(set)) + " from " + allOf(cells) })
}

// denial returns "r1c1 and r1c2 are not 3, and r2c2 is not 4 or 5".
func (m marks) denial() string {
	return m.clauses(func(set digits, cells []solver.Cell) string {
		return allOf(cells) + agree(len(cells), " is not ", " are not ") + oneOf(digitList(set))
	})
}

// sees reports whether two different cells share a unit.
func sees(a, b solver.Cell) bool {
	units := b.Units()
	return a != b && slices.ContainsFunc(units[:], func(u solver.Unit) bool { return a.Units()[u/9] == u })
}

// holdOnly is the reason of a naked set: "r1c1 and r1c2 can hold only 3 and 5".
func holdOnly(cells []solver.Cell, set digits) string {
	if len(cells) == 1 && size(set) == 1 {
		return fmt.Sprintf("%s is %d", cells[0], lowest(set))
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
