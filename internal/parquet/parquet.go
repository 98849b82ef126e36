// Package parquet reads and writes Parquet files as tables.
//
// It takes the format's structures and their encoding from parquet-go, but not
// its file reader or writer. That reader allocates whatever a page claims, so a
// few damaged bytes could exhaust the memory, and it makes a 24-byte value of
// every cell. Here a page is checked against the file and the limits first, and
// is then decoded a few rows at a time.
package parquet

import (
	"bytes"
	"fmt"
	"io"

	"github.com/gridmill/gridmill/internal/decode"
	"github.com/gridmill/gridmill/internal/tabular"
)

const magic = "PAR1"

// maxStep is how many rows may be read before the size of a batch is looked at.
const maxStep = 8

// Is reports whether a stream holds a Parquet file. Text may start with the
// same four letters, but no page or footer does with another.
func Is(s *decode.Stream) bool { return bytes.HasPrefix(s.Start, []byte(magic+"\x15")) }

func damaged(format string, args ...any) error {
	return fmt.Errorf("the Parquet file is damaged: "+format, args...)
}

// A table is the [tabular.Table] of a Parquet file.
type table struct {
	file   *io.SectionReader
	footer *footer
	schema *schema

	columns []column // a reader for each leaf
	pages   pageMemory
	// group is the next row group, which starts at row end. The columns are at row at.
	group   int
	at, end int64
}

// Open opens a Parquet file.
func Open(s *decode.Stream, _ string) (tabular.Table, error) {
	t, err := open(s)
	if err != nil {
		return nil, err
	}
	return t, nil
}

func open(s *decode.Stream) (*table, error) {
	file, err := s.Random()
	if err != nil {
		return nil, err
	}
	t := &table{file: file}
	if t.footer, err = readFooter(file); err != nil {
		return nil, err
	}
	if t.schema, err = newSchema(t.footer.Schema, t.footer.Metadata); err != nil {
		return nil, err
	}
	if err := t.footer.check(t.schema, file.Size()); err != nil {
		return nil, err
	}
	t.columns = make([]column, len(t.schema.leaves))
	for i, leaf := range t.schema.leaves {
		t.columns[i] = column{leaf: leaf, memory: &t.pages}
	}
	return t, nil
}

func (t *table) Schema() *tabular.Schema { return &t.schema.Schema }

func (t *table) Len() int64 { return t.footer.Rows }

func (t *table) Close() { t.pages.close() }

func (t *table) Read(old tabular.Rows, first int64, n int) (tabular.Rows, error) {
	r, ok := old.(*rows)
	if !ok {
		r = new(rows)
	}
	if first < t.at {
		t.group, t.at, t.end = 0, 0, 0
	}
	for first >= t.end {
		group := &t.footer.Groups[t.group]
		t.group, t.at, t.end = t.group+1, t.end, t.end+group.Rows
		if first < t.end {
			for i := range t.columns {
				t.columns[i].start(t.file, &group.Chunks[i].Meta)
			}
		}
	}
	for t.at < first {
		if err := t.fill(r, first-t.at); err != nil {
			return nil, err
		}
	}
	return r, t.fill(r, min(int64(n), t.end-t.at))
}

// fill reads up to n rows of the row group in place of those in r.
func (t *table) fill(r *rows, n int64) error {
	r.reset(t.schema)
	for size := 0; n > 0 && size < tabular.BatchSize; {
		rows := 1
		if r.n > 0 && size/r.n < tabular.BatchSize/maxStep {
			rows = int(min(n, maxStep))
		}
		limit := size + rows*tabular.MaxRow
		t.at, r.n, n, size = t.at+int64(rows), r.n+rows, n-int64(rows), 0
		for i := range t.columns {
			c, v := &t.columns[i], &r.vectors[i]
			err := c.read(v, rows)
			if err == nil && t.at == t.end && !c.isDone() {
				err = damaged("it has more values than its row group has rows")
			}
			if size += v.size(); err == nil && size > limit {
				err = tabular.ErrLargeRow
			}
			if err != nil {
				return fmt.Errorf("column %.40q, near row %d: %w", c.leaf.path[0], t.at, err)
			}
		}
	}
	return nil
}
