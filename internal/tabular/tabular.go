// Package tabular is what the binary formats (packages parquet and npy) and the
// reader of datasets agree on: a file is a table of typed rows.
package tabular

import (
	"errors"
	"fmt"
	"io"
)

const (
	// MaxRow is the greatest size of a row in bytes.
	MaxRow = 8 << 20
	// MaxColumns is the greatest number of columns, with those inside others.
	MaxColumns = 4096
	// BatchSize is about the most bytes that [Table.Read] reads at a time.
	BatchSize = 1 << 20
)

// The errors of a file that is beyond a limit.
var (
	ErrLargeRow    = fmt.Errorf("a row is over the limit of %d MiB", MaxRow>>20)
	ErrManyColumns = fmt.Errorf("there are over %d columns, which is the limit", MaxColumns)
)

// A Type says how to understand the text of a column.
type Type uint8

// The types.
const (
	Text    Type = iota // any bytes
	Integer             // in decimal, within the range of an int64
	Float               // the shortest decimal that reads back the same; or NaN, +Inf or -Inf
	Boolean             // true or false
	JSON                // a list or a struct

	// OwnTypes is the first value that is free for a program's special kinds of text.
	OwnTypes
)

// A Column describes a column.
type Column struct {
	// ID stands for the column in [Rows] and in a [Change].
	ID   int
	Name string
	Type Type
	// Numbers says that a value is a number, or lists of nothing else.
	Numbers bool
	// Fields are those of a struct, which can be read as columns too.
	Fields []Column
}

// A Constant is a column that a file does not store, and that has one value in all its rows.
type Constant struct {
	Name string
	// Type is Text or Integer.
	Type Type
	// Text is nil for a null.
	Text []byte
}

// A Schema describes a table. It does not change, and outlives the table.
type Schema struct {
	// Description is for people, as in "NumPy array of uint8".
	Description string
	Columns     []Column
	// OtherLengths names what may hold the data, but has another number of rows, and is left out.
	OtherLengths []string
	// Key is the same for two schemas if their rows can stand in one file.
	Key string
	// NewWriter starts a file of this schema. Each write is whole rows, as
	// [Rows.AppendRow] gives them. Close completes the file, and leaves w open.
	NewWriter func(w io.Writer) io.WriteCloser
}

// A Table is an open file. It serves one goroutine at a time.
type Table interface {
	Schema() *Schema
	// Len returns the number of rows.
	Len() int64
	// Read returns from 1 to n rows, which the table must have, starting at
	// first. That is quickest where the last call ended. It may reuse the
	// memory of old, which is nil or rows of any table.
	Read(old Rows, first int64, n int) (Rows, error)
	Close()
}

// A Narrower is a [Table] that can leave columns unread.
type Narrower interface {
	// Narrow makes later rows hold only the columns of those IDs. It is a fault to ask for
	// another, and what [Rows.AppendRow] gives then serves only to take their [Part]s from.
	Narrow(ids []int)
}

// Rows are some rows of a table. They share nothing with it that changes, so
// another goroutine may take them over.
type Rows interface {
	Len() int
	// Size returns about how many bytes they take.
	Size() int
	// Text returns a value as its [Type] says, or nil for a null. It is valid
	// until the next call.
	Text(i, column int) []byte
	// AppendNumbers appends the numbers of a value, each as package tokens
	// holds it. Width is the length of its innermost lists. An error is [ErrNull]
	// or [ErrRagged].
	AppendNumbers(dst []byte, i, column int) (_ []byte, width int, _ error)
	// Fits reports whether a row has room for a change.
	Fits(i int, change Change) bool
	// AppendRow appends a row for [Schema.NewWriter], with some changes that fit.
	AppendRow(dst []byte, i int, changes []Change) []byte
}

// A Change gives a column of a row another value.
type Change struct {
	Column int
	// Numbers, unless it is nil, is those of a list, or the one number of a column.
	// Width is how many stand together, if the column has lists of lists.
	Numbers []byte
	Width   int
	// Text is otherwise the text of the new value.
	Text []byte
}

// The errors of [Rows.AppendNumbers].
var (
	ErrNull   = errors.New("is null")
	ErrRagged = errors.New("has rows of different lengths")
)
