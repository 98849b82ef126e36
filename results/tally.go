package results

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// topKept is how many of the slowest puzzles a tally names, and of the hardest.
const topKept = 10

// A Tally adds up rows. Tallies of the parts of a run merge into exactly that
// of the whole. The zero value is empty.
type Tally struct {
	Records  int64        `json:"records"`
	Statuses StatusCounts `json:"statuses"`
	// NoGuess counts the puzzles for which a solution was found without a guess.
	NoGuess int64 `json:"solved_without_guess"`
	// Time, in nanoseconds, and Guesses leave out malformed records.
	Time       Histogram   `json:"time_ns"`
	Guesses    Histogram   `json:"guesses"`
	ByClues    ClueTallies `json:"by_clues"`
	OtherSizes SizeCounts  `json:"other_sizes,omitzero"`
	// Slowest holds the ten slowest puzzles, slowest first.
	Slowest []SlowPuzzle `json:"slowest"`
	// ByWork makes Add choose the slowest by their work. That is for a solver whose
	// times are shares, which the machine's other load can sway.
	ByWork  bool    `json:"-"`
	Ratings Ratings `json:"ratings,omitzero"`
	// CutShort counts the puzzles whose solutions were not all listed, if they were to be.
	CutShort int64 `json:"lists_cut_short,omitempty"`
	// LeftEmpty counts the traces of explain that a bound on the steps or the rating left empty.
	LeftEmpty int64 `json:"traces_left_empty,omitempty"`
}

// A SlowPuzzle is a row that took long.
type SlowPuzzle struct {
	File    string        `json:"file"`
	Line    int64         `json:"line"`
	Puzzle  solver.Board  `json:"puzzle"`
	Status  solver.Status `json:"status"`
	Guesses int64         `json:"guesses"`
	Time    time.Duration `json:"time_ns"`
	// Work is 0 unless the puzzle was chosen by it.
	Work int64 `json:"work,omitempty"`
	// Symbols are as in a [Row]. In JSON, the puzzle has the usual ones all the same.
	Symbols string `json:"symbols,omitempty"`
}

// Add counts one row.
func (t *Tally) Add(row *Row) {
	result := row.Result
	t.addResult(result)
	if result.Status == solver.Malformed {
		return
	}
	if row.Rating != nil {
		t.Ratings.add(row)
	}
	if row.Puzzle != nil {
		t.addBoard(row.File, row.Line, row.Puzzle, row.Symbols, result)
	}
}

func (t *Tally) addBoard(
	file string, line int64, puzzle *solver.Board, symbols string, result *solver.Result,
) {
	t.OtherSizes.add(puzzle)
	t.ByClues[puzzle.Clues()].add(result)
	if t.maybeSlow(result) {
		slow := t.slowPuzzle(file, line, *puzzle, result)
		slow.Symbols = symbols
		t.addSlow(slow)
	}
}

// AddGrids is [Tally.Add] for each of the rows.
func (t *Tally) AddGrids(grids *column.Grids) {
	for i := range grids.Results {
		t.addResult(&grids.Results[i])
	}
	for i := range grids.Results {
		puzzle, result := &grids.Puzzles[i], &grids.Results[i]
		t.ByClues[puzzle.Clues()].add(result)
		if t.maybeSlow(result) {
			t.addSlow(t.slowPuzzle(grids.File, grids.Records[i].Line, puzzle.Board(), result))
		}
	}
	for i := range grids.Entries {
		e := &grids.Entries[i]
		t.addResult(&e.Result)
		t.addBoard(grids.File, grids.Records[i].Line, &e.Puzzle, grids.Boards[i].Symbols, &e.Result)
	}
}

func (t *Tally) addResult(result *solver.Result) {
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
}

// work returns a result's work, if the slowest are chosen by that.
func (t *Tally) work(result *solver.Result) int64 {
	if t.ByWork {
		return result.Work
	}
	return 0
}

func (t *Tally) maybeSlow(result *solver.Result) bool {
	return len(t.Slowest) < topKept || t.Slowest[topKept-1].fasterThan(t.work(result), result.Time)
}

func (t *Tally) slowPuzzle(file string, line int64, puzzle solver.Board, r *solver.Result) SlowPuzzle {
	return SlowPuzzle{file, line, puzzle, r.Status, r.Guesses, r.Time, t.work(r), ""}
}

// addSlow ranks a puzzle. Its copy takes the memory of one that has left the list.
func (t *Tally) addSlow(p SlowPuzzle) {
	if len(t.Slowest) == topKept && !slower(&p, &t.Slowest[topKept-1]) {
		return
	}
	last := min(len(t.Slowest), topKept-1)
	t.Slowest = slices.Grow(t.Slowest[:last], 1)[:last+1]
	own := t.Slowest[last].Puzzle
	own.CopyFrom(p.Puzzle)
	p.Puzzle = own
	for ; last > 0 && slower(&p, &t.Slowest[last-1]); last-- {
		t.Slowest[last] = t.Slowest[last-1]
	}
	t.Slowest[last] = p
}

func (p *SlowPuzzle) fasterThan(work int64, took time.Duration) bool {
	if p.Work > 0 && work > 0 {
		return p.Work < work
	}
	return p.Time < took
}

func slower(a, b *SlowPuzzle) bool { return b.fasterThan(a.Work, a.Time) }

// Merge adds the rows of other, which come after those of t.
func (t *Tally) Merge(other *Tally) {
	t.Records += other.Records
	t.NoGuess += other.NoGuess
	for status, n := range other.Statuses {
		t.Statuses[status] += n
	}
	t.Time.merge(&other.Time)
	t.Guesses.merge(&other.Guesses)
	for clues, c := range &other.ByClues {
		t.ByClues[clues].Puzzles += c.Puzzles
		t.ByClues[clues].Time += c.Time
	}
	for i := range other.Slowest {
		t.addSlow(other.Slowest[i])
	}
	for size, n := range other.OtherSizes {
		t.OtherSizes[size] += n
	}
	t.CutShort += other.CutShort
	t.LeftEmpty += other.LeftEmpty
	t.Ratings.merge(&other.Ratings)
}

// Reset empties the tally and keeps its memory.
func (t *Tally) Reset() {
	*t = Tally{
		Time: t.Time.emptied(), Guesses: t.Guesses.emptied(), Slowest: t.Slowest[:0], ByWork: t.ByWork,
	}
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
type ClueTallies [solver.MaxSize*solver.MaxSize + 1]ClueTally

// A ClueTally is the number and the total time of some puzzles.
type ClueTally struct {
	Puzzles int64         `json:"puzzles"`
	Time    time.Duration `json:"total_time_ns"`
}

func (c *ClueTally) add(result *solver.Result) {
	c.Puzzles++
	c.Time += result.Time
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
