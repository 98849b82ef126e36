package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/page"
	"github.com/gridmill/gridmill/solver"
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
	Puzzle   *solver.Grid // if none of the drawings is the puzzle itself
	Detail   string
	Quote    string // the user's text
}

func newKindSection(s *findings.Summary, kind findings.Kind) *kindSection {
	g := guides[kind]
	k := &kindSection{ID: "kind-" + string(kind), Title: human.Count(s.Counts[kind]) + " " + string(kind), Meaning: g.meaning}
	about := subject{inputs: s.Run.Inputs}
	for i := range s.Findings {
		f := &s.Findings[i]
		if f.Kind != kind || len(k.Evidence) == findingsShown {
			continue
		}
		if k.Evidence == nil && f.Line > 0 {
			about.file = f.File
		}
		if k.Evidence == nil && f.Puzzle != nil {
			about.puzzle = f.Puzzle.String()
		}
		k.Evidence = append(k.Evidence, newEvidence(f))
	}
	if s.External.Name != "" {
		about.external = s.External.Name + "=" + s.External.Command
	}
	k.Next, k.Key = about.fillIn(g.next), keyOf(k.Evidence, g.marked)
	if shown := len(k.Evidence); int64(shown) < s.Counts[kind] {
		k.Omission = fmt.Sprintf("These are the first %d of %s. For all, run the same check with -o findings.txt, and without --max-findings.",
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
	for i, filling := range f.Grids[:min(len(f.Grids), 2)] {
		d := drawing{Grid: page.Grid{Puzzle: *f.Puzzle, Solution: filling, Marked: f.Cells}, Title: string(rune('A' + i))}
		if filling.Solves(f.Puzzle) {
			d.Subtitle = "solves the puzzle"
		} else if g.wrong != "" {
			d.Subtitle = "is " + g.wrong
		}
		e.Drawings, e.Detail = append(e.Drawings, d), strings.Replace(e.Detail, filling.String(), d.Title, 1)
	}
	if g.marked == "" && len(e.Drawings) > 0 {
		markWrongCells(e.Drawings)
	} else if len(f.Cells) > cellsNamed {
		e.Detail = strings.Replace(e.Detail, f.Cells.String(), "the "+human.Plural(len(f.Cells), "cell")+" marked", 1)
	}
	if len(e.Drawings) == 2 {
		e.Puzzle = f.Puzzle
	} else if e.Drawings = slices.Insert(e.Drawings, 0, drawing{Grid: page.Grid{Puzzle: *f.Puzzle}, Subtitle: "the puzzle"}); g.marked != "" {
		e.Drawings[0].Grid.Marked = f.Cells
	}
	return e
}

// markWrongCells marks where the first drawing differs from the solution in the
// second. If there is none, its marked cells are the wrong ones.
func markWrongCells(drawings []drawing) {
	answer := &drawings[0].Grid
	if answer.Wrong, answer.Marked = answer.Marked, nil; len(drawings) < 2 {
		return
	}
	solution := &drawings[1].Grid
	answer.Wrong, solution.Marked = nil, nil
	for c, digit := range answer.Solution {
		if digit != solution.Solution[c] {
			answer.Wrong = append(answer.Wrong, solver.Cell(c))
		}
	}
}

// keyOf returns the key to the colours that some evidence uses, or nil.
func keyOf(all []evidence, marked string) (key *page.Key) {
	for _, e := range all {
		for _, d := range e.Drawings {
			if key == nil {
				key = new(page.Key)
			}
			key.Filled = key.Filled || d.Grid.Solution != solver.Grid{}
			if len(d.Grid.Marked) > 0 {
				key.Marked = marked
			}
			if len(d.Grid.Wrong) > 0 {
				key.Wrong = "wrong"
			}
		}
	}
	return key
}
