package benchmark

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridmill/gridmill/internal/stored"
)

// format heads a stored record. Each version has a sample in testdata.
var format = stored.Header{Format: "gridmill-bench", Version: 1}

// WriteJSON writes the whole record, in the current version of its format.
func (r *Record) WriteJSON(w io.Writer) error {
	return stored.Write(w, struct {
		stored.Header
		*Record
	}{format, r})
}

// ReadJSON reads what [Record.WriteJSON] wrote in this or any earlier release.
func ReadJSON(r io.Reader) (*Record, error) {
	// Unlike reading it all, a decoder stops at once in a large file of another kind.
	var data json.RawMessage
	err := json.NewDecoder(r).Decode(&data)
	_, notJSON := errors.AsType[*json.SyntaxError](err)
	if notJSON || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("not a whole %s file: %w", format.Format, err)
	} else if err != nil {
		return nil, err
	}
	record, err := stored.Read[Record](bytes.NewReader(data), format, "benchmark")
	if err != nil {
		return nil, err
	}
	if err := record.check(); err != nil {
		return nil, fmt.Errorf("damaged benchmark: %w", err)
	}
	return record, nil
}

// check makes sure of what the statistics take for granted.
func (r *Record) check() error {
	if len(r.Files) == 0 {
		return errors.New("it has no files")
	}
	for _, f := range r.Files {
		for _, e := range f.Entries {
			empty := slices.ContainsFunc(e.Rounds, func(r Round) bool {
				return r.Puzzles <= 0 || r.Time <= 0
			})
			switch {
			case (len(e.Rounds) == 0) == (e.Error == ""):
				return fmt.Errorf("%q on %q must have either rounds or an error", e.Solver, f.Name)
			case empty || e.Error == "" && e.Prefix <= 0:
				return fmt.Errorf("%q on %q has a round with no puzzles or no time", e.Solver, f.Name)
			}
		}
	}
	switch {
	case r.Baseline == nil:
		return nil
	case r.Baseline.Record == nil:
		return errors.New("its baseline has no record")
	}
	return r.Baseline.Record.check()
}
