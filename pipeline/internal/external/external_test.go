package external

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/gridtest"
)

// specimens spells puzzles and grids by letter. The puzzles a, b and d are
// unique, c is a full grid that clashes and e is empty. Capitals are their
// solutions, and X is no solution of any.
type specimens struct {
	puzzles map[rune]solver.Grid
	known   map[rune]solver.Result
	*strings.Replacer
}

func newSpecimens(t *testing.T) *specimens {
	t.Helper()
	unique := samples.Puzzles()
	s := &specimens{known: map[rune]solver.Result{}, puzzles: map[rune]solver.Grid{
		'a': unique[0], 'b': unique[1], 'c': gridtest.Grid(t, strings.Repeat("1", 81)), 'd': unique[2], 'e': {},
	}}
	spellings := []string{"X", strings.Repeat("2", 81)}
	for letter, puzzle := range s.puzzles {
		result, err := solver.Solve(t.Context(), bitmask.New(solver.Options{}), puzzle)
		if err != nil {
			t.Fatal(err)
		}
		s.known[letter] = result
		spellings = append(spellings, string(letter), string(puzzle.Append(nil, '0')), string(letter-'a'+'A'), result.Solution.String())
	}
	s.Replacer = strings.NewReplacer(spellings...)
	return s
}

func (s *specimens) batch(letters string) (known []mixed.Answer) {
	for _, letter := range letters {
		batch := solver.Batch{Puzzles: []solver.Grid{s.puzzles[letter]}, Results: []solver.Result{s.known[letter]}}
		known = append(known, mixed.At(&batch, 0))
	}
	return known
}

// describe returns each fault's kind and puzzle, or only the first and "?" if unsure.
func describe(o faults.Outcome) string {
	var words []string
	for _, f := range o.Faults {
		words = append(words, fmt.Sprint([]string{"wrong", "missing", "crash", "hang"}[f.Kind], " ", f.Puzzle))
	}
	if o.Unsure {
		return words[0] + "?"
	}
	return strings.Join(words, ", ")
}

func TestVerify(t *testing.T) {
	s := newSpecimens(t)
	for _, test := range []struct{ puzzles, output, want string }{
		{"aceb", "A\nE\nB\n", ""},
		{"aceb", "4\r\na,A,12\r\nc,\r\n.,E\r\nb,B", ""},
		{"aceb", `{"s":"A"} A no A E B B`, ""}, // repeats, and another solution of the empty grid
		{"aab", "A A B", ""},
		{"abd", "X B X", "wrong 0, wrong 2"},
		{"abd", "X X X", "wrong 0, wrong 1, wrong 2"},
		{"abd", "D", "missing 0, missing 1"},
		{"abda", "B X A", "missing 0, wrong 2"},
		{"acb", "A X B", "wrong 1"},
		{"aeb", "X D B", "wrong 0"}, // D solves the empty grid
		{"a", "", "missing 0"},
		{"a", "A X", "wrong 0"},
		{"a", "X X", "wrong 0"},
		{"c", "X", "wrong 0"},
		{"abd", "", "missing 0?"},
		{"abd", "A B7", "missing 1?"},
		{"abd", "B A D", "missing 0?"},
		{"abd", "X D", "wrong 0?"},
		{"abd", "A B D A", "wrong 2?"},
		{"ebd", "B D", "missing 1?"}, // or B is no answer to the empty grid
	} {
		known := s.batch(test.puzzles)
		outcome, err := verify(t.Context(), strings.NewReader(s.Replace(test.output)), known)
		if got := describe(outcome); err != nil || got != test.want {
			t.Errorf("%+v: got %q, %v", test, got, err)
		}
	}
}

// script returns a program that runs text in sh, with its files in a folder
// whose name a shell would mangle, and which must be empty afterwards.
func script(t *testing.T, text, args string) *Program {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX system")
	}
	folder := filepath.Join(t.TempDir(), "it's $HOME; {out}")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", folder)
	t.Cleanup(func() {
		if err := os.Remove(folder); err != nil {
			t.Error(err)
		}
	})
	program, err := New(shellquote.Join(testkit.Tool(t, "sh"), "-c", text, "sh")+" "+args, "")
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestRun(t *testing.T) {
	s := newSpecimens(t)
	known := s.batch("aceb")
	right, puzzle := s.Replace("A E B"), known[0].Puzzle.String()
	for _, test := range []struct{ script, args, want string }{
		{`read p; test $p = ` + puzzle + ` && echo ` + right, "", ""},
		{`test $# = 2 && grep -q ` + puzzle + ` "$1" && echo ` + right + ` >"${2#--to=}"`, "{in} --to={out}", ""},
		{`echo ` + s.Replace("A E X"), "", "its solution contradicts"},
		{`echo ` + s.Replace("B A"), "", "must come in input order"},
		{`echo ` + right, "{out}", "wrote no file at {out}"},
		{`mkfifo "$1"`, "{out}", "not a regular file"},
		{`ln -s /dev/zero "$1"`, "{out}", "not a regular file"},
		{`echo ` + right + `; echo "out of memory" >&2; exit 3`, "", "crashed: exit status 3: out of memory"},
		{`kill -9 $$`, "", "crashed: signal: killed"},
		{`head -c 20000000 /dev/zero >&2; sleep 600`, "", "printed more than 16 MiB"},
	} {
		outcome, err := script(t, test.script, test.args).Run(t.Context(), known, time.Minute)
		if err != nil || (outcome.Faults == nil) != (test.want == "") || outcome.Faults != nil && !strings.Contains(outcome.Faults[0].Detail, test.want) {
			t.Errorf("%s: got %+v, %v; want %q", test.script, outcome, err, test.want)
		}
	}
}

func TestTimeout(t *testing.T) {
	known := newSpecimens(t).batch("a")
	outcome, err := script(t, "sleep 600", "").Run(t.Context(), known, time.Millisecond)
	if err != nil || describe(outcome) != "hang 0?" || outcome.Faults[0].Detail != "timed out after 1ms" {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

// The child holds a pipe open, so the pipe ends only when the child does.
func TestChildrenAreKilled(t *testing.T) {
	for text, interrupted := range map[string]bool{"sleep 600 & echo; wait": true, "sleep 600 & echo": false} {
		cmd := script(t, text, "").command("", "")
		files, errFiles := newFiles(nil)
		pipe, end, errPipe := os.Pipe()
		if err := errors.Join(errFiles, errPipe); err != nil {
			t.Fatal(err)
		}
		cmd.Stdout = end
		ctx, cancel := context.WithCancel(t.Context())
		started := make(chan struct{})
		go func() {
			if _, _ = pipe.Read(make([]byte, 1)); interrupted {
				cancel()
			}
			close(started)
		}()
		if _, _, err := supervise(ctx, cmd, files, time.Minute, outputAllowance); errors.Is(err, context.Canceled) != interrupted {
			t.Errorf("%s: got %v", text, err)
		}
		<-started
		cancel()
		files.remove()
		if err := errors.Join(end.Close(), pipe.SetReadDeadline(time.Now().Add(time.Minute))); err != nil {
			t.Fatal(err)
		}
		if _, err := io.ReadAll(pipe); err != nil {
			t.Errorf("%s: the child lives on: %v", text, err)
		}
		pipe.Close()
	}
}
