package datasets

import (
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cutter"
)

// ErrNoPuzzle is the cause of refusing a file in which no well-formed puzzle
// is found. If a damaged one is, the [Error] has its line.
var ErrNoPuzzle = cutter.ErrNoPuzzle

// An Error says where reading failed, and why.
type Error struct {
	// File is the name that the input was opened under.
	File string
	// Line counts from 1. It is 0 for a fault of the file as a whole.
	Line int64
	// Err is the cause.
	Err error
}

// Error returns "file:line: cause", or "file: cause".
func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// ErrNoRows is wrapped in the refusal of a binary file that is sound but empty.
var ErrNoRows = cutter.ErrNoRows
