// Package gridfield reads and rewrites the grids in a field of a record, whatever
// the file: written plainly, within text, or as numbers with an offset.
package gridfield

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/find"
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
	Answer // as by [find.Answer]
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
	if *g = p.Last; f.Text == FirstPuzzle {
		*g = p.First
	}
	return err
}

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
func (n *Numbers) Find(text []byte) bool {
	count := 0
	for at := 0; at < len(text); at++ {
		start, value := at, int64(0)
		if text[at] == '-' {
			at++
		}
		digits := at
		for ; at < len(text) && '0' <= text[at] && text[at] <= '9'; at++ {
			value = min(10*value+int64(text[at]-'0'), 1000)
		}
		switch n.Joined = count == 0 && at-start == solver.NumCells && digits == start; {
		case n.Joined:
			for c := range n.places {
				n.Values[c], n.places[c] = text[start+c]-'0', cells.Span{Start: start + c, End: start + c + 1}
			}
			return !bytes.ContainsAny(text[at:], "0123456789")
		case at == digits && (digits > start || cells.Is(text[at]) || text[at] > '@' && text[at]&0x1F <= 26 && text[max(at-1, 0)] != '\\'):
			return false // a mark or a letter
		case at == digits:
			continue
		case count == solver.NumCells:
			return false
		case digits > start:
			value = -value
		}
		n.Values[count], n.places[count] = tabular.IntCell(value), cells.Span{Start: start, End: at}
		count++
		if at < len(text) && text[at] == '.' {
			at = len(text) - len(bytes.TrimLeft(text[at+1:], "0"))
		}
		if at < len(text) && (text[at] == ']' && count%9 != 0 || cells.Is(text[at])) {
			return false
		}
	}
	return count == solver.NumCells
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
