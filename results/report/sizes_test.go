package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

// addMisfilled adds a puzzle with a wrong stored solution, in whose last cell is the only fault.
func addMisfilled(s *findings.Summary, box string, pencilmarks bool) {
	shape, _ := solver.ParseBox(box)
	size := shape.Size()
	solution := solver.Board{Shape: shape}
	for c := range shape.NumCells() {
		row := c / size
		solution.Cells = append(solution.Cells, uint8((c+row*shape.BoxColumns()+row/shape.BoxRows())%size+1))
	}
	puzzle, wrong := solution.Clone(), solution.Clone()
	for c := 0; c < len(puzzle.Cells); c += 7 {
		puzzle.Cells[c] = 0
	}
	if pencilmarks {
		puzzle.Marks = slices.Repeat([]uint16{0x1ff}, solver.NumCells)
	}
	wrong.Cells[len(wrong.Cells)-1] = 0
	why, cells := findings.Symbols("").Flaw(wrong, puzzle)
	s.Add(&findings.Finding{
		File: box, Line: 1, Kind: findings.WrongSolution, Detail: "the stored solution " + why,
		Puzzle: &puzzle, Grids: []solver.Board{wrong, solution}, Cells: cells,
	})
	s.Run.Add(&results.Row{Puzzle: &puzzle, Result: &solver.Result{Status: solver.Unique, Time: 1000}})
}

func checkPageOfEverySize(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	s := new(findings.Summary)
	for _, box := range []string{"2x2", "3x2", "4x4", "5x5"} {
		addMisfilled(s, box, false)
	}
	addMisfilled(s, "3x3", true)
	tab.Load(pageOf(t, s.WriteJSON))
	const marks = `[...document.querySelectorAll("rect.wrong")].map(r => r.y.baseVal.value / 20 + 1).join(" ")`
	if got := tab.Eval(marks); got != "4 6 16 25 9" {
		t.Errorf("the wrong cells are in the rows %s", got)
	}
	if got := tab.Eval(`document.querySelectorAll(".finding .pencil").length`); got != "108" {
		t.Errorf("%s pencilmarks are drawn, want nine in each of 12 blanks", got)
	}
	tab.CheckLooks("sizes")
}

func TestMendingWaitsUntilTheBoxesAreRight(t *testing.T) {
	s := new(findings.Summary)
	s.Run.Arguments, s.Run.Inputs = []string{"check", "--", "a.csv"}, []results.Input{{Name: "a.csv"}}
	addMisfilled(s, "2x3", false)
	s.OtherBox = findings.OtherBox{Box: "3x2", Findings: 1}
	if steps := remedies(s); len(steps) != 1 || !strings.Contains(steps[0].Command, "--box=3x2") {
		t.Errorf("got %+v", steps)
	}
}
