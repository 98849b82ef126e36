package results

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/solver"
)

// boardCells are the grids of the row in hand that are not 9×9 in digits. They are
// read together, since the solution shows the symbols.
type boardCells struct {
	puzzle, solution boardCell
	// hasGrid says that the row has a 9×9 grid in digits.
	hasGrid bool
	// offset says that some array of 9×9 has shown a cell offset.
	offset bool
}

// A boardCell is text, or else the numbers of an array.
type boardCell struct {
	text    []byte
	numbers []int
	board   solver.Board
}

func (b *boardCells) reset() {
	b.puzzle.text, b.puzzle.numbers = b.puzzle.text[:0], b.puzzle.numbers[:0]
	b.solution.text, b.solution.numbers = b.solution.text[:0], b.solution.numbers[:0]
	b.hasGrid = false
}

func (c *boardCell) size() int { return len(c.text) + len(c.numbers) }

func isBoardSize(n int) bool {
	_, ok := solver.ShapeOfCells(n)
	return ok || n == solver.NumMarks
}

func isOtherSize(n int) bool { return n != solver.NumCells && isBoardSize(n) }

// showsOffset reports whether the 81 numbers of an array cannot be plain digits: some
// take two characters, as 10 and -1 do, or there is no 0 and the blanks are ones.
func showsOffset(array []byte) bool {
	const plainLength, manyOnes = 2*solver.NumCells + 1, 2 * 9
	if len(array) > plainLength {
		return true
	}
	return bytes.IndexByte(array, '0') < 0 && bytes.Count(array, []byte("1")) >= manyOnes
}

// readGrid reads a cell as a 9×9 grid, or else keeps it for [Reader.readBoards].
func (r *Reader) readGrid(index int, cell []byte, g *solver.Grid, other *boardCell) error {
	if cell[0] == '[' {
		n := bytes.Count(cell, []byte(",")) + 1
		if n == solver.NumCells && showsOffset(cell) {
			r.boards.offset = true
		}
		if isBoardSize(n) && (n != solver.NumCells || r.boards.offset) {
			return json.Unmarshal(cell, &other.numbers)
		}
	} else if isOtherSize(len(cell)) || r.isLettered(cell) {
		other.text = append(other.text, cell...)
		return nil
	}
	r.boards.hasGrid = true
	return r.table.grid(index, g)
}

// isLettered reports whether a cell is a 9×9 grid in other symbols than digits. One
// letter among digits is rather damage.
func (r *Reader) isLettered(cell []byte) bool {
	if len(cell) != solver.NumCells {
		return false
	}
	if len(r.Symbols) == 9 {
		return true
	}
	first := bytes.TrimLeft(cell, ".0")
	return len(first) > 0 && first[0] > '9' && !bytes.ContainsAny(first, "123456789")
}

func (r *Reader) readBoards() error {
	puzzle, solution := &r.boards.puzzle, &r.boards.solution
	cells := max(puzzle.size(), solution.size())
	if cells == 0 {
		return nil
	}
	shape, _ := solver.ShapeOfCells(cells)
	if r.boards.hasGrid && cells != solver.NumMarks && cells != solver.NumCells {
		shape = solver.Shape{} // against which the other is damaged
	} else if shape.Size() == r.Box.Size() {
		shape = r.Box
	}
	if len(puzzle.numbers)+len(solution.numbers) > 0 {
		offset := offsetOf(shape.Size(), puzzle.numbers, solution.numbers)
		puzzle.spell(offset)
		solution.spell(offset)
	} else {
		r.row.Symbols = r.symbolsOf(shape.Size(), puzzle.text, solution.text)
		r.row.Zeros = bytes.IndexByte(puzzle.text, '0') >= 0 && !strings.Contains(r.row.Symbols, "0")
	}
	style := Row{Puzzle: &solver.Board{Shape: shape}, Symbols: r.row.Symbols}
	var err error
	if len(puzzle.text) > 0 {
		if puzzle.board, err = style.ParseBoard(puzzle.text); err != nil {
			return fmt.Errorf("puzzle: has %w", err)
		}
		r.row.Puzzle = &puzzle.board
	}
	solution.board = solver.Board{Shape: shape}
	if len(solution.text) > 0 {
		if solution.board, err = style.ParseBoard(solution.text); err != nil {
			return fmt.Errorf("solution: has %w", err)
		}
	}
	if grid := solution.board.Grid(); grid != nil {
		r.result.Solution = *grid
	}
	if !r.boards.hasGrid {
		r.row.BoardSolution = &solution.board
	}
	return nil
}

// spell turns the numbers into text.
func (c *boardCell) spell(offset int) {
	const characters = "." + solver.Symbols
	for _, n := range c.numbers {
		if digit := n - offset; digit >= 0 && digit < len(characters) {
			c.text = append(c.text, characters[digit])
		} else {
			c.text = append(c.text, '?')
		}
	}
}

// offsetOf returns the number that stands for a blank in a row of arrays.
func offsetOf(size int, puzzle, solution []int) int {
	if len(solution) == 0 {
		// A full grid has each of its numbers only size times.
		least := slices.Min(puzzle)
		blanks := len(slices.DeleteFunc(slices.Clone(puzzle), func(n int) bool { return n != least }))
		if least == 0 || blanks > size || slices.Max(puzzle) == least+size {
			return least
		}
		return least - 1
	}
	least := slices.Min(solution)
	if slices.Max(solution) == least { // all blanks, which stands for no solution
		return least
	}
	return least - 1
}

// symbolsOf returns the symbols of a row, or "" for the usual ones. A solution shows them
// all. If a row lacks some, they are what the puzzle would have as an input.
func (r *Reader) symbolsOf(size int, puzzle, solution []byte) string {
	if len(r.Symbols) == size {
		return r.Symbols
	}
	used := charactersOf(puzzle, solution)
	if len(used) > size || strings.Trim(used, solver.Symbols[:size]) == "" {
		return ""
	}
	if len(used) < size {
		var input datasets.Board
		_, err := datasets.ReadBoard(&input, puzzle, datasets.Options{})
		if err == nil && strings.Trim(used, input.Symbols) == "" {
			return input.Symbols
		}
	}
	return used
}

// charactersOf returns those that stand for digits in a row, in their own order.
func charactersOf(puzzle, solution []byte) string {
	var seen [256]bool
	for _, c := range puzzle {
		seen[c] = true
	}
	seen['0'] = seen['0'] && seen['.'] // a row has only one kind of blank
	for _, c := range solution {
		seen[c] = true
	}
	seen['.'] = false
	var used []byte
	for c := range seen {
		if seen[c] {
			used = append(used, byte(c))
		}
	}
	return string(used)
}
