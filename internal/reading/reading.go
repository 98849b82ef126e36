// Package reading has what package datasets offers to the rest of gridmill, and
// does not promise to other programs.
package reading

import (
	"errors"
	"io"

	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// Private is embedded in a public type, to which it adds no exported name.
type Private[T any] struct{ value T } //nolint:unused // Of uses it

func (p *Private[T]) private() *T { return &p.value } //nolint:unused // likewise

// Of returns the [Reader], [Layout] or [Block] within its namesake of package datasets.
func Of[T any](public interface{ private() *T }) *T { return public.private() }

// ErrNoRows is wrapped in the refusal of a binary file that is sound but empty.
var ErrNoRows = errors.New("the file has no rows")

// A Table makes datasets.NewReader read a table that need hold no puzzle: CSV or
// TSV under a header, JSON objects with the keys of the first, or a binary file.
// Nothing is guessed or passed over. Every row is a record, which is malformed
// if it is not whole, and the blocks have no puzzles.
type Table struct{ io.Reader }

// A Reader has settings that may change between reads.
type Reader struct {
	// FullBlocks is for a caller to whom each block costs much. It makes a read wait
	// on a pipe for all the records that it asks for, and lets a block hold 16 MiB.
	FullBlocks bool
}

// A Layout says what the columns hold.
type Layout struct {
	// GridColumns is how many the puzzle takes, and the stored solution: 1, 9 or 81.
	GridColumns int
	// Types says how to understand the text of each, and is nil if all are only text.
	Types []tabular.Type
	// Texts says which have their grids within text, such as a prompt.
	Texts map[int]bool
	// Inner names the members of JSON objects that are one column each. A block
	// gives them as fields too, by these indexes, which lie beyond the columns.
	Inner map[int]string
}

// Type returns the type of a column.
func (l *Layout) Type(column int) tabular.Type {
	if column < 0 || column >= len(l.Types) {
		return tabular.Text
	}
	return l.Types[column]
}

// A Block has more methods for a block that has been read and parsed.
type Block struct{ blockMethods }

// NewBlock returns the Block with those methods.
func NewBlock(methods blockMethods) Block { return Block{methods} }

type blockMethods interface {
	// AppendAnswers appends the answers in a column of record i, or in the whole record
	// if column is -1. There is at least one, and one for each element of a list of them.
	//
	// An answer is a grid in any notation, or else the last full grid in a text: of its
	// last <answer> tag if it has one, and of the model's last message in a conversation.
	AppendAnswers(dst []Answer, i, column int) []Answer

	// AppendMappedField is AppendMapped for one field. It reports whether it has left
	// something in it.
	AppendMappedField(dst []byte, i, column int, f func(*solver.Grid), solution *solver.Grid) (out []byte, left bool)

	// LateSolution finds the first solution that Stored would miss: a grid, or what
	// is left of one, in a column that is named like the stored solution but held
	// none in the head of the file. A full grid under a JSON key that the head lacks
	// counts too, and its column is the one after the last.
	LateSolution() (record, column int, found bool)

	// SkipsSolutions reports whether the block has solutions that belong to no record,
	// because they stand in a list of their own.
	SkipsSolutions() bool
}

// An Answer is one attempt at a puzzle, as a model or a solver gave it.
type Answer struct {
	Grid solver.Grid
	// Err is nil if the answer is readable, and otherwise words to follow its name.
	Err error
	// Text is the end of what was written, if that is unreadable.
	Text string
}
