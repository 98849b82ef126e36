package roles

import (
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
	"github.com/gridmill/gridmill/datasets/internal/notation"
)

// chooseSolution sets the solution's column, unless the user has.
func chooseSolution(l *cutter.Layout, columns []Column, free []int) {
	free = slices.DeleteFunc(free, func(i int) bool { return i == l.Puzzle })
	puzzle, isUsers := &columns[l.Puzzle], l.Solution >= 0
	switch {
	case l.NoSolutions:
		return
	case l.Solution >= 0:
		l.LateSolution = columns[l.Solution].Late
	default:
		l.Solution = solutionByContent(columns, free, puzzle.inText, len(l.Graded) > 0)
		// A conversation's own answer counts before that of another, such as a rejected one.
		isRival := l.Solution >= 0 && columns[l.Solution].texts.puzzles == 0
		if puzzle.holdsReplies() && !slices.Contains(l.Graded, l.Puzzle) && !isRival {
			l.Solution = l.Puzzle
		}
	}
	for _, i := range free {
		if l.Solution < 0 && columns[i].isSolutionByName() {
			l.Solution, l.Unsure = i, true // a longer head may show its notation
		}
	}
	if l.Solution >= 0 && l.Solution != l.Puzzle && columns[l.Solution].texts.answers > 0 {
		l.Formats[l.Solution].Text = notation.Answer
	}
	for _, i := range free {
		c := &columns[i]
		hasSolutions := c.full+c.texts.answers > 0
		if !isUsers && i != l.Solution && hasSolutions && rank(c.Name, surelySolution) == 2 {
			l.Rivals = append(l.Rivals, i)
		}
	}
}

// isSolutionByName reports whether a column without a grid is the solution all the same,
// as one of placeholders is. "solutions" may count them.
func (c *Column) isSolutionByName() bool {
	counts := c.numbers > 0 && strings.HasSuffix(strings.ToLower(c.Name), "s")
	return rank(c.Name, surelySolution) == 2 && !counts && c.tokens == 0
}

// solutionByContent returns the solution's column, or -1. Beside a puzzle that is
// not itself within text, a grid within text is the solution only by its column's
// name. While predictions are graded, the replies in another column are more of them.
func solutionByContent(columns []Column, free []int, prompted, grading bool) int {
	claim := func(c *Column) int {
		name, reference := solutionRank(c.Name), rank(c.Name, referenceWords)
		full := c.full > c.puzzles
		prediction := rank(c.Name, predictionWords)
		if grading && c.texts.answers > 0 && name+reference == 0 {
			return 0
		} else if c.inText {
			answers := c.texts.answers > 0 && !c.texts.reply.repeats()
			full = c.plainFull > c.puzzles || answers && (prompted || name+reference+prediction > 0)
		}
		switch {
		case name > 0 && c.HoldsGrids() && (name == 2 || c.full > 0 || full):
			return 4 + name
		case full && reference > 0:
			return 4
		case full:
			return 2 + oneIf(!c.inText)
		}
		// In a result file, say, the first rows may all be without a solution.
		return oneIf(name == 2 && c.numbers+c.other == 0)
	}
	candidates := best(columns, free, claim)
	if len(candidates) == 0 || claim(&columns[candidates[0]]) == 0 {
		return -1
	}
	return best(columns, candidates, func(c *Column) int {
		return 2*oneIf(c.Grids() > 0) + oneIf(c.inText && NamesPrediction(c.Name))
	})[0]
}
