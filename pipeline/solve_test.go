package pipeline_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/pipeline"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/bitmask"
	"github.com/gridmill/gridmill/solver/gridtest"
	"github.com/gridmill/gridmill/solver/registry"
)

// timeless are the columns that depend on nothing but the puzzle.
var timeless = []string{"puzzle", "solution", "status", "solutions", "guesses"}

func asText(puzzles []solver.Grid) []byte {
	var text []byte
	for i := range puzzles {
		text = append(puzzles[i].Append(text, '.'), '\n')
	}
	return text
}

// timelessRows solves the puzzles, and returns their rows.
func timelessRows(t *testing.T, puzzles []solver.Grid, config pipeline.Config) []string {
	t.Helper()
	var out strings.Builder
	config.Source.Reader = bytes.NewReader(asText(puzzles))
	config.Output = results.Output{Writer: &out, Columns: timeless, NoHeader: true}
	if _, err := pipeline.Solve(t.Context(), config); err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(out.String()))
}

// mixedPuzzles returns the sample with cells changed at random, which gives
// every status that a solver finds by default.
func mixedPuzzles() []solver.Grid {
	random := rand.New(rand.NewPCG(1, 2))
	puzzles := slices.Clone(samples.Puzzles())
	for i := range puzzles {
		for range i % 8 {
			puzzles[i][random.IntN(solver.NumCells)] = uint8(max(random.IntN(80)-70, 0))
		}
	}
	return puzzles
}

func TestRowsDependOnThePuzzleAlone(t *testing.T) {
	for _, name := range []string{"mixed", "multi-solution.txt", "top1465.txt", "random-givens.txt"} {
		t.Run(name, func(t *testing.T) {
			puzzles := mixedPuzzles()
			if name != "mixed" {
				puzzles = gridtest.Corpus(t, name)
			}
			want := timelessRows(t, puzzles, pipeline.Config{Workers: 1})
			if len(want) != len(puzzles) {
				t.Fatalf("%d rows for %d puzzles", len(want), len(puzzles))
			}
			for _, config := range []pipeline.Config{{Workers: 2}, {Workers: 7}, {Workers: 2, Solver: "lanes-go"}} {
				if !slices.Equal(timelessRows(t, puzzles, config), want) {
					t.Errorf("the rows differ with %d workers and solver %q", config.Workers, config.Solver)
				}
			}
			slices.Reverse(puzzles)
			slices.Reverse(want)
			if !slices.Equal(timelessRows(t, puzzles, pipeline.Config{}), want) {
				t.Error("the rows differ with the input reversed")
			}
		})
	}
}

// The hashes are those of the Code Golf Stack Exchange challenge for the fastest solver.
func TestCodeGolfHashes(t *testing.T) {
	for name, want := range map[string]string{
		"golf-17-clue.txt": "0bc8dda364db7b99f389b42383e37b411d9fa022204d124cb3c8959eba252f05",
		"golf-hard.txt":    "b3df4de0e6f9d94b923ff2474db4da792c37e17ed4ad8dca2537fb4d65d35c83",
	} {
		hash := sha256.New()
		fmt.Fprintln(hash, len(gridtest.Corpus(t, name)))
		_, err := pipeline.Solve(t.Context(), pipeline.Config{
			Source: datasets.Source{Files: []string{testkit.Shared(t, "corpus/"+name)}},
			Output: results.Output{Writer: hash, Columns: []string{"puzzle", "solution"}, NoHeader: true},
		})
		if got := fmt.Sprintf("%x", hash.Sum(nil)); err != nil || got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestCompressedOutputHoldsThePlainRows(t *testing.T) {
	puzzles := mixedPuzzles()
	for name, decompress := range map[string]func(io.Reader) (io.Reader, error){
		"out.csv.gz":  func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) },
		"out.csv.zst": func(r io.Reader) (io.Reader, error) { return zstd.NewReader(r, zstd.WithDecoderConcurrency(1)) },
	} {
		// No row is undecided, so the second file is empty.
		for _, only := range [][]solver.Status{nil, {solver.Undecided}} {
			path := filepath.Join(t.TempDir(), name)
			_, err := pipeline.Solve(t.Context(), pipeline.Config{
				Source: datasets.Source{Reader: bytes.NewReader(asText(puzzles))},
				Output: results.Output{Path: path, Columns: timeless, NoHeader: true},
				Only:   only,
			})
			packed, readErr := os.ReadFile(path)
			r, openErr := decompress(bytes.NewReader(packed))
			if err := errors.Join(err, readErr, openErr); err != nil {
				t.Fatal(name, err)
			}
			got, err := io.ReadAll(r)
			if want := strings.Join(timelessRows(t, puzzles, pipeline.Config{Only: only}), ""); err != nil || string(got) != want {
				t.Errorf("%s holds %d bytes, want %d: %v", name, len(got), len(want), err)
			}
		}
	}
}

// An interrupter solves one puzzle at a time, and cancels the run at the empty one.
type interrupter struct{ cancel func() }

func (s interrupter) Solve(ctx context.Context, feed solver.Feed) (err error) {
	for batch := feed.Next(); batch != nil; batch = feed.Next() {
		clear(batch.Results)
		for i, puzzle := range batch.Puzzles {
			if puzzle == (solver.Grid{}) {
				s.cancel()
				return context.Canceled
			}
			if batch.Results[i], err = solver.Solve(ctx, bitmask.New(solver.Options{}), puzzle); err != nil {
				return err
			}
		}
		feed.Done(batch)
	}
	return nil
}

func TestInterruptionKeepsEveryFinishedRow(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	registry.Register(registry.Variant{Name: "interrupter", New: func(solver.Options) solver.Solver { return interrupter{cancel} }})
	puzzles := slices.Clone(samples.Puzzles())
	puzzles[333] = solver.Grid{}
	path := filepath.Join(t.TempDir(), "out.csv")

	_, err := pipeline.Solve(ctx, pipeline.Config{
		Source: datasets.Source{Reader: bytes.NewReader(asText(puzzles))},
		Output: results.Output{Path: path, Columns: []string{"puzzle"}, NoHeader: true},
		Solver: "interrupter", Workers: 1,
	})
	if !errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "333 rows") || !strings.Contains(err.Error(), path+".partial") {
		t.Errorf("got %v", err)
	}
	if got, err := os.ReadFile(path + ".partial"); err != nil || !bytes.Equal(got, asText(puzzles[:333])) {
		t.Errorf("kept %d rows: %v", bytes.Count(got, []byte("\n")), err)
	}
}
