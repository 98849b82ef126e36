package datasets

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gridmill/gridmill/datasets/internal/cutter/jsons"
	"github.com/gridmill/gridmill/datasets/internal/lines"
	"github.com/gridmill/gridmill/datasets/internal/notation"
	"github.com/gridmill/gridmill/datasets/internal/notation/cells"
	"github.com/gridmill/gridmill/datasets/internal/notation/find"
	"github.com/gridmill/gridmill/datasets/internal/reply"
	"github.com/gridmill/gridmill/solver"
)

// Sizes in bytes.
const (
	maxReply    = 1 << 20
	maxBareCell = 48  // far more than any notation takes
	keptText    = 600 // of an unreadable answer
)

var (
	errLongReply = fmt.Errorf("is longer than the limit of %d MiB", maxReply>>20)
	errNotFull   = errors.New("has no full grid in its text")
)

// An Answer is one attempt at a puzzle, as a model or a solver gave it.
type Answer struct {
	// Grid is the answer to a 9×9 puzzle in digits. See [Answer.Board].
	Grid  solver.Grid
	other solver.Board
	// Err is nil if the answer is readable, and otherwise words to follow its name.
	Err error
	// Text is the end of what was written, if that is unreadable.
	Text string
}

// Board returns a view of a readable answer of any size.
func (a *Answer) Board() solver.Board {
	if a.other.Cells != nil {
		return a.other
	}
	return a.Grid.Board()
}

// ReadAnswerTo reads one reply: a grid in any notation, a text, or a conversation
// as JSON, of which the model's last message counts. In a text, reasoning does not
// count, and the answer is the last <answer> or \boxed{}, or else the last full grid.
// It looks only for a grid of the puzzle's size, in its symbols or in numbers. Offset
// is as [Options.CellOffset].
//
// It takes any bytes, in linear time. A reply of over 1 MiB is unreadable.
func ReadAnswerTo(puzzle Board, text []byte, offset *int) (a Answer) {
	isPlain := puzzle.Shape == (solver.Shape{}) && puzzle.Symbols == "" && (offset == nil || *offset == 0)
	if isPlain && len(text) == solver.NumCells { // by far the commonest
		if cells.Decode(&a.Grid, (*[solver.NumCells]byte)(text)) != cells.Bad {
			return a
		}
	}
	if len(text) > maxReply {
		return unreadable(text, errLongReply)
	}
	text = jsons.Said(text)
	answer, marked := reply.Answer(text)
	g := cells.Grid{Want: puzzle.Shape.Size()}
	if err := readAnswerGrid(&g, puzzle, lines.Trim(answer), marked, offset); err != nil {
		return unreadable(text, withFlags(cells.ForSize(err, puzzle.Shape.Size())))
	}
	return answerOf(&g)
}

func answerOf(g *cells.Grid) Answer {
	if plain := g.Plain(); plain != nil {
		return Answer{Grid: *plain}
	}
	return Answer{other: g.Board().Clone()}
}

func unreadable(text []byte, cause error) Answer {
	end := text[max(len(text)-keptText, 0):]
	return Answer{Err: cause, Text: strings.ToValidUTF8(string(end), "")}
}

// appendAnswers appends an answer for each sample in a JSON list of replies, or
// else the one of [ReadAnswerTo]. There is at least one.
func appendAnswers(dst []Answer, puzzle Board, value []byte, offset *int) []Answer {
	samples, isList := jsons.Samples(value, puzzle.Shape.Size())
	switch {
	case !isList:
		return append(dst, ReadAnswerTo(puzzle, value, offset))
	case len(samples) == 0:
		return append(dst, Answer{Err: ErrEmpty})
	}
	for _, sample := range samples {
		dst = append(dst, ReadAnswerTo(puzzle, sample, offset))
	}
	return dst
}

// AppendAnswersTo appends the answers in a column of record i, or in the whole record if
// column is -1: one for each sample in a JSON list of replies, or else the one of
// [ReadAnswerTo]. The other records have no say in it. The puzzle may be from another
// file: only its shape and its symbols count.
func (b *Block) AppendAnswersTo(dst []Answer, puzzle Board, i, column int) []Answer {
	layout := b.layout.found
	if column < 0 {
		return appendAnswers(dst, puzzle, lines.Trim(b.Raw(i)), layout.CellOffset)
	}
	if layout.GridColumns <= 1 || len(b.Field(i, column)) > maxBareCell {
		return appendAnswers(dst, puzzle, b.Field(i, column), layout.CellOffset)
	}
	// The grid may be spread over several columns.
	if layout.Formats.Of(column).Offset != 0 {
		var joined []byte
		for c := column; c < column+layout.GridColumns; c++ {
			joined = append(append(joined, b.Field(i, c)...), ' ')
		}
		return append(dst, ReadAnswerTo(puzzle, joined, layout.CellOffset))
	}
	if b.read(puzzle, i, column, false) != nil {
		return appendAnswers(dst, puzzle, b.Field(i, column), layout.CellOffset)
	}
	return append(dst, answerOf(&b.grid))
}

// readAnswerGrid reads the part of a reply that is its answer. A grid with blanks
// counts only if it is bare or marked: in other text it is the puzzle, or work on it.
func readAnswerGrid(g *cells.Grid, puzzle Board, text []byte, marked bool, offset *int) error {
	if cells.Absent(text) {
		return ErrEmpty
	}
	var fault error
	if len(text) <= maxBareCell*puzzle.Shape.NumCells() {
		var isBare bool
		isBare, fault = readBareAnswer(g, text, offset)
		if isBare && fault == nil {
			return g.Match(puzzle.Shape, puzzle.Symbols)
		} else if isBare {
			return fault
		}
	}
	err := find.Answer(g, cells.Unescape(text))
	if err != nil {
		return cmp.Or(fault, err)
	}
	if err := g.Match(puzzle.Shape, puzzle.Symbols); err != nil || marked || g.IsFull() {
		return err
	}
	return errNotFull
}

// readBareAnswer reports whether a text is a grid and no more. If not, it may return
// the fault of one that is damaged.
func readBareAnswer(g *cells.Grid, text []byte, offset *int) (isBare bool, fault error) {
	var n notation.Numbers
	if n.Find(text) {
		// Unless an offset is given, numbers from 1 stand for themselves, whatever the symbols.
		isPlain := offset == nil || *offset == 0
		isRead := isPlain && !n.Joined && g.SetNumbers(n.Values(), 0) < 0
		if isRead && g.IsFull() && g.Size() == g.Want {
			return true, nil
		}
		if by := n.Offset(offset); by != 0 {
			_, err := notation.Format{Offset: by}.Read(g, text)
			return true, err
		}
	}
	if form, _ := cells.Read(g, text); form > cells.Trailed && g.Size() == g.Want {
		return true, nil
	} else if form > cells.Trailed {
		return false, cells.Miscount(g.Len(), g.Want)
	}
	if isArray, err := jsons.ReadArray(g, text); isArray {
		return err == nil, err
	}
	if cells.Stump(text) || cells.Resembles(text) {
		return false, cells.Fault(text)
	}
	return false, nil
}
