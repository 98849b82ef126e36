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
	"github.com/gridmill/gridmill/internal/reading"
	"github.com/gridmill/gridmill/internal/tokens"
	"github.com/gridmill/gridmill/solver"
)

// keptText is how many bytes of an unreadable answer are kept.
const keptText = 600

func (b innerBlock) AppendAnswers(dst []reading.Answer, i, column int) []reading.Answer {
	l := b.layout.found
	field := lines.Trim(b.Raw(i))
	if column >= 0 {
		field = b.Field(i, column)
	}
	if len(field) == solver.NumCells && l.CellOffset == nil { // by far the commonest
		dst = append(dst, reading.Answer{})
		if cells.Decode(&dst[len(dst)-1].Grid, (*[solver.NumCells]byte)(field)) != cells.Bad {
			return dst
		}
		dst = dst[:len(dst)-1]
	}
	var isList bool
	if b.samples, isList = jsons.AppendSamples(b.samples[:0], field); isList && len(b.samples) == 0 {
		return append(dst, reading.Answer{Err: ErrEmpty})
	} else if !isList {
		b.samples = append(b.samples, field)
	}
	for _, text := range b.samples {
		dst = append(dst, reading.Answer{})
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
