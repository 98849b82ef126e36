// Package gridtest gives gridmill's own tests their puzzles.
package gridtest

import (
	"os"
	"regexp"
	"testing"

	"github.com/gridmill/gridmill/internal/testkit"
	"github.com/gridmill/gridmill/solver"
)

var leadingPuzzle = regexp.MustCompile(`(?m)^[.0-9]{81}`)

// Corpus returns the puzzles that start the lines of a file in the corpus
// folder. It shares no code with the product's reader.
func Corpus(t testing.TB, name string) []solver.Grid {
	t.Helper()
	text, err := os.ReadFile(testkit.Shared(t, "corpus/"+name))
	if err != nil {
		t.Fatal(err)
	}
	var puzzles []solver.Grid
	for _, field := range leadingPuzzle.FindAll(text, -1) {
		puzzles = append(puzzles, Grid(t, string(field)))
	}
	if len(puzzles) == 0 {
		t.Fatalf("%s holds no puzzle", name)
	}
	return puzzles
}

// Grid parses a grid that the test knows to be well formed.
func Grid(t testing.TB, text string) solver.Grid {
	t.Helper()
	g, err := solver.ParseGrid(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return g
}
