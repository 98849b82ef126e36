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

// grid reads a value as [datasets.ReadPuzzle] does.
func (c *call) grid(g *solver.Grid, b *block, i, k int) (zeros bool, err error) {
	value := c.value(b, i, k)
	if c.Inputs[k].Cells == 0 {
		return datasets.ReadPuzzle(g, value, c.CellOffset)
	}
	if bad := (*tokens.Grid)(value).Read(g, c.CellOffset); bad >= 0 {
		return false, fmt.Errorf("has no digit or blank in cell %s, with cell_offset=%d", solver.Cell(bad), c.CellOffset)
	}
	return false, nil
}
