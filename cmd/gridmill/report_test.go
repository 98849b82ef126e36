package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/report"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

// The commands that a page suggests are real ones, whatever the file is called.
func TestSuggestedCommandsRun(t *testing.T) {
	const name = `-it's $(a) "file".txt`
	t.Chdir(t.TempDir())
	puzzle := samples.Puzzles()[0]
	noError(t, os.WriteFile(name, []byte(puzzle.String()+"\n"), 0o600))

	s := &findings.Summary{Run: results.Summary{Inputs: []results.Input{{Name: name}}}}
	s.External = findings.External{Name: "mine", Command: "gridmill solve -q --no-header --columns solution"}
	for kind := range strings.FieldsSeq("malformed invalid unsolvable multiple undecided wrong-solution wrong-count changed too-many-removed not-minimal disagreement crash hang") {
		s.Add(&findings.Finding{File: name, Line: 1, Kind: findings.Kind(kind), Puzzle: &puzzle})
	}
	var page bytes.Buffer
	noError(t, report.CheckHTML(&page, s))

	commands := map[string]bool{}
	for _, command := range suggestedCommands(page.String()) {
		commands[command] = true
	}
	if delete(commands, s.External.Command); len(commands) < 10 {
		t.Errorf("the page suggests only %v", commands)
	}
	for command := range commands {
		args, err := shellquote.Split(command)
		noError(t, err)
		var said strings.Builder
		if code := run(t.Context(), args, nil, io.Discard, &said); code != exitDone {
			t.Errorf("%s: exit code %d: %s", command, code, &said)
		}
	}
}

// A suggested command reads the input as the check did, and mends what it found.
func TestSuggestedCommandsReadTheSameInput(t *testing.T) {
	puzzle, other := samples.Puzzles()[0], samples.Puzzles()[1]
	solved, err := bands.Solve(t.Context(), puzzle, solver.Options{})
	noError(t, err)
	right, wrong := solved.Solution.String(), strings.Repeat("123456789", 9)
	plain := fmt.Sprintf("puzzle,solution\n%s,%s\n", puzzle, wrong)
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	member, _ := archive.Create("x.csv")
	_, _ = io.WriteString(member, plain) // Close reports any failure
	noError(t, archive.Close())
	offset := func(grid string) string {
		var numbers []string
		for _, c := range strings.ReplaceAll(grid, ".", "0") {
			numbers = append(numbers, fmt.Sprint(c-'0'+20))
		}
		return "[" + strings.Join(numbers, ",") + "]"
	}

	for _, c := range []struct{ name, content, arguments, want string }{
		{"a.zip", zipped.String(), "a.zip", "repair a.zip -o"},
		{"one.csv", plain, "'o*.csv'", "repair one.csv -o"},
		{"numbers.csv", fmt.Sprintf("2,1,pred\n%s,%s,%s\n", puzzle, wrong, right), "numbers.csv --predictions pred", "--puzzle-column=1 --solution-column=2"},
		{"#1.csv", plain, "'#1.csv'", "repair ./#1.csv -o"},
		{"repaired.csv", plain, "repaired.csv", "-o repaired-2.csv"},
		{"unused.csv", plain, "-", "repair - -o"},
		{"a.txt", plain, "a.txt --input-format csv", "--input-format=csv"},
		{"two.csv", fmt.Sprintf("a,-b c,d\n%s,%s,%s\n", other, puzzle, wrong), "two.csv '--puzzle-column=-b c' --solution-column 3", "--solution-column=3"},
		{"tokens.jsonl", fmt.Sprintf(`{"puzzle":%s,"solution":%s}`, offset(puzzle.String()), offset(wrong)), "tokens.jsonl --cell-offset 20", "--cell-offset=20"},
		{"graded.csv", fmt.Sprintf("q,solution,s\n%s,%s,%s\n", puzzle, right, wrong), "graded.csv --predictions solution", "--solution-column=s"},
	} {
		t.Chdir(t.TempDir())
		noError(t, os.WriteFile(c.name, []byte(c.content), 0o600))
		paste := func(command string, want int) {
			args, err := shellquote.Split(command)
			noError(t, err)
			var said strings.Builder
			if code := run(t.Context(), args, strings.NewReader(c.content), io.Discard, &said); code != want {
				t.Fatalf("%s: exit code %d: %s", command, code, &said)
			}
		}
		paste("gridmill check --summary check.json "+c.arguments, exitFindings)
		paste("gridmill report check.json -o page.html", exitDone)
		page, err := os.ReadFile("page.html")
		noError(t, err)
		commands := suggestedCommands(string(page))
		if len(commands) != 1 || !strings.Contains(commands[0], c.want) {
			t.Fatalf("after check %s the page suggests %q, want %q", c.arguments, commands, c.want)
		}
		paste(commands[0], exitDone)
		if changes, err := os.ReadFile("changes.csv"); err != nil || bytes.Count(changes, []byte("\n")) != 2 {
			t.Errorf("%s makes the changes %q: %v", commands[0], changes, err)
		}
	}
}

func suggestedCommands(page string) (commands []string) {
	for _, m := range regexp.MustCompile(`<code>(gridmill [^<]*)</code><button`).FindAllStringSubmatch(page, -1) {
		commands = append(commands, html.UnescapeString(m[1]))
	}
	return commands
}
