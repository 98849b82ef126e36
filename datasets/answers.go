package datasets

import (
	"bytes"
	"errors"
	"strings"
	"unicode"

	"github.com/gridmill/gridmill/datasets/internal/cells"
	"github.com/gridmill/gridmill/datasets/internal/gridfield"
	"github.com/gridmill/gridmill/datasets/internal/jsons"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/tokens"
	"github.com/gridmill/gridmill/solver"
)

// keptText is how many bytes of an unreadable answer are kept.
const keptText = 600

// An Answer is one attempt at a puzzle, as a model or a solver gave it.
type Answer struct {
	Grid solver.Grid
	// Err is nil if the answer is readable, and otherwise words to follow its name.
	Err error
	// Text is the end of what was written, if that is unreadable.
	Text string
}

// AppendAnswers appends the answers in a column of record i, or in the whole record
// if column is -1. There is at least one, and one for each element of a list of them.
//
// An answer is a grid in any notation, or else the last full grid in a text: of its
// last <answer> tag if it has one, and of the model's last message in a conversation.
func (b *Block) AppendAnswers(dst []Answer, i, column int) []Answer {
	l := b.layout.found
	field := lines.Trim(b.Raw(i))
	if column >= 0 {
		field = b.Field(i, column)
	}
	if len(field) == solver.NumCells && l.CellOffset == nil { // by far the commonest
		dst = append(dst, Answer{})
		if cells.Decode(&dst[len(dst)-1].Grid, (*[solver.NumCells]byte)(field)) != cells.Bad {
			return dst
		}
		dst = dst[:len(dst)-1]
	}
	var isList bool
	if b.samples, isList = jsons.AppendSamples(b.samples[:0], field); isList && len(b.samples) == 0 {
		return append(dst, Answer{Err: ErrEmpty})
	} else if !isList {
		b.samples = append(b.samples, field)
	}
	for _, text := range b.samples {
		dst = append(dst, Answer{})
		a := &dst[len(dst)-1]
		if isList || len(text) > 0 && (text[0] == '[' || text[0] == '{') {
			text = jsons.Said(text)
		}
		if !isList && column >= 0 && (len(field) < cells.Half && !isProse(field) || l.Formats.Of(column).Offset != 0) {
			a.Err = b.Grid(i, column, &a.Grid) // which may take more columns than this
		} else {
			a.Err = readAnswer(&a.Grid, text, l.CellOffset)
		}
		if a.Err != nil {
			a.Text = strings.ToValidUTF8(string(text[max(len(text)-keptText, 0):]), "")
		}
	}
	return dst
}

func isProse(field []byte) bool {
	return bytes.ContainsFunc(field, unicode.IsLetter) && bytes.Contains(lines.Trim(field), []byte(" "))
}

var errNotFull = errors.New("has no full grid in its text")

func readAnswer(g *solver.Grid, text []byte, offset *int) error {
	if len(text) > solver.NumCells || offset != nil {
		if n := new(gridfield.Numbers); n.Find(text) {
			if offset := gridfield.Offset([]tokens.Grid{n.Values}, n.Joined, offset); offset != 0 {
				_, err := gridfield.Format{Offset: offset}.Read(g, text)
				return err
			}
		}
	}
	if form, _ := cells.Read(g, text); form > cells.Trailed {
		return nil
	}
	isArray, arrayErr := jsons.ReadArray(g, text)
	if isArray && arrayErr == nil {
		return nil
	}
	_, err := gridfield.Format{Text: gridfield.Answer}.Read(g, text)
	if err == nil && g.Clues() < solver.NumCells {
		err = errNotFull
	}
	if err != nil && isArray {
		return arrayErr
	}
	return err
}
