package results

import (
	"github.com/gridmill/gridmill/internal/column"
	"github.com/gridmill/gridmill/internal/output"
	"github.com/gridmill/gridmill/internal/terminal"
)

// An Encoder turns rows into text. It may serve many goroutines at once.
type Encoder struct{ encoder *output.Encoder }

// NewEncoder returns the encoder for out, which must name its columns. Its format
// must be one that needs no footer: "csv", "tsv", "jsonl" or "grid".
//
// Behind those columns come cells copied from the input, under the names in kept.
// A name that is taken gains the prefix "input_"; docs/results.md has the rule.
func NewEncoder(out Output, kept []string) (*Encoder, error) {
	format, err := output.Choose("rows", out.Format, out.Path, "csv", "tsv", "jsonl", "grid")
	if err != nil {
		return nil, err
	}
	cells := make([]output.Field, len(kept))
	for i, name := range kept {
		cells[i].Name = name
	}
	fields, err := output.Fields(out.Columns, cells)
	if err != nil {
		return nil, err
	}
	encoder, err := format.NewEncoder(output.Table{Fields: fields, NoHeader: out.NoHeader, CellOffset: out.CellOffset, Terminal: terminal.IsOutput(out.Path, out.Writer)})
	return &Encoder{encoder}, err
}

// Format returns the name of the format.
func (e *Encoder) Format() string { return e.encoder.Format.Name }

// AppendHeader appends what stands before the first row, if anything does.
func (e *Encoder) AppendHeader(dst []byte) []byte { return append(dst, e.encoder.Head...) }

// Append appends one row. It calls kept, which may be nil if no cells are, for
// each cell that is copied from the input.
func (e *Encoder) Append(dst []byte, row *Row, kept func(i int) []byte) []byte {
	dst, _ = e.encoder.Append(dst, (*column.Row)(row), kept) // text can hold any row
	return dst
}
