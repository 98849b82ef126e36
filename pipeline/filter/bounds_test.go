package filter

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/pipeline/internal/runtest"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
)

// Arto Inkala's puzzle of 2012 needs nested chains. Without its first clue it has 292 solutions.
const inkala = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."

// labelled returns puzzles of many ratings and counts of solutions, each with its exact
// values in the input's own columns. The line is the id.
func labelled(t *testing.T) string {
	t.Helper()
	var input, out strings.Builder
	for i, puzzle := range samples.Puzzles()[:40] {
		if i%4 == 3 {
			puzzle[strings.IndexAny(puzzle.String(), "123456789")] = 0
		}
		fmt.Fprintln(&input, puzzle)
	}
	config := pipeline.Config{Search: solver.Options{Limit: 1e6}}
	config.Source.Reader, config.Output.Writer = strings.NewReader(input.String()), &out
	config.Output.Columns = strings.Fields("line puzzle solutions se_rating technique level se_pearl se_diamond minimal")
	_, err := pipeline.Solve(t.Context(), config)
	runtest.Must(t, err)
	return out.String()
}

func tryRun(t *testing.T, input string, config Config) (*Summary, error) {
	t.Helper()
	config.Source.Reader, config.Output.Writer = strings.NewReader(input), io.Discard
	return Run(t.Context(), config)
}

// A computed column must compare as its exact value does. Under a bound, the only other
// outcome is an error that says so.
func TestNoBoundIsTakenForAValue(t *testing.T) {
	input := labelled(t)
	conditions := []string{"technique = ''", "se_rating != ''", "level != ''"}
	for name, values := range map[string]string{
		"solutions": "0 1 2 2.5 3 7 100", "se_rating": "-1 1.5 2.6 2.65 7.1 7.2 8.3 30", "se_pearl": "1.2 2", "se_diamond": "1.2",
		"level": "easy medium hard diabolical", "technique": "pointing naked-single unique-rectangle forcing-chain",
	} {
		for value := range strings.FieldsSeq(values) {
			operators := []string{"=", "!=", "<", "<=", ">", ">="}
			if name == "level" || name == "technique" {
				operators = operators[:2]
			}
			for _, operator := range operators {
				conditions = append(conditions, name+" "+operator+" "+value)
			}
		}
	}
	for _, condition := range conditions {
		want, _ := ids(t, input, Config{Where: condition})
		config := Config{Where: "gridmill." + condition}
		if got, _ := ids(t, input, config); !slices.Equal(got, want) {
			t.Errorf("%s: got %d, want %d", condition, got, want)
		}
		config.Search.Limit, config.MaxRating = 3, 20
		summary, err := tryRun(t, input, config)
		if _, open := errors.AsType[run.OpenError](err); !open && (err != nil || summary.Written != int64(len(want))) {
			t.Errorf("%s under bounds: got %v, %v, want %d records", condition, summary, err, len(want))
		}
	}
}

func TestColumnsEqualTheirExactValues(t *testing.T) {
	input := labelled(t)
	for name := range strings.FieldsSeq("solutions se_rating technique level se_pearl se_diamond minimal") {
		for _, form := range []string{"%s = gridmill.%[1]s", "gridmill.%s = `%[1]s`"} {
			if got, _ := ids(t, input, Config{Where: fmt.Sprintf(form, name)}); len(got) != 40 {
				t.Errorf(form+": got %[2]d", name, got)
			}
		}
	}
	if got, _ := ids(t, input, Config{Where: "solutions < gridmill.solutions or line = gridmill.solutions and line < 2"}); !slices.Equal(got, []int{1}) {
		t.Errorf("got %d, want the first line", got)
	}
}

func TestABoundIsAnErrorOnlyWhereItLeavesTheAnswerOpen(t *testing.T) {
	const open = -1
	several, empty := "."+inkala[1:], strings.Repeat(".", 81)
	limit := func(n int64) Config { return Config{Search: solver.Options{Limit: n}} }
	upTo := func(most rating.Tenths) Config { return Config{MaxRating: most} }
	hasty := Config{Solver: "backtrack", Search: solver.Options{MaxGuesses: 1}}
	for _, c := range []struct {
		puzzle, where string
		config        Config
		want          int64
	}{
		{several, "solutions = 292", Config{}, 1},
		{empty, "solutions > 1000", Config{}, 1},
		{several, "solutions >= 5", limit(5), 1},
		{several, "solutions > 5", limit(5), open},
		{several, "solutions > 2", limit(2), open},
		{several, "status = unique", limit(1), open},
		{several, "status = solved", limit(1), 1},
		{several, "", Config{Sample: 1, Per: "solutions", Search: solver.Options{Limit: 5}}, open},
		{inkala, "se_rating >= 9.5 and level = diabolical", Config{}, 1},
		{inkala, "se_rating >= 5", upTo(49), 1},
		{inkala, "se_rating >= 10", upTo(49), open},
		{inkala, "not se_rating < 10", upTo(49), open},
		{inkala, "se_rating >= 10 or se_rating > 3", upTo(49), 1},
		{inkala, "se_rating >= 10 and se_rating < 3", upTo(49), 0},
		{inkala, "level = easy", upTo(20), 0},
		{inkala, "level = hard", upTo(20), open},
		{inkala, "technique = x-wing", upTo(49), 0},
		{inkala, "technique = x-chain", upTo(49), open},
		{inkala, "technique = lower-bound", upTo(49), 1},
		{inkala, "", Config{Sample: 1, Per: "se_rating", MaxRating: 49}, open},
		{inkala, "status = unique", hasty, open},
		{inkala, "level = easy", hasty, open},
		{inkala, "solutions = 0", hasty, open},
		{inkala, "minimal and status != undecided", hasty, 0},
	} {
		c.config.Where = c.where
		summary, err := tryRun(t, c.puzzle+"\n", c.config)
		_, isOpen := errors.AsType[run.OpenError](err)
		if c.want == open && !isOpen || c.want != open && (err != nil || summary.Written != c.want) {
			t.Errorf("%+v: got %v, %v, want %d", c.config, summary, err, c.want)
		}
	}
}
