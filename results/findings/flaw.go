package findings

import (
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// Symbols are an input's characters for the digits from 1 up, in which a finding
// speaks of its boards. They are "" for [solver.Symbols], and for numbers.
type Symbols string

// Append appends a board, with "." for a blank.
func (s Symbols) Append(dst []byte, b *solver.Board) []byte {
	row := column.Row{Symbols: string(s)}
	return row.AppendBoard(dst, b, false)
}

// Spell returns what Append appends.
func (s Symbols) Spell(b solver.Board) string { return string(s.Append(nil, &b)) }

// Digit names a digit. Above 9 an input may have either spelling, as in "12 (C)".
func (s Symbols) Digit(digit uint8) string {
	switch {
	case int(digit) <= len(s):
		return string(s[digit-1])
	case digit > 9:
		return fmt.Sprintf("%d (%c)", digit, solver.Symbols[digit-1])
	}
	return strconv.Itoa(int(digit))
}

// Clash words the first clash of a board that has one, and says where it is.
func (s Symbols) Clash(b solver.Board) (string, Cells) {
	clash, found := b.Clash()
	if !found {
		return "no digit stands twice", nil
	}
	cells := Cells{CellAt(b.Shape, clash.Cells[0]), CellAt(b.Shape, clash.Cells[1])}
	return fmt.Sprintf("%s stands twice in %s, at %s and %s",
		s.Digit(clash.Digit), b.Shape.UnitName(clash.Unit), cells[0], cells[1]), cells
}

// Flaw says why an answer, which does not solve the puzzle, does not, and where. The
// words follow a subject such as "the solution".
func (s Symbols) Flaw(answer, puzzle solver.Board) (string, Cells) {
	shape := puzzle.Shape
	var blanks, changed Cells
	for c := range puzzle.Cells {
		if c >= len(answer.Cells) || answer.Cells[c] == 0 || int(answer.Cells[c]) > shape.Size() {
			blanks = append(blanks, CellAt(shape, c))
		} else if !allows(puzzle, c, answer.Cells[c]) {
			changed = append(changed, CellAt(shape, c))
		}
	}
	if blanks != nil {
		return fmt.Sprintf("leaves %s blank, starting at %s",
			human.Plural(len(blanks), "cell"), blanks[0]), blanks
	}
	if changed == nil {
		why, cells := s.Clash(answer)
		return "breaks a rule: " + why, cells
	}
	first := changed[0].Index(shape)
	has := fmt.Sprintf("it has %s at %s", s.Digit(answer.Cells[first]), changed[0])
	if puzzle.Marks != nil {
		return fmt.Sprintf("contradicts the pencilmarks of %s: %s",
			human.Plural(len(changed), "cell"), has), changed
	}
	return fmt.Sprintf("contradicts %s: %s, where the puzzle has %s",
		human.Plural(len(changed), "given"), has, s.Digit(puzzle.Cells[first])), changed
}

// allows reports whether a cell's given and pencilmarks let it take a digit.
func allows(puzzle solver.Board, cell int, digit uint8) bool {
	return puzzle.Allowed(cell)<<1>>digit&1 != 0
}
