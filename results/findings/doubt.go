package findings

import (
	"fmt"
	"slices"

	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/solver"
)

const (
	predictionsOption advice.Option = "Predictions"
	cellOffsetOption  advice.Option = "CellOffset"
)

// Doubt returns why the grades may say more about the file than about the model,
// with an example and the remedy, or nil.
func (p *Predictions) Doubt() error {
	half := p.Total.Puzzles / 2
	switch {
	case p.Total.Unreadable > half && len(p.Unreadable) > 0:
		const shown = 120 // characters
		a := p.Unreadable[0]
		return advice.Errorf("%s, which %s: %q; see that %s names the right column "+
			"and that each answer ends with all %d digits, or give %s for token values",
			p.countWithExample(p.Total.Unreadable, "cannot be read", a), a.Cause, tail(a.Text, shown),
			predictionsOption, len(a.Puzzle.Cells), cellOffsetOption)
	case p.Offset > half && len(p.Wrong) > 0:
		a := p.wrongExample(func(a Answer) bool { return a.offset() != 0 })
		return advice.Errorf("%s, which has %s for %s; if they are token values, give %s %d",
			p.countWithExample(p.Offset, "look offset by one", a),
			a.Grid.Append(nil, solver.Symbols, '0'), a.Solution, cellOffsetOption, a.offset())
	case p.Unrelated > half && len(p.Wrong) > 0:
		a := p.wrongExample(func(a Answer) bool { return a.Grid.IsSolution() })
		return fmt.Errorf("%s, which has %s for %s; see that they are the answers to this input",
			p.countWithExample(p.Unrelated, "are valid grids that ignore the givens", a),
			a.Symbols.Spell(*a.Grid), a.Symbols.Spell(a.Puzzle))
	}
	return nil
}

// countWithExample returns words such as "9 of 10 answers cannot be read, as at a.csv:2".
func (p *Predictions) countWithExample(n int64, what string, example Answer) string {
	return fmt.Sprintf("%s of %s %s, as at %s:%d",
		human.Count(n), human.Plural(p.Total.Puzzles, "answer"), what, example.File, example.Line)
}

// wrongExample returns the first wrong answer that fits, or else the first of all.
func (p *Predictions) wrongExample(fits func(Answer) bool) Answer {
	return p.Wrong[max(slices.IndexFunc(p.Wrong, fits), 0)]
}

func (a *Answer) offset() int { return tokens.Between(a.Grid.Cells, a.Solution.Cells) }

func tail(text string, n int) string {
	if runes := []rune(text); len(runes) > n {
		return "…" + string(runes[len(runes)-n:])
	}
	return text
}
