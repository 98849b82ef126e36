package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/gridtest"
)

func TestSoundDatasetPasses(t *testing.T) {
	c := mustCheck(t, dataset(300, nil), Config{Minimal: true, CrossCheck: "dlx"}).want(t)
	if c.Run.Records != 300 || c.StoredCompared != 300 || c.Minimal != 300 || c.CrossCheck.Puzzles != 300 || !c.Passed() {
		t.Errorf("not all was checked:\n%s", c)
	}
}

func TestPlantedFaultsAreFoundOnTheirLines(t *testing.T) {
	testPlantedFaults(t, 3000)
	testPlantedFaultsOfOptions(t, 1500)
}

func TestPlantedFaultsInAMillionRows(t *testing.T) {
	testkit.Long(t)
	testPlantedFaults(t, 1_000_000)
	testPlantedFaultsOfOptions(t, 1_000_000)
}

func testPlantedFaults(t *testing.T, rows int) {
	p := sound()[0]
	faults := []struct {
		row  any
		want string
	}{
		{p.String()[1:], "malformed: 80 cells"},
		{p.spoiled(true), "invalid: stands twice in"},
		{p.spoiled(false), "unsolvable: the stored solution contradicts 1 given"},
		{p.loosened(), "multiple: valid but not the only one"},
		{p.loosened().puzzle.String() + ",", "multiple: differ at"},
		{pair{solution: p.solution}, "undecided: gave up"},
		{p.puzzle.String() + ",", "missing-solution: " + p.solution.String()},
		{p.String()[:160], "malformed-solution: 78 cells"},
		{pair{p.puzzle, p.puzzle}, "malformed-solution: leaves 59 cells blank"},
		{p.misfilled(), "wrong-solution: breaks a rule"},
		{p.relabelled(), "wrong-solution: contradicts 22 givens"},
	}
	planted, want := map[int]any{}, []string{}
	for i, fault := range faults {
		line := 2 + i*(rows-1)/(len(faults)-1) // from the first row to the last
		planted[line], want = fault.row, append(want, fmt.Sprint(line, ": ", fault.want))
	}
	c := mustCheck(t, dataset(rows, planted), Config{Solver: liarAbout(solver.Grid{}, solver.Undecided)}).want(t, want...)
	if c.Run.Records != int64(rows) || c.StoredCompared != int64(rows-4) {
		t.Errorf("not all was checked:\n%s", c)
	}
	if diff := cmp.Diff(c.written, c.Findings); diff != "" {
		t.Errorf("the summary holds other findings than the output:\n%s", diff)
	}
	for _, f := range c.written {
		verifyEvidence(t, &f)
	}
}

// testPlantedFaultsOfOptions plants the kinds that only an option finds.
func testPlantedFaultsOfOptions(t *testing.T, rows int) {
	p := sound()[0]
	lone := p.transposed() // stands in no other row
	text := strings.ReplaceAll(dataset(rows, map[int]any{rows / 2: p.padded(), rows - 1: p.misfilled(), rows: lone}), "\n", ",1\n")
	text = strings.Replace(text, "solution,1", "guess,count", 1)

	baseline := save(t, lines("puzzle,status", lone.puzzle.String()+",unsolvable"))
	mustCheck(t, text, Config{Baseline: baseline, Minimal: true, Predictions: "guess", MinAccuracy: 1}).
		want(t, fmt.Sprint(rows/2, ": not-minimal"), fmt.Sprint(rows-1, ": wrong-prediction"), fmt.Sprint(rows, ": changed"))

	second := liarAbout(lone.puzzle, solver.Unsolvable)
	mustCheck(t, text+lines(p.String()+",2", p.String()+",one"), Config{ExpectCount: "count", Predictions: "guess", CrossCheck: second}).
		want(t, fmt.Sprint(rows, ": disagreement"), fmt.Sprint(rows+2, ": wrong-count"), fmt.Sprint(rows+3, ": malformed-count"))
}

// verifyEvidence checks a finding's grids and cells as a person would.
func verifyEvidence(t *testing.T, f *findings.Finding) {
	t.Helper()
	if f.Puzzle == nil {
		return
	}
	ok, puzzle, shape := true, *f.Puzzle, f.Puzzle.Shape
	cells := f.Cells.Indexes(shape)
	switch f.Kind {
	case findings.Multiple:
		var differ findings.Cells
		for c, digit := range f.Grids[0].Cells {
			if digit != f.Grids[1].Cells[c] {
				differ = append(differ, findings.CellAt(shape, c))
			}
		}
		ok = f.Grids[0].Solves(puzzle) && f.Grids[1].Solves(puzzle) && len(differ) > 0 && slices.Equal(differ, f.Cells) &&
			strings.HasSuffix(f.Detail, fmt.Sprintf("%s and %s differ at %s", f.Grids[0], f.Grids[1], differ))
	case findings.Invalid:
		a, b := cells[0], cells[1]
		units, others := shape.Units(a), shape.Units(b)
		ok = a != b && puzzle.Cells[a] == puzzle.Cells[b] && slices.ContainsFunc(units[:], func(u int) bool {
			end := fmt.Sprintf(" stands twice in %s, at %s and %s", shape.UnitName(u), shape.CellName(a), shape.CellName(b))
			return slices.Contains(others[:], u) && f.Detail == f.Symbols.Digit(puzzle.Cells[a])+end
		})
	case findings.WrongSolution:
		ok = !f.Grids[0].Solves(puzzle) && f.Grids[1].Solves(puzzle) &&
			slices.ContainsFunc(cells, func(c int) bool { return f.Grids[0].Cells[c] != f.Grids[1].Cells[c] })
	case findings.NotMinimal:
		without := puzzle.Clone()
		without.Cells[cells[0]] = 0
		ok = !without.Equal(puzzle) && solveBoard(t, without, 2).Result.Status == solver.Unique && strings.Contains(f.Detail, f.Cells.String())
	}
	if !ok {
		t.Errorf("the evidence does not hold: %+v", *f)
	}
}

func TestCorpus(t *testing.T) {
	for _, test := range []struct {
		file            string
		config          Config
		records, stored int64
	}{
		{"corpus/kaggle.csv", Config{}, 20000, 20000},
		{"corpus/rrn-test.csv", Config{}, 18000, 18000},
		{"corpus/17-clue.txt", Config{}, 49158, 0},
		{"corpus/17-clue.txt", Config{Minimal: true}, 49158, 0},
		{"corpus/counts.csv", Config{ExpectCount: "count", CrossCheck: "bitmask"}, 53, 0},
		{"formats/tdoku_colon_counts.txt", Config{ExpectCount: "2"}, 43, 18},
		{"formats/three_grid_columns.csv", Config{Predictions: "result", MinAccuracy: 1}, 100, 100},
	} {
		t.Run(test.file, func(t *testing.T) {
			test.config.Source.Files = []string{testkit.Shared(t, test.file)}
			c := mustCheck(t, "", test.config).want(t)
			if c.Run.Records != test.records || c.StoredCompared != test.stored || test.config.Minimal && c.Minimal != test.records {
				t.Errorf("not all was checked:\n%s", c)
			}
		})
	}
}

func TestEveryMultipleSolutionPuzzleHasWitnesses(t *testing.T) {
	puzzles := gridtest.Corpus(t, "multi-solution.txt")
	c := mustCheck(t, "", Config{Source: datasets.Source{Files: []string{testkit.Shared(t, "corpus/multi-solution.txt")}}})
	if len(c.written) != 10000 || c.Total() != 10000 || c.Counts[findings.Multiple] != 10000 {
		t.Fatalf("wrote %d findings:\n%s", len(c.written), c)
	}
	for i, f := range c.written {
		if verifyEvidence(t, &f); !f.Puzzle.Equal(puzzles[i].Board()) {
			t.Fatalf("finding %d is about another puzzle: %s", i, &f)
		}
	}
}

// everyThirdLoose returns a dataset with n findings, the first on line 502.
func everyThirdLoose(n int) string {
	planted := map[int]any{}
	for i := range n {
		planted[502+3*i] = sound()[i].loosened()
	}
	return dataset(500+3*n, planted)
}

func TestMaxFindingsBoundsOnlyWhatIsWritten(t *testing.T) {
	text := everyThirdLoose(200)
	all := mustCheck(t, text, Config{}).written
	for bound, want := range map[int64]int{-1: 0, 1: 1, 150: 150, 200: 200, 201: 200} {
		c := mustCheck(t, text, Config{MaxFindings: bound, Workers: 3})
		if c.Total() != 200 || c.Passed() || len(c.Findings) != 100 || len(c.written) != want || want > 0 && !cmp.Equal(c.written, all[:want]) {
			t.Errorf("at most %d: wrote %d:\n%s", bound, len(c.written), c)
		}
	}
}

func TestFailFastStopsAtTheFirstWhateverTheWorkers(t *testing.T) {
	text := everyThirdLoose(300)
	for _, workers := range []int{1, 2, 7} {
		c := mustCheck(t, text, Config{FailFast: true, Workers: workers}).want(t, "502: multiple")
		if !c.Stopped || c.Run.Records != 501 || c.Run.Inputs[0].Records != 501 || c.StoredCompared != 501 {
			t.Errorf("%d workers went on:\n%s", workers, c)
		}
	}
	if c := mustCheck(t, text, Config{FailFast: true, MaxFindings: -1}); c.Passed() || c.written != nil {
		t.Errorf("with no room for the finding:\n%s", c)
	}
	twoFaults := sound()[0].padded().misfilled()
	mustCheck(t, dataset(3, map[int]any{3: twoFaults}), Config{FailFast: true, Minimal: true}).want(t, "3: wrong-solution")
}

func TestFailFastDoesNotWaitForALaterSearch(t *testing.T) {
	text := lines("puzzle,count", sound()[0].puzzle.String()+",2", solver.Grid{}.String()+",1000000000000000")
	mustCheck(t, text, Config{FailFast: true, ExpectCount: "count", Workers: 2}).want(t, "2: wrong-count")
}

func TestCancelledCheckHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	source := datasets.Source{Reader: strings.NewReader(dataset(5000, nil)), Progress: func(int64, float64) { cancel() }}
	summary, err := Run(ctx, Config{Source: source, Output: results.Output{Writer: io.Discard}})
	if summary != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and the error %v", summary, err)
	}
}

func TestFileWithoutPuzzlesNeverPasses(t *testing.T) {
	good := save(t, dataset(2, nil))
	for _, text := range []string{"", "\n", "puzzle,solution\n", "# a comment\n", "[]"} {
		c, err := tryCheck(t, "", Config{Source: datasets.Source{Files: []string{good, save(t, text)}}})
		if err == nil {
			c.want(t, "0: no-puzzles")
		}
	}
	whole := findings.Summary{Run: results.Summary{Inputs: []results.Input{{Name: "a", Records: 1}, {Name: "b"}}, Tally: results.Tally{Records: 1}}}
	if found := findings.OfWhole(&whole); len(found) != 1 || found[0].String() != "b: no-puzzles: the file holds no puzzle" {
		t.Errorf("got %v", found)
	}
}

func TestNamedSolutionColumnIsCheckedDespiteDamagedFirstRows(t *testing.T) {
	for _, name := range []string{"solution", "solutions", "answer"} {
		for _, damage := range []string{"", "n/a", sound()[0].solution.String()[:70]} {
			planted := map[int]any{1002: sound()[0].misfilled()}
			for i := range 1000 {
				planted[i+2] = sound()[i].puzzle.String() + "," + damage
			}
			c := mustCheck(t, strings.Replace(dataset(1010, planted), "solution", name, 1), Config{MaxFindings: -1})
			if c.Total() != 1001 || c.Counts[findings.WrongSolution] != 1 || c.StoredCompared != 10 {
				t.Errorf("column %s that starts with %q:\n%s", name, damage, c)
			}
		}
	}
}

func TestSolutionColumnThatDetectionMissesDoesNotPass(t *testing.T) {
	counts := "puzzle,solutions\n" + strings.Repeat(sound()[0].puzzle.String()+",1\n", 2000)
	mustCheck(t, counts, Config{}).want(t)
	mustRefuse(t, counts+lines(sound()[0].misfilled()), Config{}, "stdin:2002: column \"solutions\" holds a solution")

	p := sound()[0]
	for _, name := range []string{"target", "Label", "solved", "answers", "target_grid"} {
		zeros := "id,puzzle,n_solutions," + name + "\n" + strings.Repeat("1,"+p.puzzle.String()+",1,0\n", 1000)
		mustRefuse(t, zeros+"2,"+p.puzzle.String()+",1,"+p.misfilled().solution.String(), Config{}, "stdin:1002: column \""+name+"\" holds a solution")
	}

	_, unnamed, _ := strings.Cut(counts, "\n")
	mustCheck(t, unnamed, Config{}).want(t)
	mustRefuse(t, unnamed+lines(p.misfilled()), Config{}, "stdin:2001: column \"column2\" holds a solution")
	for _, damaged := range []string{p.solution.String()[1:], "8.91657E+80"} {
		text := strings.Repeat(p.puzzle.String()+","+damaged+"\n", 2)
		mustRefuse(t, text, Config{}, "stdin:1: column \"column2\" holds a solution")
		named := Config{}
		named.Source.SolutionColumn = "column2"
		mustCheck(t, text, named).want(t, "1: malformed-solution", "2: malformed-solution")
		named.Source.SolutionColumn = "none"
		mustCheck(t, text, named).want(t)
	}
}

func TestAColumnThatTheHeadLacksCanBeNamed(t *testing.T) {
	p := sound()[0].misfilled()
	for name, text := range map[string]string{
		"2":   strings.Repeat(p.puzzle.String()+"\n", 1000) + lines(p),
		"sol": strings.Repeat(fmt.Sprintf(`{"p":"%s"}`+"\n", &p.puzzle), 1000) + fmt.Sprintf(`{"p":"%s","sol":"%s"}`, &p.puzzle, &p.solution),
	} {
		mustRefuse(t, text, Config{}, "stdin:1001: this record holds a solution")
		var config Config
		config.Source.SolutionColumn = name
		if c := mustCheck(t, text, config); c.StoredCompared != 1 {
			t.Errorf("%s: %d solutions are compared, want 1", name, c.StoredCompared)
		}
		config.Source.SolutionColumn = "3" // a slip must not pass the file
		if _, err := tryCheck(t, text, config); err == nil {
			t.Errorf("%s: passes with the wrong column", name)
		}
	}
}

func TestExpectCount(t *testing.T) {
	p := sound()[0]
	loose, none := p.loosened(), p.spoiled(false)
	n := reference(loose.puzzle, math.MaxInt64).Solutions
	row := func(p pair, count, stored any) string { return fmt.Sprintf("%s,%v,%v", p.puzzle, count, stored) }
	text := lines("puzzle,count,solution",
		row(p, 1, p.solution), row(p, "1.0", p.solution), row(loose, n, ""), row(loose, n, p.solution),
		row(none, 0, ""), row(none, 0, "none"), row(p.spoiled(true), 0, ""),
		row(p, 0, p.solution), row(p, 2, p.solution), row(none, 1, ""), row(loose, 1, ""), row(loose, n-1, ""), row(loose, n+1, ""),
		row(p, "", p.solution), row(p, -1, p.solution), row(p, "1e3", p.solution),
		row(p, 1, ""), row(loose, n, p.misfilled().solution), row(none, 0, p.solution))
	mustCheck(t, text, Config{ExpectCount: "count", CrossCheck: "dlx"}).want(t,
		"9: wrong-count: found 1 solution, want 0", "10: wrong-count: found 1 solution, want 2",
		"11: wrong-count: found 0 solutions, want 1", "12: wrong-count: found at least 2 solutions, want 1",
		"13: wrong-count", "14: wrong-count",
		"15: malformed-count", "16: malformed-count", "17: malformed-count",
		"18: missing-solution", "19: wrong-solution: breaks a rule", "20: wrong-solution: contradicts 1 given")
	mustCheck(t, lines("puzzle,count,solution", row(p, 1, p.solution), row(none, 0, "")), Config{ExpectCount: "2", Solver: idle}).
		want(t, "2: undecided", "3: undecided")
}

// Each limit is a power of two, so counts on both sides of one are tried.
func TestExpectCountIsExact(t *testing.T) {
	byCount := map[int64]solver.Grid{}
	for _, p := range sound()[:400] {
		if r := reference(p.loosened().puzzle, 18); r.Solutions < 18 {
			byCount[r.Solutions] = p.loosened().puzzle
		}
	}
	rows, want := []any{"puzzle,count"}, []string{}
	for _, n := range slices.Sorted(maps.Keys(byCount)) {
		for claimed := range int64(20) {
			if rows = append(rows, fmt.Sprintf("%s,%d", byCount[n], claimed)); claimed != n {
				want = append(want, fmt.Sprint(len(rows), ": wrong-count"))
			}
		}
	}
	if mustCheck(t, lines(rows...), Config{ExpectCount: "count"}).want(t, want...); len(byCount) < 10 {
		t.Errorf("tried only %d counts", len(byCount))
	}
}

func TestMinimalNamesTheFirstClueThatCanGo(t *testing.T) {
	planted, want := map[int]any{}, []string{}
	for i := 0; i < 200; i += 7 {
		p := sound()[i].padded()
		if i%2 == 0 {
			p.puzzle = sound()[i].puzzle
			p.puzzle[solver.NumCells-1] = p.solution[solver.NumCells-1]
		}
		for c, digit := range p.puzzle {
			without := p.puzzle
			if without[c] = 0; digit != 0 && reference(without, 2).Status == solver.Unique {
				planted[i+2], want = p, append(want, fmt.Sprintf("%d: not-minimal: the %d at %s", i+2, digit, solver.Cell(c)))
				break
			}
		}
	}
	full := sound()[0].solution
	planted[202], want = pair{full, full}, append(want, "202: not-minimal: r1c1")
	c := mustCheck(t, dataset(201, planted), Config{Minimal: true}).want(t, want...)
	for _, f := range c.written {
		verifyEvidence(t, &f)
	}
	if c.Minimal != int64(201-len(want)) {
		t.Errorf("%d are said to be minimal", c.Minimal)
	}
}

func TestMinimalIsNotProvenByAnUndecidedSearch(t *testing.T) {
	p := sound()[0]
	mustCheck(t, lines(p), Config{Minimal: true, Solver: liarAbout(p.loosened().puzzle, solver.Undecided)}).want(t, "1: undecided: without the 1 at r1c3")
}

func TestSenselessConfigsAreRefused(t *testing.T) {
	for want, config := range map[string]Config{
		"ExpectCount and Baseline": {ExpectCount: "2", Baseline: "old.csv"},
		"Sample needs CrossCheck":  {Sample: 5},
		"negative":                 {CrossCheck: "dlx", Sample: -1},
		"agree with itself":        {CrossCheck: "lanes"},
		"dlx would only":           {CrossCheck: "dlx", Solver: "dlx"},
		"did you mean dlx":         {CrossCheck: "dlxx"},
		"MinAccuracy needs":        {MinAccuracy: .5},
		"not 95":                   {Predictions: "2", MinAccuracy: 95},
		"not NaN":                  {Predictions: "2", MinAccuracy: math.NaN()},
		"named twice":              {PredictionsFile: "-"},
		"ExpectCount: ":            {ExpectCount: "count"},
		`"guess"`:                  {Predictions: "guess"},
		"also named as":            {Predictions: "2", Source: datasets.Source{Options: datasets.Options{SolutionColumn: "solution"}}},
		"Baseline: ":               {Baseline: "absent.csv"},
	} {
		mustRefuse(t, dataset(2, nil), config, want)
	}
}
