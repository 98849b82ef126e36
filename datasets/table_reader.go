package datasets

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/gridmill/gridmill/datasets/internal/format"
	"github.com/gridmill/gridmill/datasets/internal/jsons"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/table"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/quoted"
)

// NewTableReader reads r as a table that need hold no puzzle: CSV or TSV under
// a header, JSON objects with the keys of the first, or a binary file. Nothing
// is guessed or passed over. Every row is a record, which is malformed if it is not whole.
//
// Its blocks have no Puzzles. Read them with [Block.Field] and [Block.Grid].
func NewTableReader(r io.Reader, name string) (*Reader, error) {
	return open(r, name, nil, openTable)
}

// openTable is [openText] for [NewTableReader].
func openTable(stream *decode.Stream) (format.Source, *format.Layout, error) {
	r := &textSource{stream: stream, end: math.MaxInt64, recordSize: 128}
	for r.layout == nil {
		r.buffer = r.readMore(r.buffer, max(len(r.buffer), minRead))
		err := r.err
		if err == nil || errors.Is(err, io.EOF) {
			r.layout, err = tableLayout(r.buffer, err != nil || len(r.buffer) > quoted.MaxRow)
		}
		if err != nil {
			r.Close()
			return nil, nil, err
		}
	}
	r.ahead, r.layout.Puzzle, r.layout.Solution = r.buffer, -1, -1
	r.layout.Unsplittable = "it is read as a table without puzzles"
	return r, r.layout, nil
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
