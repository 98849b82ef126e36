package repair

import (
	"cmp"

	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

func (j *job) listClues(b *block, record *run.Record, puzzle *solver.Board) error {
	symbols := cmp.Or(record.Symbols, solver.Symbols)
	digit := func(d uint8) string { return symbols[max(d, 1)-1 : d] } // none for a blank
	for c, was := range record.Puzzle.Cells {
		change, count := "corrected", &b.counts.Corrected
		switch now := puzzle.Cells[c]; {
		case was == now:
			continue
		case was == 0:
			change, count = "added", &b.counts.Added
		case now == 0:
			change, count = "removed", &b.counts.Removed
		}
		*count++
		if j.changes == nil {
			continue
		}
		cell := puzzle.Shape.CellName(c)
		if err := j.list(record, change, cell, digit(was), digit(puzzle.Cells[c])); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) listSolution(b *block, record *run.Record, solution *solver.Board) error {
	if solution == nil {
		return nil
	}
	b.counts.Solutions++
	if j.changes == nil {
		return nil
	}
	was := string(b.Field(record.Index, b.Layout().SolutionColumn()))
	if b.StoredBoard(record.Index, &b.stored) == nil {
		was = string(record.AppendBoard(nil, &b.stored, false))
	}
	return j.list(record, "solution", "", was, string(record.AppendBoard(nil, solution, false)))
}

func (j *job) list(record *run.Record, change, cell, was, now string) error {
	if j.changes == nil {
		return nil
	}
	return j.changes.Add(record, []byte(change), []byte(cell), []byte(was), []byte(now))
}
