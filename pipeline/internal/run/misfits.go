package run

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/internal/advice"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/solver"
)

// Misfit returns the error for a column that would not fit the changed puzzle of a record.
func Misfit(r *Record, column int, why string) error {
	layout := r.Block.Layout()
	var err error
	switch {
	case column < 0:
		err = advice.Errorf("a part of the record beyond its columns %s; to keep it, give %s all",
			why, asIsOption)
	case column == layout.PuzzleColumn():
		err = advice.Errorf("beside the puzzle, column %q %s; to keep that all the same, name it in %s",
			layout.Columns()[column], why, asIsOption)
	default:
		err = advice.Errorf("column %q %s; name it in %s, or in %s to keep it all the same",
			layout.Columns()[column], why, dropOption, asIsOption)
	}
	return r.Locate(err)
}

// The reader reports the words, such as r3c4, and the broken grids that it leaves unchanged.
// Bare numbers can name cells too, which only their shape or their column's name shows.

// An otherColumn holds neither the puzzle nor its solution.
type otherColumn struct {
	column int
	// one says that its name is that of one cell or digit, and many that of a list.
	one, many bool
	// grades says that its name is that of a difficulty.
	grades bool
}

var (
	oneWords  = strings.Fields("cell square move action digit")
	manyWords = strings.Fields(`cells squares moves actions digits position positions hint hints
		order path steps trace trajectory candidates mask blanks holes givens clues errors`)
	indexWords = strings.Fields("index idx indices indexes")
	gradeWords = strings.Fields("difficulty rating level")
)

// listOthers lists the columns that the plan neither drops, computes anew nor lets stay.
func (p *plan) listOthers(f *input.File) {
	for index, name := range f.Layout.Columns() {
		if HoldsGrid(f.Layout, index) || p.excuses(index) || p.recomputes(index) {
			continue
		}
		word := lastWord(name)
		p.others = append(p.others, otherColumn{
			column: index,
			one:    slices.Contains(oneWords, word),
			many:   slices.Contains(manyWords, word),
			grades: slices.Contains(gradeWords, word),
		})
	}
}

// Difficulties returns the columns in which someone else has graded a record's puzzle.
func (o *Records) Difficulties(r *Record) (found []int) {
	for _, other := range o.plans[r.Block.File.Index].others {
		if other.grades && len(bytes.TrimSpace(r.Block.Field(r.Index, other.column))) > 0 {
			found = append(found, other.column)
		}
	}
	return found
}

// lastWord returns "cell" for "next_cell" and for "cell index".
func lastWord(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return slices.Contains(indexWords, word)
	})
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// CellNumbers returns the columns of a record whose numbers name its cells.
func (o *Records) CellNumbers(r *Record) (found []int) {
	for _, other := range o.plans[r.Block.File.Index].others {
		text := bytes.TrimSpace(r.Block.Field(r.Index, other.column))
		if !other.namesCells(text, r.Puzzle.Shape) {
			continue
		}
		// A grid has been moved, or else the reader has said so.
		err := r.Block.Board(r.Index, other.column, new(solver.Board))
		if err != nil && !errors.Is(err, datasets.ErrEmpty) {
			found = append(found, other.column)
		}
	}
	return found
}

// tuples finds a list of pairs or triples of small numbers, such as [[0,2,5],[0,3,1]],
// or an object with a cell's number, such as {"cell":12,"digit":5}.
var tuples = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\s*[\[(]\s*\d\d?(?:\s*,\s*\d\d?){1,3}\s*[\])]|"(?:cell|square)"\s*:\s*\d`)
})

func (other otherColumn) namesCells(text []byte, shape solver.Shape) bool {
	if other.one {
		return bytes.ContainsAny(text, "0123456789")
	}
	isJSON := len(text) > 0 && (text[0] == '[' || text[0] == '{')
	if !other.many && !isJSON {
		return false
	}
	if tuples().Match(text) {
		return true
	}
	items, cells := scalars(text), shape.NumCells()
	// One number may be a count, and a long list may be of whole grids.
	isShortList := items > 1 && items%cells != 0
	coversGrid := items == cells || items == cells*shape.Size() // by cell, or by candidate
	return coversGrid || other.many && isShortList
}

// scalars counts the items of a list of numbers or booleans, at any depth. It returns 0
// for any other text, and for a list of grids.
func scalars(text []byte) (n int) {
	isGap := func(r rune) bool { return strings.ContainsRune("[](), \t\r\n", r) }
	for item := range bytes.FieldsFuncSeq(text, isGap) {
		isNumber := len(item) < solver.NumCells/2 && len(bytes.Trim(item, "0123456789.e+-")) == 0
		if !isNumber && !bytes.EqualFold(item, []byte("true")) &&
			!bytes.EqualFold(item, []byte("false")) {
			return 0
		}
		n++
	}
	return n
}
