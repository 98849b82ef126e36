//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/registry"
)

// killAt names a variable that holds a puzzle. With it, the binary takes a
// checkpoint every millisecond, and gets SIGKILL as that puzzle reaches a solver:
// at a fixed point in the input, wherever the writer then is.
const killAt = "GRIDMILL_TEST_KILL_AT"

func init() {
	fatal, err := solver.ParseGrid(os.Getenv(killAt))
	if err != nil {
		return
	}
	checkpointEvery = time.Millisecond
	variant, _ := registry.Lookup(registry.Default)
	newSolver := variant.New
	variant.New = func(options solver.Options) solver.Solver { return doomedSolver{newSolver(options), fatal} }
	registry.Register(variant)
}

type doomedSolver struct {
	solver.Solver
	fatal solver.Grid
}

func (s doomedSolver) Solve(ctx context.Context, feed solver.Feed) error {
	return s.Solver.Solve(ctx, doomedFeed{feed, s.fatal})
}

type doomedFeed struct {
	solver.Feed
	fatal solver.Grid
}

func (f doomedFeed) Next() *solver.Batch {
	batch := f.Feed.Next()
	if batch != nil && slices.Contains(batch.Puzzles, f.fatal) {
		_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
		select {}
	}
	return batch
}

// startLongRun writes that many different puzzles to a file in a fresh folder.
func startLongRun(t *testing.T, name string, n int) []solver.Grid {
	t.Chdir(t.TempDir())
	sample, puzzles := samples.Puzzles(), make([]solver.Grid, n)
	var text []byte
	for i := range puzzles {
		transform := symmetry.Random(1, uint64(i))
		puzzles[i] = transform.Apply(&sample[i%len(sample)])
		text = append(puzzles[i].Append(text, '.'), '\n')
	}
	var packer codec.Packer
	packer.Codec, _ = codec.ByExtension(name)
	text, err := packer.Pack(text)
	noError(t, err)
	noError(t, os.WriteFile(name, text, 0o600))
	return puzzles
}

// resume runs solve --resume after a line for the shell, and returns how it
// ended and what it said.
func resume(t *testing.T, prelude, in, out string, workers int) (ended, said string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", fmt.Sprintf(
		"%s\nexec gridmill solve %s -o %s --summary %[3]s.json --workers %d --columns line,puzzle,solution,status,guesses -q --resume", prelude, in, out, workers))
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	output, _ := cmd.CombinedOutput()
	return cmd.ProcessState.String(), string(output)
}

// leftBy returns the rows and the counts of a finished run.
func leftBy(t *testing.T, out string) string {
	t.Helper()
	file, err := os.Open(out)
	noError(t, err)
	defer file.Close()
	decoded, err := codec.NewReader(file)
	noError(t, err)
	rows, err := io.ReadAll(decoded)
	noError(t, err)
	stored, err := os.ReadFile(out + ".json")
	noError(t, err)
	s, err := results.ReadSummary(strings.NewReader(string(stored)))
	noError(t, err)
	return fmt.Sprintln(string(rows), s.Inputs, s.Records, s.Statuses, s.NoGuess, s.Time.Count(), s.Guesses)
}

// wantResumedAsUnbroken finishes the run, and compares it with an unbroken one.
func wantResumedAsUnbroken(t *testing.T, in, out string) {
	t.Helper()
	if ended, said := resume(t, "", in, out, 2); ended != "exit status 0" || !strings.HasPrefix(said, "resuming ") {
		t.Fatalf("the last run: %s: %s", ended, said)
	}
	if left, _ := os.ReadDir("."); len(left) != 3 {
		t.Errorf("the runs leave %v", left)
	}
	resume(t, "", in, "unbroken.csv", 2)
	if diff := cmp.Diff(leftBy(t, "unbroken.csv"), leftBy(t, out)); diff != "" {
		t.Errorf("-unbroken +resumed:\n%.2000s", diff)
	}
}

func TestKilledRunResumes(t *testing.T) {
	// More than the blocks of two workers hold, so the writer cannot be far behind.
	const rows, kills = 40_000, 20
	for in, out := range map[string]string{"in.txt": "out.csv", "in.txt.zst": "out.csv.gz"} {
		t.Run(out, func(t *testing.T) {
			if in != "in.txt" {
				testkit.Long(t)
			}
			puzzles := startLongRun(t, in, rows)
			points := rand.New(rand.NewPCG(1, uint64(len(out)))).Perm(rows)[:kills]
			slices.Sort(points)
			for i, point := range points {
				if ended, said := resume(t, "export "+killAt+"="+puzzles[point].String(), in, out, 1+i%2); ended != "signal: killed" {
					t.Fatalf("at row %d: %s: %s", point, ended, said)
				}
			}
			wantResumedAsUnbroken(t, in, out)
		})
	}
}

// A limit on the size of files stands in for a full disk. The second one leaves
// no room for a row or a checkpoint, and must not cost the earlier ones.
func TestRunResumesAfterAFullDisk(t *testing.T) {
	for _, out := range []string{"out.csv", "out.csv.zst"} {
		startLongRun(t, "in.txt", 5000)
		for _, blocks := range []string{"100", "0", "200"} {
			ended, said := resume(t, "ulimit -f "+blocks, "in.txt", out, 2)
			if ended != "exit status 2" || !strings.Contains(said, "file too large; ") ||
				!strings.Contains(said, "kept in "+out+".partial, and the same command with --resume goes on") {
				t.Fatalf("with %s blocks: %s: %s", blocks, ended, said)
			}
		}
		wantResumedAsUnbroken(t, "in.txt", out)
	}
}
