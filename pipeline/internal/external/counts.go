package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/faults"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/solver"
)

// UnknownCount stands for a number of solutions that no program can be held to.
const UnknownCount = -1

// A counter holds an output against the number of solutions of each puzzle. The
// program must state that number, or else list as many different solutions.
type counter struct {
	known  []mixed.Answer
	counts []int64
	stated [][]int64 // by the program, for each puzzle

	current int                       // the puzzle whose solutions are being listed
	listed  map[xxh3.Uint128]struct{} // those solutions
	due     int                       // no puzzle before it is owed any
}

// verifyCounts is [verify] for a program that must count. It stops at the first
// fault, whose place is only a guess unless there is one puzzle.
func verifyCounts(
	ctx context.Context, output *io.SectionReader, known []mixed.Answer, counts []int64,
) (faults.Outcome, error) {
	stated, err := statedCounts(io.NewSectionReader(output, 0, output.Size()))
	if err != nil || len(known) == 0 {
		return faults.Outcome{}, err
	}
	c := &counter{known: known, counts: counts, listed: map[xxh3.Uint128]struct{}{}}
	for i := range known {
		c.stated = append(c.stated, stated[known[i].Puzzle.String()])
	}
	fault := c.wrongCount()
	for text := newScanner(output, known); fault == nil && ctx.Err() == nil; {
		g, err := text.next()
		if errors.Is(err, io.EOF) {
			fault = c.shortfall()
			break
		} else if err != nil {
			return faults.Outcome{}, err
		}
		fault = c.add(g)
	}
	if fault == nil {
		return faults.Outcome{}, ctx.Err()
	}
	return faults.Outcome{Faults: []faults.Fault{*fault}, Unsure: len(known) > 1}, ctx.Err()
}

// statedCounts reads the lines that start with a puzzle and a number, as in
// "..3.2.6…:292" or "003020600…,1,483921657…".
func statedCounts(output io.Reader) (map[string][]int64, error) {
	stated := map[string][]int64{}
	isSeparator := func(r rune) bool { return r <= ' ' || r == ':' || r == ',' || r == ';' }
	for text := bufio.NewReader(output); ; {
		line, err := text.ReadBytes('\n')
		if fields := bytes.FieldsFunc(line, isSeparator); len(fields) >= 2 {
			puzzle, notGrid := solver.ParseBoard(string(fields[0]))
			count, notCount := strconv.ParseUint(string(fields[1]), 10, 63)
			if notGrid == nil && notCount == nil {
				key := puzzle.String()
				stated[key] = append(stated[key], int64(count))
			}
		}
		if errors.Is(err, io.EOF) {
			return stated, nil
		} else if err != nil {
			return nil, err
		}
	}
}

func (c *counter) wrongCount() *faults.Fault {
	for i, want := range c.counts {
		for _, count := range c.stated[i] {
			if count != want && want != UnknownCount {
				detail := fmt.Sprintf("it counts %s, want %s",
					human.Plural(count, "solution"), human.Count(want))
				return &faults.Fault{Puzzle: i, Kind: faults.Wrong, Detail: detail}
			}
		}
	}
	return nil
}

// owed returns how many solutions of puzzle i the program has yet to list.
func (c *counter) owed(i int) int64 {
	switch {
	case len(c.stated[i]) > 0:
		return 0
	case i == c.current:
		return c.counts[i] - int64(len(c.listed))
	}
	return c.counts[i]
}

// add takes the next grid of the output. It goes to the first puzzle that is owed
// one, if it solves that, and may otherwise belong to any puzzle before that one.
func (c *counter) add(g solver.Board) *faults.Fault {
	for c.due < len(c.known) && c.owed(c.due) <= 0 {
		c.due++
	}
	i := c.due
	if i == len(c.known) || !g.Solves(c.known[i].Puzzle) {
		i = c.current
		// A full grid whose givens clash may be echoed.
		for i < c.due && !g.Solves(c.known[i].Puzzle) && !g.Equal(c.known[i].Puzzle) {
			i++
		}
		if i == c.due {
			i = min(i, len(c.known)-1)
			return new(wrongAnswer(i, c.known[i].Puzzle, g))
		}
	}
	if i != c.current {
		c.current, c.listed = i, map[xxh3.Uint128]struct{}{}
	}
	c.listed[xxh3.Hash128(g.Cells)] = struct{}{}
	return nil
}

// shortfall returns the fault of the first puzzle that is still owed solutions, or nil.
func (c *counter) shortfall() *faults.Fault {
	for i := c.current; i < len(c.known); i++ {
		if owed := c.owed(i); owed > 0 {
			detail := fmt.Sprintf("it lists %s of %s, and prints no line puzzle:count",
				human.Count(c.counts[i]-owed), human.Plural(c.counts[i], "solution"))
			return &faults.Fault{Puzzle: i, Kind: faults.Missing, Detail: detail}
		}
	}
	return nil
}
