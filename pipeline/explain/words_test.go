package explain

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

const (
	// hard is Arto Inkala's puzzle of 2012.
	hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
	// impossible is from Peter Norvig's essay "Solving Every Sudoku Puzzle".
	impossible = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
	// hardAndImpossible takes 118 guesses to refute.
	hardAndImpossible = "1...5.2.9..7.......6.......2...........5.1..2....2.39.3.4.9...15...1...3...8...4."
	// twoSolutions is the solution of hard, less four cells that can swap.
	twoSolutions = "81.75.64994.68.175675491283154237896369845721287169534521974368438526917796318452"
	clashing     = "55..............................................................................."
	manyClashing = "55......7...........................3..3..3.....................................7"
)

func explained(t *testing.T, puzzle string, maxSteps int64) *explanation {
	t.Helper()
	e := &explanation{puzzle: gridtest.Grid(t, puzzle)}
	if err := e.search(t.Context(), maxSteps); err != nil {
		t.Fatal(err)
	}
	return e
}

// digitsOf reads the digits in text as a set.
func digitsOf(text string) (set digits) {
	for _, r := range text {
		if '1' <= r && r <= '9' {
			set |= 1 << (r - '1')
		}
	}
	return set
}

// sets reads nine sets of digits, such as "38 1 2 45 …". A dot is the empty set.
func sets(text string) (all [9]digits) {
	for i, field := range strings.Fields(text) {
		all[i] = digitsOf(field)
	}
	return all
}

func wantSentences(t *testing.T, got, want []sentence) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("\n got %q\nwant %q", got, want)
	}
}

func TestFilterWords(t *testing.T) {
	const row, column, box = 3, 9, 26
	for _, c := range []struct {
		unit                   solver.Unit
		candidates, components string
		want                   []sentence
	}{
		{row, "124 38 124 5 1234 6 38 7 9", "124 38 124 5 124 6 38 7 9",
			[]sentence{{"r4c2 and r4c7 can hold only 3 and 8, so remove 3 from r4c5", "naked pair"}}},
		{column, "1 12 234 34 5 6 7 8 9", "1 2 34 34 5 6 7 8 9",
			[]sentence{{"r1c1 is 1, so remove 1 from r2c1; r2c1 must be 2", ""}, {"r2c1 is 2, so remove 2 from r3c1", ""}}},
		{box, "123 23 23 4 5 6 7 8 9", "1 23 23 4 5 6 7 8 9",
			[]sentence{{"1 fits only r7c7, so remove 2 and 3 from r7c7", "hidden single"}}},
		{row, "123 1245 34 45 35 6 7 8 9", "12 12 345 345 345 6 7 8 9",
			[]sentence{{"1 and 2 fit only r4c1 and r4c2, so remove 3 from r4c1, and 4 and 5 from r4c2", "hidden pair"}}},
	} {
		u, components := unit{c.unit, sets(c.candidates)}, sets(c.components)
		wantSentences(t, u.filter(&components), c.want)
	}
}

func TestDeadEndWords(t *testing.T) {
	for _, c := range []struct {
		candidates, tooFew string
		want               []sentence
	}{
		{". 2 3 4 5 6 7 8 9", "", []sentence{{Text: "no digit fits r1c1"}}},
		{"1 1 2345 2345 2345 6 7 8 9", "1", []sentence{{Text: "r1c1 and r1c2 can hold only 1, which is 1 digit for 2 cells"}}},
		{"12 12 12 4 5 6 7 8 9", "12", []sentence{
			{Text: "r1c1, r1c2 and r1c3 can hold only 1 and 2, which is 2 digits for 3 cells"}, {Text: "put another way, 3 fits no cell"}}},
		{"12 12 12 345 6 7 8 9 145", "12", []sentence{{Text: "r1c1, r1c2 and r1c3 can hold only 1 and 2, which is 2 digits for 3 cells"}}},
	} {
		u := unit{0, sets(c.candidates)}
		wantSentences(t, u.deadEnd(digitsOf(c.tooFew)), c.want)
	}
}

func TestEveryClashOfGivensIsNamed(t *testing.T) {
	const want = "5 stands twice in row 1, at r1c1 and r1c2; " +
		"3 stands 3 times in row 5, at r5c1, r5c4 and r5c7; 7 stands twice in column 9, at r1c9 and r9c9"
	if got := explained(t, manyClashing, DefaultMaxSteps).finding(); got != want {
		t.Error(got)
	}
	ones := explained(t, strings.Repeat("1", solver.NumCells), DefaultMaxSteps).finding()
	if !strings.HasSuffix(ones, "; and there are 22 more clashes") {
		t.Error(ones)
	}
}

func TestTheStartSaysWhatItFills(t *testing.T) {
	start := explained(t, ".."+twoSolutions[2:], DefaultMaxSteps).steps[0]
	const filled = "a cell with only one is filled: r1c1 must be 8 and r1c2 must be 1"
	wantSentences(t, start.Sentences, []sentence{{Text: pencilIn}, {Text: filled}})
}

func TestDigitsDoNotReadAsUnits(t *testing.T) {
	pair := ladder.Step{Units: []solver.Unit{9}, Cells: []solver.Cell{0, 9}, Digits: digitsOf("24")}
	if got := (deduction{&pair}).confined(); got != "in column 1, the digits 2 and 4 fit only r1c1 and r2c1" {
		t.Error(got)
	}
}
