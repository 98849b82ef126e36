package explain

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

var (
	placeWords    = pattern(`, so place DIGITS in CELLS$`)
	inUnitWords   = pattern(`^in UNIT, (.*)`)
	coverWords    = pattern(`^every place for DIGITS in ([a-z]+?)s? DIGITS lies in ([a-z]+?)s? DIGITS`)
	bugWords      = pattern(`^without (.*?), every empty cell`)
	extraWords    = pattern(`DIGITS in CELLS`)
	supposeWords  = pattern(`^suppose CELLS is (not )?DIGITS`)
	forcedWords   = pattern(`^CELLS is DIGITS, (?:its last candidate|the last place for it in UNIT)`)
	denialWords   = pattern(`CELLS (?:is|are) not DIGITS`)
	claimWords    = pattern(`(r\dc\d) is (\d)`)
	emptiedWords  = pattern(`(r\dc\d) has no candidate left$`)
	clashingWords = pattern(`(r\dc\d) and (r\dc\d) clash$`)
)

func unitNamed(name string) (u solver.Unit) {
	for u.String() != name {
		u++
	}
	return u
}

// followDeductions solves a puzzle by the words alone, and notes each technique seen.
func followDeductions(t *testing.T, puzzle solver.Grid, seen map[string]bool) {
	e := explanation{puzzle: puzzle}
	if err := e.rate(t.Context(), math.MaxInt64, 0); err != nil {
		t.Fatal(err)
	}
	p, grid := player{t, e.steps[0].Candidates}, puzzle
	for _, s := range e.steps[1:] {
		for c, digit := range grid {
			if digit != 0 {
				p.marks[c] = 0
			}
		}
		text := s.Sentences[0].Text
		if p.marks != s.Candidates || grid != s.Grid || strings.Contains(text, "%!") {
			t.Fatalf("%s: the player has another position before step %d, %q", puzzle, s.Number, text)
		}
		name, _, _ := strings.Cut(s.Title, " (")
		seen[name] = true
		p.checkReason(text)
		for _, c := range s.Cases {
			p.followCase(c.Lines)
		}

		p.rubOut(text, func(c solver.Cell, lost digits) bool { return !lost.Has(e.result.Solution[c]) })
		if m := placeWords.FindStringSubmatch(text); m != nil {
			cell := cellsIn(m[2])[0]
			grid[cell] = lowest(digitsOf(m[1]))
			for c := range solver.Cell(solver.NumCells) {
				if sees(c, cell) {
					p.marks[c] &^= only(grid[cell])
				}
			}
		}
	}
	if grid != e.reached || grid != e.result.Solution && !e.rating.LowerBound {
		t.Fatalf("%s: the words lead to %s", puzzle, grid)
	}
}

func (p *player) checkReason(text string) {
	if m := inUnitWords.FindStringSubmatch(text); m != nil {
		p.readSet(m[2], unitNamed(m[1]))
	}
	if m := coverWords.FindStringSubmatch(text); m != nil {
		var covered []solver.Cell
		for number := range digitsOf(m[5]).All() {
			cells := unitNamed(fmt.Sprint(m[4], " ", number)).Cells()
			covered = append(covered, cells[:]...)
		}
		for number := range digitsOf(m[3]).All() {
			p.wantHidden(text, unitNamed(fmt.Sprint(m[2], " ", number)), covered, digitsOf(m[1]))
		}
	}
	if m := bugWords.FindStringSubmatch(text); m != nil {
		left := p.marks
		for _, extra := range extraWords.FindAllStringSubmatch(m[1], -1) {
			for _, c := range cellsIn(extra[2]) {
				left[c] &^= digitsOf(extra[1])
			}
		}
		if slices.ContainsFunc(left[:], func(set digits) bool { return set != 0 && size(set) != 2 }) {
			p.t.Fatalf("%q leaves no BUG", text)
		}
	}
}

// followCase acts on the lines in turn, on a copy of the marks. It takes inner
// steps on trust.
func (p player) followCase(lines []line) {
	var supposed string
	for _, l := range lines {
		reason, denial, _ := strings.Cut(l.Text, "; then ")
		var cell solver.Cell
		var set digits // what the cell is filled with, if it is
		if m := supposeWords.FindStringSubmatch(reason); l.Indent > 0 {
			continue
		} else if m != nil && m[2] != "" {
			p.marks[cellsIn(m[1])[0]] &^= digitsOf(m[3])
		} else if m != nil {
			cell, set, supposed = cellsIn(m[1])[0], digitsOf(m[3]), reason
		} else if m := forcedWords.FindStringSubmatch(reason); m != nil {
			if cell, set = cellsIn(m[1])[0], digitsOf(m[2]); m[3] == "" {
				p.wantNaked(l.Text, []solver.Cell{cell}, set)
			} else {
				p.wantHidden(l.Text, unitNamed(m[3]), []solver.Cell{cell}, set)
			}
		} else if strings.HasPrefix(reason, "if ") {
			p.checkFilling(supposed + ", " + reason)
		} else if _, inner, ok := strings.Cut(reason, ": "); ok {
			p.checkReason(inner)
		} else if !strings.HasPrefix(reason, "that leads back") {
			p.t.Fatalf("cannot read %q", l.Text)
		}
		for _, m := range denialWords.FindAllStringSubmatch(denial, -1) {
			for _, c := range cellsIn(m[1]) {
				lost := digitsOf(m[2])
				if set != 0 && (c != cell || lost&set != 0) && (!sees(c, cell) || lost != set) {
					p.t.Fatalf("%q does not follow for %s", l.Text, c)
				}
				p.marks[c] &^= lost
			}
		}
	}
}

// checkFilling checks a line of an exclusion, joined to what is supposed.
func (p player) checkFilling(text string) {
	filled := map[solver.Cell]digits{}
	for _, m := range claimWords.FindAllStringSubmatch(text, -1) {
		filled[cellsIn(m[1])[0]] = digitsOf(m[2])
	}
	if m := emptiedWords.FindStringSubmatch(text); m != nil {
		victim := cellsIn(m[1])[0]
		for c, set := range filled {
			if sees(c, victim) {
				p.marks[victim] &^= set
			}
		}
		p.wantNaked(text, []solver.Cell{victim}, 0)
	} else if cells := cellsIn(clashingWords.FindString(text)); cells == nil || filled[cells[0]] != filled[cells[1]] || !sees(cells[0], cells[1]) {
		p.t.Fatalf("%q is no clash", text)
	}
}

// specimens returns the rater's puzzles that between them use nearly every technique and form.
func specimens(t *testing.T) (puzzles []solver.Grid) {
	t.Helper()
	text, err := os.ReadFile("../../solver/rating/ladder/testdata/specimens.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line[0] != '#' {
			puzzles = append(puzzles, gridtest.Grid(t, line[:solver.NumCells]))
		}
	}
	return puzzles
}

func TestAPlayerCanFollowTheHumanMethod(t *testing.T) {
	seen := map[string]bool{}
	for _, puzzle := range specimens(t) {
		followDeductions(t, puzzle, seen)
	}
	for _, name := range []string{"full house", "direct pointing", "X-wing", "XYZ-wing", "unique loop", "BUG", "XY-cycle", "aligned pair exclusion", "dynamic chain"} {
		if !seen[name] {
			t.Errorf("no step is a %s: %v", name, seen)
		}
	}
}

func TestAPlayerCanFollowPublishedRatings(t *testing.T) {
	testkit.Long(t)
	seen := map[string]bool{}
	for i, puzzle := range gridtest.Corpus(t, "../ratings/ratings.csv") {
		if i%5 == 0 {
			followDeductions(t, puzzle, seen)
		}
	}
	if len(seen) < 33 {
		t.Error("too few techniques were seen:", seen)
	}
}
