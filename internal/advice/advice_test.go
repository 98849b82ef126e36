package advice_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/gridmill/gridmill/internal/advice"
)

func TestOptionsAreSpelledForTheReader(t *testing.T) {
	inner := advice.Errorf("%w in column %q; choose another with %s", io.EOF, "PuzzleColumn", advice.Option("PuzzleColumn"))
	for _, c := range []struct {
		err           error
		inGo, spelled string
	}{
		{inner, `EOF in column "PuzzleColumn"; choose another with PuzzleColumn`, `EOF in column "PuzzleColumn"; choose another with <PuzzleColumn>`},
		{
			fmt.Errorf("a.csv: %w", advice.Errorf("%s: %w", advice.Option("File"), advice.Rename(inner, "PuzzleColumn", "Answers"))),
			`a.csv: File: EOF in column "PuzzleColumn"; choose another with Answers`,
			`a.csv: <File>: EOF in column "PuzzleColumn"; choose another with <Answers>`,
		},
		{fmt.Errorf("%w and %w", io.EOF, advice.Errorf("no %s", advice.Option("Seed"))), "EOF and no Seed", "EOF and no <Seed>"},
	} {
		spelled := advice.Message(c.err, func(o advice.Option) string { return "<" + string(o) + ">" })
		if c.err.Error() != c.inGo || spelled != c.spelled || !errors.Is(c.err, io.EOF) {
			t.Errorf("got %q and %q, want %q and %q, wrapping EOF", c.err, spelled, c.inGo, c.spelled)
		}
	}
}

func TestOfFlagUndoesFlag(t *testing.T) {
	for option, flag := range map[advice.Option]string{"MaxGuesses": "--max-guesses", "Limit": "--limit", "Output.Format": "--format"} {
		if advice.Flag(option) != flag || advice.OfFlag(flag) != option {
			t.Errorf("%s and %s give %s and %s", option, flag, advice.Flag(option), advice.OfFlag(flag))
		}
	}
}
