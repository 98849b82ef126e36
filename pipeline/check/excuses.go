package check

import (
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/gridmill/gridmill/internal/human"
	"github.com/gridmill/gridmill/pipeline/internal/input"
	"github.com/gridmill/gridmill/pipeline/internal/run"
	"github.com/gridmill/gridmill/results"
	"github.com/gridmill/gridmill/results/column"
)

// excuses are the malformed rows of a baseline, each of which lets one malformed
// record pass. Such a row has no puzzle. If the baseline has kept the input's
// puzzle column, the record must have the same text there; otherwise any will do.
type excuses struct {
	fields  []run.Field // the columns that hold the puzzles
	byCount bool        // some row lacks them
	total   int64

	// Only the writer changes these once the job runs.
	left map[uint64]int64 // by key
	used int64
}

func newExcuses(r *run.Run) (*excuses, error) {
	fields, err := r.Kept([]string{"all"})
	fields = slices.DeleteFunc(fields, func(field run.Field) bool {
		return !slices.ContainsFunc(r.Stream.Files, func(f *input.File) bool {
			first := f.Layout.PuzzleColumn()
			return first <= field.Column(f) && field.Column(f) < first+f.Layout.GridColumns
		})
	})
	return &excuses{fields: fields, byCount: len(fields) == 0, left: map[uint64]int64{}}, err
}

// add takes the malformed row that the reader has just read.
func (e *excuses) add(reader *results.Reader) {
	e.total++
	e.left[e.key(func(f *run.Field) []byte {
		text, found := reader.Cell(column.KeptName(f.Name, nil))
		e.byCount = e.byCount || !found
		return text
	})]++
}

// use reports whether a malformed record passes, and if so uses up its excuse.
func (e *excuses) use(r *run.Record) bool {
	if e.byCount {
		e.used++
		return e.used <= e.total
	}
	key := e.key(func(f *run.Field) []byte { return f.Cell(r) })
	if e.left[key] == 0 {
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
	if e.byCount {
		return "; the baseline has only " + human.Plural(e.total, "malformed record")
	}
	return "; this is not one of the baseline's malformed records"
}
