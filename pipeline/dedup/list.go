package dedup

import (
	"context"
	"strconv"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/sink"
	"github.com/gridmill/gridmill/results"
)

// A list names each dropped record and its twin. A nil list does nothing.
type list struct {
	sink    *sink.Sink
	encoder *results.Encoder
	text    []byte
	rows    int
	cells   [3][]byte // of the row being added, after those that the encoder knows
}

// openList returns nil if out has no path.
func openList(ctx context.Context, out results.Output, source datasets.Source) (_ *list, err error) {
	if out.Path == "" {
		return nil, nil
	}
	l := &list{}
	out.Columns = []string{"file", "line", "puzzle"}
	if l.encoder, err = results.NewEncoder(out, []string{"kind", "twin_file", "twin_line"}); err != nil {
		return nil, err
	}
	if l.sink, err = sink.Open(ctx, out, source, l.encoder.AppendHeader(nil)); err != nil {
		return nil, err
	}
	return l, nil
}

func (l *list) add(b *block, i int, kind, twinFile string, twinLine int64) {
	if l == nil {
		return
	}
	l.cells[0] = append(l.cells[0][:0], kind...)
	l.cells[1] = append(l.cells[1][:0], twinFile...)
	l.cells[2] = strconv.AppendInt(l.cells[2][:0], twinLine, 10)
	record := &b.Records[i]
	row := results.Row{File: b.File.Name, Line: record.Line, Puzzle: &b.Puzzles[record.Index], Zeros: record.Zeros}
	l.text = l.encoder.Append(l.text, &row, func(k int) []byte { return l.cells[k] })
	l.rows++
}

func (l *list) flush() error {
	if l == nil || l.rows == 0 {
		return nil
	}
	text, rows := l.text, l.rows
	l.text, l.rows = l.text[:0], 0
	return l.sink.WriteText(text, rows)
}

// close ends the list of a job that ended with err, and returns the job's error.
func (l *list) close(err error) error {
	if l == nil {
		return err
	}
	return l.sink.Close(err)
}
