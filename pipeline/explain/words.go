package explain

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/matching"
)

// places is a set of a unit's cells. Bit i stands for its cell i.
type places uint16

func size[Set places | matching.Digits](set Set) int { return bits.OnesCount16(uint16(set)) }

// spell returns "3" for one digit, and "{3,8}" for several.
func spell(digits matching.Digits) string {
	var all []string
	for i := range 9 {
		if digits>>i&1 != 0 {
			all = append(all, fmt.Sprint(i+1))
		}
	}
	if len(all) == 1 {
		return all[0]
	}
	return "{" + strings.Join(all, ",") + "}"
}

// cellName is what a cell is called once its unit is known: "c7" in a row, "r4"
// in a column, and "r4c7" in a box.
func cellName(unit solver.Unit, i int) string {
	switch unit / 9 {
	case 0:
		return fmt.Sprintf("c%d", i+1)
	case 1:
		return fmt.Sprintf("r%d", i+1)
	default:
		return unit.Cells()[i].String()
	}
}

// in names the places as cells of a unit: "c2, c5 and c7".
func (p places) in(unit solver.Unit) string {
	var names []string
	for i := range 9 {
		if p>>i&1 != 0 {
			names = append(names, cellName(unit, i))
		}
	}
	return list(names, " and ")
}

// list joins items with commas, and the last two with conjunction.
func list(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + conjunction + items[last]
}

// agree returns the form of a word that goes with a number.
func agree[N int | int64](n N, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}
