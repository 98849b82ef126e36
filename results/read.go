package results

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gridmill/gridmill/internal/codec"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/solver"
)

const readBuffer = 256 << 10

// A Reader streams the rows of a result file: CSV, TSV or JSON Lines, plain,
// gzip or zstd, with any of the columns in any order. It passes over kept
// columns. A file without a header must have the default columns.
type Reader struct {
	name   string
	source io.Closer
	rows   quoted.Rows
	line   int64  // where the row in hand starts
	first  []byte // a row that was read to find the layout, and is still to be returned

	separator byte     // or 0 for JSON Lines
	layout    []column // of each cell, if there is a separator
	present   columnSet

	row           Row
	result        solver.Result
	puzzle        solver.Grid
	clues         int64
	fileAsWritten []byte
	cells         [][]byte
}

// otherColumn is any column that a row cannot hold.
const otherColumn = minlexColumn

type columnSet uint16

func (s columnSet) has(c column) bool { return s>>c&1 != 0 }

func columnNamed(name []byte) column {
	for c, known := range columnNames {
		if string(name) == known {
			return column(c)
		}
	}
	return otherColumn
}

// NewReader finds out how r holds its rows. Its errors, and those of the
// reader, begin with name.
func NewReader(r io.Reader, name string) (*Reader, error) {
	source, err := codec.NewReader(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	reader := &Reader{name: name, source: source, rows: quoted.Rows{Text: bufio.NewReaderSize(source, readBuffer)}}
	if err := reader.detect(); err != nil {
		source.Close()
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return reader, nil
}

func (r *Reader) detect() error {
	const byteOrderMark = "\ufeff"
	// Any failure to read is met again by next.
	if start, _ := r.rows.Text.Peek(len(byteOrderMark)); string(start) == byteOrderMark {
		_, _ = r.rows.Text.Discard(len(start))
	}
	if start, _ := r.rows.Text.Peek(1); string(start) != "{" {
		r.separator, r.rows.Cells = ',', true
	}
	first, err := r.next()
	if errors.Is(err, io.EOF) {
		return errors.New("the file is empty")
	} else if err != nil {
		return err
	}
	if r.separator == 0 {
		r.first = first
		r.present, _ = r.parseObject(first) // the first Read reports any error, with its line
	} else {
		r.detectCells(first)
	}
	if r.present&^(1<<otherColumn) == 0 {
		return errors.New("not a result file: want the CSV, TSV or JSON Lines that gridmill solve writes, with its header")
	}
	return nil
}

// Has reports whether the file has the column of that name.
func (r *Reader) Has(name string) bool {
	c := columnNamed([]byte(name))
	return c != otherColumn && r.present.has(c)
}

// Read returns the next row, which is valid until the next call, or io.EOF.
// What the file has no column for is zero, so the status may be [solver.Pending].
func (r *Reader) Read() (*Row, error) {
	text, err := r.first, error(nil)
	if r.first = nil; text == nil {
		text, err = r.next()
	}
	if errors.Is(err, io.EOF) {
		return nil, io.EOF
	}
	if err == nil {
		err = r.parse(text)
	}
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", r.name, r.line, err)
	}
	return &r.row, nil
}

// Close releases the decompressor. It never closes the underlying reader.
func (r *Reader) Close() error { return r.source.Close() }

// next returns the text of the next row, without its line end.
func (r *Reader) next() ([]byte, error) {
	for {
		r.line = r.rows.Lines + 1
		text, err := r.rows.Next()
		if err != nil && (len(text) == 0 || !errors.Is(err, io.EOF)) {
			return nil, err
		}
		if text = bytes.TrimRight(text, "\r\n"); len(text) > 0 {
			return text, nil
		}
	}
}

func (r *Reader) parse(text []byte) error {
	r.result, r.clues = solver.Result{}, -1
	r.row = Row{File: r.row.File, Result: &r.result}
	if err := r.parseColumns(text); err != nil {
		return err
	}
	if r.present.has(puzzleColumn) && r.row.Puzzle == nil {
		if r.present.has(statusColumn) && r.result.Status != solver.Malformed {
			return fmt.Errorf("the status is %s, yet the puzzle is empty", r.result.Status)
		}
		r.result.Status = solver.Malformed
	}
	return nil
}

func (r *Reader) parseColumns(text []byte) error {
	if r.separator != 0 {
		return r.parseCells(text)
	}
	found, err := r.parseObject(text)
	for c := range otherColumn {
		if err == nil && r.present.has(c) && !found.has(c) {
			return fmt.Errorf("the row has no %s", columnNames[c])
		}
	}
	return err
}

// set takes the value of any column but the file, whose escapes depend on the format.
func (r *Reader) set(c column, value []byte) (err error) {
	switch {
	case c == statusColumn:
		err = parseStatus(value, &r.result.Status)
	case c == lineColumn:
		r.row.Line, err = parseCount(value)
	case c == solutionsColumn:
		r.result.Solutions, err = parseCount(value)
	case c == guessesColumn:
		r.result.Guesses, err = parseCount(value)
	case c == timeColumn:
		var ns int64
		ns, err = parseCount(value)
		r.result.Time = time.Duration(ns)
	case len(value) == 0:
	case c == puzzleColumn:
		r.row.Puzzle, r.row.Zeros = &r.puzzle, bytes.IndexByte(value, '0') >= 0
		err = parseGrid(value, &r.puzzle)
	case c == solutionColumn:
		err = parseGrid(value, &r.result.Solution)
	case c == cluesColumn:
		if r.clues, err = parseCount(value); r.clues > solver.NumCells {
			err = fmt.Errorf("no puzzle has %d", r.clues)
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", columnNames[c], err)
	}
	return nil
}

// Summarize adds up the rows that are left. The file does not say how the run
// was set up or how long it took, so neither does the summary.
func (r *Reader) Summarize() (*Summary, error) {
	s := new(Summary)
	for {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			s.Inputs = []Input{{Name: r.name, Records: s.Records}}
			return s, nil
		} else if err != nil {
			return nil, err
		}
		s.Add(row)
		if row.Puzzle == nil && r.clues >= 0 {
			s.ByClues[r.clues].Puzzles++
			s.ByClues[r.clues].Time += row.Result.Time
		}
	}
}
