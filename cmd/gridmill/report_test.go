//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/findings"
	"github.com/gridmill/gridmill/results/report"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bands"
)

// files has the contents of some files, by their paths. That of "-" is standard input.
type files map[string]string

// A failingCheck is a check, and the first words of each step that its page must offer.
type failingCheck struct {
	files     files
	arguments string
	offers    []string
}

func failingChecks(t *testing.T) map[string]failingCheck {
	t.Helper()
	var p, s [3]string // puzzles, and their solutions
	for i, puzzle := range samples.Puzzles()[:len(p)] {
		result, err := bands.Solve(t.Context(), puzzle, solver.Options{})
		noError(t, err)
		p[i], s[i] = puzzle.String(), result.Solution.String()
	}
	// The first puzzle starts "..165", and its solution "891".
	invalid, unsolvable, spare := "1"+p[0][1:], "3"+p[0][1:], "8"+p[0][1:]
	multiple, wrong := strings.Repeat(".", 27)+p[1][27:], strings.Repeat("123456789", 9)
	lines := func(all ...string) string { return strings.Join(all, "\n") + "\n" }
	stored := lines("puzzle,solution", p[0]+","+wrong, p[1]+","+s[1])
	offset := func(grid string) string {
		var numbers []string
		for _, c := range strings.ReplaceAll(grid, ".", "0") {
			numbers = append(numbers, fmt.Sprint(c-'0'+20))
		}
		return "[" + strings.Join(numbers, ",") + "]"
	}
	many := files{}
	for i := range 21 {
		many[fmt.Sprintf("set/%d.txt", i)] = lines(p[0], invalid)
	}
	chat := func(puzzle, reply string) string {
		const format = `{"messages":[{"role":"user","content":"Solve %s"},{"role":"assistant","content":%q}]}`
		return fmt.Sprintf(format, puzzle, reply)
	}
	const awkward = `-it's $(touch x) "a" *.txt`
	const repair, unique, distinct = "Repair", "Keep only the puzzles", "Keep the first"

	return map[string]failingCheck{
		"no unique puzzle": {files{"a.txt": lines(multiple, unsolvable)}, "a.txt", []string{repair}},
		"nothing stored":   {files{"a.txt": lines(p[1], invalid, unsolvable, p[2][1:])}, "a.txt", []string{unique}},
		"typing errors": {files{"a.csv": lines("puzzle,solution,status", invalid+","+s[0]+",x", p[1]+","+s[1]+",x")},
			"a.csv", []string{repair, unique}},
		"another's label":    {files{"a.csv": lines("puzzle,difficulty", multiple+",easy")}, "a.csv", []string{repair}},
		"another's solution": {files{"a.csv": lines("puzzle,solution", invalid+","+s[1], p[1]+","+s[1])}, "a.csv", []string{unique}},
		"spare clues":        {files{"a.txt": lines(spare)}, "a.txt --minimal", []string{repair}},
		"cut short":          {files{"a.txt": lines("5", p[0], p[1], p[2][:40])}, "a.txt", []string{"Leave out", "If the missing"}},
		"duplicates": {files{"a.txt": lines(p[0], p[0]), "b.txt": lines(p[1], p[0]), "c.txt": lines(p[1])},
			"a.txt b.txt c.txt --distinct", []string{distinct}},
		"conditions": {files{"a.csv": lines("puzzle,by", p[0]+",it's", p[1]+",me", spare+",it's")},
			`a.csv --require "by = \"it's\"" --require 'line < 4'`, []string{"Keep only the records"}},
		"undecided": {files{"a.csv": lines("puzzle,n", inkala+",1")},
			"a.csv --max-guesses 1 --expect-count n --cross-check dlx -o found.txt --junit j.xml", []string{"Search"}},
		"undecided and invalid": {files{"a.txt": lines(inkala, invalid)}, "a.txt --max-guesses 1", []string{"Search"}},
		"stopped":               {files{"a.txt": lines(invalid, p[1])}, "a.txt --fail-fast", []string{"Check every"}},
		"changed": {files{"a.txt": lines(p[0]), "old.csv": lines("puzzle,status", p[1]+",unique")},
			"a.txt --baseline old.csv", []string{"If the changes"}},
		"two of one name": {files{"a/changes.csv": stored, "b/changes.csv": stored, "sound.txt": lines(p[2])},
			"a b sound.txt", []string{repair}},
		"a file without a sound puzzle": {files{"a.txt": lines(p[0]), "b.txt": lines(invalid)}, "a.txt b.txt", []string{unique}},
		"more faults than are kept": {files{"a.txt": lines(p[0]), "b.txt": strings.Repeat(lines(invalid), 150)},
			"a.txt b.txt", []string{unique}},
		"many files":    {many, "set", []string{unique}},
		"an archive":    {files{"a.zip": zipOf(t, stored, lines(p[2]))}, "a.zip", []string{repair}},
		"a pipe":        {files{"-": stored}, "", []string{repair}},
		"awkward names": {files{awkward: lines(multiple), "#1.csv": stored}, shellquote.Join("./"+awkward) + " '#1.csv'", []string{repair, unique}},
		"an odd heading": {files{"a.csv": strings.Replace(stored, "solution", "output_grid", 1)},
			"a.csv", []string{"If the column", "If the column"}},
		"a format that is only read": {files{"a.xml": lines("<a>", `<p g="`+p[0]+`"/>`, `<p g="`+p[0]+`"/>`, "</a>")},
			"a.xml --distinct", []string{distinct}},
		"chosen columns": {files{"a.txt": lines("a,-b c,d", p[1]+","+p[0]+","+wrong)},
			"a.txt --input-format csv '--puzzle-column=-b c' --solution-column 3", []string{repair}},
		"tokens": {files{"a.jsonl": fmt.Sprintf(`{"puzzle":%s,"solution":%s}`, offset(p[0]), offset(wrong))},
			"a.jsonl --cell-offset 20", []string{repair}},
		"graded": {files{"a.csv": lines("q,solution,ground_truth", p[0]+","+s[0]+","+wrong)},
			"a.csv --predictions solution --min-accuracy 1", []string{repair}},
		"a wrong reply": {files{"a.jsonl": lines(chat(p[0], s[0]), chat(p[1], s[2]))},
			"a.jsonl --solution-column messages", []string{repair}},

		// No command can help these.
		"no place for a solution": {files{"a.jsonl": lines(chat(p[0], s[0]), chat(p[1], "I give up."))},
			"a.jsonl --solution-column messages", nil},
		"nothing to keep": {files{"a.txt": lines(invalid, unsolvable)}, "a.txt", nil},
		"paired rows": {files{"a.txt": lines(p[0], invalid), "b.txt": lines(s[0], s[0])},
			"a.txt --predictions-file b.txt", nil},
	}
}

func zipOf(t *testing.T, members ...string) string {
	t.Helper()
	var zipped bytes.Buffer
	archive := zip.NewWriter(&zipped)
	for i, text := range members {
		member, err := archive.Create(fmt.Sprint(i, ".csv"))
		noError(t, err)
		_, err = io.WriteString(member, text)
		noError(t, err)
	}
	noError(t, archive.Close())
	return zipped.String()
}

// Whichever step the reader chooses, page after page, the check comes to pass.
func TestFollowingAPagePassesItsCheck(t *testing.T) {
	for name, c := range failingChecks(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := newUser(t, c.files)
			u.paste("gridmill check --summary first.json " + c.arguments)
			u.paste("gridmill report first.json -o first.html")
			steps := remediesOn(u.files()["first.html"])
			if !slices.EqualFunc(steps, c.offers, func(s step, words string) bool { return strings.HasPrefix(s.purpose, words) }) {
				t.Fatalf("the page offers %q, want %q", steps, c.offers)
			}
			u.follow(steps, u.summary("first.json"))
		})
	}
}

// follow takes each of the steps that the page of a check offers, and all that come of it.
func (u *user) follow(steps []step, before *findings.Summary) {
	u.t.Helper()
	for _, step := range steps {
		u.paste(step.command)
		folder := strings.Fields(step.command)[1]
		after := u.summary(folder + "/first.json")
		stuck := after.Verdict() == before.Verdict() && after.OddColumn == before.OddColumn
		if stuck || after.Total() > before.Total() {
			u.t.Fatalf("%s\nturns %s into %s", step.command, before.Verdict(), after.Verdict())
		}
		if got, want := rulesOf(after), rulesOf(before); !slices.Equal(got, want) {
			u.t.Errorf("%s\nchecks with %q, want %q", step.command, got, want)
		}
		next := remediesOn(u.files()[folder+"/report.html"])
		if after.Passed() != (len(next) == 0) {
			u.t.Fatalf("after %s\nthe verdict is %s, and the page offers %q", step.command, after.Verdict(), next)
		}
		u.follow(next, after)
	}
}

// rulesOf returns the flags of a check that no step may change.
func rulesOf(s *findings.Summary) []string {
	rule := regexp.MustCompile(`^--(expect-count|cross-check|minimal|distinct|require|min-accuracy)=`)
	return slices.DeleteFunc(slices.Clone(s.Run.Arguments), func(word string) bool { return !rule.MatchString(word) })
}

func TestSearchingLongerRepeatsTheRun(t *testing.T) {
	u := newUser(t, files{"a.txt": inkala + "\n"})
	u.paste("gridmill rate a.txt --max-guesses 1 --max-rating 2 --columns status,clues --resume -o solutions.tsv --report first.html")
	steps := stepsOn(u.files()["first.html"])
	if len(steps) != 1 || !strings.Contains(steps[0].command, "gridmill rate a.txt") {
		t.Fatalf("the page offers %q", steps)
	}
	u.paste(steps[0].command)
	rows := strings.Fields(steps[0].command)[1] + "/solutions.tsv"
	if got := u.files()[rows]; got != "status\tclues\nunique\t21\n" {
		t.Errorf("%s holds %q", rows, got)
	}

	// By now the folder holds files of the user's.
	noError(t, os.WriteFile(u.folder+"/"+rows, []byte("edited"), 0o600))
	u.paste(steps[0].command)
}

func TestTheSlowestPuzzlesKeepTheirSymbols(t *testing.T) {
	const puzzle = "...B.D..A.....A."
	for name, text := range map[string]string{"alone": puzzle, "mixed": puzzle + "\n" + inkala} {
		u := newUser(t, files{"a.txt": text + "\n"})
		u.paste("gridmill solve a.txt --symbols ABCD -o rows.csv --summary s.json --report run.html")
		u.paste("gridmill report s.json -o summary.html && gridmill report rows.csv -o rows.html")
		for _, page := range []string{"run.html", "summary.html", "rows.html"} {
			if !strings.Contains(u.files()[page], puzzle) {
				t.Errorf("%s: %s does not show %s", name, page, puzzle)
			}
		}
	}
}

// A summary of an earlier release, or from Go, does not say which rules the check had.
func TestUnknownCheckIsNotRepeated(t *testing.T) {
	puzzle := samples.Puzzles()[0]
	u := newUser(t, files{"a.txt": puzzle.String() + "\n"})
	s := &findings.Summary{Run: results.Summary{Inputs: []results.Input{{Name: "a.txt", Records: 1}}}}
	s.External = findings.External{Name: "mine", Command: "gridmill solve -q --no-header --columns solution", Timeout: time.Minute}
	for kind := range strings.FieldsSeq("unsolvable multiple undecided wrong-count changed disagreement crash hang") {
		s.Add(&findings.Finding{File: "a.txt", Line: 1, Kind: findings.Kind(kind), Puzzle: new(puzzle.Board())})
	}
	var page bytes.Buffer
	noError(t, report.CheckHTML(&page, s))
	steps := stepsOn(page.String())
	if len(steps) != 8 {
		t.Errorf("the page offers %q", steps)
	}
	for _, step := range steps {
		if code := u.paste(step.command); code != exitDone || strings.Contains(step.command, "--report") {
			t.Errorf("%s: exit code %d", step.command, code)
		}
	}
}

type step struct{ purpose, command string }

var stepMarkup = regexp.MustCompile(`<p class="purpose">([^<]*)</p>.*?<code>([^<]*)</code>`)

// remediesOn leaves out the steps that only look at a puzzle.
func remediesOn(page string) []step {
	_, rest, _ := strings.Cut(page, `id="remedies"`)
	section, _, _ := strings.Cut(rest, "</section>")
	return stepsOn(section)
}

func stepsOn(page string) (steps []step) {
	for _, m := range stepMarkup.FindAllStringSubmatch(page, -1) {
		steps = append(steps, step{html.UnescapeString(m[1]), html.UnescapeString(m[2])})
	}
	return steps
}

// A user pastes commands into a shell, in a folder of their own.
type user struct {
	t             *testing.T
	folder, stdin string
}

func newUser(t *testing.T, own files) *user {
	t.Helper()
	u := &user{t, t.TempDir(), own["-"]}
	for name, text := range own {
		path := filepath.Join(u.folder, name)
		noError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		noError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return u
}

// paste returns a command's exit code. It fails the test if gridmill gives an error, or
// a file that was there changes.
func (u *user) paste(command string) int {
	u.t.Helper()
	before := u.files()
	cmd := exec.CommandContext(u.t.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Stdin = u.folder, strings.NewReader(u.stdin)
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	said, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() > exitFindings || bytes.Contains(said, []byte("gridmill: ")) {
		u.t.Fatalf("%s\n%v: %s", command, err, said)
	}
	after := u.files()
	for name, text := range before {
		if after[name] != text {
			u.t.Errorf("%s\noverwrites %s", command, name)
		}
	}
	return cmd.ProcessState.ExitCode()
}

func (u *user) files() files {
	u.t.Helper()
	all, folder := files{}, os.DirFS(u.folder)
	noError(u.t, fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		all[path] = string(text)
		return err
	}))
	return all
}

func (u *user) summary(path string) *findings.Summary {
	u.t.Helper()
	s, err := findings.ReadSummary(strings.NewReader(u.files()[path]))
	noError(u.t, err)
	return s
}
