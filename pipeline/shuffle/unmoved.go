package shuffle

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gridmill/gridmill/datasets"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/solver"
)

// The reader tells of the words and the broken grids that it leaves unchanged. Bare
// numbers can tell of cells too, which only their shape or their column's name shows.

// A watched column is one that holds neither the puzzle nor its solution.
type watched struct {
	column int
	// one says that its name is that of one cell or digit, and many that of a list.
	one, many bool
}

var (
	oneWords  = strings.Fields("cell square move action digit")
	manyWords = strings.Fields(`cells squares moves actions digits position positions hint hints
		order path steps trace trajectory candidates mask blanks holes givens clues errors`)
)

func (j *job) watch(f *input.File) (columns []watched) {
	names := f.Layout.Columns()
	for _, index := range j.out.Others(f) {
		word := lastWord(names[index])
		one, many := slices.Contains(oneWords, word), slices.Contains(manyWords, word)
		columns = append(columns, watched{index, one, many})
	}
	return columns
}

// lastWord returns "cell" for "next_cell" and for "cell index".
func lastWord(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	words = slices.DeleteFunc(words, func(word string) bool {
		return word == "index" || word == "idx" || word == "indices" || word == "indexes"
	})
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// unmoved returns the columns of a record whose numbers tell of its cells.
func unmoved(r *run.Record, columns []watched) (found []int) {
	for _, w := range columns {
		text := bytes.TrimSpace(r.Block.Field(r.Index, w.column))
		if !w.tellsOfCells(text, r.Puzzle.Shape) {
			continue
		}
		// A grid has been moved, or else the reader has said so.
		err := r.Block.Board(r.Index, w.column, new(solver.Board))
		if err != nil && !errors.Is(err, datasets.ErrEmpty) {
			found = append(found, w.column)
		}
	}
	return found
}

// tuples finds a list of pairs or triples of small numbers, such as [[0,2,5],[0,3,1]],
// or an object with a cell's number, such as {"cell":12,"digit":5}.
var tuples = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[\s*[\[(]\s*\d\d?(?:\s*,\s*\d\d?){1,3}\s*[\])]|"(?:cell|square)"\s*:\s*\d`)
})

func (w watched) tellsOfCells(text []byte, shape solver.Shape) bool {
	if w.one {
		return bytes.ContainsAny(text, "0123456789")
	}
	if !w.many && (len(text) == 0 || text[0] != '[' && text[0] != '{') {
		return false
	}
	if tuples().Match(text) {
		return true
	}
	items, cells := scalars(text), shape.NumCells()
	// One number may be a count, and a long list may be of whole grids.
	isShortList := items > 1 && items%cells != 0
	return items == cells || items == cells*shape.Size() || w.many && isShortList
}

// scalars counts the items of a list of numbers or booleans, at any depth. It returns 0
// for any other text, and for a list of grids.
func scalars(text []byte) (n int) {
	isGap := func(r rune) bool { return strings.ContainsRune("[](), \t\r\n", r) }
	for item := range bytes.FieldsFuncSeq(text, isGap) {
		isNumber := len(item) < solver.NumCells/2 && len(bytes.Trim(item, "0123456789.e+-")) == 0
		if !isNumber && !bytes.EqualFold(item, []byte("true")) && !bytes.EqualFold(item, []byte("false")) {
			return 0
		}
		n++
	}
	return n
}
