// Package runtest compares a run that was broken up, by interruptions or into
// shards, with one that was not. Only tests use it.
package runtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/gridmill/gridmill/datasets/samples"
	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/results"
)

// T is a test, or a case of a property.
type T interface {
	Helper()
	Fatal(args ...any)
}

// Must ends the test if any of errs is not nil.
func Must(t T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// Write writes a file, compressed as its name asks.
func Write(t T, path, text string) {
	t.Helper()
	var packer codec.Packer
	packer.Codec, _ = codec.ByExtension(path)
	packed, err := packer.Pack([]byte(text))
	Must(t, err, os.WriteFile(path, packed, 0o600))
}

// Read returns the text of a file, which may be compressed.
func Read(t T, path string) string {
	t.Helper()
	packed, err := os.ReadFile(path)
	Must(t, err)
	r, err := codec.NewReader(bytes.NewReader(packed))
	Must(t, err)
	defer r.Close()
	text, err := io.ReadAll(r)
	Must(t, err)
	return string(text)
}

// Edit replaces the first old in a plain file.
func Edit(t T, path, old, replacement string) {
	t.Helper()
	text := Read(t, path)
	if !strings.Contains(text, old) {
		t.Fatal(path, "does not hold", old)
	}
	Write(t, path, strings.Replace(text, old, replacement, 1))
}

// Folder lists the working folder's files, with spaces between them.
func Folder(t T) string {
	t.Helper()
	entries, err := os.ReadDir(".")
	Must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return strings.Join(names, " ")
}

var puzzles = samples.Puzzles()

// CSV returns a file of n rows, "id,puzzle", of which one in 37 is malformed.
func CSV(n int) string {
	text := []byte("id,puzzle\n")
	for i := range n {
		puzzle := puzzles[i%len(puzzles)].String()
		if i%37 == 36 {
			puzzle = puzzle[1:]
		}
		text = fmt.Appendf(text, "row%d,%s\n", i, puzzle)
	}
	return string(text)
}

// Totals are the parts of a summary that do not depend on time.
type Totals struct {
	Inputs                  []results.Input
	Records, NoGuess, Timed int64
	Statuses                results.StatusCounts
	Guesses, ByClues        map[int64]int64
}

// TotalsOf returns those parts of s.
func TotalsOf(s *results.Summary) Totals {
	totals := Totals{
		s.Inputs, s.Records, s.NoGuess, s.Time.Count(), s.Statuses, map[int64]int64{}, map[int64]int64{},
	}
	for guesses, n := range s.Guesses.Buckets() {
		totals.Guesses[guesses] = n
	}
	for clues, tally := range &s.ByClues {
		totals.ByClues[int64(clues)] = tally.Puzzles
	}
	return totals
}
