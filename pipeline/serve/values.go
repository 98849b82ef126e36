package serve

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

const (
	// endOfText ends a value. It is no part of any UTF-8.
	endOfText = 0xFF
	// fullBlock is the size of values at which a block takes no more rows.
	fullBlock = 1 << 20
)

// An argument is an input, which has a value in each row. The first is the puzzles.
type argument struct {
	Name string `json:"name"`
	// Cells is the size of each value of an array, and 0 for text.
	Cells int `json:"cells"`

	style datasets.Board // the shape and the symbols of an array
}

// readValues reads the block's count of rows, or lowers that if they are long.
func (b *block) readValues(in *bufio.Reader, inputs []argument) (err error) {
	if len(inputs) == 1 && inputs[0].Cells > 0 { // all in one read
		b.data = run.Resize(b.data, b.count*inputs[0].Cells)
		for i := range b.count {
			b.ends = append(b.ends, (i+1)*inputs[0].Cells)
		}
		_, err = io.ReadFull(in, b.data)
		return err
	}
	for i := range b.count {
		if len(b.data) >= fullBlock {
			b.count = i
			break
		}
		for _, input := range inputs {
			if b.data, err = input.appendValue(b.data, in); err != nil {
				return err
			}
			b.ends = append(b.ends, len(b.data))
		}
	}
	return nil
}

func (in argument) appendValue(dst []byte, from *bufio.Reader) ([]byte, error) {
	if in.Cells > 0 {
		dst = append(dst, make([]byte, in.Cells)...)
		_, err := io.ReadFull(from, dst[len(dst)-in.Cells:])
		return dst, err
	}
	for {
		text, err := from.ReadSlice(endOfText)
		dst = append(dst, text...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return dst, err
		}
	}
}

// value returns what input k has in row i of a block.
func (c *call) value(b *block, i, k int) []byte {
	n := i*len(c.Inputs) + k
	start, end := 0, b.ends[n]
	if n > 0 {
		start = b.ends[n-1]
	}
	if c.Inputs[k].Cells == 0 {
		end-- // endOfText
	}
	return b.data[start:end]
}

// board reads a value as [datasets.ReadBoard] does, and reuses the memory of to.
func (c *call) board(to *datasets.Board, b *block, i, k int) (zeros bool, err error) {
	value, in := c.value(b, i, k), &c.Inputs[k]
	if in.Cells == 0 {
		return datasets.ReadBoard(to, value, c.options)
	}
	if in.Cells == solver.NumMarks {
		return false, c.readMarks(to, value)
	}
	to.Shape, to.Symbols, to.Marks = in.style.Shape, in.style.Symbols, nil
	to.Cells = run.Resize(to.Cells, in.Cells)
	if bad := tokens.Read(to.Cells, value, to.Shape.Size(), c.CellOffset); bad >= 0 {
		const message = "has no digit or blank in cell %s, with cell_offset=%d"
		return false, fmt.Errorf(message, to.Shape.CellName(bad), c.CellOffset)
	}
	return false, nil
}

// readMarks reads nine numbers for each cell, each its digit or a blank.
func (c *call) readMarks(to *datasets.Board, value []byte) (err error) {
	const digits = 9
	var text [solver.NumMarks]byte
	bad := tokens.Read(text[:], value, digits, c.CellOffset)
	for i, digit := range text {
		if bad < 0 && digit != 0 && int(digit) != i%digits+1 {
			bad = i
		}
		text[i] += '0'
	}
	if bad >= 0 {
		const message = "has neither %d nor a blank for that pencilmark of cell %s, with cell_offset=%d"
		return fmt.Errorf(message, bad%digits+1, solver.Cell(bad/digits), c.CellOffset)
	}
	to.Symbols = ""
	to.Board, err = solver.ParseBoard(string(text[:]))
	return err
}

// companion reads the second value of a row, which must have the shape of its puzzle.
func (c *call) companion(to *datasets.Board, b *block, i int, puzzle *solver.Board) error {
	_, err := c.board(to, b, i, 1)
	if err == nil && to.Marks != nil {
		return errors.New("has pencilmarks, want digits")
	}
	if err == nil && to.Shape != puzzle.Shape {
		return fmt.Errorf("is %s, but its puzzle is %s", to.Shape, puzzle.Shape)
	}
	return err
}
