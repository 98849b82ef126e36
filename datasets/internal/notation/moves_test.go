package notation

import "testing"

func TestEveryWordingOfAMoveIsFound(t *testing.T) {
	for _, text := range []string{
		"r3c4", "R3C4 = 5", "r3c45", "a pair in r12c3", "row 1, column 1", "row 1 and column 9",
		"column 1 of row 9", "Look at row 3.", `done.\nRow 4 has one gap`, "in box 5, only one is left",
		"cell 23 is a 5", "cell B7", "A1 is 3", "try (3,4) next", "(1, 1, 5)", "row three needs it",
		"the third row", "the 4th column", "the top-left box", "the centre cell",
		"The first row is missing a 5",
	} {
		if !namesCell([]byte(text)) {
			t.Errorf("missed %q", text)
		}
	}
}

func TestRulesAreNoMoves(t *testing.T) {
	for _, text := range []string{
		"Fill each row, column and 3x3 box with the digits 1-9.", "from row 1 to row 9",
		"The first nine characters are the first row, and the next the second row.",
		"Row 1: ...\nRow 2: ...", "an array of shape (9, 9)", "digits in (1, 9)", "each cell 0 if empty",
		"Start at the top left cell.", "[[row1], [row2]]", "each box 3x3", "a stone's throw 3 times",
	} {
		if namesCell([]byte(text)) {
			t.Errorf("took %q for a move", text)
		}
	}
}
