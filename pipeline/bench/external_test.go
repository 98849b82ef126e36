package bench

import (
	"context"
	"errors"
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
	"github.com/gridmill/gridmill/solver"
)

// oddJudge knows a unique puzzle, a full grid that clashes, the empty grid and
// another unique puzzle. The replacer turns A and B into the solutions of the
// first and the last, and a and b into those puzzles.
func oddJudge(t *testing.T) (*judge, *strings.Replacer) {
	t.Helper()
	unique, clashing := samples.Puzzles(), testkit.Grid(t, strings.Repeat("1", 81))
	j, err := newJudge(t.Context(), &sample{puzzles: []solver.Grid{unique[0], clashing, {}, unique[1]}, lines: []int64{11, 12, 13, 14}}, 2)
	if err != nil {
		t.Fatal(err)
	}
	return j, strings.NewReplacer("A", j.known[0].Solution.String(), "B", j.known[3].Solution.String(), "E", j.known[2].Solution.String(),
		"a", unique[0].String(), "b", string(unique[1].Append(nil, '0')), "C", clashing.String())
}

func TestVerifyOutput(t *testing.T) {
	j, grids := oddJudge(t)
	for output, want := range map[string]string{
		"A\nE\nB\n":                       "",
		"4\r\na,A,12\r\nC,\r\n.,E\r\nb,B": "",
		`{"s":"A"} A no A E B B`:          "", // repeats, and another solution of the empty grid
		"":                                "no answer to puzzle 1 of the sample (from line 11)",
		"A\nE\n":                          "no answer to puzzle 4",
		"A\nE\nB7\n":                      "no answer to puzzle 4",
		"B\nE\nA\n":                       "no answer to puzzle 1 of the sample (from line 11): the next solution is that of puzzle 4",
		"A\nE\nC\n":                       "wrong answer to puzzle 4",
		"A\nE\nB\nA\n":                    "when no puzzle with a solution is left",
	} {
		err := j.verifyOutput(t.Context(), strings.NewReader(grids.Replace(output)), 4)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", output, err, want)
		}
	}
}

// script returns an external that runs text in sh, in a folder whose name a
// shell would mangle.
func script(t *testing.T, j *judge, text, args string) *process {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a POSIX system")
	}
	folder := filepath.Join(t.TempDir(), "it's $HOME; {out}")
	if err := os.Mkdir(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	command := shellquote.Join(testkit.Tool(t, "sh"), "-c", text, "sh") + " " + args
	return &process{External{Name: "x", Command: command}, folder, time.Minute, j, time.Now}
}

func TestProcess(t *testing.T) {
	j, grids := oddJudge(t)
	right, puzzle := grids.Replace("A E B"), grids.Replace("a")
	for _, test := range []struct{ script, args, want string }{
		{`read p; test $p = ` + puzzle + ` && echo ` + right, "", ""},
		{`test $# = 2 && grep -q ` + puzzle + ` "$1" && echo ` + right + ` >"${2#--to=}"`, "{in} --to={out}", ""},
		{`echo ` + grids.Replace("A E C"), "", "wrong answer to puzzle 4"},
		{`test -e "$1.seen" || echo ` + right + ` >"$1"; : >"$1.seen"`, "{out}", "wrote no file at {out}"}, // the second time
		{`echo ` + right + `; echo "out of memory" >&2; exit 3`, "", "crashed: exit status 3: out of memory"},
		{`kill -9 $$`, "", "crashed: signal: killed"},
		{`head -c 20000000 /dev/zero >&2; sleep 600`, "", "printed more than 16 MiB"},
	} {
		_, _, err := script(t, j, test.script, test.args).run(t.Context(), 4, 2)
		if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.script, err, test.want)
		}
	}
}

func TestTimeout(t *testing.T) {
	j, _ := oddJudge(t)
	p := script(t, j, "sleep 600", "")
	p.timeout = time.Millisecond
	if _, _, err := p.run(t.Context(), 1, 1); err == nil || !strings.Contains(err.Error(), "timed out after 1ms") {
		t.Errorf("got %v", err)
	}
}

// The child holds a pipe open, so the pipe ends only when the child does.
func TestChildrenAreKilled(t *testing.T) {
	j, _ := oddJudge(t)
	for text, interrupted := range map[string]bool{"sleep 600 & echo; wait": true, "sleep 600 & echo": false} {
		p := script(t, j, text, "")
		cmd, err := p.command("", "")
		if err != nil {
			t.Fatal(err)
		}
		pipe, end, err := os.Pipe()
		if err != nil {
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
		if _, err := p.supervise(ctx, cmd, outputAllowance); errors.Is(err, context.Canceled) != interrupted {
			t.Errorf("%s: got %v", text, err)
		}
		<-started
		cancel()
		if err := errors.Join(end.Close(), pipe.SetReadDeadline(time.Now().Add(time.Minute))); err != nil {
			t.Fatal(err)
		}
		if _, err := io.ReadAll(pipe); err != nil {
			t.Errorf("%s: the child lives on: %v", text, err)
		}
		pipe.Close()
	}
}

func TestQQwing(t *testing.T) {
	command := shellquote.Join(testkit.Tool(t, "qqwing"), "--solve", "--one-line", "--puzzle", "--stats")
	record := mustRun(t, Config{Solvers: []string{}, Externals: []External{{Name: "qqwing", Command: command}}, Sample: 20, Rounds: 2, Time: time.Millisecond})
	if e := record.Files[0].Entries[0]; e.Error != "" || len(e.Rounds) != 2 || e.Command != command {
		t.Errorf("got %+v", e)
	}
}
