package cutter

import (
	"errors"
	"fmt"
	"io"
)

// A Source gives the records of one file in batches, which the [Cutter] of its
// layout then reads on any goroutine. Text is cut by bytes, and binary files
// are counted in rows.
type Source interface {
	// Read refills b, which has been reset, with about that many records. It
	// returns io.EOF if there are no more.
	Read(b *Batch, records int) error
	// Position returns where the next batch starts.
	Position() Position
	// Skip goes on to a position that an earlier pass reported.
	Skip(to Position) error
	// Range limits the source to the records that belong to a range of the
	// file's bytes, and numbers their lines from 1. Ranges that adjoin give
	// each record once.
	Range(start, end int64) error
	Close()
}

// A Position is a place between records.
type Position struct {
	// Offset and Line count the bytes of decoded text and the lines before it.
	// In a file of a binary [Kind], both count rows.
	Offset int64 `json:"offset"`
	Line   int64 `json:"line"`
	// Nesting records the open brackets of a JSON document.
	Nesting string `json:"nesting,omitempty"`
}

// CheckSkip fails unless a source can skip from one offset to another, given its end.
// The unit of those is "byte" or "row".
func CheckSkip(from, to, end int64, unit string) error {
	switch {
	case to < from:
		return fmt.Errorf("cannot go back from %s %d to %[1]s %[3]d", unit, from, to)
	case to > end:
		return fmt.Errorf("the file ends before %s %d: %w", unit, to, io.ErrUnexpectedEOF)
	}
	return nil
}

// A Kind is a kind of file. Package datasets explains each.
type Kind uint8

// The kinds.
const (
	KindLines Kind = iota
	KindCSV
	KindTSV
	KindTable
	KindGrids
	KindJSON
	KindJSONLines
	KindParquet
	KindNPY
	KindNPZ
)

// RawRow is [Batch.Raw] for a binary file.
func (b *Batch) RawRow(i int) []byte {
	if r := &b.Records[i]; r.End == 0 {
		r.Start, b.Text = int32(len(b.Text)), b.Rows.AppendRow(b.Text, i, nil)
		r.End = int32(len(b.Text))
	}
	return b.Raw(i)
}

// Binary reports whether files of the kind hold typed rows, and not text.
func (k Kind) Binary() bool { return k >= KindParquet }

// ErrNoRows is wrapped in the refusal of a binary file that is sound but empty.
var ErrNoRows = errors.New("the file has no rows")
