// Package notation reads and rewrites the grids in a field of a record, whatever the
// file: written plainly (package cells), within text (package find), or as numbers with
// an offset. These packages say what a symbol, a blank and a grid's size are.
package notation

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/internal/tabular"
	"github.com/gridmill/gridmill/solver"
)

// A Format says how a column holds its grids. The zero value is a grid and no more.
type Format struct {
	// Text says which grid of a text is meant, if the column holds text.
	Text Choice
	// Offset is as in package tokens.
	Offset int
}

// A Choice is one of the grids of a text.
type Choice uint8

// The choices.
const (
	LastPuzzle Choice = iota + 1
	FirstPuzzle
	OnlyPuzzle // the last, if nothing but worked examples stands before it
	Answer     // as by [find.Answer]
)

// Describe returns words to follow the name of a column.
func (f Format) Describe() string {
	if f.Text != 0 {
		return " (within text)"
	}
	return tokens.Describe(f.Offset)
}

// Read reads a field, which may still be quoted. Its errors are as from [cells.Fault].
func (f Format) Read(g *solver.Grid, field []byte) (cells.Blanks, error) {
	if f.Offset != 0 {
		var n Numbers
		if n.Find(field) {
			if bad := n.Values.Read(g, f.Offset); bad >= 0 {
				return cells.Bad, fmt.Errorf("%w%s", cells.BadToken(n.places[bad].In(field), bad), f.Describe())
			}
			return cells.BlanksOf(g), nil
		}
	}
	form, blanks := cells.Read(g, field)
	switch {
	case form > cells.Trailed || form == cells.Trailed && f.Text == 0:
		return blanks, nil
	case cells.Absent(field):
		return cells.Bad, cells.ErrEmpty
	case f.Text == 0 || cells.Stump(field) && f.Text != Answer:
		return cells.Bad, cells.Fault(field)
	}
	err := f.readText(g, cells.Unescape(field))
	if errors.Is(err, find.ErrNone) && (cells.Stump(field) || cells.Resembles(field) || cells.OtherKind(field) != 0) {
		err = cells.Fault(field)
	}
	if err != nil {
		return cells.Bad, err
	}
	return cells.BlanksOf(g), nil
}

func (f Format) readText(g *solver.Grid, text []byte) error {
	if f.Text == Answer {
		return find.Answer(g, text)
	}
	var p find.Prompt
	err := p.Read(text)
	switch *g = p.Last; {
	case f.Text == FirstPuzzle:
		*g = p.First
	case f.Text == OnlyPuzzle && p.Several && err == nil:
		return errSeveral
	}
	return err
}

var errSeveral = errors.New("has several puzzles in its text, and nothing shows which are examples")

// Reply reads the solution that follows the puzzle in one field, as in a conversation.
func Reply(g *solver.Grid, field []byte) error {
	var p find.Prompt
	field = cells.Unescape(field)
	if p.Read(field) != nil {
		return cells.ErrEmpty
	}
	err := find.Reply(g, field, &p)
	if errors.Is(err, find.ErrNone) {
		return cells.ErrEmpty
	}
	return err
}

// Numbers is a grid as the numbers that stand for its cells.
type Numbers struct {
	Values tokens.Grid
	// Joined says that they are one run of 81 digits.
	Joined bool
	places cells.Map
}

// Find reports whether a text is 81 whole numbers, with only punctuation around them.
// A word for a missing value, such as null, counts as -1.
func (n *Numbers) Find(text []byte) bool {
	count := 0
	n.Joined = false
	for at := 0; at < len(text); {
		value, size := readNumber(text[at:])
		switch {
		case size == 0 && isMarkOrLetter(text, at):
			return false
		case size == 0:
			at++
			continue
		case size == solver.NumCells && count == 0 && text[at] != '-':
			for c := range n.places {
				n.Values[c], n.places[c] = text[at+c]-'0', cells.Span{Start: at + c, End: at + c + 1}
			}
			n.Joined = true
			return !bytes.ContainsAny(text[at+size:], "0123456789")
		case count == solver.NumCells:
			return false
		}
		n.Values[count], n.places[count] = tabular.IntCell(value), cells.Span{Start: at, End: at + size}
		count, at = count+1, at+size
		if at < len(text) && text[at] == '.' {
			at = len(text) - len(bytes.TrimLeft(text[at+1:], "0"))
		}
		if at < len(text) && (text[at] == ']' && count%9 != 0 || cells.Is(text[at])) {
			return false
		}
	}
	return count == solver.NumCells
}

// readNumber reads the number at the start of text. Its size is 0 if there is none.
func readNumber(text []byte) (value int64, size int) {
	if text[0]|0x20 == 'n' {
		for _, size := range [...]int{len("null"), len("NaN")} {
			if len(text) >= size && cells.IsNamedBlank(text[:size]) {
				return -1, size
			}
		}
	}
	digits := bytes.TrimPrefix(text, []byte("-"))
	for ; size < len(digits) && '0' <= digits[size] && digits[size] <= '9'; size++ {
		value = min(10*value+int64(digits[size]-'0'), 1000)
	}
	if size > 0 && len(digits) < len(text) {
		return -value, size + 1
	}
	return value, size
}

// isMarkOrLetter reports whether a blank or a letter stands at an offset, other than in an escape.
func isMarkOrLetter(text []byte, at int) bool {
	isLetter := 'a' <= text[at]|0x20 && text[at]|0x20 <= 'z'
	return cells.Is(text[at]) || isLetter && text[max(at-1, 0)] != '\\'
}

// blank returns how the text, in which the numbers were found, writes a blank.
func (n *Numbers) blank(text []byte, offset int) string {
	for _, at := range n.places {
		if word := at.In(text); offset == -1 && cells.IsNamedBlank(word) {
			return string(word)
		}
	}
	return strconv.Itoa(offset)
}

// Offset returns the cell offset of some grids. Strings of 81 digits have one only
// if it is asked for, and the digits bear it out.
func Offset(values []tokens.Grid, joined bool, asked *int) int {
	if len(values) == 0 || joined && asked == nil {
		return 0
	}
	var tally tokens.Tally
	for i := range values {
		tally.Add(&values[i])
	}
	if joined && tally.Offset(nil) != *asked {
		return 0
	}
	return tally.Offset(asked)
}
