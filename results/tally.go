package results

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/solver"
)

// slowestKept is how many of the slowest puzzles a tally names.
const slowestKept = 10

// A Tally adds up rows. Tallies of the parts of a run merge into exactly that
// of the whole. The zero value is empty.
type Tally struct {
	Records  int64        `json:"records"`
	Statuses StatusCounts `json:"statuses"`
	// NoGuess counts the puzzles for which a solution was found without a guess.
	NoGuess int64 `json:"solved_without_guess"`
	// Time, in nanoseconds, and Guesses leave out malformed records.
	Time    Histogram   `json:"time_ns"`
	Guesses Histogram   `json:"guesses"`
	ByClues ClueTallies `json:"by_clues"`
	// Slowest holds the ten slowest puzzles, slowest first.
	Slowest []SlowPuzzle `json:"slowest"`
}

// A SlowPuzzle is a row that took long.
type SlowPuzzle struct {
	File    string        `json:"file"`
	Line    int64         `json:"line"`
	Puzzle  solver.Grid   `json:"puzzle"`
	Status  solver.Status `json:"status"`
	Guesses int64         `json:"guesses"`
	Time    time.Duration `json:"time_ns"`
}

// Add counts one row.
func (t *Tally) Add(row *Row) {
	result := row.Result
	t.Records++
	t.Statuses[result.Status]++
	if result.Status == solver.Malformed {
		return
	}
	if result.Guesses == 0 && result.Status.HasSolution() {
		t.NoGuess++
	}
	t.Time.Add(int64(result.Time))
	t.Guesses.Add(result.Guesses)
	if row.Puzzle == nil {
		return
	}
	clues := &t.ByClues[row.Puzzle.Clues()]
	clues.Puzzles++
	clues.Time += result.Time
	if t.isSlow(result.Time) {
		t.addSlow(SlowPuzzle{row.File, row.Line, *row.Puzzle, result.Status, result.Guesses, result.Time})
	}
}

func (t *Tally) isSlow(took time.Duration) bool {
	return len(t.Slowest) < slowestKept || took > t.Slowest[len(t.Slowest)-1].Time
}

// addSlow inserts p behind all that took as long.
func (t *Tally) addSlow(p SlowPuzzle) {
	at, _ := slices.BinarySearchFunc(t.Slowest, p.Time, func(other SlowPuzzle, took time.Duration) int {
		return cmp.Or(cmp.Compare(took, other.Time), -1)
	})
	t.Slowest = slices.Insert(t.Slowest[:min(len(t.Slowest), slowestKept-1)], min(at, slowestKept-1), p)
}

// Merge adds the rows of other, which come after those of t.
func (t *Tally) Merge(other *Tally) {
	t.Records += other.Records
	t.NoGuess += other.NoGuess
	for status, n := range other.Statuses {
		t.Statuses[status] += n
	}
	t.Time.Merge(&other.Time)
	t.Guesses.Merge(&other.Guesses)
	for clues, c := range &other.ByClues {
		t.ByClues[clues].Puzzles += c.Puzzles
		t.ByClues[clues].Time += c.Time
	}
	for _, p := range other.Slowest {
		if t.isSlow(p.Time) {
			t.addSlow(p)
		}
	}
}

// Reset empties the tally and keeps its memory.
func (t *Tally) Reset() {
	*t = Tally{Time: t.Time.emptied(), Guesses: t.Guesses.emptied(), Slowest: t.Slowest[:0]}
}

// StatusCounts holds a count for each [solver.Status].
type StatusCounts [solver.Malformed + 1]int64

// MarshalJSON writes an object with every status as a key.
func (c StatusCounts) MarshalJSON() ([]byte, error) {
	counts := map[solver.Status]int64{}
	for status := solver.Unique; status <= solver.Malformed; status++ {
		counts[status] = c[status]
	}
	return json.Marshal(counts)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *StatusCounts) UnmarshalJSON(data []byte) error {
	var counts map[solver.Status]int64
	err := json.Unmarshal(data, &counts)
	for status, n := range counts {
		c[status] = n
	}
	return err
}

// ClueTallies holds a [ClueTally] for each number of clues.
type ClueTallies [solver.NumCells + 1]ClueTally

// A ClueTally is the number and the total time of some puzzles.
type ClueTally struct {
	Puzzles int64         `json:"puzzles"`
	Time    time.Duration `json:"total_time_ns"`
}

// MarshalJSON writes an object whose keys are the numbers of clues that occur.
func (c ClueTallies) MarshalJSON() ([]byte, error) {
	tallies := map[int]ClueTally{}
	for clues, tally := range c {
		if tally.Puzzles > 0 {
			tallies[clues] = tally
		}
	}
	return json.Marshal(tallies)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *ClueTallies) UnmarshalJSON(data []byte) error {
	var tallies map[int]ClueTally
	err := json.Unmarshal(data, &tallies)
	for clues, tally := range tallies {
		if clues < 0 || clues >= len(c) {
			return fmt.Errorf("no puzzle has %d clues", clues)
		}
		c[clues] = tally
	}
	return err
}
