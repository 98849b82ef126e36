package shuffle

import (
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/symmetry"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results/column"
	"github.com/gridmill/gridmill/solver"
)

// A stepMover moves the steps of one copy at a time.
type stepMover struct {
	cells   []datasets.Cell
	numbers []byte
	text    []byte
}

// move returns a cell for each label that holds steps of the record's puzzle.
func (m *stepMover) move(r *run.Record, labels []run.Label, t *symmetry.Transform) []datasets.Cell {
	m.cells, m.text = m.cells[:0], m.text[:0]
	for _, label := range labels {
		var ok bool
		m.numbers, ok = column.ParseSteps(m.numbers[:0], r.Block.Field(r.Index, label.Column))
		if puzzle := r.Puzzle.Grid(); !ok || puzzle == nil || !fill(m.numbers, puzzle) {
			continue
		}
		to := t.Cells()
		for step := range slices.Chunk(m.numbers, column.StepSize) {
			step[0], step[1] = byte(to[step[0]]), t.Digit(step[1])
		}
		start := len(m.text)
		m.text = column.AppendStepNumbers(m.text, m.numbers)
		m.cells = append(m.cells, label.Cell(m.text[start:]))
	}
	return m.cells
}

func (m *stepMover) hasMoved(column int) bool {
	return slices.ContainsFunc(m.cells, func(cell datasets.Cell) bool { return cell.Column == column })
}

// fill reports whether steps put digits in the blanks of a puzzle, without a clash.
// Some that end early must get beyond the first row, or they could be another
// program's [row, column, digit].
func fill(steps []byte, puzzle *solver.Grid) bool {
	grid, furthest := *puzzle, byte(0)
	for step := range slices.Chunk(steps, column.StepSize) {
		cell, digit := step[0], step[1]
		isBlank := cell < solver.NumCells && grid[cell] == 0
		if !isBlank || digit < 1 || digit > 9 {
			return false
		}
		grid[cell], furthest = digit, max(furthest, cell)
	}
	if _, clash := grid.Clash(); clash && len(steps) > 0 {
		return false
	}
	return len(steps) == 0 || furthest > 9 || grid.Clues() == solver.NumCells
}
