package check

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
)

func jsonLines(records ...map[string]any) string {
	var text []byte
	for _, record := range records {
		line, _ := json.Marshal(record)
		text = append(append(text, line...), '\n')
	}
	return string(text)
}

// numbers returns a grid's digits with an offset.
func numbers(g solver.Grid, offset int) (list []int) {
	for _, digit := range g {
		list = append(list, int(digit)+offset)
	}
	return list
}

func beside(left, right solver.Grid) (text string) {
	for c := 0; c < solver.NumCells; c += 9 {
		text += left.String()[c:c+9] + "   " + right.String()[c:c+9] + "\n"
	}
	return text
}

func TestHeadingOfAReplyIsNoComment(t *testing.T) {
	p := sound()[0]
	for text, want := range map[string]string{
		"# Solution: @\n## Solution: @\n":              "true true",
		"The answer is @.\nIt is @, I hope.\n":         "true true",
		"So, then, @\n# @\n":                           "true true",
		"No idea\nIt is @":                             "false true",
		"@\n## @":                                      "true true",
		"#Answer is @\n@\n":                            "true true",
		"# by model 7\nIt is @\n# I give up\n":         "true false",
		"# by model 7\n@\n# next\n# @\n@ # the last\n": "true true",
		"prediction\n@\n# My answer, then: @\n":        "true true",
	} {
		var grades strings.Builder
		file := save(t, strings.ReplaceAll(text, "@", p.solution.String()))
		mustCheck(t, lines(p.puzzle, p.puzzle), Config{PredictionsFile: file, Grades: &results.Output{Writer: &grades}})
		var correct []string
		for _, row := range strings.Fields(grades.String())[1:] {
			correct = append(correct, strings.Split(row, ",")[3])
		}
		if got := strings.Join(correct, " "); got != want {
			t.Errorf("got %s, want %s, for %q", got, want, text)
		}
	}
}

func TestAnswersAreFoundInText(t *testing.T) {
	p := sound()[0]
	right, wrong := p.solution.String(), p.misfilled().solution.String()
	say := func(role, text string) map[string]string { return map[string]string{"role": role, "content": text} }
	var records []map[string]any
	want := "line,sample,readable,correct,valid,blank_accuracy,givens_kept\n"
	for i, test := range []struct {
		answer any
		grades string
	}{
		{"I give up", "false,false,false,0,false"},
		{"```\n" + right + "\n```", "true,true,true,1,true"},
		{wrong + " No, it is " + right + ".", "true,true,true,1,true"},
		{"<answer>" + wrong + "</answer> or " + right, "true,false,false,0.983051,true"},
		{beside(p.puzzle, p.solution), "true,true,true,1,true"},
		{"The puzzle is " + p.puzzle.String() + ", but I cannot solve it.", "false,false,false,0,false"},
		{p.puzzle.String(), "true,false,false,0,true"},
		{numbers(p.solution, 0), "true,true,true,1,true"},
		{numbers(p.solution, 1), "true,true,true,1,true"},
		{numbers(p.solution, -1), "true,true,true,1,true"},
		{[]any{say("user", "Like "+right), say("assistant", "No idea")}, "false,false,false,0,false"},
		{[]any{say("user", "Go on"), say("assistant", "It is "+right)}, "true,true,true,1,true"},
		{[]any{map[string]string{"role": "assistant", "content": wrong, "reasoning": right}}, "true,false,false,0.983051,true"},
		{[]any{map[string]string{"type": "thinking", "thinking": wrong}, map[string]string{"type": "text", "text": right}}, "true,true,true,1,true"},
		{[]any{}, "false,false,false,0,false"},
		{p.relabelled().solution, "true,false,true,0,false"},
		{nil, "false,false,false,0,false"},
	} {
		records = append(records, map[string]any{"puzzle": p.puzzle, "reply": test.answer})
		want += fmt.Sprintf("%d,1,%s\n", i+1, test.grades)
	}
	text := jsonLines(records...)
	for _, file := range []string{"", save(t, text)} {
		var grades strings.Builder
		dataset := text
		if file != "" {
			dataset = strings.Repeat(lines(p.puzzle), len(records))
		}
		mustCheck(t, dataset, Config{Predictions: "reply", PredictionsFile: file, Grades: &results.Output{Writer: &grades}}).want(t)
		if diff := cmp.Diff(want, grades.String()); diff != "" {
			t.Errorf("with the file %q: %s", file, diff)
		}
	}
}

func TestLinesOfProseAndWholeConversations(t *testing.T) {
	for _, format := range []string{"Well, I think it is ANSWER.", "<answer>ANSWER</answer>", `{"samples":["ANSWER","It is ANSWER"]}`} {
		file := save(t, answers(5, format, map[int]any{1: "unknown"}))
		if c := mustCheck(t, dataset(5, nil), Config{PredictionsFile: file}).want(t); c.Predictions.Total.Accuracy() != 0.8 {
			t.Errorf("%s:\n%s", format, c)
		}
	}
	const chat = `{"messages":[{"role":"user","content":"Solve PUZZLE"},{"role":"assistant","content":"It is ANSWER"}]}`
	c := mustCheck(t, answers(5, chat, map[int]any{1: sound()[1].misfilled().solution}), Config{Predictions: "messages"}).want(t)
	if c.Predictions.Total.Accuracy() != 0.8 || c.StoredCompared != 0 {
		t.Errorf("got\n%s", c)
	}
}

func TestListsAreSamples(t *testing.T) {
	p := sound()[0]
	right, wrong, other := p.solution, p.misfilled().solution, p.relabelled().solution
	record := func(level string, samples ...any) map[string]any {
		return map[string]any{"puzzle": p.puzzle, "level": level, "samples": samples}
	}
	var grades strings.Builder
	c := mustCheck(t, jsonLines(
		record("a", wrong, numbers(right, 1), right, other),
		record("a", wrong, right, "?", "?"), // a tie, which the first wins
		record("b", wrong, wrong, other, nil),
		map[string]any{"puzzle": "short", "level": "c", "samples": []any{right}},
	), Config{Predictions: "samples", By: "level", Grades: &results.Output{Writer: &grades}, Keep: []string{"level"}}).want(t, "4: malformed")

	got := &c.Predictions
	figures := fmt.Sprintf("%.4f %.4f %.4f %.4f", got.PassAt(1), got.PassAt(2), got.PassAt(4), got.VoteAccuracy())
	if want := fmt.Sprintf("%.4f %.4f %.4f %.4f", 3.0/12, (5.0/6+3.0/6)/3, 2.0/3, 1.0/3); figures != want {
		t.Errorf("pass@1, 2 and 4 and the vote are %s, want %s", figures, want)
	}
	if by := got.By; len(by.Groups) != 2 || by.Label(0) != "a" || by.Groups[0].Score.Accuracy() != 3.0/8 {
		t.Errorf("grouped as %+v", by)
	}
	if len(got.Wrong) != 6 || got.Wrong[1].Sample != 4 || *got.Wrong[1].Grid.Grid() != other || len(got.Unreadable) != 3 || got.Unreadable[0].Text != "?" {
		t.Errorf("kept %+v and %+v", got.Wrong, got.Unreadable)
	}
	if rows := strings.Split(grades.String(), "\n"); len(rows) != 15 || rows[2] != "1,2,true,true,true,1,true,a" || rows[13] != "4,1,true,,,,,c" {
		t.Errorf("graded as\n%s", &grades)
	}
}

func TestDoubtfulGradesNameTheRemedy(t *testing.T) {
	lowered := func(i int) any {
		return strings.Map(func(r rune) rune { return r - 1 }, sound()[i].solution.String())
	}
	for want, answer := range map[string]func(int) any{
		`cannot be read, as at stdin:2, which has no grid in its text: "no"`: func(int) any { return "no" },
		"give CellOffset -1": lowered,
		"ignore the givens":  func(i int) any { return sound()[i+100].solution },
		"<nil>":              func(i int) any { return sound()[i].misfilled().solution },
	} {
		text := "puzzle,guess\n" + answers(4, "PUZZLE,ANSWER", map[int]any{0: answer(0), 1: answer(1), 2: answer(2)})
		if got := fmt.Sprint(mustCheck(t, text, Config{Predictions: "guess"}).Predictions.Doubt()); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	config := Config{Predictions: "guess", MinAccuracy: 1}
	config.Source.CellOffset = new(-1)
	mustCheck(t, "puzzle,guess\n"+answers(2, "PUZZLE,ANSWER", map[int]any{0: lowered(0), 1: lowered(1)}), config).want(t)
}

// A training loop writes one line, and waits for its grade before it writes the next.
func TestEachLineOfAPipeIsGradedBeforeTheNext(t *testing.T) {
	for _, apart := range []bool{false, true} {
		in, toCheck := io.Pipe()
		fromCheck, out := io.Pipe()
		config := Config{Predictions: "completion", Grades: &results.Output{Writer: out, NoHeader: true}}
		config.Source.Reader, config.Output.Writer = in, io.Discard
		if apart {
			config.Source.Files, config.PredictionsFile = []string{save(t, dataset(40, nil))}, "-"
		}
		done := make(chan error, 1)
		go func() {
			_, err := Run(t.Context(), config)
			out.CloseWithError(err)
			done <- err
		}()
		grades := bufio.NewReader(fromCheck)
		if !apart {
			_, _ = io.WriteString(toCheck, `{"prompt":"Solve 123","completion":"No"}`+"\n")
			if grade, err := grades.ReadString('\n'); grade != "1,1,false,,,,\n" {
				t.Fatalf("for a malformed first line, got %q, %v", grade, err)
			}
		}
		for line := range strings.Lines(answers(40, `{"prompt":"Solve PUZZLE","completion":"It is ANSWER"}`, nil)) {
			_, _ = io.WriteString(toCheck, line)
			if grade, err := grades.ReadString('\n'); !strings.HasSuffix(grade, ",true,1,true\n") {
				t.Fatalf("got %q, %v", grade, err)
			}
		}
		if _ = toCheck.Close(); <-done != nil {
			t.Error("the check failed")
		}
	}
}

func TestNoReplyChangesTheGradeOfAnother(t *testing.T) {
	p := sound()[0]
	ones := strings.Join(strings.Split(strings.ReplaceAll(p.puzzle.String(), ".", "1"), ""), " ")
	replies := []any{ones, numbers(p.solution, 0), numbers(p.solution, 1), numbers(p.solution, -1), p.solution, p.puzzle, "It is " + p.solution.String()}
	lastGrade := func(replies ...any) string {
		var records []map[string]any
		for _, reply := range replies {
			records = append(records, map[string]any{"puzzle": p.puzzle, "reply": reply})
		}
		var grades strings.Builder
		mustCheck(t, jsonLines(records...), Config{Predictions: "reply", Grades: &results.Output{Writer: &grades}})
		rows := strings.Fields(grades.String())
		_, grade, _ := strings.Cut(rows[len(rows)-1], ",")
		return grade
	}
	for _, reply := range replies {
		alone := lastGrade(reply)
		for _, other := range replies {
			if got := lastGrade(other, other, reply); got != alone {
				t.Errorf("%v gets %s alone, and %s after %v", reply, alone, got, other)
			}
		}
	}
	if got := lastGrade(ones); !strings.HasSuffix(got, ",true") {
		t.Errorf("blanks filled with 1 keep the givens, but get %s", got)
	}
}

func TestOversizedReplyIsOnlyAFailedSample(t *testing.T) {
	for header, format := range map[string]string{"": `{"puzzle":"PUZZLE","reply":"ANSWER"}`, "puzzle,reply\n": "PUZZLE,ANSWER"} {
		for _, row := range []int{0, 2} {
			long := strings.Repeat("hm ", 1<<20) + sound()[row].solution.String()
			c := mustCheck(t, header+answers(4, format, map[int]any{row: long}), Config{Predictions: "reply"}).want(t)
			if total := c.Predictions.Total; total.Puzzles != 4 || total.Correct != 3 || total.Unreadable != 1 {
				t.Errorf("%s, row %d: got %+v", format, row, total)
			}
		}
	}
}

func TestAReplyMayStandBesideItsParsedAnswer(t *testing.T) {
	p, other := sound()[0], sound()[1].solution
	for column, record := range map[string]string{
		"parsed":   fmt.Sprintf(`{"puzzle":"%s","raw":"I think %s","parsed":"%[2]s"}`, &p.puzzle, &p.solution),
		"response": fmt.Sprintf(`{"puzzle":"%s","solution":"%s","response":"It is %[2]s","answer":"%s"}`, &p.puzzle, &p.solution, &other),
	} {
		if c := mustCheck(t, record, Config{Predictions: column}); c.Predictions.Total.Correct != 1 {
			t.Errorf("%s: got %+v", column, c.Predictions.Total)
		}
	}
}
