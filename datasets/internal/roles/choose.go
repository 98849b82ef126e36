package roles

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/internal/advice"
)

// The options that choose columns.
const (
	PuzzleOption   advice.Option = "PuzzleColumn"
	SolutionOption advice.Option = "SolutionColumn"
)

// errSpreadsheet refuses a file whose puzzles have been taken for numbers.
var errSpreadsheet = errors.New(
	"a spreadsheet such as Excel has turned the puzzles into rounded numbers, like 4.3E+78, " +
		"and their digits are lost; go back to the original file, or import the column as text")

// Choose returns a layout with its columns filled in.
func Choose(columns []Column, head *cutter.Head) (*cutter.Layout, error) {
	l := &cutter.Layout{Columns: Names(columns), Puzzle: -1, Solution: -1, CellOffset: head.CellOffset}
	for i := range columns {
		l.Formats = append(l.Formats, columns[i].settle(head))
	}
	if !head.Paused && !slices.ContainsFunc(columns, func(c Column) bool { return c.HoldsGrids() }) {
		return nil, cutter.ErrNoPuzzle
	}
	free, err := chosenByUser(l, head)
	if err != nil {
		return nil, err
	}
	if l.Puzzle < 0 && !slices.ContainsFunc(free, func(i int) bool { return columns[i].HoldsPuzzles() }) {
		// Whole conversations, as predictions or as solutions, may be all that holds the puzzles.
		for _, i := range append(slices.Clone(l.Graded), l.Solution) {
			if l.Puzzle < 0 && i >= 0 && columns[i].inText && columns[i].HoldsPuzzles() {
				l.Puzzle = i
			}
		}
	}
	if head.Paused {
		return chooseByName(l, columns, free)
	}
	if l.Puzzle < 0 {
		if l.Puzzle, err = choosePuzzle(columns, free); err != nil {
			return nil, err
		}
	}
	puzzle := &columns[l.Puzzle]
	if lostToRounding(puzzle, columns) {
		return nil, errSpreadsheet
	}
	if head.PuzzleColumn != "" && !puzzle.HoldsGrids() {
		return nil, advice.Errorf("%w in column %q, which %s names",
			cutter.ErrNoPuzzle, puzzle.Name, PuzzleOption)
	}
	if head.PuzzleColumn == "" && !head.EveryLine {
		if err := checkTexts(columns, puzzle, l.Formats[l.Puzzle]); err != nil {
			return nil, err
		}
		if f := &l.Formats[l.Puzzle]; f.Text == notation.LastPuzzle && !puzzle.texts.hasExample() {
			f.Text = notation.OnlyPuzzle
		}
	}
	l.Evidence = puzzle.Grids()
	l.Full = puzzle.full
	l.Unsure = puzzle.Grids() < puzzle.damaged
	chooseSolution(l, columns, free)
	return l, nil
}

// chooseByName is [Choose] for a pipe that has paused after records without a sound
// puzzle. Nothing shows how it writes them, so it takes the notation that reads the most.
func chooseByName(l *cutter.Layout, columns []Column, free []int) (*cutter.Layout, error) {
	if l.Puzzle < 0 {
		named := best(columns, free, func(c *Column) int {
			return 4*oneIf(c.damagedPuzzles > 0) + 2*puzzleRank(c.Name) + oneIf(NamesPrompt(c.Name))
		})
		if len(named) != 1 {
			return nil, cutter.ErrNoPuzzle
		}
		l.Puzzle = named[0]
	}
	l.Formats[l.Puzzle].Text = notation.OnlyPuzzle
	chooseSolution(l, columns, free)
	return l, nil
}

// chosenByUser applies the options, and returns the columns that they leave.
func chosenByUser(l *cutter.Layout, head *cutter.Head) (free []int, err error) {
	if head.PuzzleColumn != "" {
		if l.Puzzle, err = Find(l.Columns, head.PuzzleColumn); err != nil {
			return nil, advice.Errorf("%s: %w", PuzzleOption, err)
		}
	}
	l.NoSolutions = head.SolutionColumn == cutter.NoSolution
	if head.NamesSolution() {
		if l.Solution, err = Find(l.Columns, head.SolutionColumn); err != nil {
			return nil, advice.Errorf("%s: %w", SolutionOption, err)
		}
		if l.Solution == l.Puzzle {
			return nil, advice.Errorf("%s and %s name the same column", PuzzleOption, SolutionOption)
		}
	}
	for _, name := range head.NotSolution {
		i, err := Find(l.Columns, name)
		if err != nil {
			return nil, err
		}
		l.Graded = append(l.Graded, i)
	}
	for i := range l.Columns {
		if i != l.Puzzle && i != l.Solution && !slices.Contains(l.Graded, i) {
			free = append(free, i)
		}
	}
	return free, nil
}

// lostToRounding reports whether the puzzles have been through floating point. A
// rounded one is well formed, so it takes a second sign to be sure.
func lostToRounding(puzzle *Column, columns []Column) bool {
	if puzzle.scientific > puzzle.Grids() {
		return true
	}
	if puzzle.rounded*2 < puzzle.Grids()+puzzle.damaged {
		return false
	}
	isRoundedToo := func(c Column) bool { return c.rounded > 0 && c.Name != puzzle.Name }
	return puzzle.rounded > 1 && puzzle.damaged > 0 || slices.ContainsFunc(columns, isRoundedToo)
}

// best keeps the candidates with the highest score.
func best(columns []Column, candidates []int, score func(*Column) int) (kept []int) {
	top := 0
	for _, i := range candidates {
		switch n := score(&columns[i]); {
		case kept == nil || n > top:
			kept, top = []int{i}, n
		case n == top:
			kept = append(kept, i)
		}
	}
	return kept
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func choosePuzzle(columns []Column, free []int) (int, error) {
	free = slices.DeleteFunc(slices.Clone(free), func(i int) bool {
		isLarger := func(k int) bool { return columns[k].size > columns[i].size }
		return columns[i].mayBeChance() && slices.ContainsFunc(free, isLarger)
	})
	most := 0
	for _, i := range free {
		most = max(most, columns[i].Grids()+columns[i].damaged)
	}
	if most == 0 {
		return 0, cutter.ErrNoPuzzle
	}
	candidates := best(columns, free, func(c *Column) int {
		isCut := slices.ContainsFunc(free, func(i int) bool { return c.isWhatIsLeftOf(&columns[i]) })
		return c.puzzleClaim(most, isCut)
	})
	// A mask of 0s and 1s reads as a grid, but as one that always clashes.
	candidates = best(columns, candidates, func(c *Column) int {
		return oneIf(c.sound || NamesPuzzle(c.Name))
	})
	if slices.ContainsFunc(candidates, func(i int) bool { return columns[i].inText }) {
		// A prompt gives way to the puzzle by itself, but not to a model's answer or an example.
		candidates = best(columns, candidates, func(c *Column) int {
			isExample := c.grids.repeats() || c.texts.first.repeats() && c.texts.last.repeats()
			isAnswer := rank(c.Name, predictionWords)+solutionRank(c.Name) > 0
			return 4*oneIf(!isAnswer) + 2*oneIf(!isExample) + oneIf(!c.inText)
		})
	}
	candidates = best(columns, candidates, func(c *Column) int {
		return puzzleRank(c.Name) - solutionRank(c.Name)
	})
	if columns[candidates[0]].inText { // such as a prompt, and the chat that starts with it
		candidates = best(columns, candidates, func(c *Column) int {
			return rank(c.Name, referenceWords)
		})
		first := &columns[candidates[0]]
		candidates = slices.DeleteFunc(candidates, func(i int) bool {
			return &columns[i] != first && columns[i].texts.last.equals(&first.texts.last)
		})
		// Reasoning has later states of the prompt's puzzle.
		all := slices.Clone(candidates)
		candidates = slices.DeleteFunc(candidates, func(i int) bool {
			return slices.ContainsFunc(all, func(k int) bool {
				return columns[i].texts.follows(&columns[k].texts)
			})
		})
		candidates = best(columns, candidates, func(c *Column) int { return c.puzzles })
	}
	// Between copies of the same puzzles, there is nothing to choose.
	first := &columns[candidates[0]]
	differs := func(i int) bool {
		return first.inText || first.puzzles == 0 || !columns[i].grids.equals(&first.grids)
	}
	if !slices.ContainsFunc(candidates[1:], differs) {
		return candidates[0], nil
	}
	var names []string
	for _, i := range candidates {
		if c := &columns[i]; c.Grids() == 0 || lostToRounding(c, columns) {
			return i, nil // the caller knows what to say about it
		}
		names = append(names, columns[i].Name)
	}
	return 0, &AmbiguousError{
		advice.Errorf("columns %s could each be the puzzle; choose one with %s",
			List(names), PuzzleOption),
		names,
	}
}

// An AmbiguousError says that several columns could be the puzzle.
type AmbiguousError struct {
	error
	Names []string
}

func (e *AmbiguousError) Unwrap() error { return e.error }

// puzzleClaim ranks a column by its content. Damaged puzzles rank above full
// grids, or the solutions beside them would be read in their place.
func (c *Column) puzzleClaim(most int, isCut bool) int {
	held := c.Grids() + c.damaged
	named := NamesPuzzle(c.Name)
	isEmptyPrompt := NamesPrompt(c.Name) && c.other == 0 && c.texts.unread == 0
	switch {
	case c.puzzles > 0 && c.puzzles+c.damagedPuzzles >= c.full && (held*4 >= most || named):
		return 5
	case (isCut || c.damagedPuzzles > c.full && held*4 >= most) && solutionRank(c.Name) == 0:
		return 4
	case c.puzzles > c.full:
		return 3
	case (named || isEmptyPrompt) && c.full == 0 && c.numbers == 0:
		return 2
	}
	return oneIf(held > 0)
}

// Fixed checks the user's choice of columns against a layout that leaves none.
func Fixed(l *cutter.Layout, head *cutter.Head) error {
	chosen := *l
	if _, err := chosenByUser(&chosen, head); err != nil {
		return err
	}
	if chosen.Puzzle != l.Puzzle || chosen.Solution != l.Solution {
		return fmt.Errorf("columns cannot be chosen in a file of %s", l.Description)
	}
	if chosen.NoSolutions {
		l.Solution, l.NoSolutions = -1, true
	}
	return nil
}
