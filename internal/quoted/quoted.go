// Package quoted finds where quoted text ends in CSV and JSON, in place, for
// readers that cannot afford an allocation for each row.
package quoted

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
)

// CellEnd returns the offset after the quote that closes the one at open, or -1.
// As in RFC 4180, a doubled quote is text.
func CellEnd(text []byte, open int) int {
	for at := open + 1; ; at++ {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		at += i + 1
		if at == len(text) || text[at] != '"' {
			return at
		}
	}
}

// StringEnd is [CellEnd] for a JSON string, in which an escaped quote is text.
func StringEnd(text []byte, open int) int {
	for at := open + 1; ; {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return -1
		}
		backslashes := 0
		at += i + 1
		for text[at-2-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at
		}
	}
}

// MaxRow bounds the memory that a stray quote, or a file of another kind, can take.
const MaxRow = 8 << 20

// Rows reads the rows of a file that gridmill wrote.
type Rows struct {
	Text *bufio.Reader
	// Cells says that the rows are CSV or TSV, in which quotes may hold line ends.
	Cells bool
	// Lines counts the line ends that have been read.
	Lines int64

	buffer []byte
}

// Next returns the next row with its line end, which is valid until Text is read
// again. With an error, [io.EOF] included, it returns what it has of the row.
func (r *Rows) Next() ([]byte, error) {
	r.buffer = r.buffer[:0]
	for quotes := 0; len(r.buffer) <= MaxRow; {
		text, err := r.Text.ReadSlice('\n')
		if err == nil {
			r.Lines++
		}
		if r.Cells {
			quotes += bytes.Count(text, []byte{'"'})
		}
		goesOn := quotes%2 == 1
		if err != nil {
			goesOn = errors.Is(err, bufio.ErrBufferFull)
		}
		if !goesOn && len(r.buffer) == 0 {
			return text, err
		}
		r.buffer = append(r.buffer, text...)
		if !goesOn {
			return r.buffer, err
		}
	}
	return r.buffer, fmt.Errorf("the row is longer than %d MiB", MaxRow>>20)
}
