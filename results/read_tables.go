package results

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/internal/quoted"
	"github.com/gridmill/gridmill/solver"
)

// A table is the rows of a result file. Nothing in it is guessed or passed over.
type table interface {
	columns() []string
	// next steps to the next row, or returns io.EOF. Its line is also that of any error.
	next() (line int64, err error)
	// cell returns a column of that row, or nil if the row lacks it.
	cell(column int) []byte
	// grid reads a column that is not empty.
	grid(column int, g *solver.Grid) error
	Close() error
}

func openTable(r io.Reader, name string) (table, error) {
	stream, err := decode.Open(r)
	if err != nil {
		return nil, err
	}
	binary, err := datasets.NewTableReader(stream, name)
	if err == nil {
		return &binaryTable{Reader: binary}, nil
	} else if !errors.Is(err, datasets.ErrText) {
		return nil, err
	}
	text := &textTable{stream: stream}
	t, err := text.open()
	if err != nil {
		stream.Close()
	}
	return t, err
}

// A binaryTable is Parquet or NumPy.
type binaryTable struct {
	*datasets.Reader
	block datasets.Block
	at    int
}

func (t *binaryTable) columns() []string { return t.Layout().Columns() }

func (t *binaryTable) next() (int64, error) {
	const blockRows = 512
	t.at++
	for t.at >= len(t.block.Records) {
		if err := t.Read(&t.block, blockRows); err != nil {
			return 0, err
		}
		t.block.Parse()
		t.at = 0
	}
	return t.block.Records[t.at].Line, nil
}

func (t *binaryTable) cell(column int) []byte {
	if t.at >= len(t.block.Records) {
		return nil
	}
	return t.block.Field(t.at, column)
}

func (t *binaryTable) grid(column int, g *solver.Grid) error {
	err := t.block.Grid(t.at, column, g)
	if errors.Is(err, datasets.ErrEmpty) { // an array has zeros where a row has no grid
		*g, err = solver.Grid{}, nil
	}
	return err
}

var errLongRow = fmt.Errorf("the row is longer than %d MiB", quoted.MaxRow>>20)

// A textTable is what CSV and JSON share: the text, and the row in hand.
type textTable struct {
	stream *decode.Stream
	names  []string
	cells  [][]byte
	// unused counts the bytes that have been read since the last row.
	unused int
}

// Read bounds the memory that a stray quote can take.
func (t *textTable) Read(p []byte) (int, error) {
	if t.unused > quoted.MaxRow {
		return 0, errLongRow
	}
	n, err := t.stream.Read(p)
	t.unused += n
	return n, err
}

func (t *textTable) open() (table, error) {
	text := bufio.NewReaderSize(t, 64<<10)
	start, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	unmarked := bytes.TrimPrefix(start, []byte("\uFEFF"))
	_, _ = text.Discard(len(start) - len(unmarked)) // which is in its buffer
	switch first := bytes.TrimLeft(unmarked, "\r\n"); {
	case len(first) == 0:
		return nil, errors.New("the file is empty")
	case first[0] == '{' || first[0] == '[':
		return openJSON(t, text, first[0] == '[')
	default:
		return openCSV(t, text, separatorOf(first))
	}
}

func (t *textTable) columns() []string { return t.names }

func (t *textTable) cell(column int) []byte {
	if column >= len(t.cells) {
		return nil
	}
	return t.cells[column]
}

func (t *textTable) grid(column int, g *solver.Grid) error {
	return datasets.ReadGrid(g, t.cell(column))
}

func (t *textTable) Close() error {
	t.stream.Close()
	return nil
}

// separatorOf goes by a header. CSV quotes its tabs, but TSV need not quote its commas.
func separatorOf(text []byte) rune {
	header, _, _ := bytes.Cut(text, []byte("\n"))
	for i, part := range bytes.Split(header, []byte(`"`)) {
		if i%2 == 0 && bytes.Contains(part, []byte("\t")) {
			return '\t'
		}
	}
	return ','
}

// headerless is the columns of a file without a header. Only a run over several
// inputs has the first.
var headerless = []string{
	"file", "line", "puzzle", "solution", "status", "solutions", "guesses", "time_ns",
}

type csvTable struct {
	*textTable
	rows *csv.Reader
	// first is a first row that is no header, until it is read.
	first []string
}

func openCSV(text *textTable, r io.Reader, separator rune) (table, error) {
	t := &csvTable{textTable: text, rows: csv.NewReader(r)}
	t.rows.Comma = separator
	var err error
	if t.names, err = t.rows.Read(); err != nil {
		return nil, errNotResults
	}
	t.rows.ReuseRecord, t.cells = true, make([][]byte, len(t.names))
	if absent := len(headerless) - len(t.names); absent == 0 || absent == 1 {
		status := t.names[slices.Index(headerless, "status")-absent]
		if parseStatus([]byte(status), new(solver.Status)) == nil {
			t.first, t.names = t.names, headerless[absent:]
		}
	}
	return t, nil
}

func (t *csvTable) next() (_ int64, err error) {
	row := t.first
	if row == nil {
		row, err = t.rows.Read()
	}
	t.first, t.unused = nil, 0
	if damage, ok := errors.AsType[*csv.ParseError](err); ok {
		err = damage.Err
		if errors.Is(err, csv.ErrFieldCount) {
			err = fmt.Errorf("the row has %s, want %d (the file may be cut short)",
				human.Plural(len(row), "cell"), len(t.names))
		}
		return int64(damage.StartLine), err
	} else if err != nil {
		return 0, err
	}
	for i, cell := range row {
		t.cells[i] = append(t.cells[i][:0], cell...)
		if t.cells[i] == nil {
			t.cells[i] = []byte{}
		}
	}
	line, _ := t.rows.FieldPos(0)
	return int64(line), nil
}
