package report

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
)

// findingsShown is how many findings of each kind are drawn.
const findingsShown = 12

// A kindSection explains one kind of finding, and draws the first few.
type kindSection struct {
	ID, Title, Meaning string
	Next               []nextStep
	Key                *page.Key // nil if nothing is drawn
	Evidence           []evidence
	Omission           string
}

// An evidence is a finding or an answer as it is drawn.
type evidence struct {
	Place    string
	Drawings []drawing
	Puzzle   string // if none of the drawings is the puzzle itself
	Detail   string
	Quote    string // the user's text
	// byRules says that the wrong cells are those that break a rule or a given.
	byRules bool
}

func newKindSection(s *findings.Summary, kind findings.Kind) *kindSection {
	g := guides[kind]
	k := &kindSection{
		ID: "kind-" + string(kind), Title: human.Count(s.Counts[kind]) + " " + string(kind),
		Meaning: g.meaning,
	}
	if kind == findings.WrongPrediction && len(s.Predictions.Wrong)+len(s.Predictions.Unreadable) > 0 {
		k.Meaning += " The first of them are drawn below, with the grades."
		return k
	}
	for i := range s.Findings {
		f := &s.Findings[i]
		if f.Kind != kind || len(k.Evidence) == findingsShown {
			continue
		}
		isGrid := f.Puzzle != nil && f.Puzzle.Grid() != nil // which every command takes
		if k.Evidence == nil && g.look != nil && isGrid {
			k.Next = g.look(s, f.Puzzle.String())
		}
		k.Evidence = append(k.Evidence, newEvidence(f))
	}
	k.Key = keyOf(k.Evidence, g.marked)
	if shown := len(k.Evidence); int64(shown) < s.Counts[kind] {
		k.Omission = fmt.Sprintf("These are the first %d of %s. For all, "+
			"run the same check with -o findings.txt, and without --max-findings.",
			shown, human.Count(s.Counts[kind]))
	}
	return k
}

// newEvidence calls the finding's grids A and B, also where its detail spells them out.
func newEvidence(f *findings.Finding) evidence {
	const cellsNamed = 4
	e, g := evidence{Place: f.Place(), Detail: f.Detail}, guides[f.Kind]
	if f.Puzzle == nil {
		return e
	}
	puzzle := page.Grid{Puzzle: *f.Puzzle, Symbols: string(f.Symbols)}
	marked := f.Cells.Indexes(f.Puzzle.Shape)
	for i, filling := range f.Grids[:min(len(f.Grids), 2)] {
		d := drawing{Grid: puzzle, Title: string(rune('A' + i))}
		d.Grid.Solution, d.Grid.Marked = filling, marked
		if filling.Solves(*f.Puzzle) {
			d.Subtitle = "solves the puzzle"
		} else if g.wrong != "" {
			d.Subtitle = "is " + g.wrong
		}
		e.Drawings = append(e.Drawings, d)
		e.Detail = strings.Replace(e.Detail, d.Grid.Text(), d.Title, 1)
	}
	if g.marked == "" && len(e.Drawings) > 0 {
		e.markWrongCells()
	} else if len(f.Cells) > cellsNamed {
		e.Detail = strings.Replace(e.Detail, f.Cells.String(),
			"the "+human.Plural(len(f.Cells), "cell")+" marked", 1)
	}
	if len(e.Drawings) == 2 && f.Puzzle.Marks == nil { // they show its givens
		e.Puzzle = puzzle.Text()
		return e
	}
	if g.marked != "" {
		puzzle.Marked = marked
	}
	e.Drawings = slices.Insert(e.Drawings, 0, drawing{Grid: puzzle, Subtitle: "the puzzle"})
	return e
}

// markWrongCells marks where the first drawing differs from the solution in the
// second. If the puzzle has others, a cell that differs may be right, so it marks
// what breaks a rule or a given. Without a solution, the marked cells are the wrong ones.
func (e *evidence) markWrongCells() {
	answer := &e.Drawings[0].Grid
	answer.Wrong, answer.Marked = answer.Marked, nil
	if len(e.Drawings) < 2 {
		return
	}
	solution := &e.Drawings[1].Grid
	answer.Wrong, solution.Marked = nil, nil
	e.byRules = !isUnique(solution.Puzzle)
	for c, digit := range answer.Solution.Cells {
		wrong := digit != solution.Solution.Cells[c]
		if e.byRules {
			wrong = breaksRule(answer.Solution, solution.Puzzle, c)
		}
		if wrong {
			answer.Wrong = append(answer.Wrong, c)
		}
	}
}

// isUnique solves a puzzle again, since a finding does not hold its status. It gives up
// on one that would hold up the page.
func isUnique(puzzle solver.Board) bool {
	const maxGuesses = 20_000
	e, err := anysize.Solve(context.Background(), puzzle, solver.Options{MaxGuesses: maxGuesses})
	return err == nil && e.Result.Status == solver.Unique
}

// breaksRule reports whether a cell of an answer is blank, goes against its given or its
// pencilmarks, or is filled in with the digit of a peer.
func breaksRule(answer, puzzle solver.Board, c int) bool {
	digit, shape := answer.Cells[c], puzzle.Shape
	if digit == 0 || puzzle.Allowed(c)>>(digit-1)&1 == 0 {
		return true
	}
	if puzzle.Cells[c] != 0 {
		return false
	}
	for _, unit := range shape.Units(c) {
		for i := range shape.Size() {
			if peer := shape.UnitCell(unit, i); peer != c && answer.Cells[peer] == digit {
				return true
			}
		}
	}
	return false
}

// keyOf returns the key to the colours that some evidence uses, or nil.
func keyOf(all []evidence, marked string) (key *page.Key) {
	for _, e := range all {
		for _, d := range e.Drawings {
			if key == nil {
				key = new(page.Key)
			}
			key.Filled = key.Filled || d.Grid.Solution.Cells != nil
			if len(d.Grid.Marked) > 0 {
				key.Marked = marked
			}
			if len(d.Grid.Wrong) > 0 {
				key.Wrong = cmp.Or(key.Wrong, "wrong")
			}
			if e.byRules {
				key.Wrong = "wrong, or in a clash"
			}
		}
	}
	return key
}
