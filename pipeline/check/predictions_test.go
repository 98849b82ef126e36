package check

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/solver"
)

func TestPredictionsAreGraded(t *testing.T) {
	p := sound()[0] // has 22 clues, and so 59 blanks
	guess := func(answer any) string { return fmt.Sprint(p, ",", answer) }
	text := lines("puzzle,solution,guess",
		guess(p.solution), guess(p.misfilled().solution), guess(p.relabelled().solution), guess(p.padded().puzzle),
		guess(""), guess("I give up"), fmt.Sprint(p.padded(), ",", p.solution))
	c := mustCheck(t, text, Config{Predictions: "guess"}).want(t)
	want := findings.Score{Puzzles: 6, Correct: 1, Valid: 2, Unreadable: 2, Blanks: 6 * 59, CorrectBlanks: 59 + 58 + 0 + 1, GivensKept: 3}
	if got := c.Predictions; got.ByClues[22] != want || got.ByClues[23].Accuracy() != 1 || got.Total.Puzzles != 7 || c.StoredCompared != 7 {
		t.Errorf("got %+v, want %+v for 22 clues", got, want)
	}
	mustCheck(t, text, Config{Predictions: "guess", MinAccuracy: 2.0 / 7}).want(t)
	mustCheck(t, text, Config{Predictions: "guess", MinAccuracy: .29}).want(t, "0: low-accuracy: 2 of 7 predictions")
	mustCheck(t, text, Config{Predictions: "guess", MinAccuracy: 1}).want(t,
		"3: wrong-prediction: breaks a rule", "4: wrong-prediction: contradicts", "5: wrong-prediction: leaves 58 cells blank",
		"6: wrong-prediction: empty", "7: wrong-prediction: the prediction has")
}

func TestPredictionsAreNeverTakenForTheStoredSolution(t *testing.T) {
	c := mustCheck(t, lines("puzzle,solution", sound()[0].misfilled()), Config{Predictions: "solution"}).want(t)
	if c.StoredCompared != 0 || c.Predictions.Total.Puzzles != 1 {
		t.Errorf("got\n%s", c)
	}
}

func TestAnyValidCompletionIsCorrect(t *testing.T) {
	loose := sound()[0].loosened().puzzle
	text := lines("puzzle,guess", otherSolution(t, loose), pair{loose, reference(loose, 2).Solution})
	c := mustCheck(t, text, Config{Predictions: "guess", MinAccuracy: 1}).want(t, "2: multiple", "3: multiple")
	if total := c.Predictions.Total; total.Correct != 2 || total.BlankAccuracy() != 1 {
		t.Errorf("got %+v", total)
	}
}

func TestNothingGradedMeetsNoAccuracy(t *testing.T) {
	text := lines("puzzle,count,guess", fmt.Sprint(sound()[0].spoiled(false).puzzle, ",0,"))
	mustCheck(t, text, Config{ExpectCount: "count", Predictions: "guess", MinAccuracy: 1}).want(t, "0: low-accuracy")
}

// answers returns the solutions of the first n sound puzzles, each through
// format, but for the answers that are planted by row from 0.
func answers(n int, format string, planted map[int]any) string {
	var rows []any
	for i, p := range sound()[:n] {
		answer, ok := planted[i]
		if !ok {
			answer = p.solution
		}
		rows = append(rows, strings.NewReplacer("PUZZLE", p.puzzle.String(), "SOLUTION", p.solution.String(), "ANSWER", fmt.Sprint(answer)).Replace(format))
	}
	return lines(rows...)
}

func TestDamagedRowsShiftNoPrediction(t *testing.T) {
	text := dataset(900, map[int]any{50: sound()[0].String()[1:]})
	damage := map[int]any{0: "", 1: "123", 100: "", 101: "I cannot solve this", 500: sound()[500].solution.String()[1:], 899: ""}
	for _, test := range []struct{ header, format, column string }{
		{"", "ANSWER", ""},
		{"prediction\n", "ANSWER", ""},
		{"", "PUZZLE,ANSWER", ""},
		{"900\n", "PUZZLE,ANSWER", ""},
		{"puzzle,output\n", "PUZZLE,ANSWER", ""},
		{"puzzle,solution,predicted\n", "PUZZLE,SOLUTION,ANSWER", ""},
		{"solution,output\n", "SOLUTION,ANSWER", "output"},
		{"", `{"id":1,"prediction":"ANSWER"}`, ""},
	} {
		t.Run(test.header+test.format, func(t *testing.T) {
			file := save(t, test.header+answers(900, test.format, damage)+"\n")
			mustCheck(t, text, Config{PredictionsFile: file, Predictions: test.column, MinAccuracy: 1}).want(t,
				"2: wrong-prediction", "3: wrong-prediction", "50: malformed",
				"102: wrong-prediction", "103: wrong-prediction", "502: wrong-prediction", "901: wrong-prediction")
		})
	}
}

func TestPredictionsFileRunsOnAcrossInputs(t *testing.T) {
	config := Config{
		Source:          datasets.Source{Files: []string{save(t, dataset(2, nil)), save(t, lines(sound()[2].puzzle))}},
		PredictionsFile: save(t, solved(t, dataset(3, nil), pipeline.Config{})), Predictions: "solution", MinAccuracy: 1,
	}
	if c := mustCheck(t, "", config).want(t); c.Predictions.Total.Correct != 3 {
		t.Errorf("got\n%s", c)
	}
}

func TestPredictionsFileThatDoesNotPairIsRefused(t *testing.T) {
	for want, file := range map[string]string{
		"ends after 9 predictions, with none for stdin:11": answers(9, "ANSWER", nil),
		":11: more predictions than the input's 10":        answers(11, "ANSWER", nil),
		":3: the puzzle is not that of stdin:3":            lines("puzzle,prediction", sound()[0], sound()[2]),
		"choose one with Predictions":                      answers(10, "SOLUTION,ANSWER", nil),
		"say with Predictions":                             "output,solution\n" + answers(10, "oops,SOLUTION", nil),
		"which column to grade":                            "puzzle,solution,output\n" + answers(10, "PUZZLE,SOLUTION,ANSWER", map[int]any{0: solver.Grid{}}),
	} {
		mustRefuse(t, dataset(10, nil), Config{PredictionsFile: save(t, file)}, want)
	}
}

func TestAnswersOutOfOrderAreRefused(t *testing.T) {
	const n = 900 // more than the sample of grids holds
	for name, test := range map[string]struct {
		answer  func(i int) any
		refused bool
	}{
		"one left out":        {func(i int) any { return sound()[i+1].solution }, true},
		"reversed":            {func(i int) any { return sound()[n-1-i].solution }, true},
		"shifted after a bit": {func(i int) any { return sound()[i+min(i/300, 1)].solution }, true},
		"a weak model, shifted": {func(i int) any {
			return []pair{sound()[i+1], sound()[i+1].misfilled(), sound()[i+1].misfilled()}[i%3].solution
		}, true},
		"a few misplaced":   {func(i int) any { return sound()[i+min(i/800, 1)].solution }, false},
		"examples repeated": {func(i int) any { return sound()[i%5].solution }, false},
		"givens ignored":    {func(i int) any { return sound()[i].relabelled().solution }, false},
	} {
		planted := map[int]any{}
		for i := range n {
			planted[i] = test.answer(i)
		}
		_, apart := tryCheck(t, dataset(n, nil), Config{PredictionsFile: save(t, answers(n, "ANSWER", planted))})
		_, beside := tryCheck(t, "puzzle,guess\n"+answers(n, "PUZZLE,ANSWER", planted), Config{Predictions: "guess"})
		for _, err := range []error{apart, beside} {
			if refused := err != nil; refused != test.refused || refused && !strings.Contains(err.Error(), "out of order") {
				t.Errorf("%s: got %v", name, err)
			}
		}
	}
}
