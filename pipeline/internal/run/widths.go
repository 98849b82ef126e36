package run

import "errors"

// RefuseLateColumns returns a check for a job that keeps all columns in its own way.
// That fails on a record which has more of them than the head of its file.
func (r *Run) RefuseLateColumns() func(*Record) error { return r.widths().check }

// widths has how many columns the head of each file has.
type widths []int

func (r *Run) widths() (w widths) {
	for _, f := range r.Stream.Files {
		w = append(w, len(f.Layout.Columns()))
	}
	return w
}

func (w widths) exceededBy(r *Record) bool {
	return r.Block.Field(r.Index, w[r.Block.File.Index]) != nil
}

// check lets a malformed record pass, which has a warning of its own.
func (w widths) check(r *Record) error {
	if r.Puzzle != nil && w.exceededBy(r) {
		return r.Locate(errLateColumn)
	}
	return nil
}

var errLateColumn = errors.New(
	"the record has more columns than the first ones, and converting it would lose those")
