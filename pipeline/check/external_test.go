package check

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results/findings"
)

// scripted returns an external that knows the first n sound puzzles by heart,
// and runs a shell command in place of the answer to those on some lines.
func scripted(t *testing.T, n int, planted map[int]string) *External {
	t.Helper()
	script := "while read -r p; do case $p in\n"
	for i, p := range sound()[:n] {
		action, ok := planted[i+2]
		if !ok {
			action = "echo $s"
		}
		script += fmt.Sprintf("%s) s=%s; %s;;\n", p.puzzle, p.solution, action)
	}
	return &External{Name: "mine", Command: shellquote.Join(testkit.Tool(t, "sh"), save(t, script+"esac; done\n"))}
}

func TestExternalHasAFindingForEachFault(t *testing.T) {
	const n = 300
	wrong := sound()[98].misfilled().solution
	e := scripted(t, n, map[int]string{
		2: ":", 100: "echo " + wrong.String(), 101: "echo oops >&2; exit 3", 150: "exit 0", 200: "echo $s; kill -9 $$", 250: "sleep 600", 301: ":",
	})
	e.Timeout = 1500 * time.Millisecond
	text := dataset(n, map[int]any{50: "123", 120: sound()[118].spoiled(true)})
	c := mustCheck(t, text, Config{External: e, Workers: 3}).want(t,
		"2: missing-answer: mine: ", "50: malformed", "100: wrong-answer: breaks a rule", "101: crash: exit status 3: oops", "120: invalid",
		"150: missing-answer", "200: crash: killed", "250: hang: timed out after 1.5s", "301: missing-answer")
	if got := c.External; got.Puzzles != n-1 || got.Failed != 7 || got.Slowest != nil {
		t.Errorf("got %+v", got)
	}
	if grids := c.Findings[2].Grids; len(grids) != 2 || *grids[0].Grid() != wrong || *grids[1].Grid() != sound()[98].solution {
		t.Errorf("the wrong answer shows %v", grids)
	}
}

func TestSoundExternalIsStartedFewTimes(t *testing.T) {
	starts := save(t, "")
	e := scripted(t, 20, nil)
	e.Command = shellquote.Join("sh", "-c", `echo >>"$0"; `+e.Command, starts)
	var rows []any
	for i := range 5000 {
		rows = append(rows, sound()[i%20])
	}
	c := mustCheck(t, lines(rows...), Config{External: e, Workers: 2}).want(t)
	if log, _ := os.ReadFile(starts); c.External.Puzzles != 5000 || len(log) == 0 || len(log) > 200 {
		t.Errorf("%d starts for %d puzzles", len(log), c.External.Puzzles)
	}
}

func TestFailFastStopsTheExternal(t *testing.T) {
	e := scripted(t, 40, map[int]string{10: ":", 30: "sleep 600"})
	mustCheck(t, dataset(40, nil), Config{External: e, FailFast: true}).want(t, "10: missing-answer")
}

func TestTimeEachListsTheSlowest(t *testing.T) {
	e := scripted(t, 15, map[int]string{5: "sleep 0.2; echo $s", 9: "exit 1"})
	e.TimeEach = true
	got := mustCheck(t, dataset(15, nil), Config{External: e}).want(t, "9: crash").External
	if len(got.Slowest) != 10 || got.Quickest <= 0 || got.Quickest > got.Slowest[9].Time {
		t.Fatalf("got %+v", got)
	}
	first := got.Slowest[0]
	if want := (findings.TimedPuzzle{File: first.File, Line: 5, Puzzle: sound()[3].puzzle.Board(), Time: first.Time}); !reflect.DeepEqual(first, want) || first.Time < 200*time.Millisecond {
		t.Errorf("the slowest is %+v", first)
	}
}

func TestExternalMustShowEachExpectedCount(t *testing.T) {
	one, none, two := sound()[0], sound()[1].spoiled(false), twoSolutions(t)
	other := otherSolution(t, two.puzzle).solution
	rows := []any{"puzzle,count"}
	for range 3 { // so that equal puzzles meet in a batch
		rows = append(rows, one.puzzle.String()+",1", two.puzzle.String()+",2", two.puzzle.String()+",2", none.puzzle.String()+",0")
	}
	spell := strings.NewReplacer("ONE", one.solution.String(), "FIRST", two.solution.String(), "OTHER", other.String())
	for _, test := range []struct{ one, two, none, fault string }{
		{"echo ONE", "echo FIRST; echo OTHER", ":", ""},
		{"echo $p:1:ONE", "echo $p:2", "echo $p:0", ""},
		{"echo $p,1,ONE", "echo $p,2,OTHER | tr . 0", ":", ""},
		{"echo ONE", "echo FIRST; echo $p 2", "echo none", ""},
		{"echo ONE", "echo FIRST", ":", "missing-answer: lists 1 of 2 solutions"},
		{"echo ONE", "echo FIRST FIRST", ":", "missing-answer: lists 1 of 2 solutions"},
		{"echo ONE", ":", ":", "missing-answer: lists 0 of 2 solutions"},
		{"echo $p:1:ONE", "echo $p:1:FIRST", "echo $p:0", "wrong-answer: counts 1 solution, want 2"},
		{"echo ONE", "echo $p:2:FIRST | sed s/..$/11/", ":", "wrong-answer: its solution"},
	} {
		script := fmt.Sprintf("while read -r p; do case $p in %s) %s;; %s) %s;; *) %s;; esac; done", one.puzzle, test.one, two.puzzle, test.two, test.none)
		e := &External{Name: "mine", Command: shellquote.Join(testkit.Tool(t, "sh"), "-c", spell.Replace(script))}
		var want []string
		for _, line := range []int{3, 4, 7, 8, 11, 12} {
			if test.fault != "" {
				want = append(want, fmt.Sprint(line, ": ", test.fault))
			}
		}
		mustCheck(t, lines(rows...), Config{External: e, ExpectCount: "count"}).want(t, want...)
	}
}

// twoSolutions returns a puzzle that has exactly two, with the first that the reference finds.
func twoSolutions(t *testing.T) pair {
	t.Helper()
	for _, p := range sound() {
		puzzle := p.loosened().puzzle
		if result := reference(puzzle, 3); result.Solutions == 2 {
			return pair{puzzle, reference(puzzle, 2).Solution}
		}
	}
	t.Fatal("no puzzle has two solutions")
	return pair{}
}
