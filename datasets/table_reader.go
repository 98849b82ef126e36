package datasets

import (
	"bytes"
	"errors"
	"io"

	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/jsons"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/table"
	"github.com/gridmill/gridmill/internal/quoted"
)

// readFirstRow is [textSource.readHead] for [NewTableReader].
func (r *textSource) readFirstRow() (err error) {
	for r.layout == nil {
		if r.buffer = r.readMore(r.buffer, max(len(r.buffer), minRead)); r.err != nil && !errors.Is(r.err, io.EOF) {
			return r.err
		}
		if r.layout, err = tableLayout(r.buffer, r.err != nil || len(r.buffer) > quoted.MaxRow); err != nil {
			return err
		}
	}
	r.ahead, r.layout.Puzzle, r.layout.Solution = r.buffer, -1, -1
	r.layout.Unsplittable = "it is read as a table without puzzles"
	return nil
}

// tableLayout returns the layout that the first row sets, or nil if more of the
// file is needed. Final says that no more will come.
func tableLayout(head []byte, final bool) (*format.Layout, error) {
	rest := bytes.TrimLeft(head[lines.Mark(head):], "\r\n")
	switch {
	case len(rest) == 0 && final:
		return nil, errors.New("the file is empty")
	case len(rest) == 0:
		return nil, nil
	case rest[0] == '{' || rest[0] == '[':
		return jsons.Strict(rest, final), nil
	}
	start, size := len(head)-len(rest), format.RowSize(rest, final, true)
	if size == 0 {
		return nil, nil
	}
	return table.Strict(head[:start+size], start), nil
}
