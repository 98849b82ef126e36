package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/generate"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/anysize"
)

// A boardPair is a [pair] of any size.
type boardPair generate.BoardPuzzle

func (p boardPair) String() string { return p.Givens.String() + "," + p.Solution.String() }

func (p boardPair) clone() boardPair { return boardPair{p.Givens.Clone(), p.Solution.Clone()} }

func solveBoard(t *testing.T, puzzle solver.Board, limit int64) solver.Entry {
	t.Helper()
	e, err := anysize.Solve(t.Context(), puzzle, solver.Options{Limit: limit})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// made returns a sound puzzle, which up to 12×12 is minimal.
func made(t *testing.T, shape solver.Shape) boardPair {
	t.Helper()
	request := generate.Request{Seed: 1, Shape: shape}
	if clues := int64(shape.NumCells() * 5 / 8); shape.Size() > 12 {
		request.Clues = &generate.Range{Min: clues, Max: clues}
	}
	puzzles, err := generate.Slice(t.Context(), request, 0, 1, 1)
	if err != nil {
		t.Fatal(err)
	}
	return boardPair(puzzles[0])
}

// withSeveral takes clues away until there are several solutions.
func (p boardPair) withSeveral(t *testing.T) boardPair {
	t.Helper()
	p = p.clone()
	for c := 0; solveBoard(t, p.Givens, 2).Result.Status == solver.Unique; c++ {
		p.Givens.Cells[c] = 0
	}
	return p
}

func (p boardPair) withClash() boardPair {
	p = p.clone()
	p.Givens.Cells[0], p.Givens.Cells[1] = p.Solution.Cells[0], p.Solution.Cells[0]
	return p
}

func (p boardPair) misfilled() boardPair {
	p = p.clone()
	c := slices.Index(p.Givens.Cells, 0)
	p.Solution.Cells[c] = p.Solution.Cells[c]%uint8(p.Solution.Shape.Size()) + 1
	return p
}

func (p boardPair) shuffled() (image boardPair) {
	transform := symmetry.RandomFor(p.Givens.Shape, 1, 1)
	transform.Apply(&image.Givens, p.Givens)
	transform.Apply(&image.Solution, p.Solution)
	return image
}

// printing returns a program that prints, for each puzzle, the row that has it.
func printing(t *testing.T, rows ...any) *External {
	t.Helper()
	const script = `while read -r puzzle; do grep -F -e "$puzzle," "$0"; done`
	return &External{Name: "x", Command: shellquote.Join(testkit.Tool(t, "sh"), "-c", script, save(t, lines(rows...)))}
}

func TestEverySize(t *testing.T) {
	const header = "puzzle,solution"
	for _, shape := range solver.Shapes() {
		t.Run(shape.Box(), func(t *testing.T) {
			check := func(text string, config Config, want ...string) checked {
				t.Helper()
				config.Source.Box = shape.Box()
				return mustCheck(t, text, config).want(t, want...)
			}
			p, nine := made(t, shape), sound()[0]
			several := p.withSeveral(t)
			faulty := lines(header, p, several, nine, p.withClash(), p.misfilled())
			for _, sample := range []int64{0, 3} {
				c := check(faulty, Config{CrossCheck: "learning", Sample: sample}, "3: multiple", "5: invalid", "6: wrong-solution")
				for _, f := range c.written {
					verifyEvidence(t, &f)
				}
				if want := map[int64]int64{0: 5, 3: 3}[sample]; c.CrossCheck.Puzzles != want {
					t.Errorf("cross-checked %d puzzles, want %d", c.CrossCheck.Puzzles, want)
				}
			}

			n := solveBoard(t, several.Givens, 1<<40).Result.Solutions
			check(lines("puzzle,count", fmt.Sprint(several.Givens, ",", n), nine.puzzle.String()+",1", fmt.Sprint(several.Givens, ",", n+1)),
				Config{ExpectCount: "count"}, "4: wrong-count")
			check(lines(header, p, nine, several, p.shuffled()), Config{Distinct: true}, "4: multiple", "5: duplicate: :2")
			check(lines(header, p, nine), Config{Require: []string{"clues != 22 or size != 9"}}, "3: unmet-condition")

			padded := p.clone()
			copy(padded.Givens.Cells[:2*shape.Size()], p.Solution.Cells)
			verifyEvidence(t, &check(lines(header, nine, padded), Config{Minimal: true}, "3: not-minimal").written[0])
			if shape.Size() <= 12 {
				check(lines(header, p, nine), Config{Minimal: true})
			}

			check(lines(header, p, nine, p), Config{External: printing(t, p, nine)})
			check(lines(header, p), Config{External: printing(t, p.misfilled())}, "2: wrong-answer")

			other := solveBoard(t, several.Givens, 2)
			guesses := lines("puzzle,guess", p, p.misfilled(), nine, boardPair{several.Givens, other.Solution}, boardPair{several.Givens, other.Second})
			c := check(guesses, Config{Predictions: "guess", MinAccuracy: 1}, "3: wrong-prediction", "5: multiple", "6: multiple")
			if total := c.Predictions.Total; total.Correct != 4 || total.Puzzles != 5 {
				t.Errorf("graded %+v, want 4 of 5", total)
			}
			check(lines(header, p, nine), Config{PredictionsFile: save(t, lines("puzzle,guess", p, nine)), MinAccuracy: 1})
			if shape.BoxRows() <= shape.BoxColumns() {
				baseline := save(t, solved(t, lines(header, p, several, nine), pipeline.Config{}))
				check(lines(header, nine, several, p, p.withClash()), Config{Baseline: baseline}, "5: invalid")
			}
		})
	}
}

func TestFindingsThatVanishWithTurnedBoxes(t *testing.T) {
	for _, shape := range solver.Shapes() {
		if shape == shape.Transposed() {
			continue
		}
		p := made(t, shape)
		config := Config{Source: datasets.Source{Options: datasets.Options{Box: shape.Transposed().Box()}}}
		note := "(--box " + shape.Box() + ")"
		for _, f := range mustCheck(t, lines("puzzle,solution", p, p.withClash()), config).written {
			if strings.Contains(f.Detail, note) != (f.Line == 2) {
				t.Errorf("want %s on line 2 alone, got %s", note, &f)
			}
		}
		if mustCheck(t, lines("puzzle,solution", p), config).Passed() {
			t.Errorf("%s passes with the wrong boxes", p)
		}
	}
}

func TestFindingsHaveTheSymbolsOfTheInput(t *testing.T) {
	config := Config{Source: datasets.Source{Options: datasets.Options{Symbols: "abcd"}}}
	mustCheck(t, lines("puzzle,solution", "bb.b.d..a.....a.,cadbbdcaacbddbac", "...b.d..a.....a.,cadbbdcaacbddbaa"), config).
		want(t, "2: invalid: b stands twice in row 1", "3: wrong-solution: cadbbdcaacbddbac solves")
}

func TestNoSolverCrossChecksItselfOnOtherSizes(t *testing.T) {
	shape, _ := solver.ShapeOfSize(6)
	text := lines("puzzle,solution", made(t, shape))
	for _, config := range []Config{
		{CrossCheck: "anysize"},
		{CrossCheck: "anysize", Sample: 1},
		{CrossCheck: "lanes-go"},
		{Solver: "anysize", CrossCheck: "lanes"},
	} {
		mustRefuse(t, text, config, "learning")
	}
	mustRefuse(t, text, Config{Solver: "learning", CrossCheck: "dlx"}, "anysize")
	mustCheck(t, lines("puzzle,solution", sound()[0]), Config{CrossCheck: "anysize"}).want(t)
}

func TestPencilmarks(t *testing.T) {
	// Each blank may take any digit, so that only the givens' marks are clues.
	p := boardPair{sound()[0].puzzle.Board().Clone(), sound()[0].solution.Board()}
	p.Givens.Marks = slices.Repeat([]uint16{0x1ff}, solver.NumCells)
	first := p.Solution.Cells[0]
	barred := p.clone()
	barred.Givens.Marks[0] &^= 1 << (first - 1)

	const header = "puzzle,solution"
	mustCheck(t, lines(header, p, barred), Config{CrossCheck: "learning"}).
		want(t, fmt.Sprint("3: unsolvable: pencilmarks of 1 cell: it has ", first, " at r1c1"))
	mustCheck(t, lines(header, p), Config{Minimal: true}).want(t, "2: not-minimal: without ruling out")
	mustCheck(t, lines(header, p, sound()[0], p.shuffled()), Config{Distinct: true}).want(t, "4: duplicate")
	mustCheck(t, lines(header, p), Config{External: printing(t, fmt.Sprint(p.Givens, ",.", strings.Repeat("123456789", 9), ".,", p.Solution))}).want(t)
	baseline := save(t, solved(t, lines(header, p), pipeline.Config{}))
	mustCheck(t, lines(header, p, barred), Config{Baseline: baseline}).want(t, "3: unsolvable")
	mustRefuse(t, lines(header, p), Config{CrossCheck: "dlx"}, "dlx takes only 9×9 givens, not pencilmark")
}
