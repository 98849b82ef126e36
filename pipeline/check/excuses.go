package check

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
)

// excuses are the malformed rows of a baseline. Such a row has no puzzle, so only if
// the baseline has kept the input's puzzle column does it let a record pass: one that
// has the same text there.
type excuses struct {
	fields   []run.Field // the columns that hold the puzzles
	total    int64
	textless bool // some row lacks those columns

	// left counts them by key. Only the writer changes it once the job runs.
	left map[uint64]int64
}

func newExcuses(r *run.Run) (*excuses, error) {
	fields, err := r.Kept([]string{"all"})
	fields = slices.DeleteFunc(fields, func(field run.Field) bool {
		return !slices.ContainsFunc(r.Stream.Files, func(f *input.File) bool {
			first := f.Layout.PuzzleColumn()
			return first <= field.Column(f) && field.Column(f) < first+f.Layout.GridColumns
		})
	})
	return &excuses{fields: fields, left: map[uint64]int64{}}, err
}

// add takes the malformed row that the reader has just read.
func (e *excuses) add(reader *results.Reader) {
	e.total++
	kept := len(e.fields) > 0
	key := e.key(func(f *run.Field) []byte {
		text, found := reader.Cell(column.KeptName(f.Name, nil))
		kept = kept && found
		return text
	})
	if kept {
		e.left[key]++
	} else {
		e.textless = true
	}
}

// use reports whether a malformed record passes, and if so uses up its excuse. One
// that is too damaged to have a puzzle's field has nothing to be known by.
func (e *excuses) use(r *run.Record) bool {
	hasText := false
	key := e.key(func(f *run.Field) []byte {
		text := f.Cell(r)
		hasText = hasText || text != nil
		return text
	})
	if !hasText || e.left[key] == 0 {
		return false
	}
	e.left[key]--
	return true
}

// key hashes the cells. It leaves out what a result file may have changed: the
// spacing of JSON, the apostrophe before a formula, and the encoding of all but ASCII.
func (e *excuses) key(cell func(*run.Field) []byte) uint64 {
	var text []byte
	for i := range e.fields {
		for _, c := range cell(&e.fields[i]) {
			if ' ' < c && c <= '~' && c != '\'' {
				text = append(text, c)
			}
		}
		text = append(text, 0)
	}
	return xxh3.Hash(text)
}

// refusal returns the words that follow the cause of a record that does not pass.
func (e *excuses) refusal() string {
	if e.textless {
		return "; the baseline has not kept the text of its malformed records"
	}
	return "; this is not one of the baseline's malformed records"
}
