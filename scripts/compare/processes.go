package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gridmill/gridmill/internal/human"
)

// A workload is a file on which whole processes are compared.
type workload struct {
	title, file string
	copies      int
	first       int // if not 0, only so many of the file's puzzles
}

var workloads = []workload{
	{"kaggle.csv, 50 times", "kaggle.csv", 50, 0},
	{"17-clue.txt, 20 times", "17-clue.txt", 20, 0},
	{"hardest-11plus.txt", "hardest-11plus.txt", 1, 0},
	{"17-clue.txt, first 1,000", "17-clue.txt", 1, 1000},
	{"17-clue.txt, first puzzle", "17-clue.txt", 1, 1},
}

// compareProcesses races gridmill solve against Schoku, from file to file.
func (c *comparison) compareProcesses(ctx context.Context) error {
	gridmill := filepath.Join(c.scratch, "gridmill.exe") // Windows needs the suffix, and the others ignore it
	const command = "github.com/gridmill/gridmill/cmd/gridmill"
	if _, err := execute(ctx, "go", "build", "-o", gridmill, command); err != nil {
		return err
	}
	table := "| input | puzzles | Schoku, ms | gridmill, ms | times Schoku | one worker, ms | two workers' gain |\n|---|--:|--:|--:|--:|--:|--:|\n"
	for _, w := range workloads {
		row, err := c.compareOn(ctx, gridmill, w)
		if err != nil {
			return err
		}
		table += row
	}
	fmt.Fprint(c.out, "\n", table)
	return nil
}

func (c *comparison) compareOn(ctx context.Context, gridmill string, w workload) (row string, err error) {
	puzzles, err := c.read(w.file)
	if err != nil {
		return "", err
	}
	if w.first > 0 {
		puzzles = puzzles[:min(w.first, len(puzzles))]
	}
	in, err := c.write(puzzles, w.copies)
	if err != nil {
		return "", err
	}
	theirs := filepath.Join(c.scratch, "schoku.txt")
	ours := filepath.Join(c.scratch, "gridmill.csv")
	t, err := c.race(w.title,
		process(ctx, theirs, c.schoku, "-t2", "-rM", in, theirs),
		process(ctx, ours, gridmill, "solve", "--quiet", "--workers", "2", "-o", ours, in),
		process(ctx, ours, gridmill, "solve", "--quiet", "--workers", "1", "-o", ours, in))
	if err != nil {
		return "", err
	}
	if err := agree(theirs, ours); err != nil {
		return "", fmt.Errorf("%s: %w", w.title, err)
	}
	return fmt.Sprintf("| %s | %s | %.1f | %.1f | %s | %.1f | %.2f |\n",
		w.title, human.Count(len(puzzles)*w.copies),
		t[0].median*1e3, t[1].median*1e3, t[1].against(t[0]), t[2].median*1e3,
		t[2].median/t[1].median), nil
}

// process times a program from start to exit. It first removes the file that
// the program writes, since freeing a large one takes time.
func process(ctx context.Context, writes, program string, args ...string) contender {
	return func() (float64, error) {
		if err := os.RemoveAll(writes); err != nil {
			return 0, err
		}
		start := time.Now()
		_, err := execute(ctx, program, args...)
		return time.Since(start).Seconds(), err
	}
}

// agree checks that each of gridmill's rows has the puzzle and the solution that
// are Schoku's line for it.
func agree(schokuFile, gridmillFile string) error {
	theirs, err := os.ReadFile(schokuFile)
	if err != nil {
		return err
	}
	ours, err := os.ReadFile(gridmillFile)
	if err != nil {
		return err
	}
	_, ours, _ = bytes.Cut(ours, []byte("\n")) // the header
	for len(theirs) > 0 || len(ours) > 0 {
		var line, row []byte
		line, theirs, _ = bytes.Cut(theirs, []byte("\n"))
		row, ours, _ = bytes.Cut(ours, []byte("\n"))
		if len(line) == 0 || !bytes.Contains(row, line) {
			return fmt.Errorf("the answers differ: Schoku wrote %q, and gridmill %q", line, row)
		}
	}
	return nil
}
