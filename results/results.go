// Package results is what a run leaves: a row for each record, and a summary of
// them all. It reads both back. Package output writes the rows.
package results

import (
	"io"

	"github.com/gridmill/gridmill/results/column"
)

// A Row is the outcome of one input record.
type Row = column.Row

// An Output says where rows go, and in what form.
type Output struct {
	// Path names a file, which appears only once it is complete. It is
	// compressed if its name ends in .gz or .zst.
	Path string
	// Writer takes the rows if Path is "" or "-". Nil means standard output.
	Writer io.Writer
	// Format is one of those in docs/results.md, such as "csv" or "jsonl". If it is "",
	// Path's extension decides, and failing that it is CSV.
	Format string
	// Columns chooses and orders the columns. Nil means the job's default ones.
	Columns  []string
	NoHeader bool
	// Drop and Add are for a job that copies records. They name input columns to leave
	// out, and computed ones to write behind the rest.
	Drop, Add []string
	// CellOffset, if not nil, is added to each cell of a grid in npy and npz.
	CellOffset *int
}
