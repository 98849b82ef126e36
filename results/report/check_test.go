package report

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/browsertest"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

// answered returns a sample puzzle, its solution, and that with its first two blanks wrong.
func answered(t *testing.T, i int) (puzzle, solution, wrong solver.Grid) {
	t.Helper()
	puzzle = samples.Puzzles()[i]
	result, err := bands.Solve(t.Context(), puzzle, solver.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wrong = result.Solution
	for c, spoiled := 0, 0; spoiled < 2; c++ {
		if puzzle[c] == 0 {
			wrong[c], spoiled = wrong[c]%9+1, spoiled+1
		}
	}
	return puzzle, result.Solution, wrong
}

func checkCheckPages(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	long := strings.Repeat("/a-long-folder", 12) + "/" + hostile
	s := &findings.Summary{Run: *sampleSummary()}
	s.Run.Inputs = append(s.Run.Inputs, results.Input{Name: long, Records: 150})
	puzzle, solution, wrong := answered(t, 0)
	for i := range 150 {
		s.Add(&findings.Finding{
			File: long, Line: int64(i + 1), Kind: findings.Multiple, Detail: "solutions " + solution.String() + " and " + wrong.String() + " differ",
			Puzzle: new(puzzle.Board()), Grids: []solver.Board{solution.Board(), wrong.Board()}, Cells: findings.Cells{{}, {Row: 4, Column: 4}},
		})
	}
	s.Add(&findings.Finding{File: "empty.csv", Kind: findings.NoPuzzles, Detail: hostile})
	s.Add(&findings.Finding{File: hostile, Line: 7, Kind: findings.WrongAnswer, Puzzle: new(puzzle.Board()), Grids: []solver.Board{wrong.Board(), solution.Board()}, Cells: findings.Cells{{Row: 8, Column: 8}}})
	s.External = findings.External{Name: "mine", Command: hostile, Timeout: time.Second, Puzzles: 9, Failed: 1, Quickest: time.Millisecond,
		Slowest: []findings.TimedPuzzle{{File: hostile, Line: 3, Puzzle: puzzle.Board(), Time: 2 * time.Millisecond}}}
	tab.Load(pageOf(t, s.WriteJSON))
	expect(t, tab, map[string]string{
		"h2":                               "Failed\nWhat to do next\n150 multiple\n1 no-puzzles\n1 wrong-answer\nThe external program, mine\nStatuses\nHow gridmill solved",
		"#verdict p":                       s.Verdict() + ". The check exits with 1.",
		"#remedies code":                   "mkdir repaired-",
		".kind .key":                       "5a given 5a digit filled in where A and B differ\n5a given 5a digit filled in wrong",
		".omission":                        "These are the first 12 of 150. For all,",
		".finding > b":                     long + ":1\n",
		".finding > p":                     strings.Repeat("solutions A and B differ\n", 12) + hostile,
		".finding .copy code":              solution.String() + "\n" + wrong.String() + "\n" + puzzle.String(),
		".kind:has(rect.wrong) figcaption": "A is the program's answer\nB solves the puzzle",
		"#external :is(dd, figcaption b)":  "9\n1\n1s\n1 ms\n2 ms",
	})
	for expression, want := range map[string]string{
		`[...document.querySelectorAll(".contents a")].map(a => document.querySelector(a.hash + " h2").innerText)`: "150 multiple,1 no-puzzles,1 wrong-answer",
		`document.querySelectorAll("rect.marked").length`:                                                          "48", // 2 in both grids of 12 findings
		`document.querySelectorAll("rect.wrong").length`:                                                           "2",
		`[...document.querySelectorAll(".finding svg")].every(svg => svg.clientWidth > 140)`:                       "true",
	} {
		if got := tab.Eval(expression); got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
	tab.CheckLooks("check")
	checkGradedPages(t, tab)
}

func checkGradedPages(t *testing.T, tab *browsertest.Tab) {
	t.Helper()
	s := &findings.Summary{Run: *sampleSummary()}
	p := &s.Predictions
	p.Name = hostile
	tab.Load(pageOf(t, s.WriteJSON))
	expect(t, tab, map[string]string{"#scores dd": "no data\n0\nno data\nno data"})

	puzzle, solution, wrong := answered(t, 0)
	none, some := findings.Score{Puzzles: 6, Unreadable: 5, Blanks: 10}, findings.Score{Puzzles: 2, Correct: 1, Valid: 2, Blanks: 10, CorrectBlanks: 5}
	p.By = &findings.Groups{Column: hostile}
	p.Add(22, none)
	p.By.Add([]byte(hostile), none)
	p.Add(24, some)
	p.By.Add([]byte("easy"), some)
	p.AddOutcome(findings.Outcome{Answers: 2, Puzzles: 3})
	p.AddOutcome(findings.Outcome{Answers: 2, Correct: 1, Puzzles: 1})
	p.Wrong = []findings.Answer{{File: "a.csv", Line: 2, Sample: 1, Puzzle: puzzle.Board(), Solution: solution.Board(), Grid: new(wrong.Board())}}
	p.Unreadable = []findings.Answer{{File: "a.csv", Line: 3, Sample: 2, Puzzle: puzzle.Board(), Solution: solution.Board(), Cause: "holds no grid", Text: hostile}}
	tab.Load(pageOf(t, s.WriteJSON))
	expect(t, tab, map[string]string{
		"h1 + #scores dd":           "12.5%\n5\n25.0%\n25.0%\n0%\n12.5%\n25.0%\n0%",
		".contents a":               "2 wrong answers\n5 unreadable answers",
		"#scores dt":                "exactly right: 1 of 8\nunreadable",
		"#scores .alert":            "5 of 8 answers cannot be read",
		"h2":                        "The puzzles passed; the answers were only graded\nAccuracy by " + hostile + "\nAccuracy by clue count\n2 wrong answers\n5 unreadable answers",
		"#groups :is(span, b)":      hostile + "\n0%\n0 of 6\neasy\n50.0%\n1 of 2",
		"#by-clues .track title":    "22 clues: 0 of 6 correct\n24 clues: 1 of 2 correct",
		".finding > :is(b, p, pre)": "a.csv:2, sample 1\n2 wrong cells\na.csv:3, sample 2\nthe answer holds no grid\n" + hostile,
		".finding figcaption b":     "the answer\nthe solution",
	})
	// The first two cells of that puzzle are blank.
	if got := tab.Eval(`[...document.querySelectorAll("rect.wrong")].map(r => [r.x.baseVal.value, r.y.baseVal.value]).join(" ")`); got != "0,0 20,0" {
		t.Errorf("the wrong cells are at %s", got)
	}
	if got := tab.Text("#scores .alert"); !strings.Contains(got, "--cell-offset") {
		t.Errorf("the warning names no flag: %s", got)
	}
	tab.CheckLooks("check-graded")
}

func TestWrongCellsAreThoseAtFault(t *testing.T) {
	puzzle, solution, wrong := answered(t, 0)
	_, stranger, _ := answered(t, 1)
	// Both solutions solve the empty grid. The answer has 9 and 1 for the 8 and 9 of
	// its first cells, and each stands once more in its column.
	for _, c := range []struct {
		puzzle, solution solver.Grid
		want             string
	}{
		{puzzle, solution, "r1c1 r1c2"},
		{solver.Grid{}, stranger, "r1c1 r1c2 r1c3 r4c1 r5c2"},
		{solver.Grid{2: 1, 27: 9}, stranger, "r1c1 r1c2 r5c2"},
		{solver.Grid{80: 1}, stranger, "r1c1 r1c2 r1c3 r4c1 r5c2 r9c9"},
	} {
		e := answerEvidence(&findings.Answer{Puzzle: c.puzzle.Board(), Solution: c.solution.Board(), Grid: new(wrong.Board())})
		var cells findings.Cells
		for _, i := range e.Drawings[0].Grid.Wrong {
			cells = append(cells, findings.CellAt(solver.Shape{}, i))
		}
		if got := cells.String(); got != c.want {
			t.Errorf("for %s, the marks are at %s, want %s", c.puzzle, got, c.want)
		}
	}
}

func TestWrongAnswerIsDrawnOnce(t *testing.T) {
	puzzle, solution, wrong := answered(t, 0)
	s := new(findings.Summary)
	s.Predictions.Name, s.Predictions.Total.Puzzles = "replies.jsonl", 2
	for _, sample := range []int{1, 2} {
		s.Add(&findings.Finding{Kind: findings.WrongPrediction, Puzzle: new(puzzle.Board()), Grids: []solver.Board{wrong.Board(), solution.Board()}})
		s.Predictions.Wrong = append(s.Predictions.Wrong, findings.Answer{
			File: "a.csv", Line: 8, AnswerFile: "replies.jsonl", AnswerLine: 7, Sample: sample,
			Puzzle: puzzle.Board(), Solution: solution.Board(), Grid: new(wrong.Board()),
		})
	}
	page := string(pageOf(t, s.WriteJSON))
	for _, want := range []string{wrong.String(), "<bdi>replies.jsonl:7, sample 1 and 2<", "the puzzle is at a.csv:8"} {
		if n := strings.Count(page, want); n != 1 {
			t.Errorf("the page has %s %d times", want, n)
		}
	}
}

func TestEveryKindOfFindingHasAGuide(t *testing.T) {
	source, err := parser.ParseFile(token.NewFileSet(), "../findings/findings.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	kinds := 0
	for node := range ast.Preorder(source) {
		if spec, ok := node.(*ast.ValueSpec); ok && spec.Type != nil && len(spec.Values) == 1 {
			if name, ok := spec.Type.(*ast.Ident); ok && name.Name == "Kind" {
				kind, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
				if kinds++; guides[findings.Kind(kind)].meaning == "" {
					t.Errorf("the page cannot explain %s", kind)
				}
			}
		}
	}
	if kinds != len(guides) {
		t.Errorf("%d guides for %d kinds", len(guides), kinds)
	}
}
