// Package parquet reads and writes Parquet files as tables.
//
// parquet-go reads the footer and decodes the pages. Their values are copied
// into batches of rows as they lie, and not one by one as its Value. The writer is
// our own, since it is three times as fast as the library's.
package parquet

import (
	"bytes"
	"fmt"
	"slices"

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
	file   *file
	schema *schema

	columns []column        // a reader for each leaf that the file stores
	implied []impliedColumn // the leaves after those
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
	data, err := s.Random()
	if err != nil {
		return nil, err
	}
	t := &table{file: &file{data: data}}
	if err := t.file.guard(func() error { return t.open(s.Partition) }); err != nil {
		return nil, err
	}
	return t, nil
}

func (t *table) open(partition []tabular.Constant) (err error) {
	if err := t.file.open(); err != nil {
		return err
	}
	footer := &t.file.footer
	if t.schema, err = newSchema(footer.Schema, footer.KeyValueMetadata); err != nil {
		return err
	}
	if err := t.file.check(t.schema.leaves); err != nil {
		return err
	}
	t.columns = make([]column, len(t.schema.leaves))
	if t.schema, t.implied, err = addImplied(t.schema, partition, t.Len()); err != nil {
		return err
	}
	for i := range t.columns {
		t.columns[i].leaf = t.schema.leaves[i]
		if err := t.preview(&t.columns[i]); err != nil {
			return fmt.Errorf("column %.40q: %w", t.columns[i].leaf.path[0], err)
		}
	}
	t.schema.Columns = t.schema.columns(t.schema.nodes[0])
	return nil
}

// preview learns what only the first page of a column tells.
func (t *table) preview(c *column) error {
	leaf := c.leaf
	isBytes := leaf.binary && len(leaf.path) == 1 && !leaf.repeated
	if t.Len() == 0 || leaf.categories == nil && !isBytes {
		return nil
	}
	group := 0
	for t.file.footer.RowGroups[group].NumRows == 0 {
		group++
	}
	if err := c.start(t.file, group); err != nil {
		return err
	}
	for c.inPage == 0 {
		if err := c.nextPage(); err != nil {
			return err
		}
	}
	if leaf.categories != nil {
		leaf.categories.learn(&c.values)
	}
	if isBytes && c.values.count > 0 {
		first := vector{leaf: leaf}
		if err := c.values.appendTo(&first, 1); err != nil {
			return err
		}
		leaf.judgeBytes(first.data)
	}
	return nil
}

func (t *table) Schema() *tabular.Schema { return &t.schema.Schema }

func (t *table) Len() int64 { return t.file.footer.NumRows }

func (t *table) Close() {
	for i := range t.columns {
		t.columns[i].close()
	}
}

// Narrow implements [tabular.Narrower].
func (t *table) Narrow(ids []int) {
	for i := range t.columns {
		c := &t.columns[i]
		c.unread = c.unread || !slices.ContainsFunc(ids, func(id int) bool {
			n := t.schema.nodes[id]
			return n.first <= i && i < n.end
		})
		if c.unread {
			c.close()
		}
	}
}

func (t *table) Read(old tabular.Rows, first int64, n int) (tabular.Rows, error) {
	r, ok := old.(*rows)
	if !ok {
		r = new(rows)
	}
	return r, t.file.guard(func() error {
		if err := t.seek(r, first); err != nil {
			return err
		}
		return t.fill(r, min(int64(n), t.end-t.at))
	})
}

// seek goes to a row. It uses r for those that it must read on the way.
func (t *table) seek(r *rows, row int64) error {
	if row < t.at {
		t.group, t.at, t.end = 0, 0, 0
	}
	for ; row >= t.end; t.group++ {
		t.at = t.end
		t.end += t.file.footer.RowGroups[t.group].NumRows
		if row >= t.end {
			continue
		}
		if err := t.startGroup(); err != nil {
			return err
		}
	}
	for t.at < row {
		if err := t.fill(r, row-t.at); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) startGroup() (err error) {
	for i := 0; i < len(t.columns) && err == nil; i++ {
		if c := &t.columns[i]; !c.unread {
			err = c.start(t.file, t.group)
		}
	}
	return err
}

// fill reads up to n rows of the row group in place of those in r.
func (t *table) fill(r *rows, n int64) error {
	r.reset(t.schema)
	for size := 0; int64(r.n) < n && size < tabular.BatchSize; size = r.Size() {
		step := 1
		if r.n > 0 {
			fitting := 1 + (tabular.BatchSize-size)/(1+size/r.n) // of the mean size
			step = int(min(n-int64(r.n), int64(fitting), maxStep))
		}
		if err := t.step(r, step, size+step*maxRow); err != nil {
			return err
		}
	}
	return nil
}

// step adds so many rows to r, whose size must stay within a limit.
func (t *table) step(r *rows, rows, limit int) error {
	for i := range t.implied {
		t.implied[i].read(&r.vectors[len(t.columns)+i], t.at, rows)
	}
	t.at += int64(rows)
	r.n += rows
	for i := range t.columns {
		c, v := &t.columns[i], &r.vectors[i]
		v.unread = c.unread
		if c.unread {
			continue
		}
		err := c.read(v, rows)
		limit -= v.size()
		switch {
		case err != nil:
		case t.at == t.end && !c.isDone():
			err = damaged("it has more values than its row group has rows")
		case limit < 0:
			err = errLargeRow
		}
		if err != nil {
			return fmt.Errorf("column %.40q, near row %d: %w", c.leaf.path[0], t.at, err)
		}
	}
	return nil
}
