package run

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/mixed"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
	"github.com/gridmill/gridmill/solver/rating"
	"github.com/gridmill/gridmill/solver/rating/ladder"
)

// maxCounted is how many solutions a puzzle may have, if a label is to give their number.
const maxCounted = 1_000_000

// A labeler computes the columns that copied records gain, or have written anew. A
// label outlives the flags of its run, so it has a worker of its own, which no limit
// and no maximum rating bounds.
type labeler struct {
	worker *Worker

	// block has the results of the block that ends at blockEnd in blockFile.
	block     solver.Batch
	blockFile *input.File
	blockEnd  datasets.Position

	// These are of the record in hand.
	record   Record
	changed  solver.Board
	single   mixed.List
	puzzle   solver.Board // a view
	solution solver.Board
	result   solver.Result
	changes  []datasets.Cell
	own      []Label
	text     []byte
}

// labeler returns one that is idle, and belongs in r.labelers again after its use.
func (r *Run) labeler() *labeler {
	if l, ok := r.labelers.Get().(*labeler); ok {
		return l
	}
	config := Config{
		Search:    solver.Options{Limit: solver.DefaultLimit, MaxGuesses: r.Search.MaxGuesses},
		MaxRating: rating.Tenths(ladder.Everything),
	}
	exact := &Run{Config: config, Variant: r.Variant, Context: r.Context}
	return &labeler{worker: exact.NewWorker(r.Context)}
}

// NeedsResults reports whether the labels of a file's changed puzzles need a search.
func (o *Records) NeedsResults(f *input.File) bool {
	p := &o.plans[f.Index]
	return (needsOf(p.recomputed)|p.addedNeeds())&column.Result != 0
}

// Solve finds each [Change.Answer] for many puzzles, which is faster than one by one.
func (o *Records) Solve(batch *solver.Batch) error {
	l := o.run.labeler()
	defer o.run.labelers.Put(l)
	return l.solve(batch, solver.DefaultLimit)
}

func (l *labeler) solve(batch *solver.Batch, limit int64) error {
	return l.worker.SolveNow(l.worker.run.Variant, limit, batch)
}

func needsOf(labels []Label) (needs column.Needs) {
	for _, label := range labels {
		needs |= label.computed.Needs
	}
	return needs
}

func (p *plan) addedNeeds() (needs column.Needs) {
	for _, c := range p.added {
		needs |= c.Needs
	}
	return needs
}

// cells returns all that becomes of a record's columns, and the labels that stay
// because they are not gridmill's own. The cells are valid until the next call.
func (l *labeler) cells(
	p *plan, r *Record, change *Change,
) (_ []datasets.Cell, foreign []int, err error) {
	l.changes = append(append(l.changes[:0], change.Cells...), p.cells...)
	l.own, l.text = l.own[:0], l.text[:0]
	if len(p.added)+len(p.recomputed) == 0 {
		return l.changes, nil, nil
	}
	changed := false
	if change.Grids != nil {
		l.changed.CopyFrom(*r.Puzzle)
		change.Grids(l.changed)
		changed = !l.changed.Equal(*r.Puzzle)
	}
	if changed && len(p.recomputed) > 0 {
		if foreign, err = l.findOwn(p, r); err != nil {
			return nil, nil, err
		}
	}
	needs := needsOf(l.own) | p.addedNeeds()
	if changed {
		err = l.startChanged(r, change.Answer, needs)
	} else {
		err = l.startOriginal(r, needs)
	}
	added := len(l.changes) - len(p.added)
	for i := 0; i < len(p.added) && err == nil; i++ {
		l.changes[added+i].Text, err = l.value(p.added[i])
	}
	for i := 0; i < len(l.own) && err == nil; i++ {
		var text []byte
		text, err = l.value(l.own[i].computed)
		l.changes = append(l.changes, l.own[i].Cell(text))
	}
	return l.changes, foreign, err
}

// findOwn sets l.own to the labels that hold what gridmill computes for the puzzle as it
// was read. It returns the others, unless they are empty or excused.
func (l *labeler) findOwn(p *plan, r *Record) (foreign []int, err error) {
	var needs column.Needs
	fits := func(c *column.Column) bool { return c.Needs.Check(r.Puzzle) == nil }
	for _, label := range p.recomputed {
		if fits(label.computed) {
			needs |= label.computed.Needs
		}
	}
	if err := l.startOriginal(r, needs); err != nil {
		return nil, err
	}
	for _, label := range p.recomputed {
		held, _ := r.Block.Value(r.Index, label.Column)
		held = bytes.TrimSpace(held)
		switch {
		case fits(label.computed) && l.isOwn(label.computed, held):
			l.own = append(l.own, label)
		case len(held) > 0 && !p.excusesAll:
			foreign = append(foreign, label.Column)
		}
	}
	return foreign, nil
}

// unlisted makes a string of the cells in an array.
var unlisted = strings.NewReplacer("[", "", "]", "", ",", "", " ", "")

// isOwn reports whether held is a column's value, as any format and any limit give it.
func (l *labeler) isOwn(c *column.Column, held []byte) bool {
	l.text = c.Append(l.text[:0], &l.record.Row)
	switch {
	case bytes.Equal(held, l.text):
		return true
	case c.Type == column.Steps:
		was, ok := column.ParseSteps(nil, held)
		is, _ := column.ParseSteps(nil, l.text)
		return ok && bytes.Equal(was, is)
	case c.Type == column.Grid:
		grid, err := solver.ParseGrid(unlisted.Replace(string(held)))
		return err == nil && grid.String() == string(l.text)
	}
	was, err := strconv.ParseFloat(string(held), 64)
	if err != nil || len(l.text) == 0 {
		return err == nil && math.IsNaN(was)
	}
	if c.Name == "solutions" && l.result.Status == solver.Multiple {
		return was > 1
	}
	is, err := strconv.ParseFloat(string(l.text), 64)
	return err == nil && was == is
}

// startOriginal takes up a record as it was read. Its whole block is solved at once.
func (l *labeler) startOriginal(r *Record, needs column.Needs) error {
	b := r.Block
	switch {
	case r.Puzzle == nil:
		return l.start(r, mixed.Answer{Result: &malformed}, needs)
	case needs&column.Result == 0:
		return l.start(r, mixed.Answer{Puzzle: *r.Puzzle, Result: &unsolved}, needs)
	case l.blockFile != b.File || l.blockEnd != b.End:
		l.blockFile = nil
		if err := l.solve(b.FillWithAll(&l.block, false), solver.DefaultLimit); err != nil {
			return err
		}
		l.blockFile, l.blockEnd = b.File, b.End
	}
	return l.start(r, mixed.At(&l.block, b.Records[r.Index].Index), needs)
}

// startChanged takes up l.changed, whose answer may be known.
func (l *labeler) startChanged(r *Record, known *mixed.Answer, needs column.Needs) (err error) {
	answer := mixed.Answer{Result: &unsolved}
	if known != nil {
		answer = *known
	} else if needs&column.Result != 0 {
		if answer, err = l.solveOne(l.changed, solver.DefaultLimit); err != nil {
			return err
		}
	}
	answer.Puzzle = l.changed
	return l.start(r, answer, needs)
}

// solveOne returns an answer that is valid until the next call.
func (l *labeler) solveOne(puzzle solver.Board, limit int64) (mixed.Answer, error) {
	l.single.Reset()
	l.single.Add(puzzle)
	err := l.solve(l.single.Batch(false), limit)
	return l.single.At(0), err
}

func (l *labeler) start(r *Record, answer mixed.Answer, needs column.Needs) error {
	l.result, l.puzzle = *answer.Result, answer.Puzzle
	l.solution.CopyFrom(answer.Solution)
	l.record = Record{Block: r.Block, Index: r.Index}
	l.record.Row = column.Row{
		File: r.File, Line: r.Line, Symbols: r.Symbols, Zeros: r.Zeros,
		Result: &l.result, BoardSolution: &l.solution,
	}
	if r.Puzzle != nil {
		l.record.Puzzle = &l.puzzle
	}
	return l.worker.Compute(&l.record, needs)
}

// ofTheSearch lists the columns that have a value however a search ends.
var ofTheSearch = []string{"status", "guesses", "work", "time_ns"}

// value returns a column of the record in hand, or fails if only a bound is known.
func (l *labeler) value(c *column.Column) ([]byte, error) {
	status := l.result.Status
	if c.Name == "solutions" && status == solver.Multiple {
		counted, err := l.solveOne(l.puzzle, maxCounted+1)
		if err != nil {
			return nil, err
		}
		status, l.result.Solutions = counted.Result.Status, counted.Result.Solutions
		if l.result.Solutions > maxCounted {
			return nil, fmt.Errorf("the puzzle has over %s solutions, too many to count",
				human.Count(maxCounted))
		}
	}
	if status == solver.Undecided && c.Needs&column.Result != 0 && !slices.Contains(ofTheSearch, c.Name) {
		return nil, advice.Errorf("the puzzle is undecided, so column %s has no value; raise %s",
			c.Name, advice.Option("MaxGuesses"))
	}
	start := len(l.text)
	l.text = c.Append(l.text, &l.record.Row)
	return l.text[start:], nil
}
